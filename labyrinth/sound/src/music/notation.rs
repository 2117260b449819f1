//! Reads a line of music, such as `B5 F#5:1/2 G5 D5:1 | E5:2 G5:1`. `docs/music.md` describes it.

/// Time is counted in these, so that halves, thirds and quarters of a beat are whole numbers.
pub const PULSES_PER_BEAT: u32 = 12;
pub const PULSES_PER_BAR: u32 = 3 * PULSES_PER_BEAT;

/// A chord has this many voices, numbered from the bass.
pub const VOICES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// In semitones, with middle C at 60.
    Pitch(i32),
    /// One voice of whichever chord is in force, counted from 0.
    Voice(usize),
}

/// Tones that begin together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub start: u32,
    pub pulses: u32,
    pub tones: Vec<Tone>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub strokes: Vec<Stroke>,
    /// A whole number of bars, and at least one.
    pub pulses: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("this is not a note such as `F#5`, a voice from 1 to 5, or the rest `r`")]
    Tone,
    #[error(
        "a length is a number of beats such as `2`, or a fraction such as `3/2`, `1/3` or `1/4`"
    )]
    Length,
    #[error("the bar that ends here does not have three beats")]
    Bar,
}

impl Line {
    /// An error comes with the number of the character at which it begins.
    pub fn read(text: &str) -> Result<Self, (usize, NotationError)> {
        let (mut line, mut pulses, mut character) = (Self::default(), PULSES_PER_BEAT, 0);
        for word in text.split(char::is_whitespace) {
            let here = |error| (character, error);
            match word {
                "" => {}
                "|" => line.check_bars().map_err(here)?,
                _ => {
                    let (tones, length) = word.split_once(':').unzip();
                    if let Some(length) = length {
                        pulses = pulses_of(length).ok_or(here(NotationError::Length))?;
                    }
                    line.push(tones.unwrap_or(word), pulses).map_err(here)?;
                }
            }
            character += word.chars().count() + 1;
        }
        let last = text.trim_end().chars().count().saturating_sub(1);
        line.check_bars().map_err(|error| (last, error))?;
        Ok(line)
    }

    fn push(&mut self, tones: &str, pulses: u32) -> Result<(), NotationError> {
        if tones != "r" {
            let tones = tones.split('+').map(tone_of).collect::<Option<_>>();
            self.strokes.push(Stroke {
                start: self.pulses,
                pulses,
                tones: tones.ok_or(NotationError::Tone)?,
            });
        }
        self.pulses += pulses;
        Ok(())
    }

    fn check_bars(&self) -> Result<(), NotationError> {
        let is_whole = self.pulses > 0 && self.pulses.is_multiple_of(PULSES_PER_BAR);
        is_whole.then_some(()).ok_or(NotationError::Bar)
    }
}

fn pulses_of(length: &str) -> Option<u32> {
    let (beats, parts) = length.split_once('/').unwrap_or((length, "1"));
    let [beats, parts] = [beats, parts].map(|number| number.parse::<u8>().ok().map(u32::from));
    let (pulses, parts) = (beats? * PULSES_PER_BEAT, parts?);
    (pulses > 0 && pulses.is_multiple_of(parts)).then(|| pulses / parts)
}

fn tone_of(word: &str) -> Option<Tone> {
    let (letter, shift, octave) = match *word.as_bytes() {
        [voice @ b'1'..=b'5'] => return Some(Tone::Voice(usize::from(voice - b'1'))),
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let step = b"C D EF G A B".iter().position(|&name| name == letter)? as i32;
    let octave = char::from(octave).to_digit(9)? as i32;
    Some(Tone::Pitch(12 * (octave + 1) + step + shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_holds_until_the_next_and_a_note_may_cross_a_bar_line() {
        let line = Line::read("C4 F#4:1/2 Bb3 r:1 |\n    1+A4:4 5:2").unwrap();
        let strokes = line.strokes.iter().map(|it| (it.start, &it.tones[..]));
        use Tone::*;
        assert_eq!(
            Vec::from_iter(strokes),
            [
                (0, &[Pitch(60)][..]),
                (12, &[Pitch(66)]),
                (18, &[Pitch(58)]),
                (36, &[Voice(0), Pitch(69)]),
                (84, &[Voice(4)]),
            ]
        );
        assert_eq!(line.pulses, 3 * PULSES_PER_BAR);
    }

    #[test]
    fn a_fault_is_found_at_its_own_word() {
        use NotationError::*;
        for (text, fault) in [
            ("C4 H4 C4", (3, Tone)),
            ("C4 C4+ C4", (3, Tone)),
            ("6:3", (0, Tone)),
            ("C4 C4:0", (3, Length)),
            ("C4:1/0", (0, Length)),
            ("C4:1/5", (0, Length)),
            ("C4 C4 | C4", (6, Bar)),
            ("C4:3 | C4:2 ", (10, Bar)),
            ("", (0, Bar)),
        ] {
            assert_eq!(Line::read(text), Err(fault), "{text}");
        }
    }
}
