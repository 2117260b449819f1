//! A maze chase's starting board from above, as SVG. One unit of the drawing is one tile.

use std::fmt::Write;

use labyrinth_rules::grid::{Point, Square};
use labyrinth_rules::modes::maze_chase::{
    Bot, Definition, Doorways, Game, Input, Personality, Spot, Status, Terrain, View,
};
use labyrinth_rules::section::Section;
use labyrinth_terminals::TICKS_PER_SECOND;

use crate::cli::section::svg::{self, BRASS, INK, PAPER, STONE, WAY};

const HOUSE: &str = "#d8cbb0";

/// The most of a bot's game that is drawn.
const TRAIL_SECONDS: u32 = 600;

/// A thing on the board.
#[derive(Clone, Copy)]
enum Icon {
    Player,
    Ghost(Personality),
    Energizer,
    Fruit,
    Tunnel,
    NoUp,
    Portal,
    Gate,
    Key,
    Entrance,
    Exit,
    Chute,
    Landmark,
}

impl Icon {
    /// Its name, its outline round the origin, and its fill.
    fn look(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Player => (
                "player",
                "M0-.46.13-.15.46-.14.2.07.29.4 0 .21-.29.4-.2.07-.46-.14-.13-.15z",
                PAPER,
            ),
            Self::Ghost(Personality::Chase) => ("chase", "M0-.44.44.38h-.88z", WAY),
            Self::Ghost(Personality::Ambush) => {
                ("ambush", "M-.42-.42 0-.1.42-.42v.5L0 .44-.42.08z", WAY)
            }
            Self::Ghost(Personality::Vector) => (
                "vector",
                "M-.14-.44h.28v.3h.3v.28h-.3v.3h-.28v-.3h-.3v-.28h.3z",
                WAY,
            ),
            Self::Ghost(Personality::Shy) => ("shy", "M-.44.28v-.14a.44.44 0 0 1 .88 0v.14z", WAY),
            Self::Ghost(Personality::Random) => ("random", "M-.44-.36.44.36v-.72L-.44.36z", WAY),
            Self::Energizer => ("energizer", "M-.3 0a.3.3 0 1 0 .6 0a.3.3 0 1 0-.6 0", BRASS),
            Self::Fruit => ("fruit", "M0-.4.32 0 0 .4-.32 0z", BRASS),
            Self::Tunnel => ("tunnel", "M-.5-.36h1M-.5.36h1", "none"),
            Self::NoUp => ("no up", "M-.4-.4h.8M-.14-.4 0-.24.14-.4", "none"),
            Self::Portal => (
                "portal",
                "M-.3 0a.3.3 0 1 0 .6 0a.3.3 0 1 0-.6 0m.16 0a.14.14 0 1 0 .28 0a.14.14 0 1 0-.28 0",
                "none",
            ),
            Self::Gate => (
                "gate",
                "M-.42-.42h.84v.84h-.84zm.28 0v.84m.28 0v-.84",
                BRASS,
            ),
            Self::Key => (
                "key",
                "M-.44-.18h.32v.11h.56v.32h-.14v-.18h-.42v.11h-.32z",
                BRASS,
            ),
            Self::Entrance => ("entrance", "M-.3-.25 0 .3.3-.25z", INK),
            Self::Exit => ("exit", "M-.3-.3.3.3m0-.6L-.3.3", "none"),
            Self::Chute => ("chute", "M-.36-.36h.72L.12.04v.34h-.24V.04z", BRASS),
            Self::Landmark => ("landmark", "M-.24.4-.14-.24 0-.42.14-.24.24.4z", PAPER),
        }
    }

    fn drawn(self) -> svg::Icon {
        let (name, outline, fill) = self.look();
        let edge = format!(r#"stroke="{INK}" stroke-width=".06" stroke-linejoin="round""#);
        let shape = format!(r#"<path d="{outline}" fill="{fill}" {edge}/>"#);
        svg::Icon { name, shape }
    }
}

/// With `solution`, the trail of a bot that plays the starting level.
pub fn board_svg(section: &Section, definition: &Definition, solution: bool) -> String {
    let board = definition.board(Doorways::of(section));
    let view = Game::new(definition).view();
    let mut svg = String::new();
    for (terrain, fill) in [
        (Terrain::Wall, STONE),
        (Terrain::House, HOUSE),
        (Terrain::HouseDoor, INK),
    ] {
        svg += &svg::filled(&section.grid, fill, |at| board.terrain(at) == terrain);
    }
    if solution {
        let _ = write!(
            svg,
            r#"<path d="{}" fill="none" stroke="{WAY}" stroke-width=".3" opacity=".4"/>"#,
            trail(definition)
        );
    }
    let dots: String = view
        .dots
        .iter()
        .map(Square::centre)
        .map(|at| format!("M{} {}h.01", at.x, at.y))
        .collect();
    let _ = write!(
        svg,
        r#"<path d="{dots}" stroke="{INK}" stroke-width=".2" stroke-linecap="round"/>"#
    );
    let icons = icons(section, definition, &view).into_iter();
    let icons: Vec<_> = icons.map(|(at, icon)| (at, icon.drawn())).collect();
    svg::sheet(&section.grid, &svg, &icons, None)
}

fn icons(section: &Section, definition: &Definition, view: &View) -> Vec<(Point, Icon)> {
    let board = &view.board;
    let mut icons = Vec::new();
    let mut add = |icon, squares: &mut dyn Iterator<Item = Square>| {
        icons.extend(squares.map(|square| (square.centre(), icon)));
    };
    add(Icon::Energizer, &mut view.energizers.iter());
    add(Icon::Tunnel, &mut board.tunnels.iter());
    add(Icon::NoUp, &mut board.no_up.iter());
    add(
        Icon::Portal,
        &mut board.portals.iter().map(|portal| portal.from),
    );
    add(Icon::Gate, &mut board.gates.iter().copied());
    add(Icon::Key, &mut view.keys.iter().copied());
    let doorways = Doorways::of(section);
    add(Icon::Entrance, &mut doorways.iter().map(|it| it.entrance));
    add(Icon::Exit, &mut doorways.iter().map(|it| it.exit));
    add(
        Icon::Chute,
        &mut section.chute.iter().map(|chute| chute.square),
    );
    add(
        Icon::Landmark,
        &mut section.landmarks.iter().map(|landmark| landmark.square),
    );
    let fruit = definition.at_level(view.level).fruit.map(|fruit| fruit.at);
    icons.extend(fruit.map(|Spot(x, y)| (Point::new(x as f32 + 0.5, y as f32 + 0.5), Icon::Fruit)));
    icons.push((view.player.position, Icon::Player));
    icons.extend(
        view.ghosts
            .iter()
            .map(|ghost| (ghost.position, Icon::Ghost(ghost.personality))),
    );
    icons
}

fn trail(definition: &Definition) -> String {
    let (mut game, mut bot, mut events) = (Game::new(definition), Bot::default(), Vec::new());
    let (mut path, mut last) = (String::new(), None::<Square>);
    for _ in 0..TRAIL_SECONDS * TICKS_PER_SECOND {
        let view = game.view();
        let square = view.player.position.square();
        if last != Some(square) {
            let pen = if last.is_some_and(|last| last.steps_to(square) == 1) {
                'L'
            } else {
                'M'
            };
            let _ = write!(path, "{pen}{} {}", square.centre().x, square.centre().y);
            last = Some(square);
        }
        // The view runs a tick behind, so the last dot's tile shows only once the pause has begun.
        if view.status == Status::Lost
            || (view.status == Status::LevelComplete && view.status_progress > 0.0)
        {
            break;
        }
        events.clear();
        game.step(Input::wishing(bot.wish(&game)), &mut events);
    }
    path
}
