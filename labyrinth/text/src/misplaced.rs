//! Advice for a word that stands where RON wants a name: `Gap(3, 7)`, `Time-Factor`, `"exit"`, `35,5`.
//!
//! `ron` does not say which names it wanted there. It does for an unknown name, so the text is
//! read again with one put in that place.

use std::ops::Range;

use ron::error::Error;

use crate::suggest::{did_you_mean, echo, unknown};
use crate::tree::Node;

/// Reads a changed text as the same type, and gives its first error.
pub(crate) type Reread<'a> = &'a dyn Fn(&str) -> Option<Error>;

const NO_SUCH_NAME: &str = "no_such_name";

/// The place and the message for the word at `at`, if a field's or a variant's name belongs there.
pub(crate) fn advise(
    text: &str,
    root: &Node,
    at: usize,
    reread: Reread,
) -> Option<(Range<usize>, String)> {
    let (what, names) = match reread(&format!("{}{NO_SUCH_NAME}", &text[..at]))? {
        Error::NoSuchStructField { expected, .. } => ("field", expected),
        Error::NoSuchEnumVariant { expected, .. } => ("name", expected),
        _ => return None,
    };
    let holder = (root.around(at).into_iter()).rfind(|node| node.span().start < at);
    let unnamed = holder.filter(|_| what == "field").and_then(|holder| {
        let is_it = |child: &Node| child.span().start == at && child.key(text).is_none();
        Some((holder, holder.children.iter().position(is_it)?))
    });
    match unnamed {
        Some((holder, index)) => decimal_comma(text, holder, index, reread)
            .or_else(|| Some(with_names(text, holder, index, names))),
        None => misspelt(text, at, what, names),
    }
}

/// `time_limit_s: 35,5`, where the field takes a fraction.
fn decimal_comma(
    text: &str,
    holder: &Node,
    index: usize,
    reread: Reread,
) -> Option<(Range<usize>, String)> {
    let whole = holder.children.get(index.checked_sub(1)?)?.span();
    let number = whole.start..holder.children[index].span().end;
    let pointed = text[number.clone()].replace(',', ".");
    pointed.parse::<f64>().ok()?;
    let mended = format!("{}{pointed}, {NO_SUCH_NAME}", &text[..number.start]);
    let message = format!(
        "a number takes a point, not a comma; write `{}`",
        echo(&pointed)
    );
    matches!(reread(&mended)?, Error::NoSuchStructField { .. }).then_some((number, message))
}

/// `Gap(3, 7)`, as it is written with the names of its fields.
fn with_names(text: &str, holder: &Node, index: usize, names: &[&str]) -> (Range<usize>, String) {
    let place = holder.children[index].span();
    let in_order = |(child, name): (&Node, &&str)| child.key(text).is_none_or(|key| key == *name);
    let is_short = holder.children.len() <= names.len() && !text[holder.span()].contains('\n');
    let is_word = text[place.clone()].starts_with(char::is_lowercase);
    if is_word || !is_short || !holder.children.iter().zip(names).all(in_order) {
        let message = format!(
            "each value here needs its field's name and a colon before it; the fields are `{}`",
            names.join("`, `")
        );
        return (place, message);
    }
    let fields: Vec<_> = (holder.children.iter().zip(names))
        .map(|(child, name)| format!("{name}: {}", echo(&text[child.span()])))
        .collect();
    let message = format!(
        "each value needs its field's name; write `{}({})`",
        holder.name(text).unwrap_or_default(),
        fields.join(", ")
    );
    (place, message)
}

/// A name with a hyphen or in quotes.
fn misspelt(text: &str, at: usize, what: &str, names: &[&str]) -> Option<(Range<usize>, String)> {
    let in_word = |c: char| c.is_alphanumeric() || "_-.+\"'".contains(c);
    let length = text[at..].find(|c| !in_word(c)).unwrap_or(text.len() - at);
    let word = &text[at..at + length];
    let bare = word.trim_matches(['"', '\'']);
    let message = match did_you_mean(bare, names.iter().copied()) {
        Some(name) if bare != word => format!("a name takes no quotes; write `{name}`"),
        _ if bare.is_empty() => return None,
        _ => unknown(what, bare, names),
    };
    Some((at..at + length, message))
}
