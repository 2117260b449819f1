use std::sync::{Arc, LazyLock};

use labyrinth_text::Source;

use super::*;
use crate::measures::script::{BACK, IN, Script, TERMINAL, person};
use crate::measures::tests::played_by;
use crate::measures::{Trial, mean, route_facts};
use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::grid::Heading::Down;
use labyrinth_rules::recording::Note;
use labyrinth_rules::run::{Input, Press, Run};

fn prepared(own: Option<&Campaign>) -> Result<Prepared, PrepareError> {
    let terminals = [Source::new("terminal", TERMINAL).parse().unwrap()];
    prepare(&Brief {
        players: 12,
        seed: 1,
        compare: Compare::Hold,
        primary: Primary::PathEfficiency,
        margin: 0.1,
        own,
        terminals: &terminals,
    })
}

/// Twelve players, on generated areas.
pub static STUDY: LazyLock<Study> = LazyLock::new(|| prepared(None).unwrap().study);

pub fn seats() -> Vec<Seat> {
    STUDY
        .spec()
        .codes
        .iter()
        .map(|code| STUDY.seat(code).unwrap())
        .collect()
}

#[test]
fn generated_pairs_match_on_route_junctions_and_clue_time() {
    let areas = &STUDY.campaign.areas;
    for (a, b) in areas[1..4].iter().zip(&areas[4..]) {
        let [(steps_a, forks_a), (steps_b, forks_b)] =
            [a, b].map(|area| route_facts(area.section.as_ref().unwrap()).unwrap());
        assert!(
            steps_a.abs_diff(steps_b) <= 2 && forks_a == forks_b && forks_a >= 6,
            "{}",
            STUDY.plan_text()
        );
        assert!(a.clue_time == b.clue_time && a.section != b.section);
    }
}

#[test]
fn codes_balance_every_area_over_condition_and_block() {
    let seats = seats();
    for area in &STUDY.campaign.areas[1..] {
        let mut counts = [[0; 2]; 2];
        for dealt in seats.iter().map(|seat| &seat.campaign.areas) {
            let at = dealt
                .iter()
                .position(|other| other.name == area.name)
                .unwrap();
            counts[block_of(at) - 1][usize::from(dealt[at].hold)] += 1;
            assert!(
                dealt[0].hold && dealt[1].hold == dealt[3].hold && dealt[3].hold != dealt[4].hold
            );
        }
        assert_eq!(counts, [[3; 2]; 2], "{}", area.name);
    }
}

#[test]
fn a_code_may_be_typed_loosely_but_not_wrongly() {
    let code = &STUDY.spec().codes[5];
    let loose = format!(" {}-{} ", code[..3].to_lowercase(), &code[3..]);
    assert_eq!(
        STUDY.seat(&loose).unwrap().labels,
        STUDY.seat(code).unwrap().labels
    );
    assert!(
        STUDY
            .seat(&code[1..])
            .unwrap_err()
            .to_string()
            .contains("is not a code of this study")
    );
}

#[test]
fn the_file_reads_back_and_its_faults_have_places() {
    let text = STUDY.spec().to_ron();
    let read = |text: &str| Study::read(&Source::new("study.ron", text));
    assert_eq!(read(&text).unwrap().spec(), STUDY.spec());
    let codes = &STUDY.spec().codes;
    for (from, to, line, message) in [
        ("margin: 0.1", "margin: 1.5", 6, "the margin is 1.5"),
        ("PathEfficiency", "KeyWithin(0)", 4, "at least 1 second"),
        (&*codes[1], &*codes[0].to_lowercase(), 14, "listed twice"),
        (&*codes[4], "=1+1", 15, "letters and digits"),
        ("version: 1", "version: 2", 3, "2"),
    ] {
        let error = read(&text.replacen(from, to, 1)).unwrap_err()[0].to_string();
        assert!(
            error.contains(message) && error.contains(&format!("study.ron:{line}:")),
            "{error}"
        );
    }
}

#[test]
fn a_designers_areas_are_used_and_given_twins() {
    let source = Source::new(
        "own",
        include_str!("../../../../tests/content/three-areas.ron"),
    );
    let own = Campaign::build(source.parse().unwrap()).unwrap();
    let study = prepared(Some(&own)).unwrap().study;
    let areas = &study.campaign.areas;
    let at = areas
        .iter()
        .position(|area| area.section == own.areas[0].section)
        .unwrap();
    let twin = &areas[if at > 3 { at - 3 } else { at + 3 }];
    assert!(at > 0 && twin.clue_time == own.areas[0].clue_time);

    let again = prepared(Some(&STUDY.campaign)).unwrap();
    assert!(
        again
            .remarks
            .iter()
            .all(|remark| !remark.contains("generated")),
        "{:?}",
        again.remarks
    );
    assert!(prepared(Some(&own.terminal_alone(0).unwrap())).is_err());
}

#[test]
fn the_practice_needs_one_hold_and_a_return() {
    let seat = &seats()[0];
    let mut script = Script::of(
        Run::new(seat.campaign.clone(), seat.start),
        person(1, seat.labels.clone()),
    );
    let mut protocol = Protocol::of(&seat.labels, &script.run).unwrap();
    let mut says = |script: &mut Script, words: &str, allowed: bool| {
        protocol.follow(&script.run);
        assert!(
            protocol.instruction(&script.run).unwrap().contains(words),
            "{words}"
        );
        assert_eq!(protocol.allows(Press::Chute(0)), allowed, "{words}");
    };
    says(&mut script, "solve its maze", false);
    says(script.solve(), "press Hold", false);
    says(script.press(Press::Hold(0)), "Walk through the gate", false);
    says(script.press(Press::Hold(0)), "press Hold", false);
    says(script.press(Press::Hold(0)).walk(IN), "go back", false);
    says(script.walk(BACK).face(Down, 1), "go back", false);
    says(script.press(Press::Hold(0)), "the shortest way", true);
    assert!(Protocol::of(&Default::default(), &script.run).is_none());
}

#[test]
fn questions_come_after_each_block() {
    let seat = &seats()[1];
    let (mut run, mut bot) = (Run::new(seat.campaign.clone(), seat.start), Bot::perfect());
    let (mut protocol, mut asked) = (Protocol::of(&seat.labels, &run).unwrap(), Vec::new());
    while run.outcome().is_none() {
        assert_eq!(bot.finished(&run), None);
        let input: Input = bot.act(&run).input_without_window(&run);
        run.step(input, &mut Vec::new());
        protocol.follow(&run);
        while let Some(question) = protocol.question() {
            let Some(Note::Answer { question, answer }) =
                protocol.answer(Reply::Chosen(question.choices().count() - 1))
            else {
                panic!("an answer is a note");
            };
            asked.push(format!(
                "{} {question} {answer}",
                run.solved_areas().count()
            ));
        }
    }
    let expected = [
        "4 enjoyment_1 5",
        "4 frustration_1 5",
        "7 enjoyment_2 5",
        "7 frustration_2 5",
        "7 preference none",
        "7 took_notes yes",
        "7 experience every-week",
    ];
    assert_eq!(asked, expected);
}

#[test]
fn a_studys_ways_are_long_enough_to_forget() {
    let mut spec = STUDY.spec().campaign.clone();
    spec.areas = spec.areas[2..4].to_vec();
    let campaign = Arc::new(Campaign::build(spec).unwrap());
    let efficiency = |bot| {
        mean(
            played_by(bot, &campaign)
                .trials
                .iter()
                .filter_map(Trial::efficiency),
        )
    };
    assert_eq!(efficiency(Bot::perfect()), Some(1.0));
    let forgetful = mean((1..=2).filter_map(|seed| efficiency(Bot::forgetful(seed))));
    assert!(forgetful.unwrap() < 0.95, "{forgetful:?}");
}

#[test]
fn the_practice_teaches_what_the_comparison_needs() {
    for compare in [Compare::Memory, Compare::Clue] {
        let text = StudySpec {
            compare,
            ..STUDY.spec().clone()
        }
        .to_ron();
        let study = Study::read(&Source::new("study.ron", &text)).unwrap();
        let seat = study.seat(&study.spec().codes[1]).unwrap();
        let aided: Vec<_> = seat
            .campaign
            .areas
            .iter()
            .map(|area| compare.is_aided(area))
            .collect();
        assert_eq!(aided, [true, false, false, false, true, true, true]);
        assert!(seat.campaign.areas.iter().all(|area| !area.hold));
        let mut script = Script::of(
            Run::new(seat.campaign, seat.start),
            person(1, seat.labels.clone()),
        );
        let mut protocol = Protocol::of(&seat.labels, &script.run).unwrap();
        protocol.follow(&script.solve().walk(IN).run);
        assert_eq!(protocol.allows(Press::Chute(0)), compare == Compare::Clue);
        if compare == Compare::Memory {
            assert!(
                protocol
                    .instruction(&script.run)
                    .unwrap()
                    .contains("call up")
            );
            protocol.follow(&script.press(Press::CallUpClue).run);
            assert!(protocol.allows(Press::Chute(0)));
        }
    }
}

pub const OWN_PARTS: &str = r#"consent: "Ask the lab.", completion_code: "DONE7", completion_url: "https://example.org/done?cc=7",
    questions: [
        Question(key: "lost", text: "Lost?", answer: Scale(steps: 7, low: "Never", high: "Always"), after: EachBlock),
        Question(key: "hand", text: "Which hand?", answer: Choice(["Left", "Right"])),
        Question(key: "tactic", text: "How?", answer: Text),
    ],"#;

pub fn with_parts(parts: &str) -> Result<Study, Vec<labyrinth_text::Diagnostic>> {
    let text = STUDY
        .spec()
        .to_ron()
        .replacen("Study(", &format!("Study({parts}"), 1);
    Study::read(&Source::new("study.ron", &text))
}

#[test]
fn a_researchers_own_parts_reach_the_player() {
    let seat = with_parts(OWN_PARTS)
        .unwrap()
        .seat(&STUDY.spec().codes[0])
        .unwrap();
    let mut run = Run::new(seat.campaign, seat.start);
    let mut protocol = Protocol::of(&seat.labels, &run).unwrap();
    let Ok(_) = Bot::perfect().play(&mut run, |_, _, _| Ok::<_, std::convert::Infallible>(()));
    protocol.follow(&run);
    let mut own = Vec::new();
    while let Some(question) = protocol.question().cloned() {
        assert_eq!(protocol.completion_code(), None);
        let reply = if question.is_typed() {
            Reply::Typed(" I hummed. ")
        } else {
            Reply::Chosen(1)
        };
        if let Some(Note::Answer {
            question: key,
            answer,
        }) = protocol.answer(reply)
            && question.is_own
        {
            own.push(format!("{key}={answer}"));
        }
    }
    assert_eq!(
        own,
        ["lost_1=2", "lost_2=2", "hand=Right", "tactic=I hummed."]
    );
    assert_eq!(
        (
            &protocol.notice(Handover::ByHand)[..],
            protocol.completion_code()
        ),
        ("Ask the lab.", Some("DONE7"))
    );
    assert_eq!(
        protocol.completion_url(),
        Some("https://example.org/done?cc=7")
    );
    assert!(
        protocol
            .notice(Handover::Sent)
            .contains("the lab.\n\nOnce you begin")
    );

    for (from, to, line, message) in [
        ("Ask the lab.", " ", 2, "blank"),
        ("https://example", "javascript:x", 2, "whole address"),
        ("steps: 7", "steps: 1", 4, "2 to 11"),
        ("\"lost\"", "\"enjoyment\"", 4, "is taken"),
        ("\"tactic\"", "\"preference\"", 6, "is taken"),
    ] {
        let error = with_parts(&OWN_PARTS.replace(from, to))
            .unwrap_err()
            .remove(0);
        assert!(
            error.line == line && error.message.contains(message),
            "{error}"
        );
    }
}

#[test]
fn a_choice_listed_twice_is_refused_and_letters_that_would_not_show_are_named() {
    let errors = with_parts(&OWN_PARTS.replace("Right", "Left")).unwrap_err();
    assert!(errors[0].message.contains("`Left` is listed twice"));
    let illegible = |parts: &str| with_parts(parts).unwrap().spec().illegible_texts().len();
    assert_eq!(illegible(OWN_PARTS), 0);
    for shown in ["the lab", "DONE7", "Lost?", "Never", "Right"] {
        assert_eq!(illegible(&OWN_PARTS.replace(shown, "迷路")), 1, "{shown}");
    }
}
