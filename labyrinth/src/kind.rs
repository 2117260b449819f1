//! Tells from a file's text what it holds.

use labyrinth_text::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Terminal,
    /// A section in RON, or one of py_maze's text or JSON mazes.
    Section,
    Campaign,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Terminal => "terminal",
            Self::Section => "section",
            Self::Campaign => "campaign",
        }
    }
}

/// Looks only at the outermost name and fields, so that a file with a mistake further in still
/// reaches the reader that can explain it.
pub fn kind_of(source: &Source) -> Result<Kind, &'static str> {
    let text = source.text().trim_start();
    let outline = source.outline();
    let has = |field: &str| outline.fields.iter().any(|found| found == field);
    let like_py_maze = text.starts_with(['{', '*', '$', '#']) && !text.starts_with("#!");
    match outline.name.as_deref() {
        _ if text.is_empty() => Err("the file is empty"),
        Some("Terminal") => Ok(Kind::Terminal),
        Some("Section") => Ok(Kind::Section),
        Some("Campaign") => Ok(Kind::Campaign),
        Some("Study") => Err("this is a study; `play` and `autoplay` take it with `--study CODE`"),
        _ if has("areas") => Ok(Kind::Campaign),
        _ if has("rings") => Ok(Kind::Terminal),
        _ if like_py_maze || has("rows") || has("mode") => Ok(Kind::Section),
        _ => Err("expected `Terminal(`, `Section(`, `Campaign(` or a py_maze maze"),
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
            ("Termnal(version: 1, rings: [])", Kind::Terminal),
            ("# py_maze save 1\n* *\n", Kind::Section),
            ("{\"py_maze\": 1}", Kind::Section),
        ] {
            assert_eq!(kind_of(&Source::new("f", text)), Ok(kind), "{text}");
        }
        assert!(kind_of(&Source::new("f", " // nothing")).is_err());
        assert!(kind_of(&Source::new("f", "(colour: 3)")).is_err());
    }
}
