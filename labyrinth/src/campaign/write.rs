//! Writes a campaign as the RON that an author would type.

use std::fmt::Write;

use super::{AreaSpec, CampaignSpec, Keepsake, Part};
use crate::clue::ClueSpec;
use crate::court::CourtSpec;

impl CampaignSpec {
    /// The text of a file. What is left at its default is left out.
    pub fn to_ron(&self) -> String {
        let clue_rule = (!self.clue_rule.is_timed()).then(|| format!("{:?}", self.clue_rule));
        let home = (self.home.as_ref()).map(|home| part(home, CourtSpec::to_ron));
        let fields = given([
            ("version", Some(self.version.to_string())),
            ("title", Some(quoted(&self.title))),
            ("opening", optional_text(&self.opening)),
            ("ending", optional_text(&self.ending)),
            ("hold", Some(self.hold.to_string())),
            ("clue_rule", clue_rule),
            ("home", home),
            ("areas", Some(list(self.areas.iter().map(AreaSpec::to_ron)))),
        ]);
        record("Campaign", &fields) + "\n"
    }
}

impl AreaSpec {
    fn to_ron(&self) -> String {
        let court = (self.court.as_ref()).map(|court| part(court, CourtSpec::to_ron));
        let fields = given([
            ("name", Some(quoted(&self.name))),
            ("theme", Some(format!("{:?}", self.theme))),
            ("inscription", optional_text(&self.inscription)),
            ("keepsake", self.keepsake.as_ref().map(Keepsake::to_ron)),
            ("clues", Some(list(self.clues.iter().map(ClueSpec::to_ron)))),
            ("clue_time_s", self.clue_time_s.map(|s| format!("{s:?}"))),
            ("hold", self.hold.map(|hold| hold.to_string())),
            ("clue_rule", self.clue_rule.map(|rule| format!("{rule:?}"))),
            ("teaching", self.teaching.as_deref().map(quoted)),
            ("court", court),
            ("terminal", Some(part(&self.terminal, |it| it.to_ron()))),
            ("section", Some(part(&self.section, |it| it.to_ron()))),
        ]);
        record("Area", &fields)
    }
}

impl Keepsake {
    fn to_ron(&self) -> String {
        let fields = [
            ("name", quoted(&self.name)),
            ("line", quoted(&self.line)),
            ("prop", quoted(&self.prop.0)),
            ("at", format!("({}, {})", self.at.column, self.at.row)),
        ];
        record("", &fields)
    }
}

impl ClueSpec {
    fn to_ron(&self) -> String {
        match self {
            Self::Riddle { lines, answer } => {
                let lines = list(lines.iter().map(|line| quoted(line)));
                record(
                    "Riddle",
                    &[("lines", lines), ("answer", format!("{answer:?}"))],
                )
            }
            Self::Words(text) => format!("Words({})", quoted(text)),
            Self::Lore(text) => format!("Lore({})", quoted(text)),
            computed => format!("{computed:?}"),
        }
    }
}

fn part<T>(part: &Part<T>, to_ron: impl Fn(&T) -> String) -> String {
    match part {
        Part::File(name) => format!("File({})", quoted(name)),
        Part::Inline(spec) => format!("Inline({})", to_ron(spec).trim_end()),
    }
}

/// Leaves out the fields that have no value.
fn given<const N: usize>(fields: [(&str, Option<String>); N]) -> Vec<(&str, String)> {
    let present = fields
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)));
    present.collect()
}

fn optional_text(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| quoted(text))
}

fn quoted(text: &str) -> String {
    // Rust's escapes are RON's too, and leave apostrophes alone.
    format!("{text:?}")
}

fn record(name: &str, fields: &[(&str, String)]) -> String {
    format!(
        "{name}({})",
        indented(
            fields
                .iter()
                .map(|(field, value)| format!("{field}: {value}"))
        )
    )
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", indented(items))
}

fn indented(items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for item in items {
        let _ = write!(text, "\n    {},", item.replace('\n', "\n    "));
    }
    if text.is_empty() { text } else { text + "\n" }
}
