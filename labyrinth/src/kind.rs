//! Tells from a file's text what it holds.

use crate::section::SectionFormat;
use labyrinth_text::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Terminal,
    /// A section in RON, a maze drawn as text, or one of py_maze's mazes.
    Section,
    Campaign,
    Court,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Terminal => "terminal",
            Self::Section => "section",
            Self::Campaign => "campaign",
            Self::Court => "court",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotContent {
    #[error("the file is empty")]
    Empty,
    #[error("this is a study; `play` and `autoplay` take it with `--study CODE`")]
    Study,
    #[error(
        "expected `Terminal(`, `Section(`, `Court(`, `Campaign(` or a maze drawn with `#`, `S` and `X`"
    )]
    Unknown,
}

/// Looks only at the outermost name and fields, so that a file with a mistake further in still
/// reaches the reader that can explain it.
pub fn kind_of(source: &Source) -> Result<Kind, NotContent> {
    let text = source.text().trim_start();
    let outline = source.outline();
    let has = |field: &str| outline.fields.iter().any(|found| found == field);
    match outline.name.as_deref() {
        _ if text.is_empty() => Err(NotContent::Empty),
        Some("Terminal") => Ok(Kind::Terminal),
        Some("Section") => Ok(Kind::Section),
        Some("Campaign") => Ok(Kind::Campaign),
        Some("Court") => Ok(Kind::Court),
        Some("Study") => Err(NotContent::Study),
        _ if SectionFormat::of(source) != SectionFormat::Ron => Ok(Kind::Section),
        _ if has("areas") => Ok(Kind::Campaign),
        _ if has("before") => Ok(Kind::Court),
        _ if has("rings") => Ok(Kind::Terminal),
        _ if has("rows") || has("mode") => Ok(Kind::Section),
        _ => Err(NotContent::Unknown),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_content_decides_the_kind() {
        for (text, kind) in [
            (
                "// a note\n#![enable(implicit_some)]\nTerminal(",
                Kind::Terminal,
            ),
            ("/* areas */ Section (broken", Kind::Section),
            (
                "(name: \"rings\", x: (rings: 1), areas: [])",
                Kind::Campaign,
            ),
            ("Court(before: (rows: [\n\"#S#\",\n", Kind::Court),
            ("(before: (rows: []))", Kind::Court),
            ("Termnal(version: 1, rings: [])", Kind::Terminal),
            ("# py_maze save 1\n* *\n", Kind::Section),
            ("# a note\nTerminal(", Kind::Terminal),
            ("%%%%\n%P.%\n%%%%\n", Kind::Section),
            (
                &format!("Terminal(rings: {}", "[".repeat(40)),
                Kind::Terminal,
            ),
            ("{\"py_maze\": 1}", Kind::Section),
        ] {
            assert_eq!(kind_of(&Source::new("f", text)), Ok(kind), "{text}");
        }
        assert!(kind_of(&Source::new("f", " // nothing")).is_err());
        assert!(kind_of(&Source::new("f", "Dear reader,\nthis is prose.")).is_err());
        assert!(kind_of(&Source::new("f", "(colour: 3)")).is_err());
    }
}
