//! Files made to pass a limit, or to cost the most on the way to being refused.

use labyrinth_rules::recording::{Playback, Recording};
use labyrinth_terminals::Ticks;
use labyrinth_text::{MAX_BYTES, MAX_RON_BYTES};

use crate::guard::{MEMORY_LIMIT_BYTES, cpu_seconds, with_peak_bytes};
use crate::mutate_stored::{Chunk, Packed, Record, records, sealed_recording};
use crate::readers::Reader;
use crate::samples;

/// What it is, its reader, how to make it, and words of the refusal.
type Case = (&'static str, &'static str, fn() -> Vec<u8>, &'static str);

const PY_JSON: &str = r#"{"py_maze": 1, "grid": ["#;
const SAVE: &str = r#"{"labyrinth_save": 1, "checksum": 0, "run": ["#;
const SAVE_BYTES: usize = labyrinth_rules::save::MAX_BYTES;

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("brackets", "terminal", || filled("", "(", "", MAX_RON_BYTES), "limit of 32"),
    ("comments in comments", "terminal", || filled("(", "/*", "", MAX_RON_BYTES), "never closed"),
    ("line ends", "terminal", || filled("(", "\r", "", MAX_BYTES), "limit of 2 MiB"),
    ("line ends, then no text", "terminal", || [filled("(", "\n", "", MAX_BYTES - 1), vec![0xff]].concat(), "not UTF-8"),
    ("cells", "terminal", || filled("(time_limit_s: 9, exit: 0, rings: [(gaps: [", "0,", "])])", MAX_RON_BYTES), "the limit is"),
    ("rings", "terminal", || filled("(time_limit_s: 9, exit: 0, rings: [", "(),", "])", MAX_RON_BYTES), "rings, not"),
    ("scores", "section", || filled("(mode: MazeChase, maze_chase: (ghosts: [], portals: [], map: [], ghost_scores: [", "1,", "]))", MAX_RON_BYTES), ""),
    ("escapes", "terminal", || filled("(time_limit_s: 9, exit: 0, rings: [], name: \"", "\\n", "\")", MAX_RON_BYTES), "the limit is"),
    ("rows", "section", || filled("(rows: [", "\"\",", "\"#\"])", MAX_RON_BYTES), "1001 x 1001"),
    ("entrances", "section", || drawing('S', ""), "only one"),
    ("a crowded legend", "section", crowded_legend, "things"),
    ("faulty areas on one line", "campaign", || campaign(&bad_rings(), "File(\"none\")"), "cannot be read"),
    ("faults on one line", "campaign", || campaign(&bad_rings(), "Inline(())"), "no cell"),
    ("large generated boards", "campaign", large_boards, ""),
    ("areas", "campaign", || filled("(title: \"\", areas: [", "(name:\"\",terminal:File(\"\"),section:File(\"\")),", "])", MAX_RON_BYTES), "own folder"),
    ("rows", "py-maze-text", || filled("", "*\n", "", MAX_BYTES), "limit of 2 MiB"),
    ("fewer rows", "py-maze-text", || filled("***\n", "*\n", "", MAX_RON_BYTES), "1001 x 1001"),
    ("headers", "py-maze-text", || filled("* *\n", "#py_maze save 1\n", "", MAX_RON_BYTES), "one maze"),
    ("brackets", "py-maze-json", || filled(PY_JSON, "[", "", MAX_BYTES), "limit of 64"),
    ("numbers", "py-maze-json", || filled(PY_JSON, "0,", "0]}", MAX_BYTES), "values"),
    ("objects", "py-maze-json", || filled(PY_JSON, "{\"\":0},", "0]}", MAX_BYTES), "values"),
    ("short rows", "py-maze-json", || filled(PY_JSON, "[true],", "[]]}", 5_000_000), "wide"),
    ("bad collectibles", "py-maze-json", || filled(r#"{"py_maze": 1, "grid": [[true, false, true]], "collectibles": ["#, "0,           ", "0]}", MAX_BYTES), "[x, y]"),
    ("brackets", "save", || filled(SAVE, "[", "", SAVE_BYTES), "damaged"),
    ("objects", "save", || filled(SAVE, "{\"\":0},", "0]}", SAVE_BYTES), "values"),
    ("lists in lists", "save", || filled(SAVE, "[[[[[0]]]]],", "0]}", 2_200_000), "checksum"),
    ("records", "recording", || recording((b'?', Vec::new()), 2_000_000), "records"),
    ("long notes", "recording", || recording((b'N', packed(&filled("", " ", "\"Paused\"", 3 << 20))), 1000), "unpack"),
    ("events", "recording", || recording(chunk(&filled("[", "[1,\"Relocated\"],", "[1,\"Relocated\"]]", 2 << 20)), 9), "events"),
    ("spaces among events", "recording", || recording(chunk(&filled("[", " ", "]", 3 << 20)), 1000), "unpack"),
];

/// With `--nocapture` it prints what each refusal cost.
#[test]
fn a_file_past_a_limit_is_refused_within_200_mb() {
    let mut failed = Vec::new();
    for &(what, reader, make, cause) in CASES {
        let (file, began) = (make(), cpu_seconds());
        let (answer, added_bytes) = with_peak_bytes(|| (Reader::named(reader).open)(&file));
        // The recording's reader takes a copy, which is counted already.
        let bytes = added_bytes + if reader == "recording" { 0 } else { file.len() };
        let (seconds, said) = (cpu_seconds() - began, answer.err().unwrap_or_default());
        let megabytes = bytes / 1_000_000;
        println!("{seconds:5.2} s {megabytes:4} MB  {reader}, {what}: {said}");
        if said.is_empty() || !said.contains(cause) || bytes > MEMORY_LIMIT_BYTES {
            failed.push((reader, what));
        }
    }
    assert_eq!(failed, []);
}

/// As much `filling` between `start` and `end` as fits.
fn filled(start: &str, filling: &str, end: &str, most_bytes: usize) -> Vec<u8> {
    let count = (most_bytes - start.len() - end.len()) / filling.len();
    [start, &filling.repeat(count), end].concat().into()
}

/// The largest section, all of one character.
fn drawing(square: char, legend: &str) -> Vec<u8> {
    let row = format!("\"{}\",", square.to_string().repeat(1001));
    format!("(rows: [{}], legend: [{legend}])", row.repeat(1001)).into()
}

fn crowded_legend() -> Vec<u8> {
    let marks = (1..=9).map(|item| format!("('z', Box({item})), ('z', Door({item})),"));
    drawing('z', &marks.collect::<String>())
}

/// The most areas, all alike, in the largest file.
fn campaign(terminal: &str, section: &str) -> Vec<u8> {
    let area = format!("(name: \"\", terminal: {terminal}, section: {section}),");
    let end = format!("title: \"\", areas: [{}])", area.repeat(200));
    filled("(", " ", &end, MAX_RON_BYTES)
}

fn bad_rings() -> String {
    let ring = format!("(gaps: [{0}], walls: [{0}]),", "99,".repeat(48));
    let rings = ring.repeat(10);
    format!("Inline((time_limit_s: 9, exit: 0, rings: [{rings}]))")
}

fn large_boards() -> Vec<u8> {
    let generator = "generator: (seed: 1, cols: 199, rows: 199, ghost_count: 64)";
    let section = format!("Inline((mode: MazeChase, maze_chase: ({generator})))");
    campaign("File(\"terminals/01-first-turn.ron\")", &section)
}

fn packed(json: &[u8]) -> Vec<u8> {
    postcard::to_stdvec(&Packed::deflated(json)).unwrap()
}

fn sound_records() -> Vec<Record> {
    records(&samples::file("tests/content/version-1/quest.labrec"))
}

fn chunk(events: &[u8]) -> Record {
    let mut chunk: Chunk = postcard::from_bytes(&sound_records()[2].1).unwrap();
    chunk.texts[0] = Packed::deflated(events);
    (b'C', postcard::to_stdvec(&chunk).unwrap())
}

/// A sound start, enough padding to unpack to a gigabyte, and then one record again and again.
fn recording(record: Record, count: usize) -> Vec<u8> {
    let start = [&sound_records()[..2], &[(b'?', vec![1; 10 << 20])]].concat();
    let (nothing, one) = (sealed_recording(&[]), sealed_recording(&[record]));
    [sealed_recording(&start), one[nothing.len()..].repeat(count)].concat()
}

#[test]
fn a_view_whose_board_claims_more_tiles_than_it_has_is_refused() {
    let mut records = records(&samples::file("tests/content/version-1/maze-chase.labrec"));
    let view: Packed = postcard::from_bytes(&records[1].1).unwrap();
    let mut view: serde_json::Value = serde_json::from_slice(&view.json()).unwrap();
    view["areas"][0]["section"]["maze_chase"]["board"]["rows"] = i32::MAX.into();
    records[1].1 = packed(view.to_string().as_bytes());
    let recording = Recording::read(sealed_recording(&records)).unwrap();
    let refusal = Playback::new(recording.into())
        .view_at(Ticks::ZERO)
        .unwrap_err();
    assert!(refusal.to_string().contains("does not fit"));
}
