use std::collections::BTreeMap;

use labyrinth_terminals::Allowance;
use rand::{RngExt, SeedableRng};
use statrs::distribution::{ContinuousCDF, Normal};

use super::comparison::{Comparison, PlayerMeans};
use super::decision::{Advice, Evidence, HoldUse, Preferences};
use super::*;
use crate::measures::TrialEnd;
use crate::measures::script::{IN, Script, campaign_of, imagined, person};
use crate::measures::tests::{STRAIGHT_THERE, THREE_FORKS, giving_up_after_the_key};
use crate::stats::{Estimate, Verdict};
use crate::study::tests::{OWN_PARTS, STUDY, seats, with_parts};
use crate::study::{Compare, Enrolment, Primary, Seat, Study};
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

/// Of 2,000 studies, those that give "helps" and "hurts". The players' differences have the spread
/// that a study's plan assumes, and the second block goes better by 0.10.
fn verdicts_with_practice(players: usize, effect: f64) -> [usize; 2] {
    let (mut dice, noise) = (Dice::seed_from_u64(3), Normal::new(0.0, 0.15).unwrap());
    let mut player = |seat: usize| {
        let on_first = seat.is_multiple_of(2);
        let practice = if on_first { -0.10 } else { 0.10 };
        let on = 0.5 + effect + practice + noise.inverse_cdf(dice.random());
        PlayerMeans {
            name: String::new(),
            on: Some(on),
            off: Some(0.5),
            on_first: Some(on_first),
        }
    };
    let study = |_| Comparison::of_players((0..players).map(&mut player).collect()).verdict(0.1);
    let verdicts: Vec<_> = (0..2000).map(study).collect();
    [Verdict::Helps, Verdict::Hurts].map(|wanted| {
        verdicts
            .iter()
            .filter(|&&verdict| verdict == wanted)
            .count()
    })
}

#[test]
fn practice_neither_fakes_an_effect_nor_hides_the_one_that_the_plan_promises() {
    for players in [8, 12] {
        let mut spec = STUDY.spec().clone();
        spec.codes.truncate(players);
        let plan = Study::build(spec).unwrap().plan_text();
        let promised = plan.rsplit("that is ").next().unwrap()[..4]
            .parse()
            .unwrap();
        let false_verdicts: usize = verdicts_with_practice(players, 0.0).iter().sum();
        let [found, _] = verdicts_with_practice(players, promised);
        println!(
            "{players} players, of 2000 studies: {false_verdicts} false verdicts; {promised} found in {found}"
        );
        assert!(false_verdicts <= 120 && found >= 1500);
    }
}

/// A report on the first `players` of the study, after `change` to their runs.
fn study_report(players: usize, change: impl Fn(usize, &mut Playthrough)) -> (Summary, String) {
    let (seats, mut dice) = (seats(), Dice::seed_from_u64(2));
    let play = |(at, seat)| {
        let mut run = played(seat, 7, &mut dice, |_| 0.5);
        change(at, &mut run);
        ReportedRun::of(run)
    };
    let runs = seats[..players].iter().enumerate().map(play).collect();
    let mut written = Report {
        runs,
        ..Report::default()
    }
    .write();
    (written.summaries.remove(0), text_of(&written, "index.html"))
}

#[test]
fn a_trial_that_was_cut_short_is_missing_and_decides_nothing() {
    let stop = |run: &mut Playthrough| {
        run.trials.truncate(5);
        run.trials[4].end = TrialEnd::CutShort;
    };
    // These four have Hold in the second block, which they leave during its first clue.
    let stops = |seat: usize| seat % 2 == 1 && seat < 8;
    let (cut, page) = study_report(12, |seat, run| {
        if stops(seat) {
            stop(run)
        }
    });
    let (never_begun, _) = study_report(12, |seat, run| {
        if stops(seat) {
            run.trials.truncate(4)
        }
    });
    assert_eq!(
        (cut.difference, cut.players_compared),
        (never_begun.difference, 8)
    );
    assert_eq!(
        (
            cut.verdict,
            cut.cut_short,
            cut.verdict_with_cut_short_as_zero
        ),
        ("not enough data", 4, "hurts")
    );
    assert!(
        page.contains("4 with Hold and 0 without") && page.contains("would change the verdict")
    );
}

#[test]
fn scores_at_a_floor_or_a_ceiling_give_no_verdict() {
    for (seconds, lucky, end) in [(1, 0, "floor"), (1, 1, "floor"), (6000, 0, "ceiling")] {
        let (finding, page) = study_report(12, |seat, run| {
            let mut enrolment = Enrolment::of_labels(&run.identity.labels).unwrap();
            enrolment.plan.primary = Primary::KeyWithin(seconds);
            run.identity.labels = Enrolment::labels(&enrolment.plan, &enrolment.code);
            if seat < lucky {
                run.trials[1].ended = run.trials[1].began;
            }
        });
        assert_eq!(
            (finding.verdict, finding.advice),
            ("not enough data", "too-soon")
        );
        assert_eq!(finding.interval.is_some(), lucky > 0);
        assert!(finding.why.unwrap().contains(end) && page.contains(end));
    }
}

#[test]
fn the_walk_back_alone_is_no_reason_to_drop_hold() {
    let (finding, page) = study_report(12, |_, run| {
        for trial in run
            .trials
            .iter_mut()
            .filter(|trial| run.campaign.areas[trial.area].hold)
        {
            let distance = trial.distance.as_mut().unwrap();
            distance.returning = distance.walked;
            distance.walked *= 2;
            trial.clue.as_mut().unwrap().resumes.push(trial.began);
        }
    });
    assert_eq!((finding.verdict, finding.advice), ("hurts", "undecided"));
    let headline = page
        .split("<h2>")
        .nth(1)
        .unwrap()
        .split("</h2>")
        .next()
        .unwrap();
    assert!(
        headline.contains("Hold hurts") && headline.contains("Without the walks back"),
        "{headline}"
    );
}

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
    let finding = &written.summaries[0];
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
    Measured::of(&[("run.labrec".into(), script.finish())]).unwrap()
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
        .summaries
        .iter()
        .map(|part| (part.source, part.runs, part.players_compared))
        .collect();
    assert_eq!(parts, [("human", 3, 2), ("human", 1, 0), ("bot", 1, 0)]);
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
fn the_keep_or_drop_rule() {
    let estimate = |low: f64, high: f64| {
        let p = if low > 0.0 || high < 0.0 { 0.01 } else { 0.5 };
        Some(Estimate {
            mean: (low + high) / 2.0,
            interval: Some([low, high]),
            p,
            testable: true,
        })
    };
    let verdict = |of: Option<Estimate>| of.map_or(Verdict::NotEnoughData, |of| of.verdict(0.1));
    let evidence = |primary, returned_to, hold| Evidence {
        primary,
        verdict: verdict(primary),
        verdict_without_returns: verdict(primary),
        flat: false,
        compare: Compare::Hold,
        enjoyment: None,
        margin: 0.1,
        give_ups: None,
        used: HoldUse {
            trials: 36,
            pressed: 36,
            returned_to,
        },
        preferences: Preferences {
            aided: hold,
            unaided: 12 - hold,
            neither: 0,
        },
    };
    let about = |compare, primary, aided| Evidence {
        compare,
        ..evidence(primary, 0, aided)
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
        (
            Evidence {
                verdict_without_returns: Verdict::TooSmall,
                ..evidence(hurts, 20, 6)
            },
            Advice::Undecided,
        ),
        (
            Evidence {
                verdict_without_returns: Verdict::Helps,
                ..evidence(small, 20, 6)
            },
            Advice::Undecided,
        ),
        (
            Evidence {
                flat: true,
                ..evidence(unclear, 3, 3)
            },
            Advice::TooSoon,
        ),
        (evidence(unclear, 3, 3), Advice::Drop),
        (evidence(unclear, 3, 4), Advice::Undecided),
        (evidence(None, 0, 0), Advice::TooSoon),
        (about(Compare::Clue, helps, 6), Advice::Keep),
        (about(Compare::Clue, small, 6), Advice::Drop),
        (about(Compare::Memory, helps, 6), Advice::Keep),
        (about(Compare::Memory, helps, 11), Advice::Drop),
        (
            Evidence {
                enjoyment: helps,
                ..about(Compare::Memory, helps, 6)
            },
            Advice::Drop,
        ),
        (about(Compare::Memory, small, 6), Advice::Drop),
        (about(Compare::Memory, small, 1), Advice::Keep),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(evidence.advice().0, advice, "case {number}");
    }
}

#[test]
fn a_researcher_leaves_out_a_player_or_a_trial_and_the_page_says_why() {
    let (mut dice, codes) = (Dice::seed_from_u64(1), &STUDY.spec().codes);
    let runs = seats()
        .iter()
        .map(|seat| ReportedRun::of(played(seat, 7, &mut dice, |_| 0.5)))
        .collect();
    let mut report = Report {
        runs,
        ..Report::default()
    };
    let mut exclude = |typed: String| report.exclude(&typed.parse()?);
    assert_eq!(
        exclude(format!("{}=drew a <map>", codes[0].to_lowercase())),
        Ok(())
    );
    assert_eq!(exclude(format!("{}:3=doorbell", codes[1])), Ok(()));
    assert_eq!(exclude(format!("{}: elm walk = a=b", codes[2])), Ok(()));
    assert_eq!(exclude(format!("{}=", codes[3])), Err(ExcludeError::Form));
    assert!(matches!(
        exclude(format!("{}:8=late", codes[3])),
        Err(ExcludeError::NoSuchArea(..))
    ));
    assert!(matches!(
        exclude("NOBODY=late".into()),
        Err(ExcludeError::NoSuchPlayer(_))
    ));
    let written = report.write();
    assert_eq!(written.summaries[0].players_compared, 11);
    let trials = rows_of(&written, "trials.csv");
    let with = |why| {
        trials
            .iter()
            .filter(|row| row["excluded"].ends_with(why))
            .count()
    };
    assert_eq!([with("<map>"), with("doorbell"), with("a=b")], [7, 1, 1]);
    let page = text_of(&written, "index.html");
    assert!(page.contains(&format!("Excluded {}: drew a &lt;map&gt;", codes[0])));
    assert!(page.contains(&format!("Excluded {} in Elm Walk: a=b", codes[2])));
}

#[test]
fn a_fork_that_lures_more_than_guessing_is_found_however_little_it_costs() {
    let findings = |lured: u64| {
        let mut report = Report::default();
        for id in 0..12 {
            let run = Run::new(campaign_of(THREE_FORKS, ""), Start::default());
            let mut script = Script::of(run, person(id, Labels::new()));
            script
                .solve()
                .walk(IN)
                .walk(if id < lured { "D LR" } else { "D" });
            script
                .walk(&STRAIGHT_THERE[1..])
                .press(Press::Chute(0))
                .walk("U");
            report.add(Measured::of(&[(format!("it's {id}.labrec"), script.finish())]).unwrap());
        }
        let playtest = report.write().summaries.remove(0).playtest.unwrap();
        playtest
            .findings
            .into_iter()
            .find(|found| found.kind == findings::Kind::Fork)
    };
    let found = findings(12).unwrap();
    assert_eq!(found.square, Some([3, 1]));
    assert!(
        found
            .command()
            .starts_with(r"labyrinth replay 'it'\''s 0.labrec' --at ")
    );
    assert_eq!(findings(7), None);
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
    assert!(page.matches("Lost?").count() == 1 && page.contains("<blockquote>=&lt;b&gt;"));
}
