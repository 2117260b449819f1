//! The game's own courts, and those that the generator makes, against the built-in library.

use std::collections::BTreeSet;

use labyrinth::content::{built_in, library_names};
use labyrinth_rules::campaign::{Campaign, CampaignSpec, Part};
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::generate::generate_court;
use labyrinth_rules::layout::{Spot, Theme};
use labyrinth_text::Source;

/// Enough areas for every outline, sides and middle to meet, with each theme.
fn generated() -> impl Iterator<Item = (String, CourtSpec)> {
    (0..1200).map(|n| {
        let (seed, area, theme) = (n as u64 / 30, n % 30, Theme::ALL[n / 7 % 4]);
        let label = format!("seed {seed}, area {area}, {theme:?}");
        (label, generate_court(seed, area, theme))
    })
}

#[test]
fn the_built_in_courts_name_only_what_the_library_has() {
    let campaign = built_in();
    let courts = campaign
        .spec()
        .unwrap()
        .areas
        .iter()
        .flat_map(|area| &area.court);
    for court in courts.filter_map(Part::inline) {
        assert_eq!(court.warnings(library_names()), []);
    }
}

#[test]
fn the_manuals_first_court_is_sound() {
    let page = include_str!("../../docs/courts.md");
    let example = page
        .split("```ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let court = CourtSpec::read(&Source::new("courts.md", example), None).unwrap();
    assert_eq!(court.warnings(library_names()), []);
}

#[test]
fn a_generated_court_is_sound_hides_its_chute_and_keeps_the_waiting_rooms_floor() {
    let mut plain = CampaignSpec::round_court(generate_court(0, 0, Theme::Courts), None);
    plain.areas[0].court = None;
    let plain = Campaign::build(plain).unwrap().layout;
    let room = &plain.places[0];
    for (label, court) in generated() {
        assert_eq!(court.warnings(library_names()), [], "{label}");
        let campaign =
            Campaign::of_court(court).unwrap_or_else(|found| panic!("{label}: {found:?}"));
        assert_eq!(campaign.overlooked_chute(0), None, "{label}");
        let layout = &campaign.layout;
        for own in room.grid.squares().filter(|&own| room.grid.is_inner(own)) {
            let square = room.world_square(own);
            let floor_m = layout.floor_m(Spot::centre_of(square));
            assert!(!layout.is_wall(square) && floor_m == 0.0, "{label}: {own}");
        }
        assert_eq!(layout.places[1].base_m, 0.0, "{label}");
    }
}

#[test]
fn no_two_generated_courts_in_a_row_are_alike() {
    let drawings: Vec<_> = generated().map(|(_, court)| court.before.rows).collect();
    for one_seed in drawings.chunks(30) {
        assert!(one_seed.windows(2).all(|pair| pair[0] != pair[1]));
    }
    let different = BTreeSet::from_iter(&drawings).len();
    assert!(different > 500, "{different}");
}
