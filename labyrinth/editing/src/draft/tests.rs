use labyrinth_rules::campaign::{Campaign, CampaignSpec};
use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::SectionSpec;
use labyrinth_rules::symbol::Symbol;
use labyrinth_terminals::{Cell, Edge, HazardKind, MAX_RINGS, polar};

use super::terminal::{Target, cycle_door, cycle_slider, target_at, toggle_hazard, what_fits};
use super::{Thing, campaign, section, terminal};

fn room() -> SectionSpec {
    let rows = ["#S###", "#...#", "#...#", "###X#"]
        .map(String::from)
        .into();
    SectionSpec {
        version: 1,
        rows,
        ..SectionSpec::default()
    }
}

fn paint(spec: &mut SectionSpec, column: i32, row: i32, mark: Mark) {
    section::paint(spec, Square::new(column, row), Thing::Mark(mark)).unwrap();
}

#[test]
fn the_middle_of_every_wall_is_that_wall() {
    for cell in Cell::all(MAX_RINGS).skip(1) {
        let ring = f32::from(cell.ring);
        let at = |radius, bearing| target_at(polar(radius, bearing), MAX_RINGS);
        assert_eq!(
            at(ring - 0.1, cell.middle_rad()),
            Some(Target::Edge(Edge::Inner(cell)))
        );
        assert_eq!(
            at(ring + 0.5, cell.start_rad() - 0.01),
            Some(Target::Edge(Edge::Side(cell)))
        );
    }
    assert_eq!(
        target_at([0.1, 3.2], 2),
        Some(Target::Rim(Cell { ring: 2, index: 0 }))
    );
    assert_eq!(target_at([0.0, 9.0], 2), None);
}

#[test]
fn a_hazard_takes_the_place_of_one_that_it_would_clash_with() {
    let mut spec = terminal::starter();
    for (kind, index) in [
        (HazardKind::AntiBall, 1),
        (HazardKind::AntiBall, 2),
        (HazardKind::Hole, 4),
        (HazardKind::Switch, 4),
        (HazardKind::Rotor, 4),
    ] {
        toggle_hazard(&mut spec, kind, Cell { ring: 2, index }).unwrap();
    }
    let places: Vec<_> = spec
        .hazards
        .iter()
        .map(|hazard| (hazard.kind(), hazard.place()))
        .collect();
    assert_eq!(
        places,
        [
            (HazardKind::AntiBall, (2, 2)),
            (HazardKind::Switch, (2, 4)),
            (HazardKind::Rotor, (2, 4))
        ]
    );
    assert!(spec.build().is_ok());
}

fn last_hazard(spec: &labyrinth_terminals::TerminalSpec) -> Option<String> {
    assert!(spec.build().is_ok());
    spec.hazards.last().map(ToString::to_string)
}

#[test]
fn clicks_on_a_wall_make_it_a_door_that_starts_shut_then_open_and_then_unlink_it() {
    let (mut spec, pad) = (terminal::starter(), Cell { ring: 2, index: 4 });
    toggle_hazard(&mut spec, HazardKind::Shutter, pad).unwrap();
    for doors in [
        ", opens: [Wall(ring: 3, cell: 7)]",
        ", shuts: [Wall(ring: 3, cell: 7)]",
        "",
    ] {
        cycle_door(&mut spec, pad, Edge::Side(Cell { ring: 3, index: 7 }));
        assert_eq!(
            last_hazard(&spec),
            Some(format!("Shutter(ring: 2, cell: 4{doors})"))
        );
    }
}

#[test]
fn clicks_on_a_gap_give_it_a_bolt_that_slides_one_way_then_the_other_and_then_none() {
    let mut spec = terminal::starter();
    for way in [Some("Clockwise"), Some("Anticlockwise"), None] {
        cycle_slider(
            &mut spec,
            HazardKind::Bolt,
            Edge::Inner(Cell { ring: 2, index: 5 }),
        )
        .unwrap();
        let bolt = way.map(|way| format!("Bolt(ring: 2, cell: 5, slides: {way}, tilt_deg: 45)"));
        assert_eq!(last_hazard(&spec), bolt);
    }
    let buried = Edge::Inner(Cell { ring: 2, index: 3 });
    assert!(cycle_slider(&mut spec, HazardKind::Bolt, buried).is_err());
}

#[test]
fn a_third_stone_is_refused() {
    let mut spec = terminal::starter();
    let placed = [0, 1, 2]
        .map(|index| toggle_hazard(&mut spec, HazardKind::Stone, Cell { ring: 3, index }).is_ok());
    assert_eq!((placed, spec.hazards.len()), ([true, true, false], 2));
}

#[test]
fn a_terminal_with_errors_is_drawn_without_them() {
    let mut spec = terminal::starter();
    spec.rings[0].gaps.push(99);
    assert_eq!(what_fits(&spec).0, terminal::starter());
}

#[test]
fn an_end_moves_and_a_chute_turns_to_the_walls() {
    let mut spec = room();
    paint(&mut spec, 3, 0, Mark::Entrance);
    paint(&mut spec, 1, 2, Mark::Chute(Heading::Up));
    assert_eq!(spec.rows, ["###S#", "#...#", "#v..#", "###X#"]);
    paint(&mut spec, 1, 2, Mark::Chute(Heading::Up));
    assert_eq!(spec.rows[2], "#<..#");
}

#[test]
fn the_legend_and_the_order_follow_the_plates() {
    let (mut spec, [first, second, ..]) = (room(), Symbol::ALL);
    paint(&mut spec, 1, 2, Mark::Plate(second));
    paint(&mut spec, 2, 1, Mark::Plate(first));
    paint(&mut spec, 3, 2, Mark::PlateDoor);
    assert_eq!(
        spec.build().unwrap().plates.as_ref().unwrap().order,
        [second, first]
    );
    paint(&mut spec, 1, 2, Mark::Floor);
    assert_eq!((spec.plate_order, spec.legend.len()), (vec![first], 1));
}

#[test]
fn resizing_keeps_the_outer_wall_and_both_ends() {
    let mut spec = room();
    section::resize(&mut spec, 6, 5);
    assert_eq!(
        spec.rows,
        ["#S####", "#...##", "#...##", "######", "###X##"]
    );
    section::resize(&mut spec, 3, 3);
    assert_eq!(spec.rows, ["#S#", "#.#", "#X#"]);
}

#[test]
fn a_section_can_be_played_after_any_change_of_mode() {
    for from in ModeKind::ALL {
        for to in ModeKind::ALL {
            let mut spec = section::starter();
            section::set_mode(&mut spec, from);
            section::set_mode(&mut spec, to);
            assert_eq!(
                spec.build().map(|section| section.mode.kind()),
                Ok(to),
                "from {from}"
            );
        }
    }
}

#[test]
fn new_areas_have_fair_floors_and_clues() {
    let mut areas = Vec::new();
    (0..4).for_each(|_| areas.push(campaign::area(&areas)));
    let built = Campaign::build(CampaignSpec {
        areas,
        ..campaign::without_areas()
    })
    .unwrap();
    for review in (0..4).map(|area| built.review_area(area)) {
        assert!(review.is_clean(), "{review:?}");
    }
}

#[test]
fn a_new_terminal_is_fair() {
    let spec = terminal::starter();
    let verdict =
        labyrinth_terminals::fairness::check(&spec, &spec.build().unwrap(), &Default::default())
            .unwrap();
    assert_eq!((verdict.errors, verdict.warnings), (vec![], vec![]));
}

#[test]
fn a_tunnel_leaves_no_hole_in_the_wall_of_another_mode() {
    let mut spec = section::starter();
    section::set_mode(&mut spec, ModeKind::MazeChase);
    section::paint(
        &mut spec,
        Square::new(0, 5),
        Thing::Board(super::BoardThing::Tunnel),
    )
    .unwrap();
    section::set_mode(&mut spec, ModeKind::Plain);
    assert_eq!(spec.rows, section::starter().rows);
}
