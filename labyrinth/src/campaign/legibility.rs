//! Finds the words in content that the window cannot show as they were typed.

use std::sync::LazyLock;

use labyrinth_text::{Path, Problem, path};
use ttf_parser::Face;

use super::Campaign;

/// The faces in which the window sets its text.
static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::serif::regular(), dejavu::sans::regular()]
        .map(|face| Face::parse(face, 0).expect("the built-in font is sound"))
});

const MOST_NAMED: usize = 5;

/// A warning if the window would show `text` in the wrong order, or with boxes for letters.
pub fn illegible(at: Path, text: &str) -> Option<Problem> {
    let named = |is_faulty: fn(char) -> bool| {
        let mut found = Vec::new();
        for letter in text.chars().filter(|&letter| is_faulty(letter)) {
            let name = format!("U+{:04X} `{}`", u32::from(letter), letter.escape_debug());
            if found.len() < MOST_NAMED && !found.contains(&name) {
                found.push(name);
            }
        }
        (!found.is_empty()).then(|| found.join(", "))
    };
    let reversed = named(runs_right_to_left).map(|letters| {
        format!("the window cannot set text from right to left, so it will show words with these letters in the wrong order: {letters}")
    });
    let missing = named(has_no_glyph).map(|letters| {
        format!("the game's font lacks these characters, so the window may show boxes for them: {letters}")
    });
    let faults: Vec<_> = reversed.into_iter().chain(missing).collect();
    (!faults.is_empty()).then(|| Problem::new(at, faults.join("; ")))
}

/// The blocks of Hebrew, Arabic, Syriac, Thaana, N'Ko and their neighbours.
fn runs_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

fn has_no_glyph(letter: char) -> bool {
    !letter.is_whitespace() && FACES.iter().all(|face| face.glyph_index(letter).is_none())
}

impl Campaign {
    /// [`illegible`] for each of the campaign's own texts.
    pub(super) fn illegible_texts(&self) -> impl Iterator<Item = Problem> {
        let own = [
            (path!["title"], &self.title),
            (path!["opening"], &self.opening),
            (path!["ending"], &self.ending),
        ];
        let areas = self.areas.iter().enumerate().flat_map(|(index, area)| {
            let of_keepsake = area.keepsake.iter().flat_map(move |keepsake| {
                [("name", &keepsake.name), ("line", &keepsake.line)]
                    .map(|(field, text)| (path!["areas", index, "keepsake", field], text))
            });
            [
                (path!["areas", index, "name"], &area.name),
                (path!["areas", index, "inscription"], &area.inscription),
            ]
            .into_iter()
            .chain(of_keepsake)
        });
        (own.into_iter().chain(areas)).filter_map(|(at, text)| illegible(at, text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_to_left_and_missing_letters_are_named_and_others_pass() {
        let said = |text| illegible(path!["name"], text).map(|problem| problem.message);
        for fine in ["Cour d’été", "Сад теней", "Λαβύρινθος ★\n2", ""] {
            assert_eq!(said(fine), None);
        }
        for (text, cause, letter) in [
            ("גן הפסלים", "right to left", "U+05D2"),
            ("The حديقة", "right to left", "U+062D"),
            ("迷路の庭", "boxes", "U+8FF7 `迷`"),
        ] {
            let said = said(text).unwrap();
            assert!(said.contains(cause) && said.contains(letter), "{said}");
        }
    }
}
