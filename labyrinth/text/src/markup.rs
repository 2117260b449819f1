//! Puts text from a file into SVG or HTML.

use std::fmt::{self, Display, Write};

/// Stays text, in an element or in a quoted attribute. What XML forbids becomes a space.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            control if control.is_control() => f.write_char(' '),
            plain => f.write_char(plain),
        })
    }
}
