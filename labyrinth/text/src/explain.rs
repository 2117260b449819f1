//! Puts `ron`'s errors into an author's words, and points them at the value.

use std::ops::Range;

use ron::error::{Error, SpannedError};

use crate::diagnostic::{Diagnostic, Lines};
use crate::misplaced::{self, Reread};
use crate::suggest::{echo, unknown};
use crate::tree::{self, Node};

pub(crate) fn explain(
    file: &str,
    text: &str,
    root: &Node,
    error: &SpannedError,
    reread: Reread,
) -> Diagnostic {
    let lines = Lines::of(text);
    let start = lines.offset(error.span.start.line, error.span.start.col);
    let end = lines
        .offset(error.span.end.line, error.span.end.col)
        .max(start);
    let next = tree::skip_trivia(text, end);
    let around = root.around(end);
    let value = around.last().map_or(start..end, |node| node.span());
    let word = |found: &str| last_place_of(found, text, end).unwrap_or(start..end);
    let needs = |what: &str| {
        let message = match around.iter().rev().find_map(|node| node.key(text)) {
            Some(field) => format!("expected {what} in `{}`", echo(field)),
            None => format!("expected {what}"),
        };
        // Only the outermost value is found when the cursor is between values.
        (
            if around.len() > 1 {
                value.clone()
            } else {
                next..next
            },
            message,
        )
    };

    let (span, message) = match &error.code {
        Error::ExpectedAttribute => (
            last_place_of("#", text, end).unwrap_or(start..end),
            "a comment starts with `//`".into(),
        ),
        Error::ExpectedStringEnd => (
            value.start..value.start + 1,
            "this text has no closing `\"`".into(),
        ),
        Error::UnclosedBlockComment => (
            last_place_of("/*", text, start).unwrap_or(start..end),
            "a `/*` comment is never closed".into(),
        ),
        Error::NoSuchStructField {
            expected, found, ..
        } => (word(found), unknown("field", found, expected)),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => (word(found), unknown("name", found, expected)),
        Error::ExpectedDifferentStructName { expected, found } => (
            word(found),
            format!("expected `{expected}` here, not `{}`", echo(found)),
        ),
        Error::DuplicateStructField { field, .. } => {
            (word(field), format!("the field `{field}` is given twice"))
        }
        Error::MissingStructField { field, .. } => {
            let holder = around
                .iter()
                .rev()
                .find(|node| node.span().end > end)
                .unwrap_or(&root);
            (holder.span(), format!("the field `{field}` is missing"))
        }
        Error::InvalidValueForType { expected, found } => {
            needs(&format!("{expected}, not {},", echo(found)))
        }
        Error::IntegerOutOfBounds => (
            value.clone(),
            "this whole number is negative or too large for its field".into(),
        ),
        Error::Message(message) => (value.clone(), message.clone()),
        _ if next == text.len() => {
            let last = text.trim_end().len();
            (
                last..last,
                "the file ends too soon; is a closing bracket missing?".into(),
            )
        }
        _ if text[next..].starts_with(['“', '”', '‘', '’']) => (
            next..next,
            "curly quotes do not work here; use a straight `\"`".into(),
        ),
        _ if text[next..].starts_with('\u{a0}') => (
            next..next,
            "this is a no-break space; use an ordinary one".into(),
        ),
        _ if text[next..].starts_with('#') => (next..next, "a comment starts with `//`".into()),
        Error::ExpectedComma if text[next..].starts_with('.') => needs("a whole number"),
        Error::ExpectedComma => (
            next..next,
            "expected a comma or a closing bracket before this".into(),
        ),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => needs("a whole number"),
        Error::ExpectedFloat => needs("a number"),
        Error::ExpectedBoolean => needs("`true` or `false`"),
        Error::ExpectedString => needs("text in double quotes"),
        Error::ExpectedArray => needs("a list in square brackets"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            needs("values in round brackets")
        }
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            misplaced::advise(text, root, next, reread)
                .unwrap_or((next..next, "expected a name here".into()))
        }
        Error::ExpectedMapColon => (next..next, "expected a colon after the field's name".into()),
        Error::TrailingCharacters => (
            next..next,
            "there is more text after the last closing bracket".into(),
        ),
        other => (start..end, lower_first(&other.to_string())),
    };
    lines.diagnose(file, span, message)
}

fn last_place_of(word: &str, text: &str, before: usize) -> Option<Range<usize>> {
    text[..before].rfind(word).map(|at| at..at + word.len())
}

fn lower_first(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(characters)
        .collect()
}
