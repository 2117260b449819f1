//! Lever scripts: words such as `R2.5 L1 W0.25`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Lever, Ticks};

/// The longest that one word may last, in seconds.
const MAX_WORD_S: f32 = 3600.0;

/// The lever held right, left or at rest for one stretch after another, from the ball's drop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script(Vec<(Lever, Ticks)>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("word {number} of the lever script, `{word}`, {fault}")]
pub struct ScriptError {
    number: usize,
    word: String,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("must start with R (right), L (left) or W (wait), as in `R2.5 L1 W0.25`")]
    Letter,
    #[error("needs its seconds straight after the letter, as in `R2.5`")]
    Number,
    #[error("must last from 0 to {MAX_WORD_S} seconds")]
    Range,
}

impl Script {
    /// Adds a hold, joining it to the last one if the lever stays where it is.
    pub(crate) fn push(&mut self, lever: Lever, time: Ticks) {
        match self.0.last_mut() {
            Some((last, held)) if *last == lever => *held += time,
            _ if time > Ticks::ZERO => self.0.push((lever, time)),
            _ => {}
        }
    }

    pub(crate) fn holds(&self) -> &[(Lever, Ticks)] {
        &self.0
    }

    pub fn duration(&self) -> Ticks {
        self.0
            .iter()
            .fold(Ticks::ZERO, |sum, &(_, time)| sum + time)
    }

    /// The lever for each tick. It rests for ever once the script ends.
    pub fn levers(&self) -> impl Iterator<Item = Lever> {
        let held = self
            .0
            .iter()
            .flat_map(|&(lever, time)| std::iter::repeat_n(lever, time.0 as usize));
        held.chain(std::iter::repeat(Lever::REST))
    }

    /// The script without the words that begin at `end` or later.
    pub(crate) fn until(&self, end: Ticks) -> Self {
        let mut begins = Ticks::ZERO;
        let wanted = |&(_, time): &(Lever, Ticks)| {
            let in_time = begins < end;
            begins += time;
            in_time
        };
        Self(self.0.iter().copied().take_while(wanted).collect())
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let is_separator = |c: char| c.is_whitespace() || c == '\u{feff}';
        let mut script = Self::default();
        for (at, word) in text
            .split(is_separator)
            .filter(|word| !word.is_empty())
            .enumerate()
        {
            let (lever, time) =
                read_word(word.trim_end_matches(',')).map_err(|fault| ScriptError {
                    number: at + 1,
                    word: word.chars().take(24).collect(),
                    fault,
                })?;
            script.push(lever, time);
        }
        Ok(script)
    }
}

fn read_word(word: &str) -> Result<(Lever, Ticks), Fault> {
    let mut characters = word.chars();
    let lever = match characters.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('R') => Lever::RIGHT,
        Some('L') => Lever::LEFT,
        Some('W') => Lever::REST,
        _ => return Err(Fault::Letter),
    };
    let seconds: f32 = characters.as_str().parse().map_err(|_| Fault::Number)?;
    if !(0.0..=MAX_WORD_S).contains(&seconds) {
        return Err(Fault::Range);
    }
    Ok((lever, Ticks::from_seconds(seconds)))
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut space = "";
        for &(lever, mut left) in &self.0 {
            let letter = ['L', 'W', 'R'][(lever.0.signum() + 1) as usize];
            // Words that were joined into one hold may be too long for one word.
            while left > Ticks::ZERO {
                let time = left.min(Ticks::from_seconds(MAX_WORD_S));
                write!(f, "{space}{letter}{}", time.rounded_seconds())?;
                (space, left) = (" ", left - time);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lever_follows_the_words_and_then_rests() {
        let script: Script = "r0.025  L0.008,\tW0".parse().unwrap();
        let levers: Vec<_> = script.levers().take(6).map(|lever| lever.0).collect();
        assert_eq!(levers, [127, 127, 127, -127, 0, 0]);
    }

    #[test]
    fn any_number_of_ticks_survives_printing() {
        for ticks in (1..2000).chain(430_000..432_000) {
            let script = Script(vec![(Lever::LEFT, Ticks(ticks))]);
            assert_eq!(script.to_string().parse(), Ok(script));
        }
    }

    #[test]
    fn a_hold_longer_than_a_word_is_printed_as_several() {
        let script: Script = "L3000 L600.5".parse().unwrap();
        assert_eq!(script.to_string(), "L3600 L0.5");
    }

    #[test]
    fn a_bad_word_is_named() {
        let cases = [
            ("R1 X2", Fault::Letter),
            ("R1 é", Fault::Letter),
            ("R1 L", Fault::Number),
            ("R1 L2,5", Fault::Number),
            ("R1 L-2", Fault::Range),
            ("R1 LNaN", Fault::Range),
            ("R1 W1e30", Fault::Range),
        ];
        for (text, fault) in cases {
            let error = text.parse::<Script>().unwrap_err();
            assert_eq!((error.number, error.fault), (2, fault), "{text}");
        }
    }
}
