//! What the CSV files and the page say of a run.

use labyrinth_rules::recording::Note;

use super::*;
use crate::measures::tests::giving_up_after_the_key;
use crate::study::tests::{OWN_PARTS, with_parts};

#[test]
fn giving_up_after_finding_the_key_is_counted() {
    let mut report = Report::default();
    report.add(Measured::of(&[("run.labrec".into(), giving_up_after_the_key().finish())]).unwrap());
    let written = report.write();
    let trial = &rows_of(&written, "trials.csv")[0];
    assert_eq!([&trial["outcome"], &trial["gave_up"]], ["found", "1"]);
    assert!(text_of(&written, "index.html").contains("gave up</th><td>100%"));
}

#[test]
fn an_id_of_digits_stays_text_and_is_alike_in_every_table() {
    let mut report = Report::default();
    let measured = walked(
        "",
        person(0x1234_5678_9012_3456, Labels::new()),
        Assists::default(),
    );
    let key = "run-1234567890123456,'1234567890123456,";
    assert!(
        [&measured.event_rows, &measured.trajectory_rows]
            .iter()
            .all(|rows| rows.starts_with(key.as_bytes()))
    );
    report.add(measured);
    let written = report.write();
    for file in ["runs.csv", "trials.csv", "decisions.csv", "attempts.csv"] {
        assert_eq!(
            rows_of(&written, file)[0]["run"],
            "'1234567890123456",
            "{file}"
        );
    }
}

#[test]
fn names_stay_text_and_every_column_is_explained() {
    const NAME: &str = "=1+1\"><script>'&";
    let mut spec = campaign_of(THREE_FORKS, "").spec().unwrap().clone();
    (spec.title, spec.areas[0].name) = (NAME.into(), NAME.into());
    let run = Run::new(
        Arc::new(labyrinth_rules::campaign::Campaign::build(spec).unwrap()),
        Start::default(),
    );
    let mut script = Script::of(
        run,
        Identity {
            player: Player::Bot(NAME.into()),
            ..person(1, Labels::new())
        },
    );
    script.solve().walk(IN).walk("DL").note(&Note::Answer {
        question: "preference".into(),
        answer: NAME.into(),
    });
    let measured = Measured::of(&[("run.labrec".into(), script.finish())]).unwrap();
    let [events, poses] = Measured::headings();
    let long = [
        (EVENTS_FILE, [events, measured.event_rows.clone()].concat()),
        (
            TRAJECTORY_FILE,
            [poses, measured.trajectory_rows.clone()].concat(),
        ),
    ];
    let mut report = Report::default();
    report.add(measured);
    report.skip(Skipped {
        name: NAME.into(),
        cause: NAME.into(),
    });
    let mut written = report.write();
    written.files.extend(long);

    let page = text_of(&written, "index.html");
    assert!(page.contains("=1+1&quot;&gt;&lt;script&gt;'&amp;") && !page.contains("<script"));
    assert!(
        !page.contains("://") && !page.contains("NaN"),
        "it is self-contained"
    );
    assert_eq!(
        rows_of(&written, "trials.csv")[0]["area_name"],
        format!("'{NAME}")
    );
    let mut tables = written.files.iter().filter(|file| file.0.ends_with(".csv"));
    assert!(tables.all(|(_, bytes)| bytes.starts_with(b"\xef\xbb\xbf") && bytes[3] != 0xef));
    let dictionary = rows_of(&written, "dictionary.csv");
    for &(file, _) in written
        .files
        .iter()
        .filter(|file| !["index.html", "dictionary.csv"].contains(&file.0))
    {
        let rows = rows_of(&written, file);
        let mut explained: Vec<_> = dictionary
            .iter()
            .filter(|row| row["file"] == file)
            .map(|row| &row["column"])
            .collect();
        explained.sort();
        assert!(rows[0].keys().eq(explained), "{file}");
        assert!(
            rows.iter()
                .flat_map(BTreeMap::values)
                .all(|cell| !cell.starts_with('=')),
            "{file}"
        );
    }
}

#[test]
fn the_answers_to_a_researchers_own_questions_are_listed_and_shown_by_condition() {
    let (study, mut dice) = (with_parts(OWN_PARTS).unwrap(), Dice::seed_from_u64(1));
    // This player has Hold in the second block.
    let mut run = played(
        &study.seat(&study.spec().codes[1]).unwrap(),
        7,
        &mut dice,
        |_| 0.5,
    );
    run.answers = [("lost_1", "7"), ("lost_2", "1"), ("tactic", "=<b>")]
        .map(|(q, a)| (q.into(), a.into()))
        .into();
    let written = Report {
        runs: vec![ReportedRun::of(run)],
        ..Report::default()
    }
    .write();
    let answers: Vec<_> = rows_of(&written, "answers.csv")
        .iter()
        .map(|row| row["answer"].clone())
        .collect();
    assert_eq!(answers, ["7", "1", "'=<b>"]);
    let page = text_of(&written, "index.html");
    let chosen = |words| {
        page.find(&format!(r#"{words}</span><i><u style="width:100%">"#))
            .unwrap()
    };
    assert!(
        chosen("1: Never") < chosen("7: Always"),
        "Hold on comes first"
    );
    assert!(page.contains("with a mean of 7.0") && !page.contains("Left</span>"));
    assert!(page.matches("Lost?").count() == 1 && page.contains("<blockquote>=&lt;b&gt;"));
}
