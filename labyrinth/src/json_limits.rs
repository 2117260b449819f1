//! Refuses JSON that would take far more memory than its size suggests, before it is parsed.

/// Room for the largest section with 400,000 collectibles. A value takes about 32 bytes.
const MAX_VALUES: usize = 3_000_000;

/// What a list and an object count as, for the room that even the smallest takes.
const LIST_VALUES: usize = 3;
const OBJECT_VALUES: usize = 20;

/// Twice what RON may have, since a save wraps its content in more.
const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TooMuch {
    #[error("it holds more than the limit of {MAX_VALUES} values")]
    Values,
    #[error("brackets nest deeper than the limit of {MAX_NESTING}")]
    Nesting,
}

/// An error comes with the byte at which the limit is passed. Syntax is left to the parser.
pub(crate) fn check(json: &[u8]) -> Result<(), (usize, TooMuch)> {
    let (mut values, mut depth) = (0, 0_usize);
    let (mut in_text, mut escaped) = (false, false);
    for (at, byte) in json.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_text,
            b'"' => in_text = !in_text,
            _ if in_text => {}
            b',' | b':' => values += 1,
            b'[' => (values, depth) = (values + LIST_VALUES, depth + 1),
            b'{' => (values, depth) = (values + OBJECT_VALUES, depth + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err((at, TooMuch::Nesting));
        } else if values > MAX_VALUES {
            return Err((at, TooMuch::Values));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_count_only_outside_text() {
        let deep = "[".repeat(65);
        assert_eq!(check(deep.as_bytes()), Err((64, TooMuch::Nesting)));
        assert_eq!(check(format!(r#"["\"{deep}"]"#).as_bytes()), Ok(()));
        assert!(check(format!(r#"["\\",{deep}"#).as_bytes()).is_err());
    }
}
