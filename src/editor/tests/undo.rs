//! Random edits with every tool, undone and redone.

use labyrinth_rules::campaign::{CampaignSpec, Content};
use labyrinth_rules::clue::ClueSpec;
use labyrinth_rules::floor::{Item, LandmarkKind, Mark};
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::modes::maze_chase::Personality;
use labyrinth_rules::section::SectionSpec;
use labyrinth_rules::symbol::Symbol;
use labyrinth_terminals::{Cell, Edge, HazardKind, TerminalSpec, cells_in_ring};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use labyrinth_editing::draft::{self, BoardThing, Sketch, Thing};
use labyrinth_editing::project::{Direction, Project};

use super::{FILES, change, open, read};
use crate::editor::RealDisk;

/// One use of a tool, picked and aimed by numbers.
fn use_tool(project: &mut Project, (tool, [a, b, c], words): &(u8, [u8; 3], String)) {
    let area = usize::from(*c) % project.areas().len().max(1);
    match tool {
        0..8 => change(project, area, |spec: &mut TerminalSpec| {
            let ring = 1 + a % draft::terminal::ring_count(spec);
            let cell = Cell {
                ring,
                index: b % cells_in_ring(ring),
            };
            match tool {
                0 | 1 => spec.set_wall(Edge::Inner(cell), c % 3 == 0),
                2 => spec.set_wall(Edge::Side(cell), c % 3 != 0),
                3 => spec.set_ring_count(a % 6),
                4 => {
                    draft::terminal::toggle_hazard(spec, HazardKind::ALL[usize::from(c % 4)], cell)
                        .unwrap()
                }
                5 => spec.hazards.clear(),
                6 => {
                    (spec.time_limit_s, spec.start_angle_deg) =
                        (f32::from(*a) / 7.0, -f32::from(*b))
                }
                _ => {
                    (spec.name, spec.teaching) =
                        (words.clone(), (a % 2 == 0).then(|| words.clone()))
                }
            }
        }),
        8..16 => change(project, area, |spec: &mut SectionSpec| {
            let grid = Sketch::of(spec).grid;
            let square = Square::new(i32::from(*a) % grid.columns(), i32::from(*b) % grid.rows());
            let marks = [
                Mark::Wall,
                Mark::Floor,
                Mark::Entrance,
                Mark::Chute(Heading::Up),
                Mark::Plate(Symbol::ALL[usize::from(a % 3)]),
                Mark::Landmark(LandmarkKind::Tree, Heading::Up),
                Mark::Box(Item::all().next().unwrap()),
            ];
            let board = [
                BoardThing::Dot,
                BoardThing::Ghost(Personality::Shy),
                BoardThing::Fruit,
                BoardThing::Tunnel,
                BoardThing::Gate,
                BoardThing::GateKey,
            ];
            let things: Vec<_> = marks
                .map(Thing::Mark)
                .into_iter()
                .chain(board.map(Thing::Board))
                .collect();
            match tool {
                8 => draft::section::set_mode(spec, ModeKind::ALL[usize::from(a % 5)]),
                9 => draft::section::resize(spec, 3 + i32::from(a % 8), 3 + i32::from(b % 8)),
                // A brush may refuse a square.
                _ => drop(draft::section::paint(
                    spec,
                    square,
                    things[usize::from(*c) % things.len()],
                )),
            }
        }),
        16 => project.write_in_place::<TerminalSpec>(area),
        _ => {
            let Content::Campaign(mut campaign) = project.content().clone() else {
                return;
            };
            let CampaignSpec { areas, ending, .. } = &mut campaign;
            match tool {
                17 => areas.swap(0, area),
                18 if areas.len() > 1 => drop(areas.remove(area)),
                18 | 19 => areas.insert(usize::from(a % 2), areas[area].clone()),
                20 => areas[area].clues.push(ClueSpec::Riddle {
                    lines: vec![words.clone()],
                    answer: Symbol::ALL[..2].into(),
                }),
                _ => {
                    (*ending, areas[area].hold) = (words.clone(), (a % 3 > 0).then_some(b % 2 == 0))
                }
            }
            project.set_content(Content::Campaign(campaign));
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 90, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_sequence_of_edits_undone_gives_the_first_file_back(
        file in 0..FILES.len(),
        uses in prop::collection::vec(((0..22_u8, any::<[u8; 3]>(), "[a-c\"\\\\/*\n'é\u{301} ]{0,6}"), any::<bool>()), 1..30),
    ) {
        let (folder, path, mut project) = open(FILES[file].0);
        for (tool, ends_step) in &uses {
            use_tool(&mut project, tool);
            if *ends_step {
                project.end_step();
            }
        }
        prop_assert_eq!(project.take_notices(), [""; 0], "every edit is merged into the author's text");
        project.save(&path, false).unwrap();
        let edited = (project.whole(), read(&path));
        prop_assert_eq!(&Project::open(&RealDisk, &path).unwrap().whole(), &edited.0, "the file means what was drawn");
        let lasting = if file == 0 { &["1", "2", "3", "4", "5", "6", "8", "9"][..] } else { &["1"] };
        for comment in lasting {
            prop_assert!(edited.1.contains(&format!("keep-{comment}")), "comment {comment} in {}", edited.1);
        }

        while project.can(Direction::Undo) {
            project.travel(Direction::Undo);
        }
        project.save(&path, false).unwrap();
        for (name, text) in FILES {
            prop_assert_eq!(read(&folder.path().join(name)), text);
        }

        while project.can(Direction::Redo) {
            project.travel(Direction::Redo);
        }
        project.save(&path, false).unwrap();
        prop_assert_eq!((project.whole(), read(&path)), edited);
    }
}
