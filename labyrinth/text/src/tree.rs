//! Finds where each value of a RON text lies.
//!
//! This is no parser: `ron` judges the syntax. It only matches brackets and commas, which lets it
//! work on a broken file, refuse deep nesting before anything recurses, and keep a few words of
//! memory per value where a full syntax tree keeps hundreds of bytes.

use std::ops::Range;

use crate::path::{Path, Step};

/// The most brackets that may be open at once.
pub(crate) const MAX_NESTING: usize = 32;

pub(crate) struct TooDeep {
    pub at: usize,
}

/// One value. Offsets are 32 bits, which [`crate::MAX_RON_BYTES`] allows.
#[derive(Default)]
pub(crate) struct Node {
    key: Range<u32>,
    span: Range<u32>,
    /// Where the opening bracket is, if the value has one.
    bracket: Option<u32>,
    pub children: Box<[Node]>,
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Node {
    pub fn span(&self) -> Range<usize> {
        widen(&self.span)
    }

    /// The name of the field that holds this value.
    pub fn key<'a>(&self, text: &'a str) -> Option<&'a str> {
        let key = text.get(widen(&self.key)).filter(|key| !key.is_empty())?;
        Some(key.strip_prefix("r#").unwrap_or(key))
    }

    /// The word before the opening bracket.
    pub fn name<'a>(&self, text: &'a str) -> Option<&'a str> {
        let head = text.get(self.span.start as usize..self.bracket? as usize)?;
        head.split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .filter(|n| !n.is_empty())
    }

    pub fn field(&self, name: &str, text: &str) -> Option<&Node> {
        self.children
            .iter()
            .find(|child| child.key(text) == Some(name))
    }

    /// The value inside `Some(..)` or a like wrapper, if that has brackets of its own.
    fn wrapped(&self, text: &str) -> Option<&Node> {
        match &*self.children {
            [only] if self.name(text).is_some() && only.key.is_empty() => {
                only.bracket.map(|_| only)
            }
            _ => None,
        }
    }

    /// The place of the deepest value on `path`, and whether that is its end.
    pub fn follow(&self, path: &Path, text: &str) -> (Range<usize>, bool) {
        let mut node = self;
        for step in &path.0 {
            while let Some(inner) = node.wrapped(text) {
                node = inner;
            }
            let next = match *step {
                Step::Field(name) => node.field(name, text),
                Step::Index(index) => node.children.get(index),
                Step::Character(nth) => {
                    let found = node.character(nth, text);
                    return found.map_or((node.span(), false), |span| (span, true));
                }
            };
            match next {
                Some(next) => node = next,
                None => return (node.span(), false),
            }
        }
        (node.span(), true)
    }

    /// Where a text value has its `nth` character. An escape such as `\"` is one character.
    fn character(&self, nth: usize, text: &str) -> Option<Range<usize>> {
        let typed = text.get(self.span())?;
        let (opening, mut rest) = typed.split_once('"')?;
        let mut at = self.span().start + opening.len() + 1;
        for count in 0..=nth {
            let length = match rest.as_bytes() {
                [b'\\', b'u', ..] if opening.is_empty() => rest.find('}')? + 1,
                [b'\\', b'x', ..] if opening.is_empty() => 4,
                [b'\\', ..] if opening.is_empty() => 2,
                _ => rest.chars().next()?.len_utf8(),
            };
            if count == nth {
                return Some(at..at + length);
            }
            (at, rest) = (at + length, rest.get(length..)?);
        }
        None
    }

    /// The values that hold `offset` or end at it, outermost first.
    pub fn around(&self, offset: usize) -> Vec<&Node> {
        let holds = |node: &&Node| (node.span().start..=node.span().end).contains(&offset);
        std::iter::successors(Some(self), |node| node.children.iter().find(holds)).collect()
    }
}

/// The outermost value, or `None` if the text holds only space and comments.
pub(crate) fn scan(text: &str) -> Result<Option<Node>, TooDeep> {
    let mut scanner = Scanner {
        bytes: text.as_bytes(),
        at: 0,
    };
    // Attributes such as `#![enable(..)]` may come before the value, and so may a comment that
    // was begun with `#` by mistake.
    while scanner.peek() == Some(b'#') {
        match scanner.rest() {
            [_, b'!', ..] => drop(scanner.value(0)?),
            _ => scanner.at += scanner.run(|byte| byte != b'\n'),
        }
    }
    let root = scanner.value(0)?;
    Ok((!root.span.is_empty() || scanner.peek().is_some()).then_some(root))
}

/// The offset of the first byte from `offset` on that is neither space nor comment.
pub(crate) fn skip_trivia(text: &str, offset: usize) -> usize {
    let mut scanner = Scanner {
        bytes: text.as_bytes(),
        at: offset,
    };
    scanner.peek();
    scanner.at
}

/// The length of the space that `rest` begins with, or 0. These are all that `ron` takes for space.
fn space_bytes(rest: &[u8]) -> usize {
    match rest {
        [b' ' | b'\t'..=b'\r', ..] => 1,
        // U+0085, then U+200E, U+200F, U+2028 and U+2029.
        [0xc2, 0x85, ..] => 2,
        [0xe2, 0x80, 0x8e | 0x8f | 0xa8 | 0xa9, ..] => 3,
        _ => 0,
    }
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    /// Skips space and comments, and returns the next byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.rest() {
                [b'/', b'/', ..] => self.at += self.run(|byte| byte != b'\n'),
                [b'/', b'*', ..] => self.block_comment(),
                rest => match space_bytes(rest) {
                    0 => return rest.first().copied(),
                    bytes => self.at += bytes,
                },
            }
        }
    }

    fn run(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().take_while(|&&byte| wanted(byte)).count()
    }

    fn block_comment(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.rest() {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [_, ..] => self.at += 1,
                [] => return,
            }
            if depth == 0 {
                return;
            }
        }
    }

    fn value(&mut self, depth: usize) -> Result<Node, TooDeep> {
        let mut node = Node::default();
        self.peek();
        node.span = self.at as u32..self.at as u32;
        loop {
            match self.peek() {
                None | Some(b',' | b')' | b']' | b'}') => return Ok(node),
                Some(b':') => {
                    self.at += 1;
                    self.peek();
                    node.key = std::mem::replace(&mut node.span, self.at as u32..self.at as u32);
                }
                Some(b'(' | b'[' | b'{') => {
                    node.bracket = Some(self.at as u32);
                    node.children = self.items(depth + 1)?;
                    node.span.end = self.at as u32;
                    return Ok(node);
                }
                Some(_) => {
                    self.word();
                    node.span.end = self.at as u32;
                }
            }
        }
    }

    fn items(&mut self, depth: usize) -> Result<Box<[Node]>, TooDeep> {
        if depth > MAX_NESTING {
            return Err(TooDeep { at: self.at });
        }
        self.at += 1;
        let mut items = Vec::new();
        loop {
            match self.peek() {
                None => return Ok(items.into()),
                Some(b')' | b']' | b'}') => {
                    self.at += 1;
                    return Ok(items.into());
                }
                Some(b',') => self.at += 1,
                Some(_) => items.push(self.value(depth)?),
            }
        }
    }

    /// Passes a string, a character, a number or a name.
    fn word(&mut self) {
        match self.rest() {
            [b'"', ..] => self.quoted(b'"'),
            [b'\'', b'\\', ..] | [b'\'', _, b'\'', ..] => self.quoted(b'\''),
            [b'r', b'"' | b'#', ..] => self.raw_string(),
            rest => {
                let ends_word = |&at: &usize| {
                    b"()[]{},:\"/".contains(&rest[at]) || space_bytes(&rest[at..]) > 0
                };
                self.at += (1..rest.len()).find(ends_word).unwrap_or(rest.len());
            }
        }
    }

    fn quoted(&mut self, quote: u8) {
        self.at += 1;
        while let Some(&byte) = self.rest().first() {
            self.at = (self.at + if byte == b'\\' { 2 } else { 1 }).min(self.bytes.len());
            if byte == quote {
                return;
            }
        }
    }

    fn raw_string(&mut self) {
        self.at += 1;
        let hashes = self.run(|byte| byte == b'#');
        self.at += hashes;
        if !self.rest().starts_with(b"\"") {
            return; // A raw name, such as `r#type`.
        }
        self.at += 1;
        while let Some(&byte) = self.rest().first() {
            self.at += 1;
            if byte == b'"' && self.run(|byte| byte == b'#') >= hashes {
                self.at += hashes;
                return;
            }
        }
    }
}
