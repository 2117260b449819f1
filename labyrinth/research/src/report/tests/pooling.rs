//! Which runs are pooled, and which are left out.

use labyrinth_terminals::Allowance;

use super::*;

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
    assert_eq!(page.matches(" <b>excluded</b>").count(), 1);
    assert!(page.contains(&format!("Excluded {} in Elm Walk: a=b", codes[2])));
}
