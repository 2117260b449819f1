//! A message about a place in a file.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

/// The most characters quoted on either side of the place, so that a file that is one long line
/// does not fill the screen.
const QUOTE_REACH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// What is wrong, and where. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{file}:{line}:{column}: {message}")]
pub struct Diagnostic {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
    #[serde(skip)]
    quote: Option<Box<Quote>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Quote {
    line: String,
    marked: Range<usize>,
}

impl Diagnostic {
    /// A message about a file as a whole, such as one that cannot be opened.
    pub fn about_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            line: 1,
            column: 1,
            message: message.into(),
            quote: None,
        }
    }

    /// Several lines of plain text that quote the line and point at the value.
    pub fn render(&self, severity: Severity) -> String {
        let (level, word) = match severity {
            Severity::Error => (Level::ERROR, "error"),
            Severity::Warning => (Level::WARNING, "warning"),
        };
        let Some(quote) = &self.quote else {
            return format!("{word}: {}: {}", self.file, self.message);
        };
        let snippet = Snippet::source(quote.line.as_str())
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(quote.marked.clone()));
        // The place goes in the title, where editors and terminals make a link of it.
        Renderer::plain().render(&[level.primary_title(self.to_string()).element(snippet)])
    }
}

/// Lets `?` pass one error on from a reader that reports several.
impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(error: Diagnostic) -> Self {
        vec![error]
    }
}

/// Converts between byte offsets and lines and columns. It keeps no index, which for a file of
/// nothing but line ends would be eight times the file's size.
pub(crate) struct Lines<'a> {
    text: &'a str,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text }
    }

    fn line_from(&self, start: usize) -> &'a str {
        self.text[start..].split('\n').next().unwrap_or_default()
    }

    /// The offset of a place, or of the nearest one that exists.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let ends = (self.text.bytes().enumerate()).filter(|&(_, byte)| byte == b'\n');
        let end_before = ends.take(line.saturating_sub(1)).last();
        let start = end_before.map_or(0, |(at, _)| at + 1);
        start + bytes_of_first(column.saturating_sub(1), self.line_from(start))
    }

    pub fn diagnose(&self, file: &str, span: Range<usize>, message: String) -> Diagnostic {
        let start = self.text.floor_char_boundary(span.start);
        let earlier = &self.text[..start];
        let index = earlier.bytes().filter(|&byte| byte == b'\n').count();
        let line_start = earlier.rfind('\n').map_or(0, |at| at + 1);
        let (before, after) = (&earlier[line_start..], self.line_from(start));
        let column = before.chars().count() + 1;

        let hidden = before
            .char_indices()
            .rev()
            .nth(QUOTE_REACH)
            .map_or(0, |(at, _)| at);
        let (before, after) = (
            &before[hidden..],
            &after[..bytes_of_first(QUOTE_REACH, after)],
        );
        let length = after.floor_char_boundary(span.len());
        let quote = Quote {
            line: format!("{before}{after}"),
            marked: before.len()..before.len() + length,
        };
        let quote = (!quote.line.trim().is_empty()).then(|| Box::new(quote));
        Diagnostic {
            file: file.to_owned(),
            line: index + 1,
            column,
            message,
            quote,
        }
    }
}

fn bytes_of_first(characters: usize, text: &str) -> usize {
    text.char_indices()
        .nth(characters)
        .map_or(text.len(), |(at, _)| at)
}
