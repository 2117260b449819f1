//! The story on screen: inscriptions, keepsakes, the journal, and the order of the ending.

use std::sync::Arc;

use bevy::{
    input::{gamepad::GamepadButton::*, keyboard::Key},
    prelude::*,
};
use labyrinth::{
    content,
    game::{
        play::{Driver, Live},
        shell::Menu,
        stage::{Eye, Happened, Viewpoint},
    },
};
use labyrinth_rules::{
    bot::Bot,
    campaign::{Campaign, CampaignSpec, Part},
    run::{Event, Run, Start},
};
use labyrinth_text::Source;

use crate::sittings::{begin, played_until};

/// The game's first two areas in plain rooms, changed.
fn short(edit: impl FnOnce(&mut CampaignSpec)) -> Arc<Campaign> {
    let mut spec = content::built_in().spec().unwrap().clone();
    spec.areas.truncate(2);
    spec.areas.iter_mut().for_each(|area| area.court = None);
    edit(&mut spec);
    Arc::new(Campaign::build(spec).unwrap())
}

fn finished(campaign: Arc<Campaign>) -> Live {
    Live::trial(played_until(campaign, |run| run.outcome().is_some()))
}

#[test]
fn a_plain_room_announces_its_inscription_and_only_the_first_has_the_opening() {
    let campaign = short(|_| {});
    for area in [0, 1] {
        let start = Start { area, ..default() };
        let rig = begin(Live::trial(Run::new(campaign.clone(), start)));
        assert!(rig.shows(&campaign.areas[area].inscription), "area {area}");
        assert_eq!(rig.shows(&campaign.opening), area == 0);
    }
}

#[test]
fn an_inscription_in_stone_is_not_announced_and_is_subtitled_while_it_is_looked_at() {
    let court = r######"Court(before: (
        rows: ["##S##", "#...#", "#...#", "#...#", "#.T.#", "#X###"],
        things: [(prop: "tablet", at: (3, 4), turn_deg: 0)],
    ))"######;
    let court = Source::new("court.ron", court).parse().unwrap();
    let campaign = short(|spec| spec.areas[0].court = Some(Part::Inline(court)));
    let area = &campaign.areas[0];
    let mut rig = begin(Live::trial(Run::new(campaign.clone(), default())));
    rig.frames(30);
    assert!(rig.shows(&area.name) && !rig.shows(&area.inscription));

    let before = campaign.layout.places[0].scenery_spot((3.0, 2.0));
    let eye = Transform::from_xyz(before.x, 1.3, before.z);
    for (way, subtitled) in [(Vec3::Z, true), (Vec3::NEG_Z, false)] {
        let world = rig.app.world_mut();
        let mut eyes = world.query_filtered::<&mut Transform, With<Eye>>();
        *eyes.single_mut(world).unwrap() = eye.looking_to(way, Vec3::Y);
        rig.frames(30);
        assert_eq!(rig.shows(&area.inscription), subtitled);
    }
}

#[test]
fn a_keepsake_shows_its_line_for_a_while() {
    let campaign = short(|_| {});
    let keepsake = campaign.areas[0].keepsake.clone().unwrap();
    let mut rig = begin(Live::trial(played_until(campaign, |run| {
        run.keepsakes().0 > 0
    })));
    rig.send(Happened(Event::KeepsakeFound { area: 0 }));
    rig.frames(5);
    assert!(rig.shows(&keepsake.name) && rig.shows(&keepsake.line));
    rig.frames(500);
    assert!(!rig.shows(&keepsake.line));
}

#[test]
fn the_journal_opens_at_the_latest_area_and_a_gamepad_turns_back_to_the_opening() {
    let campaign = short(|_| {});
    let [first, second] = [0, 1].map(|area| &campaign.areas[area]);
    let mut rig = begin(Live::trial(played_until(campaign.clone(), |run| {
        run.place().area == 1
    })));
    rig.open(Menu::Pause);
    rig.click("Journal");
    assert!(rig.shows(&second.inscription) && !rig.shows(&second.keepsake.as_ref().unwrap().line));
    rig.tap(DPadLeft);
    for words in [
        &first.inscription,
        "I made the first one easy.",
        &first.keepsake.as_ref().unwrap().line,
    ] {
        assert!(rig.shows(words), "{words}");
    }
    rig.tap(DPadLeft);
    assert!(rig.shows(&campaign.opening) && rig.shows("1 of 2 keepsakes"));
    rig.click("→");
    assert!(rig.shows(&first.inscription));
    rig.click("2");
    assert!(rig.shows(&second.inscription));
    rig.tap(South);
    assert_eq!(rig.menu(), Some(Menu::Pause));
}

#[test]
fn words_that_are_too_long_for_a_page_run_on_over_the_next() {
    let long = "Word upon word.\n".repeat(60);
    let mut rig = begin(Live::trial(Run::new(
        short(|spec| spec.areas[0].inscription = long),
        default(),
    )));
    rig.open(Menu::Journal);
    let mut turns = 0;
    while rig.shows("→") {
        rig.strike(KeyCode::ArrowRight, Key::ArrowRight);
        turns += 1;
        assert!(turns < 6);
    }
    assert!(turns >= 2, "{turns}");
}

#[test]
fn the_ending_has_its_words_then_the_credits_and_only_then_the_figures() {
    let campaign = short(|_| {});
    let mut rig = begin(finished(campaign.clone()));
    rig.frames(80);
    let told = campaign.ending.lines().filter(|line| !line.is_empty());
    for words in told.chain(["MIT", "bevy", "serde", "DejaVu"]) {
        assert!(rig.shows(words) && !rig.shows("Terminals"), "{words}");
        rig.strike(KeyCode::Enter, Key::Enter);
        rig.frames(10);
    }
    assert!(rig.shows("Terminals 2") && rig.shows("Keepsakes 2 of 2"));
    assert!(rig.get::<Viewpoint>().fixed.is_some());
    rig.click("Journal");
    rig.tap(DPadRight);
    assert!(rig.shows("You say her name."));
}

#[test]
fn a_bot_s_epilogue_goes_on_by_itself() {
    let campaign = short(|spec| spec.ending = "Home.".into());
    let mut rig = begin(finished(campaign).driven_by(Driver::Bot(Box::new(Bot::perfect()))));
    rig.frames(80);
    assert_eq!(rig.menu(), Some(Menu::Epilogue));
    rig.frames(40 * 50);
    assert_eq!(rig.menu(), Some(Menu::Ending));
}

#[test]
fn a_campaign_with_no_home_ends_on_one_board() {
    let mut rig = begin(finished(short(|spec| spec.home = None)));
    rig.frames(80);
    assert!(rig.shows("You say her name.") && rig.shows("Terminals 2"));
}
