//! Carries a change into an author's own text, and leaves their comments and layout alone.
//!
//! The rule crates write content tidily, but know nothing of what was typed. So the content is
//! written before and after an edit, and only the values that differ between those two are
//! replaced in the author's text. No format needs code of its own here.

mod layout;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{HashMap, VecDeque};

use layout::{Entry, Layout, reindent};
use tree::Node;

/// `typed` with the change from `before` to `after`. JSON is near enough to RON to work too.
/// `None` if one of the three cannot be parsed.
pub fn merge(typed: &str, before: &str, after: &str) -> Option<String> {
    let root = Node::parse(typed)?;
    let merged = value(&root, Some(&Node::parse(before)?), &Node::parse(after)?);
    Some(spliced(&root, 0..typed.len(), &merged))
}

/// The text of `within`, with `text` in place of `node`.
fn spliced(node: &Node, within: std::ops::Range<usize>, text: &str) -> String {
    [
        &node.source[within.start..node.span.start],
        text,
        &node.source[node.span.end..within.end],
    ]
    .concat()
}

/// `before` is `None` where the tidy text leaves a default out.
fn value(typed: &Node, before: Option<&Node>, after: &Node) -> String {
    if before.is_some_and(|before| before.text() == after.text()) {
        return typed.text().to_owned();
    }
    if let (Some(inner), None) = (typed.wrapped(), after.wrapped()) {
        return spliced(inner, typed.span.clone(), &value(inner, before, after));
    }
    let merged = match before {
        // An empty list shows no manner of setting items, so the tidy one is used.
        _ if typed.is_list() && typed.items.is_empty() && !typed.text().contains('/') => None,
        None if typed.is_list() && after.is_list() => list(typed, &empty_list(), after),
        Some(before) if before.head() == after.head() => {
            match before
                .items
                .iter()
                .chain(&after.items)
                .any(|item| item.key.is_some())
            {
                true => record(typed, before, after),
                false => list(typed, before, after),
            }
        }
        _ => None,
    };
    merged.unwrap_or_else(|| {
        reindent(
            after.text(),
            after.indent_at(after.span.start),
            typed.indent_at(typed.span.start),
        )
    })
}

fn empty_list() -> Node<'static> {
    Node {
        source: "[]",
        span: 0..2,
        inside: Some(1),
        items: Vec::new(),
    }
}

fn record(typed: &Node, before: &Node, after: &Node) -> Option<String> {
    let mut entries = Vec::new();
    for (index, item) in typed.items.iter().enumerate() {
        let own = &item.value;
        entries.push(match (before.field(item.key), after.field(item.key)) {
            (before, Some(after)) => Entry::Kept(index, value(own, before, after)),
            (None, None) => Entry::Kept(index, own.text().to_owned()),
            // A list that is left out is empty, and can stay for the sake of its comments.
            (Some(before), None) if own.is_list() && own.text().contains("//") => {
                Entry::Kept(index, list(own, before, &empty_list())?)
            }
            (Some(_), None) => Entry::Comments(index),
        });
    }
    let mut next = 0;
    for (index, item) in after.items.iter().enumerate() {
        if let Some(own) = typed.position_of(item.key) {
            let is_own = |entry: &Entry| matches!(entry, Entry::Kept(index, _) if *index == own);
            next = entries.iter().position(is_own)? + 1;
        } else if before
            .field(item.key)
            .is_none_or(|before| before.text() != item.value.text())
        {
            entries.insert(next, Entry::Added(after, index));
            next += 1;
        }
    }
    Some(Layout::of(typed)?.write(&entries))
}

fn list(typed: &Node, before: &Node, after: &Node) -> Option<String> {
    if typed.items.len() != before.items.len() {
        return None;
    }
    let origins = origins(&texts(before), &texts(after));
    let (mut layout, tidy) = (Layout::of(typed)?, Layout::of(before)?);
    let mut entries: Vec<_> = (origins.iter().zip(0..))
        .map(|(origin, index)| match *origin {
            Some(own) => {
                let before = Some(&before.items[own].value);
                Entry::Kept(
                    own,
                    value(&typed.items[own].value, before, &after.items[index].value),
                )
            }
            None => Entry::Added(after, index),
        })
        .collect();
    let mut kept = vec![false; typed.items.len()];
    origins.iter().flatten().for_each(|&own| kept[own] = true);
    // The comments around a block, such as an area, are about that block and go with it.
    let is_block = |own: usize| before.items[own].value.text().contains('\n');
    for gone in (0..kept.len()).filter(|&own| !kept[own] && !is_block(own)) {
        if layout.tail(gone).trim() == tidy.tail(gone).trim() {
            layout.drop_tail(gone);
        }
        let later = |entry: &Entry| matches!(entry, Entry::Kept(own, _) if *own > gone);
        entries.insert(
            entries.iter().position(later).unwrap_or(entries.len()),
            Entry::Comments(gone),
        );
    }
    Some(layout.write(&entries))
}

fn texts<'a>(list: &Node<'a>) -> Vec<&'a str> {
    list.items.iter().map(|item| item.value.text()).collect()
}

/// For each item of `after`, the item of `before` that it was, unless it is new.
fn origins(before: &[&str], after: &[&str]) -> Vec<Option<usize>> {
    let same = |(a, b): &(&&str, &&str)| a == b;
    let head = before.iter().zip(after).take_while(same).count();
    let tail = before[head..]
        .iter()
        .rev()
        .zip(after[head..].iter().rev())
        .take_while(same)
        .count();
    let (old, new) = (head..before.len() - tail, head..after.len() - tail);

    let mut waiting: HashMap<&str, VecDeque<usize>> = HashMap::new();
    old.clone()
        .for_each(|index| waiting.entry(before[index]).or_default().push_back(index));
    let mut middle: Vec<_> = after[new.clone()]
        .iter()
        .map(|text| waiting.get_mut(text)?.pop_front())
        .collect();
    let mut spare: Vec<_> = waiting.into_values().flatten().collect();
    if old.len() == new.len() && !spare.is_empty() {
        // Not a reordering: rows and rings keep their places, even where two come to look alike.
        return (0..after.len()).map(Some).collect();
    }
    spare.sort_unstable();
    let changed = middle.iter_mut().filter(|origin| origin.is_none());
    changed
        .zip(spare)
        .for_each(|(origin, index)| *origin = Some(index));
    (0..head)
        .map(Some)
        .chain(middle)
        .chain((old.end..before.len()).map(Some))
        .collect()
}
