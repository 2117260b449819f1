//! The findings of a playtest, before and after an edit.

use super::*;
use crate::report::findings::Kind;

/// Adds `players` runs of a version of the area, of whom the first `lured` take the first fork wrongly.
fn add_walks(report: &mut Report, version: &str, players: u64, lured: u64) {
    let campaign = campaign_of(THREE_FORKS, &format!("inscription: {version:?}"));
    for player in 0..players {
        let run = Run::new(Arc::clone(&campaign), Start::default());
        let mut script = Script::of(run, person(report.runs() as u64, Labels::new()));
        script
            .solve()
            .walk(IN)
            .walk(if player < lured { "D LR" } else { "D" });
        script
            .walk(&STRAIGHT_THERE[1..])
            .press(Press::Chute(0))
            .walk("U");
        let file = format!("{version}/it's {player}.labrec");
        report.add(Measured::of(&[(file, script.finish())]).unwrap());
    }
}

fn fork_among(findings: &[Finding]) -> Option<Finding> {
    findings
        .iter()
        .find(|found| found.kind == Kind::Fork)
        .cloned()
}

#[test]
fn a_fork_that_lures_more_than_guessing_is_found_however_little_it_costs() {
    let fork = |lured| {
        let mut report = Report::default();
        add_walks(&mut report, "old", 12, lured);
        fork_among(
            &report
                .write()
                .summaries
                .remove(0)
                .playtest
                .unwrap()
                .findings,
        )
    };
    let found = fork(12).unwrap();
    assert_eq!(found.square, Some([3, 1]));
    assert!(
        found
            .command()
            .starts_with(r"labyrinth replay 'old/it'\''s 0.labrec' --at ")
    );
    assert_eq!(fork(7), None);
}

#[test]
fn a_trouble_of_an_edited_version_is_followed_up_and_not_advised_on() {
    for (players, lured, outcome) in [
        (4, 0, "This is not found in version 2, with 4 players."),
        (2, 0, "to tell whether it is mended."),
        (12, 12, "Version 2 still has this kind of trouble."),
    ] {
        let mut report = Report::default();
        add_walks(&mut report, "old", 12, 12);
        add_walks(&mut report, "new", players, lured);
        let mut written = report.write();
        let playtest = written.summaries.remove(0).playtest.unwrap();
        let earlier = fork_among(&playtest.findings_before_edits).unwrap().text;
        assert!(
            earlier.contains("(version 1)") && earlier.ends_with(outcome),
            "{earlier}"
        );
        assert!(
            playtest
                .findings
                .iter()
                .all(|found| found.text.contains("(version 2)"))
        );
        assert_eq!(fork_among(&playtest.findings).is_some(), lured > 0);
        let page = text_of(&written, "index.html");
        assert!(page.contains(outcome) && page.contains("Version 2, Hold on</th>"));
    }
}

#[test]
fn a_run_is_left_out_by_the_name_of_its_file() {
    let mut report = Report::default();
    add_walks(&mut report, "old", 2, 0);
    add_walks(&mut report, "new", 1, 0);
    let mut exclude = |typed: &str| report.exclude(&typed.parse()?);
    assert!(matches!(
        exclude("it's 0.labrec=late"),
        Err(ExcludeError::SeveralFiles(_))
    ));
    assert_eq!(exclude("new/it's 0.labrec=late"), Ok(()));
    assert_eq!(exclude("it's 1.labrec=early"), Ok(()));
    let written = report.write();
    let runs = rows_of(&written, "runs.csv");
    let reasons: Vec<_> = runs.iter().map(|run| &run["excluded"]).collect();
    assert_eq!(reasons, ["", "early", "late"]);
    assert_eq!(runs[2]["recordings"], "new/it's 0.labrec");
    assert!(text_of(&written, "index.html").contains("Excluded new/it's 0.labrec: late"));
}
