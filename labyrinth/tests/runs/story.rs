//! Keepsakes, the journal, and the ending that is played in a home.

use std::convert::Infallible;
use std::sync::Arc;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{Campaign, CampaignFile, Keepsake, Part};
use labyrinth_rules::court::{CourtSpec, LibraryName};
use labyrinth_rules::grid::Square;
use labyrinth_rules::layout::{BarrierId, PropKind, Spot};
use labyrinth_rules::recording::{Playback, Recorder, Recording, Verdict};
use labyrinth_rules::run::{Beat, Event, KeyPlace, Outcome, Run, Start};
use labyrinth_text::Source;

use crate::support::*;

const HOME: &str = r######"Court(before: (rows: [
    "##S##",
    "#...#",
    "#...#",
    "#.T.#",
    "#...#",
    "#G###",
    "#...#",
    "#..X#",
    "#####",
]))"######;

fn home() -> Part<CourtSpec> {
    Part::Inline(Source::new("home.ron", HOME).parse().unwrap())
}

/// The first of the three areas alone, with a home and a keepsake on this square.
fn hiding_at(at: Square) -> Arc<Campaign> {
    edited(|spec| {
        spec.areas.truncate(1);
        spec.opening = "It begins.".into();
        spec.home = Some(home());
        spec.areas[0].inscription = "Cut in stone.".into();
        spec.areas[0].keepsake = Some(Keepsake {
            name: "A Thimble".into(),
            line: "It never fitted.".into(),
            prop: LibraryName("keepsake-01".into()),
            at,
        });
    })
}

/// The same, on the first square that the review has nothing against.
fn well_hidden() -> Arc<Campaign> {
    let section = three_areas().areas[0].section.clone().unwrap();
    let mut tries = section.grid.open_squares().map(hiding_at);
    tries.find(|it| it.review_area(0).is_clean()).unwrap()
}

/// The squares from the section's entrance to the keepsake.
fn way_to_keepsake(campaign: &Campaign) -> Vec<Spot> {
    let (area, place) = (&campaign.areas[0], campaign.layout.section(0).unwrap());
    let at = area.keepsake.as_ref().unwrap().at;
    let squares = area.section.as_ref().unwrap().walk_to(at).unwrap().squares;
    let spot = |square| Spot::centre_of(place.world_square(square));
    squares.into_iter().map(spot).collect()
}

#[test]
fn a_keepsake_is_taken_once_by_walking_to_it_and_survives_a_save() {
    let campaign = well_hidden();
    let mut run = new_run(&campaign);
    play_until(&mut run, |run| run.place().is_section());
    assert_eq!(run.keepsakes(), (0, 1));
    assert_eq!(run.journal().next().unwrap().keepsake, None);
    let (way, before) = (way_to_keepsake(&campaign), run.checksum());
    let there_and_again = way.iter().chain(way.iter().rev()).chain(&way);
    let events: Vec<_> = there_and_again
        .flat_map(|&spot| walk_at(&mut run, spot))
        .collect();
    let finds = events
        .iter()
        .filter(|&event| *event == Event::KeepsakeFound { area: 0 });
    assert_eq!(finds.count(), 1);
    assert_ne!(run.checksum(), before);

    let run = reloaded(&run);
    assert_eq!(run.keepsakes(), (1, 1));
    assert!(run.view().keepsakes.contains(&0));
    let page = run.journal().next().unwrap();
    assert_eq!(
        (run.opening(), page.inscription),
        ("It begins.", "Cut in stone.")
    );
    assert_eq!(page.keepsake.unwrap().line, "It never fitted.");
}

#[test]
fn the_review_refuses_a_keepsake_that_cannot_be_had_and_warns_of_one_on_the_way() {
    let section = three_areas().areas[0].section.clone().unwrap();
    let chute = section.chute.unwrap().square;
    for (at, fault) in [
        (Square::new(0, 0), "not on the section's floor"),
        (
            Square::new(i32::MAX, i32::MIN),
            "not on the section's floor",
        ),
        (chute, "shares its square"),
    ] {
        let errors = hiding_at(at).review_area(0).errors;
        assert!(errors[0].message.contains(fault), "{errors:?}");
    }
    assert!(
        hiding_at(Square::new(0, 0))
            .layout
            .prop(0, PropKind::Keepsake)
            .is_none()
    );
    let on_the_way = section.walk_to(chute).unwrap().squares[2];
    let review = hiding_at(on_the_way).review_area(0);
    assert!(review.errors.is_empty());
    assert!(review.warnings[0].message.contains("on the way"));
}

#[test]
fn the_journal_keeps_an_inscription_after_the_player_turns_back() {
    let campaign = edited(|spec| {
        (spec.areas.iter_mut()).for_each(|area| area.inscription = area.name.clone());
    });
    let pages = |run: &Run| Vec::from_iter(run.journal().map(|page| page.area));
    let mut run = new_run(&campaign);
    assert_eq!(pages(&run), [0]);
    play_until(&mut run, |run| run.place().area == 1);
    let here = run.pose().spot();
    walk_at(&mut run, Spot::new(here.x, here.z - 1.0));
    assert_eq!((run.place().area, pages(&run)), (0, vec![0, 1]));
    let later = Run::new(
        campaign,
        Start {
            area: 2,
            ..Start::default()
        },
    );
    assert_eq!((later.opening(), pages(&later)), ("", vec![2]));
}

#[test]
fn the_key_opens_the_home_beat_by_beat_and_only_walking_in_ends_the_run() {
    let mut run = new_run(&well_hidden());
    play_until(&mut run, |run| run.key() == KeyPlace::Pedestal);
    assert!(run.blocks(BarrierId::HomeDoor) && run.walk_only());
    let mut events = wait(&mut run, 3);
    let mut run = reloaded(&run);
    assert!(run.blocks(BarrierId::HomeDoor));
    events.extend(wait(&mut run, 30));
    events.retain(|event| matches!(event, Event::Home(_) | Event::Ended(_)));
    assert_eq!(events, Beat::ALL.map(Event::Home)[1..]);
    assert!(!run.blocks(BarrierId::HomeDoor) && !run.view().blocks(BarrierId::HomeDoor));

    let (finished, events) = play_out(&mut run, Bot::forgetful(1));
    assert!(finished && !events.contains(&Event::PoseRefused));
    assert_eq!(Some(run.pose().spot().square()), run.walks_end());
    assert_eq!(reloaded(&run).outcome(), Some(Outcome::Finished));
}

#[test]
fn the_door_stops_a_player_who_keeps_the_key() {
    let mut run = new_run(&well_hidden());
    let door = *run.layout().prop(0, PropKind::HomeDoor).unwrap();
    play_until(&mut run, |run| {
        run.pose().spot().square().row == door.at.square().row - 4
    });
    walk_at(&mut run, Spot::new(door.at.x, door.at.z - 6.0));
    walk_at(&mut run, Spot::new(door.at.x, door.at.z + 3.0));
    let gap_m = door.at.z - run.pose().spot().z;
    assert!((0.3..1.0).contains(&gap_m), "{gap_m}");
}

#[test]
fn a_recording_of_a_keepsake_and_a_homecoming_verifies_and_shows_both() {
    let campaign = well_hidden();
    let mut run = new_run(&campaign);
    let mut recorder = Recorder::new(Vec::new(), &run, identity()).unwrap();
    let Ok(finished) = Bot::perfect()
        .collecting()
        .play(&mut run, |run, input, events| {
            recorder.record(run, input, events).unwrap();
            Ok::<_, Infallible>(())
        });
    assert!(finished);
    let recording = Recording::read(recorder.finish(&run).unwrap()).unwrap();
    assert_eq!(recording.verify().unwrap(), Verdict::Verified);
    let last = Playback::new(recording.into()).view_at(run.tick()).unwrap();
    assert!(last.keepsakes.contains(&0) && last.homecoming.unwrap().is_over());
}

#[test]
fn a_home_and_a_keepsake_are_written_and_read_back() {
    let spec = well_hidden().spec().unwrap().clone();
    assert_eq!(read(&spec.to_ron()).unwrap().campaign.spec(), Some(&spec));
}

#[test]
fn a_fault_in_a_home_is_placed_in_its_own_file() {
    let mut spec = three_areas().spec().unwrap().clone();
    spec.home = Some(Part::File("home.ron".into()));
    let read_with = |home: String| {
        let open = |name: &str| Ok((name.to_owned(), home.clone().into_bytes()));
        CampaignFile::read(&Source::new("campaign.ron", &spec.to_ron()), open)
    };
    assert!(read_with(HOME.into()).is_ok_and(|file| file.campaign.home.is_some()));
    for (from, to, fault) in [
        ("#.T.#", "#...#", "its pedestal"),
        ("#G###", "#G#.#", "without passing the gate"),
        ("before:", "beyond: (), before:", "no `beyond`"),
    ] {
        let errors = read_with(HOME.replace(from, to)).err().unwrap();
        let said = errors[0].to_string();
        assert!(said.contains("home.ron") && said.contains(fault), "{said}");
    }
}
