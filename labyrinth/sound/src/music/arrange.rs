//! Turns the typed lines and passages of a piece into notes, shaped as a player would shape them.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use labyrinth_text::{Diagnostic, Path, Problem, Source, Step, path};

use super::file::{NamedLines, PartSpec, PassageSpec, PieceSpec, TuneSpec};
use super::instrument::Instrument;
use super::notation::{Line, PULSES_PER_BAR, PULSES_PER_BEAT, Tone, VOICES};
use super::score::{Layer, Note, Score};
use crate::signal::{Dice, ease};

/// The size of a note of level 1, as a share of full scale.
const NOTE_SIZE: f32 = 0.15;

/// The notes of a struck chord are spread from the lowest up, this far apart.
const SPREAD_S: f32 = 0.018;

/// No note is played exactly on time, or exactly as loud as it is written.
const MOST_LATE_S: f32 = 0.012;
const UNEVENNESS: f32 = 0.08;

type Lines = BTreeMap<String, Line>;

#[derive(Debug, thiserror::Error)]
enum ArrangeError {
    #[error("there is no line called `{0}`")]
    UnknownLine(String),
    #[error("there is a line called `{0}` already")]
    RepeatedLine(String),
    #[error("there is no instrument called `{0}`")]
    UnknownInstrument(String),
    #[error(
        "`{0}` is not a line of chords, which has no rests and {VOICES} named notes in each chord"
    )]
    NotChords(String),
}

impl ArrangeError {
    fn at(self, path: Path) -> Problem {
        Problem::new(path, self.to_string())
    }
}

pub fn arrange(tune_file: &Source, piece_file: &Source) -> Result<Score, Diagnostic> {
    let (tune, piece): (TuneSpec, PieceSpec) = (tune_file.parse()?, piece_file.parse()?);
    let in_tune = |problem| tune_file.locate([problem]).remove(0);
    let in_piece = |problem| piece_file.locate([problem]).remove(0);
    let mut lines = Lines::new();
    add_lines(&mut lines, &tune.lines).map_err(in_tune)?;
    add_lines(&mut lines, &piece.lines).map_err(in_piece)?;
    let parts = |specs, path, layer| Part::find_all(specs, path, layer, &lines, &tune.instruments);
    let timer = parts(&tune.timer, path!["timer"], Layer::Timer).map_err(in_tune)?;
    let pursuit = parts(&tune.pursuit, path!["pursuit"], Layer::Pursuit).map_err(in_tune)?;

    let (mut notes, mut start_s, mut dice) = (Vec::new(), 0.0, Dice::new(0));
    for (index, spec) in piece.passages.iter().enumerate() {
        let here = path!["passages", index];
        let passage = Passage::new(&piece, spec, &lines, start_s)
            .map_err(|error| in_piece(error.at(here.then("chords"))))?;
        let own = parts(&spec.parts, here.then("parts"), |_| Layer::Always).map_err(in_piece)?;
        for (parts, level) in [(&own, piece.level), (&timer, 1.0), (&pursuit, 1.0)] {
            for part in parts {
                passage.play(part, level, &mut dice, &mut notes);
            }
        }
        start_s = passage.time_s(passage.pulses());
    }
    notes.sort_by(|one, other| one.start_s.total_cmp(&other.start_s));
    Ok(Score {
        title: piece.title,
        instruments: tune.instruments,
        acoustics: piece.acoustics,
        notes,
        round_s: start_s,
    })
}

fn add_lines(lines: &mut Lines, typed: &NamedLines) -> Result<(), Problem> {
    for (index, (name, notes)) in typed.iter().enumerate() {
        let line = Line::read(notes).map_err(|(character, error)| {
            let place = path!["lines", index, 1, Step::Character(character)];
            Problem::new(place, error.to_string())
        })?;
        if lines.insert(name.clone(), line).is_some() {
            return Err(ArrangeError::RepeatedLine(name.clone()).at(path!["lines", index, 0]));
        }
    }
    Ok(())
}

fn line_called<'a>(name: &str, lines: &'a Lines) -> Result<&'a Line, ArrangeError> {
    (lines.get(name)).ok_or_else(|| ArrangeError::UnknownLine(name.into()))
}

/// A part whose names have been looked up.
struct Part<'a> {
    spec: &'a PartSpec,
    line: &'a Line,
    instrument: usize,
    is_struck: bool,
    layer: Layer,
}

impl<'a> Part<'a> {
    fn find_all(
        specs: &'a [PartSpec],
        path: Path,
        layer: fn(f32) -> Layer,
        lines: &'a Lines,
        instruments: &[Instrument],
    ) -> Result<Vec<Self>, Problem> {
        let find = |(index, spec): (usize, &'a PartSpec)| {
            let field = |name| path.then(index).then(name);
            let instrument = (instruments.iter().position(|it| it.name == spec.on))
                .ok_or_else(|| ArrangeError::UnknownInstrument(spec.on.clone()).at(field("on")))?;
            Ok(Self {
                spec,
                line: line_called(&spec.play, lines).map_err(|error| error.at(field("play")))?,
                instrument,
                is_struck: instruments[instrument].is_struck(),
                layer: layer(spec.from),
            })
        };
        specs.iter().enumerate().map(find).collect()
    }
}

/// A stretch of pulses in which one pitch sounds.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    pitch: i32,
}

struct Passage {
    /// For each voice of the chords, its pitch in each chord.
    voices: [Vec<Span>; VOICES],
    /// When each pulse begins, and when the last one ends.
    times_s: Vec<f32>,
    transpose: i32,
}

impl Passage {
    fn new(
        piece: &PieceSpec,
        spec: &PassageSpec,
        lines: &Lines,
        start_s: f32,
    ) -> Result<Self, ArrangeError> {
        let chords = line_called(&spec.chords, lines)?;
        let mut voices: [Vec<Span>; VOICES] = Default::default();
        for chord in &chords.strokes {
            for (voice, tone) in voices.iter_mut().zip(&chord.tones) {
                if let (&Tone::Pitch(pitch), VOICES) = (tone, chord.tones.len()) {
                    let (start, end) = (chord.start, chord.start + chord.pulses);
                    voice.push(Span { start, end, pitch });
                }
            }
        }
        let sounding = |voice: &Vec<Span>| voice.iter().map(|it| it.end - it.start).sum::<u32>();
        if voices.iter().any(|voice| sounding(voice) != chords.pulses) {
            return Err(ArrangeError::NotChords(spec.chords.clone()));
        }
        let pulse_s = 60.0 / piece.beats_per_minute / PULSES_PER_BEAT as f32;
        let end = chords.pulses as f32;
        let times_s = (0..=chords.pulses).scan(start_s, |next_s, pulse| {
            let slowed = ease(end - 2.0 * PULSES_PER_BAR as f32, end, pulse as f32);
            let time_s = *next_s;
            *next_s += pulse_s * (1.0 + spec.slowing * slowed);
            Some(time_s)
        });
        Ok(Self {
            voices,
            times_s: times_s.collect(),
            transpose: piece.transpose + spec.transpose,
        })
    }

    fn pulses(&self) -> u32 {
        self.times_s.len() as u32 - 1
    }

    fn time_s(&self, pulse: u32) -> f32 {
        self.times_s[pulse as usize]
    }

    fn play(&self, part: &Part, level: f32, dice: &mut Dice, notes: &mut Vec<Note>) {
        let repeats = (0..self.pulses()).step_by(part.line.pulses as usize);
        let strokes = repeats.flat_map(|from| part.line.strokes.iter().map(move |it| (from, it)));
        for (from, stroke) in strokes.filter(|(from, it)| from + it.start < self.pulses()) {
            let start = from + stroke.start;
            let end = (start + stroke.pulses).min(self.pulses());
            for (&tone, nth) in stroke.tones.iter().zip(0u8..) {
                let spread_s = if part.is_struck { SPREAD_S } else { 0.0 } * f32::from(nth);
                for span in self.spans(tone, start, end, part.is_struck) {
                    let late_s = spread_s + MOST_LATE_S * dice.roll().abs();
                    let touch = self.stress(span.start) * (1.0 + UNEVENNESS * dice.roll());
                    notes.push(Note {
                        start_s: self.time_s(span.start) + late_s,
                        length_s: self.time_s(span.end) - self.time_s(span.start),
                        pitch: span.pitch + self.transpose + 12 * part.spec.octave,
                        level: NOTE_SIZE * level * part.spec.level * touch,
                        instrument: part.instrument,
                        layer: part.layer,
                    });
                }
            }
        }
    }

    /// What sounds for one written tone. A struck voice of a chord rings until the chord changes.
    /// A held one moves with the chords, and is not played again while it stays where it is.
    fn spans(&self, tone: Tone, start: u32, end: u32, is_struck: bool) -> Vec<Span> {
        let voice = match tone {
            Tone::Pitch(pitch) => return vec![Span { start, end, pitch }],
            Tone::Voice(voice) => &self.voices[voice],
        };
        let mut spans: Vec<Span> = Vec::new();
        for &chord in voice.iter().filter(|it| it.end > start && it.start < end) {
            if is_struck {
                return vec![Span { start, ..chord }];
            }
            let (start, end) = (chord.start.max(start), chord.end.min(end));
            match spans.last_mut().filter(|last| last.pitch == chord.pitch) {
                Some(last) => last.end = end,
                None => spans.push(Span {
                    start,
                    end,
                    ..chord
                }),
            }
        }
        spans
    }

    /// The first beat of a bar is the strongest, and a passage swells towards its middle.
    fn stress(&self, pulse: u32) -> f32 {
        let in_bar = match (pulse % PULSES_PER_BAR, pulse % PULSES_PER_BEAT) {
            (0, _) => 1.0,
            (_, 0) => 0.88,
            _ => 0.78,
        };
        in_bar * (0.88 + 0.17 * (PI * pulse as f32 / self.pulses() as f32).sin())
    }
}
