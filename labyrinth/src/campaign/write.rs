//! Writes a campaign as the RON that an author would type.

use std::fmt::Write;

use super::{AreaSpec, CampaignSpec, Keepsake, Part};
use crate::clue::ClueSpec;

impl CampaignSpec {
    /// The text of a file. What is left at its default is left out.
    pub fn to_ron(&self) -> String {
        let mut fields = vec![
            ("version", self.version.to_string()),
            ("title", quoted(&self.title)),
        ];
        fields.extend(optional_text("opening", &self.opening));
        fields.extend(optional_text("ending", &self.ending));
        fields.push(("hold", self.hold.to_string()));
        fields.extend(
            (!self.clue_rule.is_timed()).then(|| ("clue_rule", format!("{:?}", self.clue_rule))),
        );
        fields.extend((self.home.as_ref()).map(|home| ("home", part(home, |home| home.to_ron()))));
        fields.push(("areas", list(self.areas.iter().map(AreaSpec::to_ron))));
        record("Campaign", &fields) + "\n"
    }
}

impl AreaSpec {
    fn to_ron(&self) -> String {
        let mut fields = vec![
            ("name", quoted(&self.name)),
            ("theme", format!("{:?}", self.theme)),
        ];
        fields.extend(optional_text("inscription", &self.inscription));
        fields.extend((self.keepsake.as_ref()).map(|keepsake| ("keepsake", keepsake.to_ron())));
        fields.push(("clues", list(self.clues.iter().map(ClueSpec::to_ron))));
        fields.extend(
            self.clue_time_s
                .map(|seconds| ("clue_time_s", format!("{seconds:?}"))),
        );
        fields.extend(self.hold.map(|hold| ("hold", hold.to_string())));
        fields.extend(
            self.clue_rule
                .map(|rule| ("clue_rule", format!("{rule:?}"))),
        );
        fields.extend(
            self.teaching
                .as_deref()
                .map(|why| ("teaching", quoted(why))),
        );
        fields.extend(
            self.court
                .as_ref()
                .map(|court| ("court", part(court, |court| court.to_ron()))),
        );
        fields.push((
            "terminal",
            part(&self.terminal, |terminal| terminal.to_ron()),
        ));
        fields.push(("section", part(&self.section, |section| section.to_ron())));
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

fn optional_text(name: &'static str, text: &str) -> Option<(&'static str, String)> {
    (!text.is_empty()).then(|| (name, quoted(text)))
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
