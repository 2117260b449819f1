use labyrinth_rules::court::{Catalogue, Fixture};
use labyrinth_rules::grid::Heading;
use labyrinth_rules::section::SectionSpec;
use labyrinth_text::Source;

use super::*;
use crate::judge::CourtReport;

fn corridor() -> SectionSpec {
    let rows = r######"(rows: ["#S###", "#...#", "###.#", "#<..#", "###X#"])"######;
    Source::new("", rows).parse().unwrap()
}

#[test]
fn fixtures_move_and_the_terminal_turns_only_to_where_it_has_room() {
    let mut court = starter();
    place(&mut court, Square::new(2, 0), Fixture::Entrance);
    assert_eq!(court.before.rows[0], "##S########");
    let mut faced = Vec::new();
    for _ in 0..3 {
        place(&mut court, Square::new(1, 1), Fixture::Terminal);
        faced.push(court.terminal_faces);
    }
    assert_eq!(faced, [Heading::Right, Heading::Down, Heading::Right]);
    assert_eq!(court.before.rows[7], "#.........#");
    assert!(court.build().is_ok());
}

#[test]
fn a_resized_court_keeps_its_fixtures_and_can_still_be_walked() {
    for (columns, rows) in [(31, 31), (12, 9), (11, 10), (8, 8)] {
        let mut court = starter();
        let grid = Plan::of(&court.before, None).grid;
        raise(
            &mut court.before,
            &grid,
            Square::new(0, 0),
            Height::Level(2),
        )
        .unwrap();
        resize(&mut court, columns, rows);
        let built = court.build().unwrap();
        assert_eq!((built.grid.columns(), built.grid.rows()), (columns, rows));
        assert_eq!(court.warnings(&Catalogue::default()), []);
    }
    for rows in [vec![], vec!["S".to_owned()], vec![String::new(); 2]] {
        let mut court = CourtSpec::new(ScenerySpec {
            rows,
            ..ScenerySpec::default()
        });
        resize(&mut court, 4, 3);
        assert!(court.before.rows.iter().map(String::len).eq([4; 3]));
    }
}

#[test]
fn a_ledge_is_reported_on_its_square_until_a_stair_is_drawn() {
    let mut court = starter();
    let grid = Plan::of(&court.before, None).grid;
    for square in grid.open_squares().filter(|square| square.row <= 1) {
        raise(&mut court.before, &grid, square, Height::Level(2)).unwrap();
    }
    let errors = |court: &CourtSpec| {
        CourtReport::of(court, None, &Catalogue::default())
            .before
            .findings
            .errors
    };
    assert_eq!(errors(&court)[0].square, Some(Square::new(1, 2)));
    for square in grid.open_squares().filter(|square| square.row == 2) {
        let drawn = match square.column {
            4..=6 => raise(&mut court.before, &grid, square, Height::Stair),
            _ => lay(&mut court.before, None, square, PLAIN_WALL),
        };
        drawn.unwrap();
    }
    assert_eq!(errors(&court), []);
    let climbs = Plan::of(&court.before, None).at(Square::new(5, 2)).climbs;
    assert_eq!(climbs, Some(Heading::Up));
}

#[test]
fn scenery_dresses_a_section_and_cannot_change_its_walls() {
    let (section, mut court) = (corridor(), starter());
    let grid = section.build().unwrap().grid.clone();
    let scenery = court.beyond.insert(ScenerySpec::default());
    let water = add_tile(scenery, TileKind::Water).unwrap();
    let refused = lay(scenery, Some(&grid), Square::new(1, 1), water);
    assert_eq!(
        (refused, scenery.rows.len()),
        (Err(PaintError::SectionHasFloor), 0)
    );
    lay(scenery, Some(&grid), Square::new(0, 4), water).unwrap();
    assert_eq!(scenery.rows, ["#.###", "#...#", "###.#", "#...#", "~##.#"]);

    lay(scenery, Some(&grid), Square::new(1, 2), water).unwrap();
    let report = CourtReport::of(&court, Some(&section), &Catalogue::default());
    assert!(
        report.beyond.findings.errors[0]
            .message
            .contains("can be seen")
    );
    assert_eq!(report.before.findings.errors, []);

    let scenery = court.beyond.as_mut().unwrap();
    remove_tile(scenery, water);
    assert_eq!(
        (scenery.rows[2].as_str(), scenery.legend.len()),
        ("###.#", 0)
    );
}

#[test]
fn the_plain_tiles_are_listed_only_while_they_differ() {
    let mut scenery = ScenerySpec::default();
    set_tile(&mut scenery, PLAIN_WALL, Tile::of(TileKind::Hedge));
    assert_eq!(tile_of(&scenery, PLAIN_WALL).is, TileKind::Hedge);
    set_tile(&mut scenery, PLAIN_WALL, Tile::of(TileKind::Wall));
    assert_eq!(scenery.legend, []);
}

#[test]
fn the_home_to_start_from_is_sound_and_is_told_from_a_court() {
    assert!(starter_home().is_home() && starter_home().build_alone().is_ok());
    assert!(!starter().is_home() && starter().build_alone().is_ok());
}
