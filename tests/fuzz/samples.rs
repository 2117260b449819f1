//! The sound files that mutations start from.

use std::fs;
use std::path::Path;

use labyrinth::content;
use labyrinth_research::study::Study;
use labyrinth_rules::bot::Bot;
use labyrinth_rules::recording::{Identity, Note, Player, Recorder};
use labyrinth_rules::run::Run;
use labyrinth_rules::save::{Labels, RunId, Save};
use labyrinth_rules::section::{SectionFile, SectionFormat};
use labyrinth_text::Source;

type Files = Vec<Vec<u8>>;

/// A file of the project, by its path from the root.
pub fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn built_in(folder: &str) -> Files {
    let names = content::built_in_names(folder);
    (names.iter())
        .map(|name| content::built_in_bytes(name).unwrap().to_vec())
        .collect()
}

fn stored(ending: &str) -> Files {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/content/version-1");
    let mut paths: Vec<_> = (fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == ending))
        .collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

pub fn terminals() -> Files {
    let every_field = file("terminals/src/spec/version-1.ron");
    [built_in("terminals"), vec![every_field; 4]].concat()
}

pub fn share_codes() -> Files {
    let lines = String::from_utf8(file("tests/samples/codes-v1.txt")).unwrap();
    let codes = lines.split_whitespace().skip(1).step_by(2);
    codes.map(Vec::from).collect()
}

pub fn sections() -> Files {
    let with_gates = file("labyrinth/src/modes/maze_chase/tests/sound.ron");
    [built_in("sections"), vec![with_gates; 4]].concat()
}

pub fn courts() -> Files {
    let every_field = file("tests/samples/court-v1.ron");
    [built_in("courts"), vec![every_field; 12]].concat()
}

pub fn campaigns() -> Files {
    let (small, with_parts) = (
        file("tests/content/three-areas.ron"),
        file("assets/campaign.ron"),
    );
    [vec![small; 4], vec![with_parts]].concat()
}

pub fn py_mazes(format: SectionFormat) -> Files {
    let converted = |bytes: Vec<u8>| {
        let read = SectionFile::read(&Source::decode("sample", &bytes).unwrap()).unwrap();
        format.write(&read.section).ok().map(String::into_bytes)
    };
    sections().into_iter().filter_map(converted).collect()
}

pub fn lever_scripts() -> Files {
    let scripts = [
        "R2.5 L1 W0.25",
        "r0.025,\tl3600\nW0 R1e-3",
        "\u{feff}L.5 R+2.",
    ];
    scripts.map(Vec::from).into()
}

/// The committed saves, and each of them a little later.
pub fn saves() -> Files {
    let mut saves = stored("json");
    for save in saves.clone() {
        let (mut run, mut bot) = (Save::decode(&save).unwrap().1, Bot::perfect());
        for _ in 0..3 {
            for _ in 0..400 {
                run.step(bot.act(&run).input_without_window(&run), &mut Vec::new());
            }
            saves.push(Save::of(&run, RunId(1), Labels::new()).encode());
        }
    }
    saves
}

/// The committed recordings, and the start of a study with its labels and notes.
pub fn recordings() -> Files {
    let source = Source::decode("study", &file("tests/samples/study-v1.ron")).unwrap();
    let study = Study::read(&source).unwrap();
    let seat = study.seat(&study.spec().codes[0]).unwrap();
    let (mut run, mut bot) = (Run::new(seat.campaign, seat.start), Bot::perfect());
    let identity = Identity {
        run_id: RunId(1),
        player: Player::Human,
        labels: seat.labels,
    };
    let mut recorder = Recorder::new(Vec::new(), &run, identity).unwrap();
    for _ in 0..3000 {
        let (input, mut events) = (bot.act(&run).input_without_window(&run), Vec::new());
        run.step(input, &mut events);
        recorder.record(&run, input, &events).unwrap();
    }
    let answer = Note::Answer {
        question: "preference".into(),
        answer: "1".into(),
    };
    for note in [Note::Paused, Note::Assists(run.assists()), answer] {
        recorder.note(&run, &note).unwrap();
    }
    [stored("labrec"), vec![recorder.finish(&run).unwrap()]].concat()
}

pub fn scores() -> Files {
    let table = r#"HighScores(version: 1, tables: {"nine-keys": [
        (score: 450, seconds: 70, reached: "3 keys", seed: "7", unix_time: 1700000000),
        (score: 3100, seconds: 225, reached: "escaped", seed: "winter", unix_time: 1700000500),
    ]})"#;
    vec![table.into()]
}
