use std::collections::BTreeMap;

use labyrinth_terminals::Allowance;
use rand::{RngExt, SeedableRng};

use super::decision::{Advice, Evidence, HoldUse, Preferences};
use super::*;
use crate::measures::script::{IN, Script, campaign_of, imagined, person};
use crate::measures::tests::{STRAIGHT_THERE, THREE_FORKS};
use crate::stats::{Estimate, Verdict};
use crate::study::Seat;
use crate::study::tests::{STUDY, seats};
use labyrinth_rules::recording::{Identity, Note};
use labyrinth_rules::run::{Assists, Press, Run, Start};
use labyrinth_rules::save::Labels;
use labyrinth_rules::seed::Dice;

fn text_of(written: &Written, name: &str) -> String {
    String::from_utf8(
        written
            .files
            .iter()
            .find(|file| file.0 == name)
            .unwrap()
            .1
            .clone(),
    )
    .unwrap()
}

fn rows_of(written: &Written, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text_of(written, name).as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn played(seat: &Seat, areas: usize, dice: &mut Dice, slip: impl Fn(bool) -> f64) -> Playthrough {
    imagined(&seat.campaign, &seat.labels, areas, dice, slip)
}

/// Players differ in skill, and `effect` changes their chance of a slip where they have Hold.
fn simulated_verdicts(effect: f64, studies: usize) -> Vec<Verdict> {
    let (seats, mut dice) = (seats(), Dice::seed_from_u64(7));
    let study = |_| {
        let play = |seat| {
            let skill = dice.random_range(0.4..0.6);
            played(seat, 7, &mut dice, |hold| {
                if hold { skill + effect } else { skill }
            })
        };
        let runs: Vec<_> = seats.iter().map(play).map(ReportedRun::of).collect();
        let cohorts = Cohort::all(&runs);
        assert_eq!(
            (cohorts.len(), cohorts[0].comparison.players.len()),
            (1, 12)
        );
        cohorts[0].comparison.verdict(0.1)
    };
    (0..studies).map(study).collect()
}

fn claims(verdicts: &[Verdict]) -> usize {
    verdicts
        .iter()
        .filter(|verdict| matches!(verdict, Verdict::Helps | Verdict::Hurts))
        .count()
}

#[test]
fn a_planted_effect_is_found_and_none_is_invented() {
    assert_eq!(simulated_verdicts(-0.35, 5), [Verdict::Helps; 5]);
    assert_eq!(simulated_verdicts(0.35, 5), [Verdict::Hurts; 5]);
    assert!(claims(&simulated_verdicts(0.0, 20)) <= 2);
}

#[test]
#[ignore = "long"]
fn a_thousand_simulated_studies() {
    let (planted, none) = (
        claims(&simulated_verdicts(-0.35, 200)),
        claims(&simulated_verdicts(0.0, 1000)),
    );
    println!("planted: found in {planted} of 200; none planted: claimed in {none} of 1000");
    assert!(planted >= 180 && none <= 65);
}

#[test]
fn codes_are_flagged_and_areas_seen_twice_are_left_out() {
    let (seats, mut dice, codes) = (seats(), Dice::seed_from_u64(1), &STUDY.spec().codes);
    // The last code never comes back, the first comes twice, and the second was begun before.
    let plays = (0..11).map(|seat| (seat, 7)).chain([(0, 7), (1, 2)]);
    let mut runs: Vec<_> = plays
        .map(|(seat, areas)| played(&seats[seat], areas, &mut dice, |_| 0.3))
        .collect();
    runs[3].answers = [("enjoyment_2", "5"), ("preference", "hold")]
        .map(|(q, a)| (q.into(), a.into()))
        .into();
    let written = Report {
        runs: runs.into_iter().map(ReportedRun::of).collect(),
        ..Report::default()
    }
    .write();
    let finding = &written.findings[0];
    let flagged = [
        &finding.missing_codes[..],
        &finding.repeated_codes,
        &finding.restarted_codes,
    ];
    assert_eq!(flagged, [&codes[11..], &codes[..1], &codes[1..2]]);
    assert_eq!(finding.players_compared, 10);
    let trials = rows_of(&written, "trials.csv");
    let counted = |code: &String| {
        trials
            .iter()
            .filter(|row| row["participant"] == *code && row["excluded"].is_empty())
            .count()
    };
    assert_eq!(
        [counted(&codes[0]), counted(&codes[1]), counted(&codes[2])],
        [0, 5, 6]
    );
    let fourth = &rows_of(&written, "runs.csv")[3];
    assert_eq!(
        [
            "hold_block",
            "enjoyment_hold_on",
            "enjoyment_hold_off",
            "preference"
        ]
        .map(|key| &*fourth[key]),
        ["2", "5", "", "hold"]
    );
    assert!(!text_of(&written, "index.html").contains("no evidence about people"));
}

fn walked(extra: &str, identity: Identity, assists: Assists) -> Measured {
    let run = Run::new(
        campaign_of(THREE_FORKS, extra),
        Start {
            assists,
            ..Start::default()
        },
    );
    let mut script = Script::of(run, identity);
    script
        .solve()
        .walk(IN)
        .walk(STRAIGHT_THERE)
        .press(Press::Chute(0));
    Measured::of(vec![script.finish()]).unwrap()
}

#[test]
fn only_like_is_pooled_with_like() {
    let (plain, human) = (Assists::default(), |id| person(id, Labels::new()));
    let mut report = Report::default();
    report.add(walked(
        "",
        Identity {
            player: Player::Bot("perfect".into()),
            ..human(1)
        },
        plain,
    ));
    report.add(walked("", human(2), plain));
    report.add(walked("hold: false", human(3), plain));
    report.add(walked(
        "",
        human(4),
        Assists {
            clue_time: Allowance::Percent(200),
            ..plain
        },
    ));
    report.add(walked("inscription: \"Edited\"", human(5), plain));
    let written = report.write();
    let parts: Vec<_> = written
        .findings
        .iter()
        .map(|part| (part.source, part.runs, part.players_compared))
        .collect();
    assert_eq!(
        parts,
        [
            ("human", 2, 2),
            ("human", 1, 0),
            ("human", 1, 0),
            ("bot", 1, 0)
        ]
    );
    let page = text_of(&written, "index.html");
    assert!(page.find("no evidence about people").unwrap() < page.find("Not enough data").unwrap());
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
    let measured = Measured::of(vec![script.finish()]).unwrap();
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
    assert!(page.contains("=1+1&quot;&gt;&lt;script&gt;&#39;&amp;") && !page.contains("<script"));
    assert!(
        !page.contains("://") && !page.contains("NaN"),
        "it is self-contained"
    );
    assert_eq!(
        rows_of(&written, "trials.csv")[0]["area_name"],
        format!("'{NAME}")
    );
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
fn the_keep_or_drop_rule() {
    let estimate = |low: f64, high: f64| {
        let p = if low > 0.0 || high < 0.0 { 0.01 } else { 0.5 };
        Some(Estimate {
            mean: (low + high) / 2.0,
            low,
            high,
            p,
            testable: true,
        })
    };
    let evidence = |primary, returned_to, hold| Evidence {
        primary,
        margin: 0.1,
        give_ups: None,
        used: HoldUse {
            trials: 36,
            pressed: 36,
            returned_to,
        },
        preferences: Preferences {
            hold,
            no_hold: 12 - hold,
            neither: 0,
        },
    };
    let (helps, hurts, small, unclear) = (
        estimate(0.05, 0.3),
        estimate(-0.3, -0.05),
        estimate(-0.05, 0.05),
        estimate(-0.2, 0.2),
    );
    for (number, (evidence, advice)) in [
        (evidence(helps, 9, 6), Advice::Keep),
        (evidence(helps, 8, 6), Advice::Undecided),
        (
            Evidence {
                give_ups: hurts,
                ..evidence(unclear, 9, 6)
            },
            Advice::Keep,
        ),
        (evidence(small, 0, 10), Advice::Keep),
        (evidence(small, 20, 9), Advice::Drop),
        (evidence(hurts, 20, 12), Advice::Drop),
        (evidence(unclear, 3, 3), Advice::Drop),
        (evidence(unclear, 3, 4), Advice::Undecided),
        (evidence(None, 0, 0), Advice::TooSoon),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(evidence.advice().0, advice, "case {number}");
    }
}
