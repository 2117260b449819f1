//! The shipped music: its figures, and the story that its tune tells.

use std::f32::consts::TAU;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use labyrinth_text::Source;

use super::file::TuneSpec;
use super::notation::{Line, Tone};
use super::performance::Performance;
use super::score::{Layer, Note};
use super::{Piece, Score, Tension};
use crate::signal::{BLOCK_S, RATE};
use crate::{Mixer, SAMPLES_PER_SECOND, Stereo};

const PHRASES: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// The largest jump that is allowed, as a share of full scale.
const CLICK: f32 = 0.005;

const UTMOST: Tension = Tension {
    timer: 1.0,
    pursuit: 1.0,
};

fn open(name: &str) -> Source {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/music");
    Source::new(name, &fs::read_to_string(folder.join(name)).unwrap())
}

fn score(piece: Piece) -> Arc<Score> {
    Arc::new(Score::read(piece, open).unwrap_or_else(|error| panic!("{error}")))
}

fn perform(piece: Piece, seconds: f32, tension: Tension) -> Vec<Stereo> {
    let mut performance = Performance::new(score(piece));
    let blocks = 0..(seconds / BLOCK_S) as usize;
    Vec::from_iter(blocks.flat_map(|_| performance.next_block(tension)))
}

fn peak(frames: &[Stereo]) -> f32 {
    frames.iter().map(|frame| frame.peak()).fold(0.0, f32::max)
}

/// A second-order filter with these coefficients.
fn filter([b0, b1, b2, a1, a2]: [f32; 5]) -> impl FnMut(Stereo) -> Stereo {
    let mut state = [Stereo::SILENT; 2];
    move |input| {
        let output = input * b0 + state[0];
        state = [
            input * b1 - output * a1 + state[1],
            input * b2 - output * a2,
        ];
        output
    }
}

/// The size of the worst click, as that of a jump which would put as much above 14.5 kHz, where
/// no instrument has anything. Silence is taken to come before and after.
fn harshness(frames: &[Stereo]) -> f32 {
    let treble = |frames: &[Stereo]| {
        let high_pass = || filter([0.01786, -0.03573, 0.01786, 1.58794, 0.65939]);
        let frames = frames.iter().chain(&[Stereo::SILENT; 64]).copied();
        let high = frames.map(high_pass()).map(high_pass()).map(high_pass());
        high.map(Stereo::peak).fold(0.0, f32::max)
    };
    treble(frames) / treble(&[Stereo::both(1.0); 256])
}

/// Integrated loudness in LUFS, by ITU-R BS.1770: K-weighted, in blocks of 400 ms, with both gates.
fn loudness(frames: &[Stereo]) -> f32 {
    // The standard's two filters, worked out for 32 kHz.
    let mut shelf = filter([1.51118, -2.46489, 1.04163, -1.53905, 0.62697]);
    let mut high_pass = filter([1.0, -2.0, 1.0, -1.98509, 0.985145]);
    let mut power = |&frame| {
        let frame = high_pass(shelf(frame));
        frame.left.powi(2) + frame.right.powi(2)
    };
    let tenth = SAMPLES_PER_SECOND as usize / 10;
    let tenths = frames.chunks_exact(tenth);
    let tenths: Vec<f32> = tenths.map(|it| it.iter().map(&mut power).sum()).collect();
    let mean_above = |floor: f32| {
        let blocks = (tenths.windows(4)).map(|it| it.iter().sum::<f32>() / (4 * tenth) as f32);
        let loud: Vec<_> = blocks.filter(|&power| power > floor).collect();
        loud.iter().sum::<f32>() / loud.len() as f32
    };
    -0.691 + 10.0 * mean_above(mean_above(1.17e-7) / 10.0).log10()
}

#[derive(Debug)]
struct Figures {
    seconds: f32,
    peak: f32,
    harshness: f32,
    loudness: f32,
}

static FIGURES: LazyLock<[Figures; Piece::ALL.len()]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let frames = score(piece).recording();
        Figures {
            seconds: frames.len() as f32 / RATE,
            peak: peak(&frames),
            harshness: harshness(&frames),
            loudness: loudness(&frames),
        }
    })
});

#[test]
fn the_measures_know_a_reference_tone_and_a_piece_that_is_cut_off() {
    let tone = |index| Stereo::both(0.1 * (TAU * 997.0 * index as f32 / RATE).sin());
    let lufs = loudness(&Vec::from_iter((0..SAMPLES_PER_SECOND).map(tone)));
    assert!((lufs + 20.0).abs() < 0.1, "{lufs}");
    let music = perform(Piece::Title, 5.0, Tension::default());
    let cut = music.iter().rposition(|it| it.peak() > 0.015).unwrap();
    assert!(harshness(&music[..=cut]) > CLICK);
}

#[test]
fn there_are_over_ten_minutes_and_no_piece_is_short() {
    assert!(FIGURES.iter().all(|it| it.seconds > 90.0), "{FIGURES:#?}");
    assert!(FIGURES.iter().map(|it| it.seconds).sum::<f32>() > 600.0);
}

#[test]
fn every_piece_is_within_one_db_of_minus_20_lufs() {
    println!("{:#?}", *FIGURES);
    assert!(FIGURES.iter().all(|it| (it.loudness + 20.0).abs() < 1.0));
}

#[test]
fn no_piece_clips_or_clicks_from_silence_to_silence() {
    let is_clean = |it: &Figures| it.peak < 0.89 && it.harshness < CLICK;
    assert!(FIGURES.iter().all(is_clean), "{:#?}", *FIGURES);
}

#[test]
fn a_piece_goes_round_under_the_utmost_tension_with_no_click_and_few_notes_at_once() {
    for piece in Piece::ALL {
        let mut performance = Performance::new(score(piece));
        let (mut frames, mut most_notes) = (Vec::new(), 0);
        // Tension hurries it by more than half, so this is well into its second time round.
        for _ in 0..(performance.score.round_s * 0.7 / BLOCK_S) as usize {
            frames.extend(performance.next_block(UTMOST));
            most_notes = most_notes.max(performance.notes_sounding());
        }
        let end = frames.len();
        assert!(
            peak(&frames[end - 32_000..]) > 0.05,
            "{piece:?} has stopped"
        );
        frames.extend(
            (0..5_000)
                .flat_map(|_| performance.next_block(UTMOST))
                .zip(0..3_200)
                .map(|(frame, index)| frame * (1.0 - index as f32 / 3_200.0)),
        );
        assert!(
            harshness(&frames) < CLICK,
            "{piece:?}: {}",
            harshness(&frames)
        );
        assert!(most_notes < 80, "{piece:?} has {most_notes} notes at once");
    }
}

#[test]
fn changes_of_piece_volume_and_tension_make_no_click_and_end_in_silence() {
    let [title, kitchen] = [Piece::Title, Piece::Kitchen].map(|piece| Some(score(piece)));
    let (mixer, calm, mut all) = (Mixer::default(), Tension::default(), Vec::new());
    for (score, volume, tension, seconds, ends_heard) in [
        (&title, 1.0, calm, 12, true),
        (&kitchen, 1.0, calm, 1, true),
        (&title, 1.0, UTMOST, 4, true),
        (&kitchen, 0.3, calm, 6, true),
        (&kitchen, 0.0, calm, 1, false),
        (&kitchen, 1.0, UTMOST, 4, true),
        (&None, 1.0, calm, 3, false),
    ] {
        mixer.set_music(score.clone(), volume, tension);
        let mut frames = vec![Stereo::SILENT; seconds * SAMPLES_PER_SECOND as usize];
        mixer.mix(&mut frames, SAMPLES_PER_SECOND);
        assert_eq!(peak(&frames[frames.len() - 8_000..]) > 1e-6, ends_heard);
        all.extend(frames);
    }
    assert!(harshness(&all) < CLICK / 2.0, "{}", harshness(&all));
    assert!(peak(&all) < 0.7, "the limiter is reached");
}

#[test]
fn the_timer_and_a_pursuer_each_add_more_as_they_press_even_while_a_piece_rests() {
    let timer = |timer| Tension {
        timer,
        pursuit: 0.0,
    };
    let pursuit = |pursuit| Tension {
        timer: 0.0,
        pursuit,
    };
    let mut rest = Score::read(Piece::Courts, open).unwrap();
    let from_s = rest.seconds();
    rest.notes.retain(|note| note.start_s > from_s);
    (rest.notes.iter_mut()).for_each(|note| note.start_s -= from_s);
    let rest = Arc::new(rest);
    for tension in [timer, pursuit] as [fn(f32) -> Tension; 2] {
        let [none, low, middle, high] = [0.0, 0.3, 0.6, 1.0].map(|value| {
            let mut performance = Performance::new(rest.clone());
            Vec::from_iter((0..5_000).flat_map(|_| performance.next_block(tension(value))))
        });
        assert!(peak(&none) < 1e-6);
        let [low, middle, high] = [low, middle, high].map(|frames| loudness(&frames));
        println!("{low} {middle} {high}");
        assert!(low + 1.0 < middle && middle + 1.0 < high);
        assert!((-25.0..-17.0).contains(&high), "{high} LUFS");
    }
}

fn pitches(phrase: &str) -> Vec<i32> {
    let tune: TuneSpec = open("tune.ron").parse().unwrap();
    let (_, notes) = tune.lines.iter().find(|(name, _)| name == phrase).unwrap();
    let strokes = Line::read(notes).unwrap().strokes.into_iter();
    Vec::from_iter(strokes.map(|stroke| match stroke.tones[..] {
        [Tone::Pitch(pitch)] => pitch,
        _ => panic!("`{phrase}` is not a melody"),
    }))
}

/// When some instrument first plays every note of a phrase in a row, in any key, above all else that it plays.
fn first_heard_s(score: &Score, phrase: &str) -> Option<f32> {
    let phrase = pitches(phrase);
    let is_own = |note: &&Note| note.layer == Layer::Always;
    let notes: Vec<_> = score.notes.iter().filter(is_own).collect();
    let begins_phrase = |(index, first): &(usize, &&Note)| {
        let shift = first.pitch - phrase[0];
        let lowest = phrase.iter().min().unwrap() + shift;
        let line = (notes[*index..].iter())
            .filter(|note| note.instrument == first.instrument && note.pitch >= lowest);
        (line.map(|note| note.pitch - shift).take(phrase.len())).eq(phrase.iter().copied())
    };
    Some(notes.iter().enumerate().find(begins_phrase)?.1.start_s)
}

#[test]
fn the_tune_has_gaps_at_first_gains_a_phrase_with_each_act_and_is_whole_only_in_the_kitchen() {
    use Piece::*;
    for (piece, count) in [
        (Title, 1),
        (Book, 1),
        (Courts, 0),
        (Cloisters, 2),
        (Caves, 3),
        (Clockwork, 4),
        (Kitchen, 5),
    ] {
        let score = score(piece);
        let heard = PHRASES.map(|phrase| first_heard_s(&score, phrase));
        let (early, late) = heard.split_at(count);
        assert!(
            early.iter().all(Option::is_some) && early.is_sorted(),
            "{piece:?}: {heard:?}"
        );
        assert!(late.iter().all(Option::is_none), "{piece:?}: {heard:?}");
    }
}

#[test]
fn only_the_last_phrase_ends_on_the_home_note() {
    const G: i32 = 7;
    let ends_at_home = PHRASES.map(|phrase| pitches(phrase).last().unwrap() % 12 == G);
    assert_eq!(ends_at_home, [false, false, false, false, true]);
}

#[test]
fn a_fault_in_a_file_is_shown_at_its_place() {
    for (file, right, wrong, cause) in [
        ("tune.ron", "D#5:1/2", "H5:1/2", "not a note"),
        ("1-title.ron", "E4 G4 B4 |", "|E4 G4 B4 |", "not a note"),
        ("1-title.ron", "\"clarinet\"", "\"kazoo\"", "no instrument"),
        ("1-title.ron", "\"ripple\"", "\"ripples\"", "no line"),
        (
            "1-title.ron",
            "\"threshold descant\"",
            "\"first\"",
            "already",
        ),
        (
            "1-title.ron",
            "\"lead-in\"",
            "\"first\"",
            "not a line of chords",
        ),
    ] {
        let text = open(file).text().to_owned();
        let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
        let spoilt = |name: &str| match name == file {
            true => Source::new(name, &text.replacen(right, wrong, 1)),
            false => open(name),
        };
        let said = Score::read(Piece::Title, spoilt).err().unwrap().to_string();
        assert!(
            said.contains(&format!("{file}:{line}:")) && said.contains(cause),
            "{said}"
        );
    }
}
