//! One value of a CSV file. Text is never taken for a formula or a number, and a missing value is blank.

use std::borrow::Cow;
use std::fmt::Write;

use labyrinth_terminals::Ticks;

/// Numbers keep six decimals.
const STEPS_PER_UNIT: f64 = 1e6;

pub(super) enum Cell<'a> {
    Blank,
    Text(Cow<'a, str>),
    Count(usize),
    Number(f64),
}

impl<'a> Cell<'a> {
    /// An id, or words that somebody typed, which a spreadsheet must not turn into a value.
    pub fn name(text: impl Into<Cow<'a, str>>) -> Self {
        match text.into() {
            text if looks_like_value(&text) => Self::Text(format!("'{text}").into()),
            text => Self::Text(text),
        }
    }

    pub fn write_over(&self, out: &mut String) {
        out.clear();
        let _ = match self {
            Self::Text(text) if looks_like_formula(text) => write!(out, "'{text}"),
            Self::Text(text) => out.write_str(text),
            Self::Count(count) => write!(out, "{count}"),
            // Adding zero turns a negative zero into a plain one.
            Self::Number(number) if number.is_finite() => {
                write!(
                    out,
                    "{}",
                    (number * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0
                )
            }
            Self::Number(_) | Self::Blank => Ok(()),
        };
    }
}

/// A number, a date, a time or a truth value.
fn looks_like_value(text: &str) -> bool {
    let is_figure = |part: &str| {
        part.contains(|c: char| c.is_ascii_digit())
            && part
                .chars()
                .all(|c| c.is_ascii_digit() || " .,:/+-%$€£()".contains(c))
    };
    text.splitn(2, ['e', 'E']).all(is_figure)
        || ["true", "false"]
            .iter()
            .any(|truth| text.trim().eq_ignore_ascii_case(truth))
}

/// Some spreadsheets skip leading spaces, and some take the full-width signs too.
fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r', '\n'])
        || text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<bool> for Cell<'_> {
    fn from(truth: bool) -> Self {
        Self::Count(truth.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// In seconds.
impl From<Ticks> for Cell<'_> {
    fn from(time: Ticks) -> Self {
        Self::Number(time.rounded_seconds())
    }
}

#[cfg(test)]
mod tests {
    use super::Cell;

    fn written<'a>(value: impl Into<Cell<'a>>) -> String {
        let mut text = "left over".to_owned();
        value.into().write_over(&mut text);
        text
    }

    #[test]
    fn text_is_never_a_formula_and_numbers_stay_numbers() {
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\tx", "＝1"] {
            assert_eq!(written(formula), format!("'{formula}"));
        }
        assert_eq!(written("a=1"), "a=1");
        assert_eq!(
            [-1.5, -1e-9, 2.0 / 3.0, f64::NAN].map(written),
            ["-1.5", "0", "0.666667", ""]
        );
        assert_eq!(written(None::<usize>), "");
    }

    #[test]
    fn a_name_is_never_a_value() {
        for value in [
            "1234567890123456",
            "12345678901e2345",
            "007",
            "1-2",
            "3,5",
            "50%",
            "True",
            "-1",
        ] {
            assert_eq!(written(Cell::name(value)), format!("'{value}"));
        }
        for text in [
            "12345678901e23e5",
            "e234567890123456",
            "123456789012345a",
            "Area 7",
        ] {
            assert_eq!(written(Cell::name(text)), text);
        }
    }
}
