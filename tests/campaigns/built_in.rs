//! What the game's own campaign promises.

use std::collections::BTreeSet;
use std::sync::Arc;

use labyrinth::content::built_in;
use labyrinth_rules::bot::Bot;
use labyrinth_rules::clue::ClueSpec;
use labyrinth_rules::layout::Theme;
use labyrinth_rules::modes::chase::Chase;
use labyrinth_rules::modes::{Mode, ModeKind};
use labyrinth_rules::run::{Run, Start};
use labyrinth_terminals::HazardKind;

#[test]
fn it_uses_every_mode_hazard_and_kind_of_clue() {
    let campaign = built_in();
    let areas = &campaign.areas;
    let modes: BTreeSet<_> = areas
        .iter()
        .flat_map(|area| &area.section)
        .map(|section| section.mode.kind())
        .collect();
    let hazards = areas
        .iter()
        .flat_map(|area| &area.maze)
        .flat_map(|maze| maze.hazard_kinds());
    let clues = campaign
        .spec()
        .unwrap()
        .areas
        .iter()
        .flat_map(|area| &area.clues);
    assert_eq!((areas.len(), modes), (12, ModeKind::ALL.into()));
    assert_eq!(
        hazards
            .map(|kind| kind.name())
            .collect::<BTreeSet<_>>()
            .len(),
        HazardKind::ALL.len()
    );
    assert_eq!(clues.map(ClueSpec::name).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn each_chaser_outpaces_a_walk_and_starts_out_of_sight_so_that_it_is_heard_first() {
    let campaign = built_in();
    let mut chases = 0;
    for section in campaign.areas.iter().flat_map(|area| &area.section) {
        let Mode::Chase(chase) = section.mode else {
            continue;
        };
        assert!((Chase::default().speed..*Chase::SPEEDS.end()).contains(&chase.speed));
        let route = section.route().unwrap();
        let triggers = &route[chase.trigger_index(route.len() - 1)..];
        let in_sight = |&square| section.grid.in_sight(square, section.entrance);
        assert!(!triggers.iter().any(in_sight));
        chases += 1;
    }
    assert_eq!(chases, 2);
}

#[test]
fn each_act_keeps_to_its_hazards_modes_and_clues() {
    let acts = [
        ("", "plain", "map plates"),
        ("hole rotor switch", "chase quest", "directions fragment"),
        (
            "anti-ball hole rotor shutter",
            "chase nine-keys plain",
            "riddle",
        ),
        (
            "anti-ball bolt hole rotor shutter stone",
            "maze-chase quest",
            "lore",
        ),
    ];
    let campaign = built_in();
    let played = (campaign.areas.chunks(3)).zip(campaign.spec().unwrap().areas.chunks(3));
    let listed = |names: BTreeSet<&str>| Vec::from_iter(names).join(" ");
    for ((areas, specs), (hazards, modes, clues)) in played.zip(acts) {
        let mazes = || areas.iter().flat_map(|area| &area.maze);
        let sections = || areas.iter().flat_map(|area| &area.section);
        let kinds = mazes().flat_map(|maze| maze.hazard_kinds());
        assert_eq!(listed(kinds.map(|kind| kind.name()).collect()), hazards);
        let kinds = sections().map(|section| section.mode.kind());
        assert_eq!(listed(kinds.map(|kind| kind.name()).collect()), modes);
        assert!(sections().all(|section| !section.landmarks.is_empty()));
        let shown = specs.iter().flat_map(|area| &area.clues);
        let shown: BTreeSet<_> = shown.map(ClueSpec::name).collect();
        assert!(clues.split(' ').all(|clue| shown.contains(clue)), "{clues}");
    }
}

#[test]
fn every_act_has_a_plate_door_after_its_chute() {
    let campaign = built_in();
    for (act, theme) in campaign.areas.chunks(3).zip([
        Theme::Courts,
        Theme::Cloisters,
        Theme::Caves,
        Theme::Clockwork,
    ]) {
        assert!(act.iter().all(|area| area.theme == theme));
        let has_one = act.iter().flat_map(|area| &area.section).any(|section| {
            section.plates.as_ref().is_some_and(|plates| {
                let before = section.grid.search(
                    section.entrance,
                    |square| square != plates.door,
                    |_| false,
                );
                before.reaches(section.chute.unwrap().square) && !before.reaches(section.exit)
            })
        });
        assert!(has_one, "{theme:?}");
    }
}

#[test]
fn its_floors_and_clues_pass_their_review_and_a_bot_finishes_it() {
    let mut campaign = Arc::unwrap_or_clone(built_in());
    // After the first act, a terminal that teaches a piece does not excuse the floor behind it.
    campaign.areas[3..]
        .iter_mut()
        .for_each(|area| area.teaching = false);
    let campaign = Arc::new(campaign);
    for area in 0..campaign.areas.len() {
        let review = campaign.review_area(area);
        assert!(review.is_clean(), "area {}: {review:?}", area + 1);
    }
    assert_eq!(labyrinth_rules::bot::play_through(&campaign).err(), None);
}

#[test]
fn a_bot_finds_all_twelve_keepsakes_and_carries_them_into_the_kitchen() {
    let mut run = Run::new(built_in(), Start::default());
    let played = Bot::perfect()
        .collecting()
        .play(&mut run, |_, _, _| Ok::<_, ()>(()));
    assert_eq!((played, run.keepsakes()), (Ok(true), (12, 12)));
    assert_eq!(run.walks_end(), Some(run.pose().spot().square()));
}

#[test]
fn every_clue_is_inked_inside_its_disc() {
    let campaign = built_in();
    for area in 0..campaign.areas.len() {
        let picture = labyrinth::picture::render(&campaign.clue_svg(area), 200).unwrap();
        let inked = picture
            .pixels()
            .iter()
            .enumerate()
            .filter(|(_, pixel)| pixel.alpha() > 127);
        let radii: Vec<f32> = inked
            .map(|(n, _)| ((n % 200) as f32 - 99.5).hypot((n / 200) as f32 - 99.5))
            .collect();
        assert!(
            radii.iter().all(|&radius| radius <= 100.0),
            "area {}",
            area + 1
        );
        assert!(
            radii.iter().filter(|&&radius| radius < 85.0).count() > 1000,
            "area {}",
            area + 1
        );
    }
}
