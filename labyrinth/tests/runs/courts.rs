//! Courts: their faults, their heights, and runs through them.

use std::sync::Arc;

use labyrinth_rules::best_times::Course;
use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{Campaign, CampaignFile, CampaignSpec, Part};
use labyrinth_rules::court::{Catalogue, CourtSpec, ScenerySpec, Thing, Tile, TileKind};
use labyrinth_rules::generate::generate_court;
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::layout::{PropKind, Spot, Theme};
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::recording::{Recording, Verdict};
use labyrinth_rules::run::{Event, KeyPlace, Run, Start};
use labyrinth_text::{Diagnostic, Source};
use proptest::prelude::*;

use crate::recordings::recording_of;
use crate::support::*;

const SAMPLE: &str = include_str!("../../../tests/samples/court-v1.ron");

fn sample() -> CourtSpec {
    CourtSpec::read(&Source::new("court.ron", SAMPLE), None).unwrap()
}

/// The first of the three areas, with this text as its court's file.
fn with_file(court: &str) -> Result<CampaignFile, Vec<Diagnostic>> {
    let mut spec = three_areas().spec().unwrap().clone();
    spec.areas.truncate(1);
    spec.areas[0].court = Some(Part::File("court.ron".into()));
    CampaignFile::read(&Source::new("campaign.ron", &spec.to_ron()), |name| {
        Ok((name.to_owned(), court.into()))
    })
}

/// The sample with some of its text replaced.
#[track_caller]
fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(SAMPLE.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

/// Holds that a message has these words, and points into `text` just after `before`.
#[track_caller]
fn assert_found(found: &Diagnostic, text: &str, words: &str, before: &str) {
    let line = text.lines().nth(found.line - 1).unwrap();
    let lead: String = line.chars().take(found.column - 1).collect();
    assert!(
        found.file == "court.ron" && found.message.contains(words) && lead.ends_with(before),
        "wanted {words:?} after {before:?}, and got it after {lead:?}: {found}"
    );
}

#[test]
fn each_fault_is_named_at_its_place_in_the_courts_own_file() {
    #[rustfmt::skip]
    let faults = [
        ("version: 1", "version: 2", "format version 2", "version: "),
        ("version: 1", "version: 0", "no court format 0", "version: "),
        ("######S######", "#############", "needs `S`", "rows: "),
        ("v.T.", "v...", "needs `T`", "rows: "),
        ("#######X#####", "#############", "needs `X`", "rows: "),
        ("#...........#", "#..T........#", "only one `T`", "\"v."),
        ("######S######", "S############", "first row, with floor below", "\""),
        ("#######X#####", "#######X###.#", "rim only", "\"#######X###"),
        ("...###\",\n            \"#######X", "X..###\",\n            \"########", "last row", "\"#######"),
        ("#.~~~...bbb.#", "#.~~~...bbb#", "has 12 squares, and the first has 13", "    "),
        ("#.~~~...bbb.#", "#.~?~...bbb.#", "'?' is not in the legend", "\"#.~"),
        ("faces: Right", "faces: Left", "must be level floor", "\"v."),
        ("#,,,,,.,,,,,#\",\n            \"#.", "#,b,,,.,,,,,#\",\n            \"#b", "nobody can walk", "\"#"),
        ("#########G###", "########.G###", "different heights", ""),
        ("     ///", "     / /", "different heights", "\"     /"),
        ("     ///", "     ///S", "'S' is no height", "\"     ///"),
        ("\"\",\n            \"     ///", "\"  /\",\n            \"     ///", "run straight between", "\"  "),
        ("\" 22222222222", "\" 44444444444", "more than 3 levels", "\"     "),
        ("roof_m: 3", "roof_m: 2", "less than 2.2 m over the floor", "\"#"),
        ("height_m: 0.9", "height_m: 41", "from 0.1 to 40", "height_m: "),
        ("sink_m: 0.4", "sink_m: NaN", "from 0 to 20", "sink_m: "),
        ("scale: 0.8", "scale: 0", "from 0.02 to 100", "scale: "),
        ("(10.5, 5)", "(10.5, 1e9)", "from -200 to 300", "at: "),
        ("pitch_deg: -5", "pitch_deg: -95", "from -80 to 80", "pitch_deg: "),
        ("\"gravel\"", "\"gra\\nvel\"", "one line", "paint: "),
        ("('h', ", "('b', ", "'b' twice", "    "),
        ("is: Hedge", "is: Hegde", "did you mean `Hedge`", "is: "),
        ("ceiling_m: 4", "ceiling_m: 1", "from 2 to 60", "ceiling_m: "),
        ("\"       2 2\",\n            \"       2 2", "\"       2 2\",\n            \"       1 2", "different heights", "\"       "),
    ];
    for (from, to, words, before) in faults {
        let text = changed(&[(from, to)]);
        let errors = with_file(&text)
            .err()
            .unwrap_or_else(|| panic!("{to} was accepted"));
        assert_found(&errors[0], &text, words, before);
    }
}

fn drawn(rows: &[&str]) -> CourtSpec {
    CourtSpec::new(ScenerySpec {
        rows: rows.iter().map(|&row| row.into()).collect(),
        ..ScenerySpec::default()
    })
}

#[test]
fn a_gate_must_stand_in_a_doorway_between_the_terminal_and_the_only_way_out() {
    #[rustfmt::skip]
    let faults: [(&[&str], &str); 3] = [
        (&["#S###", "#.###", "#G###", "#...#", "#...#", "#.T.#", "#X###"], "behind its own gate"),
        (&["#S###", "#...#", "#...#", "#.T.#", "#G#.#", "#...#", "#X###"], "without passing the gate"),
        (&["#S###", "#...#", "#...#", "#.T.#", "#G.##", "#X###"], "not floor on each side"),
    ];
    for (rows, words) in faults {
        let message = &drawn(rows).build().unwrap_err()[0].message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn nothing_of_a_section_stands_on_a_stair_and_a_board_is_flat() {
    let mut spec = campaign_in(ModeKind::MazeChase).spec().unwrap().clone();
    let raised = vec!["1".repeat(101); 101];
    spec.areas[0].court = Some(Part::Inline(CourtSpec {
        beyond: Some(ScenerySpec {
            heights: raised,
            ..ScenerySpec::default()
        }),
        ..sample()
    }));
    assert_eq!(
        Campaign::build(spec).unwrap_err()[0].message,
        "a board must be flat"
    );

    let mut spec = CampaignSpec::round_court(sample(), None);
    let heights = ["", "", " /", " 1", " 1"].map(String::from).into();
    spec.areas[0].court = Some(Part::Inline(CourtSpec {
        beyond: Some(ScenerySpec {
            heights,
            ..ScenerySpec::default()
        }),
        ..sample()
    }));
    assert!(
        Campaign::build(spec).unwrap_err()[0]
            .message
            .contains("no stair can lie there")
    );
}

#[test]
fn sizes_and_lists_past_their_limits_are_refused() {
    let room = |side: usize| {
        let mut rows = vec![format!("#{}#", ".".repeat(side - 2)); side];
        (rows[0], rows[side - 1]) = (format!("{:#<side$}", "#S"), format!("{:#<side$}", "#X"));
        rows[4].replace_range(2..3, "T");
        drawn(&Vec::from_iter(rows.iter().map(String::as_str)))
    };
    assert!(room(31).build().is_ok());
    assert!(
        room(32).build().unwrap_err()[0]
            .message
            .contains("from 3 to 31")
    );
    assert!(drawn(&[]).build().unwrap_err()[0].message.contains("0 x 0"));
    let mut full = sample();
    full.before.things = vec![Thing::new("bench".into(), (1.0, 1.0)); 600];
    assert!(full.build().is_ok());
    full.before.things.push(full.before.things[0].clone());
    assert!(
        full.build().unwrap_err()[0]
            .message
            .contains("the limit is 600")
    );
}

#[test]
fn a_stair_climbs_evenly_and_each_place_begins_as_high_as_the_last_one_ends() {
    let campaign = with_file(SAMPLE).unwrap().campaign;
    let layout = &campaign.layout;
    let height_cm = |place: usize, at| {
        (layout.floor_m(layout.places[place].scenery_spot(at)) * 100.0).round() as i32
    };
    let up_the_stair = [3.0, 3.5, 3.75, 4.0, 4.25, 4.5, 5.0].map(|row| height_cm(0, (6.0, row)));
    assert_eq!(up_the_stair, [0, 0, 20, 40, 60, 80, 80]);
    let long_stair = [2.0, 3.0, 4.0, 5.0].map(|row| height_cm(1, (9.0, row)));
    assert_eq!(long_stair, [80, 100, 140, 160]);
    assert_eq!(height_cm(2, (4.0, 1.0)), 80);
    let stands_cm = |kind| (layout.prop(0, kind).unwrap().floor_m * 100.0).round() as i32;
    let props = [
        PropKind::Terminal,
        PropKind::Gate,
        PropKind::Chute,
        PropKind::Pedestal,
    ];
    assert_eq!(props.map(stands_cm), [80, 80, 160, 80]);
}

#[test]
fn a_chute_that_shows_over_a_low_wall_is_an_error_at_the_square_that_it_shows_from() {
    let errors = |text: &str| {
        let file = with_file(text).unwrap();
        file.locate(file.campaign.review_area(0).errors)
    };
    assert_eq!(errors(SAMPLE), []);
    let rows =
        r##""#.RRR.#.#.#", "#.#.....#.#", "#.#.#####.#", "#.#...#...#", "#.###.#.#.#", "#...#.w"##;
    let beside = |kind: &str| {
        let legend = format!("[('w', {kind}), ('R'");
        changed(&[("\"#.RRR.#.#.#", rows), ("[('R'", &legend)])
    };
    assert_eq!(errors(&beside("(is: Hedge)")), []);
    let text =
        beside("(is: Bed)").replace("\"       2 2\",\n        ]", "\"      02 2\",\n        ]");
    assert_found(&errors(&text)[0], &text, "the chute can be seen", "\"#...#");
}

#[test]
fn high_ground_in_the_court_can_give_the_chute_away_too() {
    let mut tower = drawn(&["#S###", "#...#", "#...#", "#.T.#", "###.#", "###X#"]);
    let overlooked = |court: &CourtSpec| {
        let mut spec = three_areas().spec().unwrap().clone();
        spec.areas[0].court = Some(Part::Inline(court.clone()));
        Campaign::build(spec)
            .unwrap()
            .overlooked_chute(0)
            .map(|found| found.message)
    };
    assert_eq!(overlooked(&tower), None);
    // From a terrace 14 m up, a stair of twelve squares leads down to the section.
    tower.before.rows.splice(4..4, vec!["###.#".to_owned(); 12]);
    let stair = std::iter::repeat_n("   /", 12);
    tower.before.heights = ["zzzzz"; 4]
        .into_iter()
        .chain(stair)
        .map(String::from)
        .collect();
    tower.before.legend = vec![('#', Tile::of(TileKind::Drop))];
    let low = Tile {
        height_m: Some(1.8),
        ..Tile::of(TileKind::Hedge)
    };
    tower.beyond = Some(ScenerySpec {
        legend: vec![('#', low)],
        ..ScenerySpec::default()
    });
    let message = overlooked(&tower).unwrap();
    assert!(message.contains("in the court"), "{message}");
}

#[test]
fn what_has_no_effect_or_is_not_in_the_library_is_warned_of() {
    let text = r#"Library(looks: {"courts": (sky: [(1, 2)])}, paints: {"gravel": Stone(0.5)},
        props: {"tree": [], "bench": [Box(size: (1, 1, 1))], "balustrade": []})"#;
    let mut library = Catalogue::default();
    library.add(&Source::new("library.ron", text)).unwrap();
    assert_eq!(sample().warnings(&library), []);
    #[rustfmt::skip]
    let slips = [
        ("\"bench\"", "\"bensh\"", "no prop `bensh`; did you mean `bench`?", "prop: "),
        ("\"gravel\"", "\"tree\"", "no paint `tree`", "paint: "),
        ("\"courts\"", "\"Courts\"", "did you mean `courts`?", "look: "),
        ("\"balustrade\"", "\"balustrad\"", "did you mean `balustrade`?", "edge: "),
        ("('v', ", "('.', (is: Water)), ('v', ", "'.' is always floor", "    "),
        ("\"       2\",\n", "\"       2\", \"3\",\n", "outside the 13 x 11 squares", "2\", \""),
    ];
    for (from, to, words, before) in slips {
        let text = changed(&[(from, to)]);
        let source = Source::new("court.ron", &text);
        let warnings = source.locate(CourtSpec::read(&source, None).unwrap().warnings(&library));
        assert_eq!(warnings.len(), 1, "{to}");
        assert_found(&warnings[0], &text, words, before);
    }
    let text = changed(&[("#.RRR.#.#.#", "#.RRRR#.#.#")]);
    let file = with_file(&text).unwrap();
    let warnings = file.locate(file.campaign.review_area(0).warnings);
    assert_found(&warnings[0], &text, "the section has a floor", "\"#.RRR");
}

#[test]
fn a_court_comes_back_from_its_text_and_from_its_campaigns() {
    let court = sample();
    assert_eq!(
        CourtSpec::read(&Source::new("", &court.to_ron()), None),
        Ok(court)
    );
    let campaign = with_file(SAMPLE).unwrap().campaign;
    let again = read(&campaign.spec().unwrap().to_ron()).unwrap().campaign;
    assert_eq!(again.content(), campaign.content());
}

#[test]
fn a_run_through_a_court_resumes_from_a_save_and_its_recording_verifies() {
    let campaign = with_file(SAMPLE).unwrap().campaign;
    let mut run = new_run(&campaign);
    play_until(&mut run, |run| run.key() == KeyPlace::Chute(0));
    let mut resumed = reloaded(&run);
    assert_eq!(resumed.campaign().content(), campaign.content());
    assert_eq!((resumed.pose(), resumed.key()), (run.pose(), run.key()));
    assert!(play_out(&mut resumed, Bot::perfect()).0);
    let recording = Recording::read(recording_of(new_run(&campaign), u32::MAX)).unwrap();
    assert_eq!(recording.verify(), Ok(Verdict::Verified));
    assert!(recording.outcome().is_some());
}

#[test]
fn both_bots_finish_with_the_terminal_facing_each_way_and_the_gate_inside() {
    #[rustfmt::skip]
    let rows = [
        "####S######",
        "#.......###",
        "#.#...#.###",
        "#.......G.#",
        "#...T...#.#",
        "#.......#.#",
        "#.......#.#",
        "#########.#",
        "#.........#",
        "#X#########",
    ];
    for faces in Heading::ALL {
        let court = CourtSpec {
            terminal_faces: faces,
            ..drawn(&rows)
        };
        let campaign = edited(|spec| {
            spec.areas.truncate(2);
            for area in &mut spec.areas {
                area.court = Some(Part::Inline(court.clone()));
            }
        });
        let layout = &campaign.layout;
        assert_eq!(layout.prop(1, PropKind::Terminal).unwrap().facing, faces);
        assert_eq!(
            layout.prop(1, PropKind::Gate).unwrap().facing,
            Heading::Left
        );
        for bot in [Bot::perfect(), Bot::forgetful(3)] {
            let (name, mut run) = (bot.name(), new_run(&campaign));
            let (finished, events) = play_out(&mut run, bot);
            assert!(finished, "{name}, {faces:?}: {:?}", run.pose());
            assert!(!events.contains(&Event::PoseRefused), "{name}, {faces:?}");
            assert_eq!(run.solved_areas().count(), 2);
        }
    }
}

#[test]
fn both_bots_finish_through_each_kind_of_generated_middle() {
    for area in 0..6 {
        let court = generate_court(1, area, Theme::ALL[area % 4]);
        let campaign = Arc::new(Campaign::of_court(court).unwrap());
        for bot in [Bot::perfect(), Bot::forgetful(1)] {
            let (finished, events) = play_out(&mut new_run(&campaign), bot);
            assert!(finished && !events.contains(&Event::PoseRefused), "{area}");
        }
    }
}

#[test]
fn water_a_drop_and_the_shut_gate_stop_the_body() {
    let campaign = with_file(SAMPLE).unwrap().campaign;
    let court = &campaign.layout.places[0];
    for (from, to) in [((3, 1), (3, 3)), ((1, 5), (-1, 5)), ((9, 7), (9, 9))] {
        let mut run = Run::new_in_court(Arc::clone(&campaign), Start::default(), from.into());
        let start = run.pose().spot();
        assert_eq!(court.own_square(start.square()), Square::from(from));
        walk_at(&mut run, Spot::centre_of(court.world_square(to.into())));
        assert!(
            (0.3..1.3).contains(&run.pose().spot().distance(start)),
            "{from:?}"
        );
    }
}

#[test]
fn a_best_time_outlasts_new_scenery_but_not_a_new_walk() {
    let course = |text: &str| Course::campaign(&with_file(text).unwrap().campaign);
    assert_eq!(
        course(SAMPLE),
        course(&changed(&[("\"bench\"", "\"tree\"")]))
    );
    assert_ne!(course(SAMPLE), course(&changed(&[("v.T.", "v..T")])));
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Whatever heights are accepted, no step between two floors is a jump.
    #[test]
    fn accepted_heights_have_no_ledge(changes in prop::collection::vec((0..13_usize, 0..11_usize, "[0-3/]"), 1..4)) {
        let mut court = sample();
        for (column, row, sign) in changes {
            let line = &mut court.before.heights[row];
            *line = format!("{line:13}");
            line.replace_range(column..=column, &sign);
        }
        if let Ok(campaign) = Campaign::of_court(court) {
            let (layout, place) = (&campaign.layout, &campaign.layout.places[0]);
            for square in place.grid.open_squares().map(|own| place.world_square(own)) {
                for way in Heading::ALL.into_iter().filter(|&way| !layout.is_wall(square.step(way))) {
                    let [near, far] = [0.79, 0.81].map(|m| layout.floor_m(Spot::centre_of(square).ahead(way, m)));
                    prop_assert!((near - far).abs() < 0.02, "{square} {way:?}");
                }
            }
        }
    }
}
