//! A file's text, read as RON.

use std::ops::Range;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::diagnostic::{self, Diagnostic};
use crate::encoding::{self, Encoding};
use crate::explain;
use crate::path::{Path, Problem};
use crate::tree::{self, MAX_NESTING, Node, TooDeep};

/// The largest file that is read: room for the largest section as indented JSON.
pub const MAX_BYTES: usize = 24 << 20;

/// The largest text that is read as RON.
pub const MAX_RON_BYTES: usize = 2 << 20;

/// The most problems that are placed at once. Each costs a pass over the text.
const MAX_PROBLEMS: usize = 100;

/// A named text, with Unix line endings and no byte-order mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    name: String,
    text: String,
    encoding: Encoding,
}

/// The outermost value of a RON text, as far as it can be made out even in a broken file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// The word before the opening bracket, such as `Terminal`.
    pub name: Option<String>,
    pub fields: Vec<String>,
    /// The `version` field, if it holds a whole number.
    pub version: Option<u64>,
}

impl Source {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark, with any line endings.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let name = name.into();
        if bytes.len() > MAX_BYTES {
            let message = format!(
                "the file is larger than the limit of {} MiB",
                MAX_BYTES >> 20
            );
            return Err(Diagnostic::about_file(name, message));
        }
        match encoding::decode(bytes) {
            Ok((text, encoding)) => Ok(Self {
                name,
                text,
                encoding,
            }),
            Err(broken) => {
                let readable = Self::new(name, &broken.readable);
                let end = readable.text.len();
                Err(readable.diagnose(end..end, broken.cause))
            }
        }
    }

    /// Wraps text that is decoded already.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let (text, encoding) = encoding::normalise(text);
        Self {
            name: name.into(),
            text,
            encoding,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of `text` in this source's own encoding and line endings, for saving an edit.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(text)
    }

    /// Reads the text as RON. `Some(..)` may be left out around optional values.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        if self.text.len() > MAX_RON_BYTES {
            let limit = MAX_RON_BYTES >> 20;
            let message = format!("the file is larger than the limit of {limit} MiB for RON");
            return Err(Diagnostic::about_file(&self.name, message));
        }
        let root = tree::scan(&self.text).map_err(|TooDeep { at }| {
            let message = format!("brackets nest deeper than the limit of {MAX_NESTING}");
            self.diagnose(at..at + 1, message)
        })?;
        let Some(root) = root else {
            return Err(self.diagnose(0..0, "the file is empty"));
        };
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let reread = |text: &str| options.from_str::<T>(text).err().map(|error| error.code);
        options
            .from_str(&self.text)
            .map_err(|error| explain::explain(&self.name, &self.text, &root, &error, &reread))
    }

    /// Like [`Self::parse`], but first refuses a file whose `version` is above `newest`, since
    /// complaints about the fields of a later format would only mislead.
    pub fn parse_versioned<T: DeserializeOwned>(&self, newest: u32) -> Result<T, Diagnostic> {
        match self.outline().version {
            Some(version) if version > u64::from(newest) => {
                let message = format!(
                    "this file has format version {version}, and this release of Labyrinth reads \
                     up to version {newest}"
                );
                let span = self.span_of(&crate::path!["version"]).unwrap_or(0..0);
                Err(self.diagnose(span, message))
            }
            _ => self.parse(),
        }
    }

    /// What kind of file this seems to be.
    pub fn outline(&self) -> Outline {
        let Some(root) = self.tree() else {
            return Outline::default();
        };
        let text = self.text.as_str();
        Outline {
            name: root.name(text).map(str::to_owned),
            fields: root
                .children
                .iter()
                .filter_map(|c| c.key(text))
                .map(str::to_owned)
                .collect(),
            version: root
                .field("version", text)
                .and_then(|value| ron::from_str(text[value.span()].trim_end_matches("u32")).ok()),
        }
    }

    /// The bytes of [`Self::text`] that hold the value at `path`, if the text spells it out.
    pub fn span_of(&self, path: &Path) -> Option<Range<usize>> {
        let root = self.tree()?;
        let (span, exact) = root.follow(path, &self.text);
        exact.then_some(span)
    }

    /// The value at `path` as a text of its own, on the same lines and columns as here.
    pub fn part(&self, path: &Path) -> Option<Self> {
        let span = self.span_of(path)?;
        let blank = |character| if character == '\n' { '\n' } else { ' ' };
        let margin: String = self.text[..span.start].chars().map(blank).collect();
        Some(Self::new(&self.name, &(margin + &self.text[span])))
    }

    /// Places each problem at its value, or at the nearest enclosing one that the text has.
    /// Any past the hundredth are left out.
    pub fn locate(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Diagnostic> {
        let mut problems = problems.into_iter().take(MAX_PROBLEMS).peekable();
        if problems.peek().is_none() {
            return Vec::new();
        }
        let root = self.tree();
        let lines = diagnostic::Lines::of(&self.text);
        let place = |problem: Problem| {
            let span = root
                .as_ref()
                .map_or(0..0, |r| r.follow(&problem.path, &self.text).0);
            lines.diagnose(&self.name, span, problem.message)
        };
        problems.map(place).collect()
    }

    /// A diagnostic for some bytes of [`Self::text`].
    pub fn diagnose(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        diagnostic::Lines::of(&self.text).diagnose(&self.name, span, message.into())
    }

    /// A diagnostic for one character, by line and column counted from 1.
    pub fn at(&self, line: usize, column: usize, message: impl Into<String>) -> Diagnostic {
        let offset = diagnostic::Lines::of(&self.text).offset(line, column);
        self.diagnose(offset..offset, message)
    }

    fn tree(&self) -> Option<Node> {
        let head = &self.text[..self.text.floor_char_boundary(MAX_RON_BYTES)];
        // What comes before brackets that nest too deep still tells what kind of file this is.
        let tree = tree::scan(head).or_else(|TooDeep { at }| tree::scan(&head[..at]));
        tree.ok().flatten()
    }
}
