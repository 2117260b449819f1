use labyrinth_rules::campaign::{self, Campaign, CampaignFile, Explorers, Part};
use labyrinth_rules::clue::{Clue, ClueSpec, Turn};
use labyrinth_rules::floor::LandmarkKind;
use labyrinth_rules::generate::Proof;
use labyrinth_rules::section::SectionSpec;
use labyrinth_rules::symbol::Symbol;
use labyrinth_terminals::fairness::Progress;
use labyrinth_text::Source;

use crate::support::*;

/// Seen from the gate, the drawing's right is the player's left.
const FORKS: &str = r#"Section(
    rows: [
        "*****S*****",
        "*.........*",
        "*.*******.*",
        "*.*.....*.*",
        "***.***.*.*",
        "*<..*.....u",
        "***.*.***.*",
        "*...*...*.*",
        "*********X*",
    ],
    legend: [('u', Landmark(Urn, Left))],
)"#;

fn forks() -> SectionSpec {
    Source::new("forks.ron", FORKS).parse().unwrap()
}

/// The first error in the three areas after one change, with the text at its place.
#[track_caller]
fn refusal(from: &str, to: &str) -> (String, String) {
    assert!(THREE_AREAS.contains(from));
    let text = THREE_AREAS.replacen(from, to, 1);
    let error = read(&text).err().unwrap().remove(0);
    let line = text.lines().nth(error.line - 1).unwrap();
    (error.message, line.chars().skip(error.column - 1).collect())
}

#[test]
fn mistakes_get_their_place_and_cause() {
    for (from, to, cause, place) in [
        ("clues: [Map]", "clues: [Mop]", "did you mean `Map`", "Mop"),
        (
            "clues: [Map]",
            "clues: [Map, Plates]",
            "has no plates",
            "Plates",
        ),
        ("clues: [Map]", "clue_time_s: -3", "from 1 to 600", "-3"),
        ("clues: [Map]", "clue_time_s: NaN", "from 1 to 600", "NaN"),
        ("ending:", "endin:", "did you mean `ending`", "endin"),
        ("version: 1", "version: 2", "format version 2", "2"),
        ("#v#", "#.#", "needs a chute", "["),
        (
            "\"###S#######\",\n                    \"#.....",
            "\"###########\",\n                    \"#..S..",
            "first row",
            "S",
        ),
        (
            "\"The First Court\"",
            "\"A \\u{7} bell\"",
            "control character",
            "\"A ",
        ),
    ] {
        let (message, at) = refusal(from, to);
        assert!(
            message.contains(cause) && at.starts_with(place),
            "{to}: {message} at {at}"
        );
    }
    assert!(
        read(r#"Campaign(title: "", areas: [])"#).err().unwrap()[0]
            .message
            .contains("1 to 200 areas")
    );
}

#[test]
fn a_mistake_in_a_named_file_is_placed_in_that_file() {
    let mut spec = three_areas().spec().unwrap().clone();
    spec.areas[0].section = Part::File("floors/forks.ron".into());
    let source = Source::new("campaign.ron", &spec.to_ron());
    let read_with =
        |text: &str| CampaignFile::read(&source, |name| Ok((name.to_owned(), text.into())));
    assert_eq!(
        read_with(FORKS).unwrap().campaign.areas[0]
            .section
            .as_deref(),
        Some(&forks().build().unwrap())
    );
    let error = read_with(&FORKS.replace("*<..", "*<?."))
        .err()
        .unwrap()
        .remove(0);
    assert_eq!(
        (error.file.as_str(), error.line, error.column),
        ("floors/forks.ron", 8, 12)
    );
}

#[test]
fn a_written_campaign_reads_back_the_same() {
    let campaign = edited(|spec| {
        spec.ending = "Quotes \" and 'these', a \\, ünïcödé\nand a second line".into();
        (spec.areas[1].hold, spec.areas[1].clue_time_s) = (Some(false), Some(12.5));
        spec.areas[1].clues.push(ClueSpec::Riddle {
            lines: vec!["One".into()],
            answer: vec![Symbol::Moon],
        });
    });
    let spec = campaign.spec().unwrap();
    assert_eq!(read(&spec.to_ron()).unwrap().campaign.spec(), Some(spec));
}

#[test]
fn directions_give_the_players_own_left_and_right() {
    let campaign = edited(|spec| {
        (spec.areas[0].section, spec.areas[0].clues) =
            (Part::Inline(forks()), vec![ClueSpec::Directions])
    });
    let [Clue::Directions(forks)] = &campaign.areas[0].clues[..] else {
        unreachable!()
    };
    let told: Vec<_> = forks
        .iter()
        .map(|fork| (fork.turn, fork.landmark))
        .collect();
    let urn = Some(LandmarkKind::Urn);
    assert_eq!(
        told,
        [
            (Turn::Left, None),
            (Turn::Right, urn),
            (Turn::Right, None),
            (Turn::Right, None)
        ]
    );
    assert!(campaign.review_area(0).errors.is_empty());
}

#[test]
fn explorers_walk_the_steps_worked_out_by_hand() {
    let explorers = Explorers::sent_into(&forks().build().unwrap()).unwrap();
    // The right hand adds the first dead end, 6 steps each way. The left adds the exit's 3, the
    // branch of 6 below the second fork, and the last one of 4.
    assert_eq!(
        (
            explorers.informed,
            explorers.right_hand,
            explorers.left_hand
        ),
        (21, Some(33), Some(47))
    );
    assert!(!explorers.clue_is_needed());
}

#[test]
fn the_review_finds_planted_faults() {
    let riddle = |answer: &[Symbol]| ClueSpec::Riddle {
        lines: vec!["Guess.".into()],
        answer: answer.to_vec(),
    };
    let review = |clues: Vec<ClueSpec>| {
        let errors = edited(|spec| spec.areas[1].clues = clues)
            .review_area(1)
            .errors;
        errors
            .into_iter()
            .map(|problem| problem.message)
            .collect::<String>()
    };
    assert_eq!(
        review(vec![riddle(&[Symbol::Moon, Symbol::Heart, Symbol::Sun])]),
        ""
    );
    for (clues, cause) in [
        (
            vec![riddle(&[Symbol::Sun, Symbol::Heart, Symbol::Moon])],
            "the plates open to moon, heart, sun",
        ),
        (vec![ClueSpec::Map], "no clue tells their order"),
        (
            vec![ClueSpec::Plates, ClueSpec::Lore("word ".repeat(150))],
            "overflow",
        ),
        (
            vec![ClueSpec::Plates, ClueSpec::Lore("迷".into())],
            "lettering has no",
        ),
        (vec![ClueSpec::Plates, ClueSpec::Fragment], "no landmark"),
        (vec![ClueSpec::Plates, ClueSpec::Directions], "open room"),
    ] {
        assert!(review(clues).contains(cause), "{cause}");
    }
}

#[test]
fn a_chute_that_needs_no_clue_fails_unless_the_area_teaches() {
    for teaching in [None, Some("It shows what a chute is.".to_owned())] {
        let campaign = edited(|spec| {
            let Part::Inline(terminal) = &mut spec.areas[0].terminal else {
                unreachable!()
            };
            terminal.teaching = None;
            (spec.areas[0].section, spec.areas[0].teaching) =
                (Part::Inline(forks()), teaching.clone());
        });
        let errors = campaign.review_area(0).section.errors;
        assert_eq!(
            errors
                .iter()
                .any(|fault| fault.message.contains("explorer")),
            teaching.is_none()
        );
    }
}

#[test]
fn clue_time_follows_what_there_is_to_remember() {
    let seconds = |clues| {
        edited(|spec| spec.areas[1].clues = clues).areas[1]
            .clue_time
            .seconds()
    };
    assert_eq!(seconds(vec![ClueSpec::Plates]), 5.0 + 3.0 * 2.0);
    assert!(seconds(vec![ClueSpec::Plates, ClueSpec::Map]) > seconds(vec![ClueSpec::Plates]));
}

#[test]
fn words_stay_words_in_a_clue() {
    let svg = edited(|spec| spec.areas[0].clues = vec![ClueSpec::Lore("<b>&".into())]).clue_svg(0);
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
}

fn generated_and_finished(seed: u64, areas: std::ops::Range<usize>) -> campaign::CampaignSpec {
    let spec = labyrinth_rules::generate::generate(seed, areas, Proof::Quick, &Progress::default())
        .unwrap();
    let campaign = std::sync::Arc::new(Campaign::build(spec.clone()).unwrap());
    assert!(
        (0..campaign.areas.len()).all(|area| campaign.review_area(area).is_clean()),
        "seed {seed}"
    );
    assert!(
        labyrinth_rules::bot::play_through(&campaign).is_ok(),
        "seed {seed}"
    );
    spec
}

#[test]
fn a_generated_area_is_the_same_in_any_stretch() {
    let second_alone =
        labyrinth_rules::generate::generate(5, 1..2, Proof::Quick, &Progress::default()).unwrap();
    assert_eq!(
        generated_and_finished(5, 0..2).areas[1..],
        second_alone.areas
    );
}

#[test]
#[ignore = "long"]
fn generated_campaigns_pass_their_review_and_can_be_finished() {
    for seed in 1..=5 {
        generated_and_finished(seed, 0..12);
    }
    generated_and_finished(6, 24..36);
}

#[test]
fn words_tell_the_way_and_are_not_kept() {
    let words = |text: &str| {
        edited(|spec| {
            spec.areas[0].clues = vec![ClueSpec::Words(text.into())];
            (spec.areas[0].clue_time_s, spec.areas[0].teaching) = (None, None);
        })
    };
    let campaign = words("Turn at the tree, pass the fire");
    assert_eq!(campaign.areas[0].clue_time.seconds(), 5.0 + 7.0);
    assert!(campaign.areas[0].clues[0].tells_the_way() && campaign.clue_svg(0).contains("tree"));
    let spec = campaign.spec().unwrap();
    assert_eq!(read(&spec.to_ron()).unwrap().campaign.spec(), Some(spec));
    let mut run = new_run(&campaign);
    play_until(&mut run, |run| run.place().is_section());
    assert!(run.journal().all(|page| page.lore.is_empty()));
    assert!(
        words(" ").review_area(0).errors[0]
            .message
            .contains("blank")
    );
}

#[test]
fn a_clue_rule_says_where_the_clue_can_be_read() {
    use labyrinth_rules::campaign::ClueRule::{Anywhere, Never, Timed};
    use labyrinth_rules::run::{Event, Press};
    for (rule, shown) in [(Timed, true), (Anywhere, true), (Never, false)] {
        let campaign =
            edited(|spec| (spec.clue_rule, spec.areas[1].clue_rule) = (rule, Some(Timed)));
        let spec = campaign.spec().unwrap();
        assert_eq!(read(&spec.to_ron()).unwrap().campaign.spec(), Some(spec));
        assert_eq!(campaign.areas[1].clue_rule, Timed);
        let mut run = new_run(&campaign);
        assert!(!run.accepts(Press::CallUpClue));
        play_until(&mut run, |run| run.place().is_section());
        let look = press(&mut run, Press::CallUpClue).contains(&Event::LookBegan { area: 0 });
        assert_eq!(
            (look, run.view().called_up_clue.is_some()),
            (rule == Anywhere, rule == Anywhere)
        );
        let square = run.pose().spot().square();
        play_until(&mut run, |run| run.pose().spot().square() != square);
        assert_eq!(run.called_up_clue(), None);
        let (_, events) = play_out(
            &mut new_run(&campaign),
            labyrinth_rules::bot::Bot::perfect(),
        );
        assert_eq!(events.contains(&Event::LookBegan { area: 0 }), shown);
    }
}
