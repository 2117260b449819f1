//! Deals out a study's codes to the people who come by the link for everybody.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::str::FromStr;

use labyrinth_text::{Diagnostic, Source};

use super::Group;
use super::links::{Pass, Secret, on_line};

/// The most browsers from which one person may join.
const MAX_BROWSERS: usize = 10;
const MAX_ID_CHARACTERS: usize = 64;

/// What a recruiting service, such as Prolific, calls a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecruiterId(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a participant's id is 1 to {MAX_ID_CHARACTERS} letters and digits, with dashes or underscores between"
)]
pub struct BadId;

impl FromStr for RecruiterId {
    type Err = BadId;

    fn from_str(typed: &str) -> Result<Self, BadId> {
        let id = typed.trim();
        let is_sound = id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id.len() <= MAX_ID_CHARACTERS
            && (id.chars()).all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        is_sound.then(|| Self(id.to_owned())).ok_or(BadId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSeat {
    #[error("Every place in this study has been taken.")]
    Full,
    #[error("You have joined from {MAX_BROWSERS} browsers. Please go on in one of those.")]
    TooManyBrowsers,
}

/// Who has been given which code: a row for each browser that has joined.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dealt(Vec<(Pass, Option<RecruiterId>)>);

impl Dealt {
    /// Gives the code that `secret` now opens. A browser or a person that comes again gets the same
    /// one. Anybody else gets the first free code of the group that has the fewest players.
    /// `has_played` tells the codes that are in use through a player's own link.
    pub fn deal(
        &mut self,
        codes: &[String],
        has_played: impl Fn(&str) -> bool,
        person: Option<RecruiterId>,
        secret: Secret,
    ) -> Result<String, NoSeat> {
        let is_own = |(pass, id): &&(Pass, Option<RecruiterId>)| {
            *id == person && (id.is_some() || pass.secret == secret)
        };
        let own: Vec<_> = self.0.iter().filter(is_own).map(|(pass, _)| pass).collect();
        let code = match own.first() {
            Some(first) if own.iter().any(|pass| pass.secret == secret) => {
                return Ok(first.code.clone());
            }
            Some(_) if own.len() >= MAX_BROWSERS => return Err(NoSeat::TooManyBrowsers),
            Some(first) => first.code.clone(),
            None => self.free_code(codes, has_played).ok_or(NoSeat::Full)?,
        };
        let pass = Pass {
            code: code.clone(),
            secret,
        };
        self.0.push((pass, person));
        Ok(code)
    }

    fn free_code(&self, codes: &[String], has_played: impl Fn(&str) -> bool) -> Option<String> {
        let dealt: BTreeSet<_> = self.passes().map(|pass| &pass.code).collect();
        let (taken, free): (Vec<_>, Vec<_>) = (codes.iter().enumerate())
            .partition(|(_, code)| dealt.contains(code) || has_played(code));
        let mut players = [0; Group::COUNT];
        for (seat, _) in taken {
            players[seat % Group::COUNT] += 1;
        }
        let first =
            (free.into_iter()).min_by_key(|&(seat, _)| (players[seat % Group::COUNT], seat));
        first.map(|(_, code)| code.clone())
    }

    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.0.iter().map(|(pass, _)| pass)
    }

    pub fn to_csv(&self) -> String {
        let mut text = "code,recruiter_id,pass\n".to_owned();
        for (pass, person) in &self.0 {
            let id = person.as_ref().map_or("", |id| &id.0);
            // A spreadsheet would round an id that it takes for a number.
            let guard = if id.parse::<f64>().is_ok() { "'" } else { "" };
            let _ = writeln!(text, "{},{guard}{id},{pass}", pass.code);
        }
        text
    }

    /// Reads [`Self::to_csv`], also as a spreadsheet saves it again.
    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        let mut rows = Vec::new();
        for (text, line) in source.text().lines().zip(1..) {
            let cells = text.split([',', ';', '\t']);
            let cells: Vec<_> = cells
                .map(|cell| cell.trim_matches(['"', '\'', ' ']))
                .collect();
            match cells[..] {
                [_, "recruiter_id", ..] => {}
                _ if cells.iter().all(|cell| cell.is_empty()) => {}
                [_, id, pass, ..] => {
                    let person = (!id.is_empty()).then(|| id.parse()).transpose();
                    rows.push((
                        pass.parse().map_err(|why| on_line(source, line, why))?,
                        person.map_err(|why| on_line(source, line, why))?,
                    ));
                }
                _ => return Err(on_line(source, line, "a row has a code, an id and a pass")),
            }
        }
        Ok(Self(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deal(dealt: &mut Dealt, id: &str, secret: u128) -> Result<String, NoSeat> {
        let codes = ["A1", "B1", "C1", "D1", "A2", "B2", "C2", "D2"].map(String::from);
        let has_played = |code: &str| ["A2", "C1"].contains(&code);
        dealt.deal(&codes, has_played, id.parse().ok(), Secret(secret))
    }

    #[test]
    fn each_newcomer_goes_to_the_smallest_group_until_the_study_is_full() {
        let mut dealt = Dealt::default();
        let codes = (0..6).map(|secret| deal(&mut dealt, "", secret).unwrap());
        assert_eq!(Vec::from_iter(codes), ["B1", "D1", "A1", "B2", "C2", "D2"]);
        assert_eq!(deal(&mut dealt, "", 6), Err(NoSeat::Full));
        assert_eq!(deal(&mut dealt, "", 1).unwrap(), "D1");
    }

    #[test]
    fn a_person_keeps_their_code_in_any_browser_and_across_a_spreadsheet() {
        let mut dealt = Dealt::default();
        assert_eq!(deal(&mut dealt, "007e1", 1).unwrap(), "B1");
        assert_eq!(deal(&mut dealt, "", 1).unwrap(), "D1");
        assert!(dealt.to_csv().contains("B1,'007e1,"));
        let resaved = dealt.to_csv().replace(',', ";").replace('\n', ";paid\r\n");
        let mut again = Dealt::read(&Source::new("f", &format!("{resaved};;;\r\n"))).unwrap();
        assert_eq!(again, dealt);
        for secret in 1..=10 {
            assert_eq!(deal(&mut again, "007e1", secret).unwrap(), "B1");
        }
        assert_eq!(deal(&mut again, "007e1", 11), Err(NoSeat::TooManyBrowsers));
    }
}
