//! Edits to a maze chase, whose things are listed by place beside its map.

use labyrinth_rules::floor::{Chute, Landmark, Mark, Parts};
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::modes::maze_chase::{
    Config, Fruit, Gate, GhostConfig, Key, Personality, Portal, Spot,
};
use labyrinth_rules::modes::{Mode, ModeKind};
use labyrinth_rules::section::{HallSpec, SectionSpec};

use super::Board;
use crate::draft::section::resize_rows;
use crate::draft::sketch::{PaintError, Sketch, Thing, characters, put};

pub(super) const BOARD: Board = Board {
    sketch,
    paint,
    resize,
    from_rows,
    to_rows,
};

const FRUIT_SCORE: u32 = 100;

/// What only a maze chase has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardThing {
    Dot,
    Energizer,
    Player,
    Ghost(Personality),
    Fruit,
    /// One end of a way from one side of the board to the other.
    Tunnel,
    Gate,
    /// Opens the gates that no other key opens.
    GateKey,
    House,
    HouseDoor,
}

/// The game as it is drawn. One that leaves its board to a generator gets its first board.
fn drawn(spec: &SectionSpec) -> Config {
    let config = spec.maze_chase.clone().unwrap_or_default();
    let first = config
        .map
        .is_empty()
        .then(|| config.clone().build().ok())
        .flatten();
    let Some(board) = first.map(|definition| definition.at_level(config.level)) else {
        return config;
    };
    Config {
        map: board.map,
        player: board.player,
        direction: board.direction,
        ghosts: board.ghosts,
        house: board.house,
        portals: board.portals,
        tunnel_cells: board.tunnel_cells,
        fruit: board.fruit,
        ..config
    }
}

fn square_of(Spot(column, row): Spot) -> Square {
    Square::new(column as i32, row as i32)
}

fn sketch(spec: &SectionSpec) -> Sketch {
    let config = drawn(spec);
    let mut sketch = Sketch::blank(&config.map);
    for (square, character) in characters(&config.map) {
        sketch.grid.set_wall(square, character == '#');
    }
    let mut add = |square: Square, thing: BoardThing| sketch.add(square, Thing::Board(thing));
    for (square, character) in characters(&config.map) {
        match character {
            '.' => add(square, BoardThing::Dot),
            'o' => add(square, BoardThing::Energizer),
            'H' => add(square, BoardThing::House),
            '=' => add(square, BoardThing::HouseDoor),
            _ => {}
        }
    }
    for portal in &config.portals {
        add(portal.from, BoardThing::Tunnel);
    }
    for gate in &config.gates {
        add(gate.at, BoardThing::Gate);
    }
    for key in &config.keys {
        add(key.at, BoardThing::GateKey);
    }
    if let Some(fruit) = &config.fruit {
        add(square_of(fruit.at), BoardThing::Fruit);
    }
    for ghost in &config.ghosts {
        add(square_of(ghost.at), BoardThing::Ghost(ghost.personality));
    }
    if let Some(spot) = config.player {
        add(square_of(spot), BoardThing::Player);
    }
    if let Some(hall) = &spec.hall {
        for (square, mark) in [(hall.entrance, Mark::Entrance), (hall.exit, Mark::Exit)] {
            sketch.grid.open(square);
            sketch.add(square, Thing::Mark(mark));
        }
        hall.chute
            .inspect(|chute| sketch.add(chute.square, Thing::Mark(Mark::Chute(chute.wall))));
        for landmark in &hall.landmarks {
            sketch.add(
                landmark.square,
                Thing::Mark(Mark::Landmark(landmark.kind, landmark.facing)),
            );
        }
    }
    sketch
}

fn paint(spec: &mut SectionSpec, square: Square, thing: Thing) -> Result<(), PaintError> {
    let mut config = drawn(spec);
    match thing {
        Thing::Mark(mark @ (Mark::Wall | Mark::Floor)) => {
            clear(&mut config, spec.hall.as_mut(), |at| at == square);
            put(
                &mut config.map,
                square,
                if mark == Mark::Wall { '#' } else { ' ' },
            );
        }
        Thing::Mark(Mark::Entrance) => hall_of(spec, &config).entrance = square,
        Thing::Mark(Mark::Exit) => hall_of(spec, &config).exit = square,
        Thing::Mark(Mark::Chute(wall)) => {
            open(&mut config, square);
            hall_of(spec, &config).chute = Some(Chute { square, wall });
        }
        Thing::Mark(Mark::Landmark(kind, facing)) => {
            clear(&mut config, spec.hall.as_mut(), |at| at == square);
            put(&mut config.map, square, '#');
            hall_of(spec, &config).landmarks.push(Landmark {
                kind,
                square,
                facing,
            });
        }
        Thing::Mark(_) => return Err(PaintError::WrongMode),
        Thing::Board(thing) => place(&mut config, square, thing)?,
    }
    spec.maze_chase = Some(config);
    Ok(())
}

fn place(config: &mut Config, square: Square, thing: BoardThing) -> Result<(), PaintError> {
    let grid = Sketch::blank(&config.map).grid;
    match thing {
        BoardThing::Dot => put(&mut config.map, square, '.'),
        BoardThing::Energizer => put(&mut config.map, square, 'o'),
        BoardThing::House => put(&mut config.map, square, 'H'),
        BoardThing::HouseDoor => put(&mut config.map, square, '='),
        BoardThing::Player => config.player = Some(square.into()),
        BoardThing::Ghost(personality) => match config
            .ghosts
            .iter_mut()
            .find(|ghost| square_of(ghost.at) == square)
        {
            Some(ghost) => ghost.personality = personality,
            None => {
                let id = free_id("ghost", config.ghosts.iter().map(|ghost| &ghost.id));
                let side = |at: i32, length: i32| if 2 * at < length { 0 } else { length - 1 };
                let corner = Square::new(
                    side(square.column, grid.columns()),
                    side(square.row, grid.rows()),
                );
                config
                    .ghosts
                    .push(GhostConfig::new(&id, personality, square.into(), corner));
            }
        },
        BoardThing::Fruit => {
            let dots = characters(&config.map)
                .filter(|&(_, tile)| tile == '.')
                .count() as u32;
            let usual = Fruit::new(square.into(), vec![(dots / 3).max(1)], FRUIT_SCORE);
            config.fruit.get_or_insert(usual).at = square.into();
        }
        BoardThing::Tunnel if square.column != 0 && square.column != grid.columns() - 1 => {
            return Err(PaintError::NotAtSide);
        }
        BoardThing::Tunnel => {
            for portal in Portal::wrapping(square.row, grid.columns()) {
                open(config, portal.from);
                config.portals.retain(|old| old.from != portal.from);
                config.portals.push(portal);
            }
        }
        BoardThing::Gate if config.gates.iter().any(|gate| gate.at == square) => {}
        BoardThing::Gate => {
            let id = free_id("gate", config.gates.iter().map(|gate| &gate.id));
            config.gates.push(Gate {
                id,
                at: square,
                open: false,
                ghosts_pass: false,
            });
        }
        BoardThing::GateKey => {
            let ids = config.gates.iter().map(|gate| gate.id.clone());
            let gates: Vec<_> = ids
                .filter(|id| config.keys.iter().all(|key| !key.gates.contains(id)))
                .collect();
            if gates.is_empty() {
                return Err(PaintError::NoGate);
            }
            config.keys.push(Key {
                at: square,
                gates,
                score: 0,
            });
        }
    }
    open(config, square);
    Ok(())
}

fn free_id<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let mut ids = (1..).map(|number| format!("{stem}-{number}"));
    ids.find(|id| taken.clone().all(|other| other != id))
        .unwrap_or_default()
}

fn open(config: &mut Config, square: Square) {
    if config
        .map
        .get(square.row as usize)
        .and_then(|row| row.chars().nth(square.column as usize))
        == Some('#')
    {
        put(&mut config.map, square, ' ');
    }
}

/// Removes what stands on some squares, and what refers to it.
fn clear(config: &mut Config, hall: Option<&mut HallSpec>, doomed: impl Fn(Square) -> bool) {
    let gone: Vec<_> = config
        .ghosts
        .extract_if(.., |ghost| doomed(square_of(ghost.at)))
        .map(|ghost| ghost.id)
        .collect();
    for ghost in &mut config.ghosts {
        ghost.anchor.take_if(|anchor| gone.contains(anchor));
    }
    config.tuning.ghosts.retain(|id, _| !gone.contains(id));
    config.fruit.take_if(|fruit| doomed(square_of(fruit.at)));
    config
        .portals
        .retain(|portal| !doomed(portal.from) && !doomed(portal.to));
    config.no_up.retain(|&square| !doomed(square));
    config.tunnel_cells.retain(|&square| !doomed(square));
    let gone: Vec<_> = config
        .gates
        .extract_if(.., |gate| doomed(gate.at))
        .map(|gate| gate.id)
        .collect();
    config.keys.retain_mut(|key| {
        let opened = key.gates.extract_if(.., |id| gone.contains(id)).count();
        !(doomed(key.at) || (opened > 0 && key.gates.is_empty()))
    });
    if let Some(hall) = hall {
        hall.chute.take_if(|chute| doomed(chute.square));
        hall.landmarks.retain(|landmark| !doomed(landmark.square));
    }
}

fn hall_of<'a>(spec: &'a mut SectionSpec, config: &Config) -> &'a mut HallSpec {
    spec.hall.get_or_insert_with(|| {
        let usual = config
            .clone()
            .build()
            .ok()
            .and_then(|definition| definition.usual_doorways());
        let corners = (
            Square::new(1, 0),
            Square::new(1, config.map.len() as i32 - 1),
        );
        let (entrance, exit) = usual.map_or(corners, |doorways| (doorways.entrance, doorways.exit));
        HallSpec {
            entrance,
            exit,
            chute: None,
            landmarks: Vec::new(),
        }
    })
}

fn resize(spec: &mut SectionSpec, columns: i32, rows: i32) {
    let mut config = drawn(spec);
    let last_column = Sketch::blank(&config.map).grid.columns() - 1;
    resize_rows(&mut config.map, columns, rows, '#');
    for end in config
        .portals
        .iter_mut()
        .flat_map(|portal| [&mut portal.from, &mut portal.to])
    {
        if end.column == last_column {
            end.column = columns - 1;
        }
    }
    clear(&mut config, spec.hall.as_mut(), |square| {
        square.column >= columns || square.row >= rows - 1
    });
    if let Some(hall) = &mut spec.hall {
        hall.entrance.column = hall.entrance.column.min(columns - 2);
        hall.exit = Square::new(hall.exit.column.min(columns - 2), rows - 1);
    }
    spec.maze_chase = Some(config);
}

/// Dots everywhere, the player by the entrance, a ghost by the exit.
fn from_rows(spec: &SectionSpec) -> SectionSpec {
    let sketch = Sketch::of(spec);
    let (grid, mut config) = (&sketch.grid, Config::default());
    let is_floor = |square| grid.is_inner(square) && grid.is_open(square);
    let line = |row| {
        (0..grid.columns())
            .map(|column| {
                if is_floor(Square::new(column, row)) {
                    '.'
                } else {
                    '#'
                }
            })
            .collect()
    };
    config.map = (0..grid.rows()).map(line).collect();
    let mut floor = grid.squares().filter(|&square| is_floor(square));
    config.player = floor.next().map(Spot::from);
    if let Some(far) = floor.last() {
        let _ = place(&mut config, far, BoardThing::Ghost(Personality::Chase));
    }
    let mut board = SectionSpec {
        version: spec.version,
        mode: ModeKind::MazeChase,
        maze_chase: Some(config),
        ..SectionSpec::default()
    };
    for (square, mark) in sketch.marks() {
        // What a maze chase cannot have is left behind.
        let _ = paint(&mut board, square, Thing::Mark(mark));
    }
    board
}

fn to_rows(spec: &SectionSpec) -> SectionSpec {
    let mut spec = spec.clone();
    let config = drawn(&spec);
    let HallSpec {
        entrance,
        exit,
        chute,
        landmarks,
    } = hall_of(&mut spec, &config).clone();
    let mut grid = sketch(&spec).grid;
    for tunnel in config.portals.iter().map(|portal| portal.from) {
        grid.set_wall(tunnel, !grid.is_inner(tunnel));
    }
    grid.open(entrance.step(Heading::Down));
    grid.open(exit.step(Heading::Up));
    let parts = Parts {
        chute,
        landmarks,
        ..Parts::bare(grid, entrance, exit)
    };
    SectionSpec::of_parts(&parts, &Mode::default())
}
