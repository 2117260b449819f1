//! Puts text from a file into SVG or HTML, or onto a terminal.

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

/// Stays text on a terminal. A control character other than a line end or a tab is spelt out as
/// JSON spells it, such as `\u001b`, so that JSON keeps its meaning too.
pub struct Printable<T>(pub T);

impl<T: Display> Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.to_string().chars()).try_for_each(|character| match character {
            '\n' | '\t' => f.write_char(character),
            control if control.is_control() => write!(f, "\\u{:04x}", u32::from(control)),
            plain => f.write_char(plain),
        })
    }
}
