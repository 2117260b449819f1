//! Finds where a value lies in JSON text that `serde_json` has already accepted.

use std::ops::Range;

use labyrinth_text::{Path, Step};
use serde::de::{DeserializeOwned, IgnoredAny};

/// The bytes of the value at `path`, or of the nearest enclosing value that exists.
pub(super) fn span_of(text: &str, path: &Path) -> Range<usize> {
    let mut start = skip_space(text, 0);
    for step in &path.0 {
        let mut members = members(text, start);
        let found = match *step {
            // Of two equal keys, the last counts.
            Step::Field(name) => members
                .filter(|(key, _)| key.as_deref() == Some(name))
                .last(),
            Step::Index(index) | Step::Character(index) => members.nth(index),
        };
        match found {
            Some((_, value)) => start = value,
            None => break,
        }
    }
    start..read::<IgnoredAny>(text, start).map_or(start, |(_, end)| end)
}

/// The key, if it has one, and the start of each value in the object or list that opens at `start`.
fn members(text: &str, start: usize) -> impl Iterator<Item = (Option<String>, usize)> + '_ {
    let keyed = text[start..].starts_with('{');
    let mut at = start;
    std::iter::from_fn(move || {
        text[at..].starts_with(['{', '[', ',']).then_some(())?;
        let mut value = skip_space(text, at + 1);
        let mut key = None;
        if keyed {
            let (name, end) = read(text, value)?;
            (key, value) = (Some(name), skip_space(text, skip_space(text, end) + 1));
        }
        at = skip_space(text, read::<IgnoredAny>(text, value)?.1);
        Some((key, value))
    })
}

/// The value that starts at `start`, and where it ends.
fn read<T: DeserializeOwned>(text: &str, start: usize) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter();
    let value = values.next()?.ok()?;
    Some((value, start + values.byte_offset()))
}

fn skip_space(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start().len()
}
