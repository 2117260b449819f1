//! Takes a bracketed value apart into items with their comments, and sets changed items back
//! in the author's manner.

use super::tree::Node;

const INDENT: &str = "    ";

/// What goes between the brackets, in order.
pub(super) enum Entry<'a> {
    /// One of the author's items, by index, with the text that its value now has.
    Kept(usize, String),
    /// An item of this freshly written value, by index.
    Added(&'a Node<'a>, usize),
    /// Only the comments of one of the author's items.
    Comments(usize),
}

/// The space and comments in a bracketed value, shared out among its items.
pub(super) struct Layout<'a> {
    node: &'a Node<'a>,
    /// From the name to the end of a comment beside the opening bracket.
    opening: &'a str,
    /// Before each item, from the end of the line that the one before it is on.
    leads: Vec<&'a str>,
    /// A comment beside each item, after its comma.
    tails: Vec<&'a str>,
    /// The rest, with the closing bracket.
    closing: &'a str,
}

impl<'a> Layout<'a> {
    pub fn of(node: &'a Node<'a>) -> Option<Self> {
        let (source, end) = (node.source, node.span.end);
        let starts = node.items.iter().map(|item| item.start).chain([end]);
        let ends = node
            .items
            .iter()
            .map(|item| item.comma.map_or(item.value.span.end, |at| at + 1));
        let gaps = [node.inside?].into_iter().chain(ends).zip(starts);
        let (mut tails, mut leads): (Vec<_>, Vec<_>) = gaps
            .map(|(from, to)| split_at_line_end(&source[from..to]))
            .unzip();
        let opening = &source[node.span.start..node.inside? + tails.remove(0).len()];
        let closing = leads.pop()?;
        Some(Self {
            node,
            opening,
            leads,
            tails,
            closing,
        })
    }

    pub fn tail(&self, index: usize) -> &'a str {
        self.tails[index]
    }

    /// Forgets a comment that described an item which is going.
    pub fn drop_tail(&mut self, index: usize) {
        self.tails[index] = "";
    }

    pub fn write(&self, entries: &[Entry]) -> String {
        let is_item = |entry: &Entry| !matches!(entry, Entry::Comments(_));
        let (first, last) = (
            entries.iter().position(is_item),
            entries.iter().rposition(is_item),
        );
        let trailing_comma = self
            .node
            .items
            .last()
            .is_some_and(|item| item.comma.is_some());
        let mut out = Writer {
            text: String::new(),
            in_comment: false,
            indent: self.item_indent(),
        };
        out.trivia(self.opening);
        for (at, entry) in entries.iter().enumerate() {
            let comma = if Some(at) != last || trailing_comma {
                ","
            } else {
                ""
            };
            let gap = self.gap(Some(at) == first);
            match *entry {
                Entry::Kept(index, ref value) => {
                    let (item, lead) = (&self.node.items[index], self.leads[index]);
                    let same_role = (index == 0) == (Some(at) == first);
                    out.trivia(if same_role || has_comment(lead) {
                        lead
                    } else {
                        gap
                    });
                    out.code(&self.node.source[item.start..item.value.span.start]);
                    out.code(value);
                    let before_comma =
                        item.value.span.end..item.comma.unwrap_or(item.value.span.end);
                    out.trivia(&self.node.source[before_comma]);
                    out.code(comma);
                    out.trivia(self.tails[index]);
                }
                Entry::Added(fresh, index) => {
                    let item = &fresh.items[index];
                    let text = &fresh.source[item.start..item.value.span.end];
                    out.trivia(gap);
                    out.code(&reindent(text, fresh.indent_at(item.start), &out.indent));
                    out.code(comma);
                    if gap.contains('\n') {
                        out.trivia(Layout::of(fresh).map_or("", |layout| layout.tails[index]));
                    }
                }
                Entry::Comments(index) => {
                    out.trivia(self.leads[index].trim_end());
                    if has_comment(self.tails[index]) {
                        out.trivia(&format!(
                            "\n{}{}",
                            out.indent,
                            self.tails[index].trim_start()
                        ));
                    }
                }
            }
        }
        let (space, bracket) = self.closing.split_at(self.closing.len() - 1);
        if !out.text.ends_with(['[', '(', '{']) || has_comment(space) {
            out.trivia(space);
        }
        out.code(bracket);
        out.text
    }

    /// The space that the author puts before the first item, or before the others.
    fn gap(&self, first: bool) -> &'a str {
        let model = if first {
            self.leads.first()
        } else {
            self.leads.get(1).or(self.leads.first())
        };
        let model = model.copied().unwrap_or("");
        let space = &model[model.trim_end().len()..];
        match space.rfind('\n') {
            Some(at) => &space[at..],
            None if first || self.leads.len() > 1 => space,
            None => " ",
        }
    }

    fn item_indent(&self) -> String {
        match self.node.items.first() {
            Some(item) => self.node.indent_at(item.start).to_owned(),
            None => format!("{}{INDENT}", self.node.indent_at(self.node.span.start)),
        }
    }
}

/// Never lets code land in a line comment.
struct Writer {
    text: String,
    in_comment: bool,
    indent: String,
}

impl Writer {
    fn trivia(&mut self, trivia: &str) {
        if trivia.trim_start_matches([' ', '\t']).starts_with('\n') {
            self.in_comment = false;
        } else if self.in_comment && !has_comment(trivia) {
            return;
        }
        self.code(trivia);
        self.in_comment |= trivia
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.contains("//"))
            && !trivia.trim_end().ends_with("*/");
    }

    fn code(&mut self, code: &str) {
        if !code.is_empty() && std::mem::take(&mut self.in_comment) {
            self.text += &format!("\n{}", self.indent);
        }
        self.text += code;
    }
}

/// Splits the gap between two items into a comment that stands beside the first, and the rest.
fn split_at_line_end(gap: &str) -> (&str, &str) {
    match gap.find('\n') {
        Some(end) if gap[..end].matches("/*").count() == gap[..end].matches("*/").count() => {
            gap.split_at(end)
        }
        _ => ("", gap),
    }
}

fn has_comment(trivia: &str) -> bool {
    trivia.contains('/')
}

pub(super) fn reindent(text: &str, from: &str, to: &str) -> String {
    text.replace(&format!("\n{from}"), &format!("\n{to}"))
}
