//! The brushes that a mode has.

use bevy_egui::egui::{Align2, FontId, Painter, Rect, Sense, StrokeKind, Ui, Vec2};
use labyrinth_editing::draft::{BoardThing, Sketch, Thing};
use labyrinth_rules::floor::{Item, LandmarkKind, Mark};
use labyrinth_rules::grid::Heading;
use labyrinth_rules::modes::{Ground, ModeKind};
use labyrinth_rules::symbol::Symbol;

use super::super::canvas::{FLOOR, WALL};
use super::super::widgets;
use super::{icons, modes};
use crate::game::ui::theme;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Brush {
    /// Opens walls or builds them, by what the stroke begins on.
    #[default]
    Walls,
    Put(Thing),
    Walk,
}

/// One row of the palette. Most have one brush; the others offer theirs when they are chosen.
pub(super) struct Tool {
    name: &'static str,
    about: &'static str,
    brushes: Vec<Brush>,
}

#[derive(Default)]
pub(super) struct Palette {
    brush: Brush,
}

impl Palette {
    pub fn brush(&self) -> Brush {
        self.brush
    }

    pub fn show(&mut self, ui: &mut Ui, mode: ModeKind, hint: &mut String) {
        let tools = tools(mode);
        if tools.iter().all(|tool| !tool.brushes.contains(&self.brush)) {
            self.brush = Brush::Walls;
        }
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        for tool in tools {
            let chosen = tool.brushes.contains(&self.brush);
            let shown = if chosen { self.brush } else { tool.brushes[0] };
            if widgets::tool(ui, tool.name, tool.about, chosen, |painter, rect| {
                picture(painter, rect, shown)
            }) {
                self.brush = shown;
            }
            if chosen {
                *hint = tool.about.into();
            }
            if chosen && tool.brushes.len() > 1 {
                ui.horizontal_wrapped(|ui| {
                    tool.brushes
                        .iter()
                        .for_each(|&brush| self.variant(ui, brush))
                });
            }
        }
    }

    fn variant(&mut self, ui: &mut Ui, brush: Brush) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::click());
        picture(ui.painter(), rect.shrink(3.0), brush);
        if brush == self.brush {
            ui.painter()
                .rect_stroke(rect, 2, (2.0, theme::IVORY), StrokeKind::Inside);
        }
        if let Brush::Put(thing) = brush
            && response
                .on_hover_text(widgets::capital(&icons::name(thing)))
                .clicked()
        {
            self.brush = brush;
        }
    }

    /// After a plate, a box or a door, takes up the first one that the section still lacks.
    pub fn move_on(&mut self, painted: Thing, sketch: &Sketch) {
        let kind: Vec<_> = match painted {
            Thing::Mark(Mark::Plate(_)) => Symbol::ALL.map(Mark::Plate).into(),
            Thing::Mark(Mark::Box(_)) => Item::all().map(Mark::Box).collect(),
            Thing::Mark(Mark::Door(_)) => Item::all().map(Mark::Door).collect(),
            _ => return,
        };
        if let Some(next) = kind
            .into_iter()
            .find(|&mark| sketch.marks().all(|(_, other)| other != mark))
        {
            self.brush = Brush::Put(Thing::Mark(next));
        }
    }
}

/// Whether a drag lays it on every square that it crosses.
pub(super) fn is_spread(thing: Thing) -> bool {
    matches!(
        thing,
        Thing::Mark(Mark::Wall | Mark::Floor | Mark::Collectible) | Thing::Board(BoardThing::Dot)
    )
}

fn picture(painter: &Painter, rect: Rect, brush: Brush) {
    painter.rect_filled(rect, 1, FLOOR);
    match brush {
        Brush::Walls => drop(painter.rect_filled(
            rect.shrink(1.0).split_left_right_at_fraction(0.5).0,
            0,
            WALL,
        )),
        Brush::Put(thing) => icons::paint(painter, rect, thing),
        Brush::Walk => drop(painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "▶",
            FontId::proportional(13.0),
            theme::TEAL,
        )),
    }
}

impl Tool {
    pub fn new<T: Into<Thing>>(
        name: &'static str,
        things: impl IntoIterator<Item = T>,
        about: &'static str,
    ) -> Self {
        let brushes = things.into_iter().map(|it| Brush::Put(it.into())).collect();
        Self {
            name,
            about,
            brushes,
        }
    }
}

fn tools(mode: ModeKind) -> Vec<Tool> {
    let mark = |name, mark: Mark, about| Tool::new(name, [mark], about);
    let landmarks = LandmarkKind::ALL.map(|kind| Mark::Landmark(kind, Heading::Down));
    let mut tools = vec![
        Tool {
            name: "Walk from here",
            about: "Click a square to stand on it in the game. F5 brings you back.",
            brushes: vec![Brush::Walk],
        },
        Tool {
            name: "Walls",
            about: "Drag from a wall to open, or from floor to build. The wheel zooms.",
            brushes: vec![Brush::Walls],
        },
        mark(
            "Eraser",
            Mark::Floor,
            "Leaves bare floor. The right button does the same with any brush.",
        ),
        mark(
            "Entrance",
            Mark::Entrance,
            "Where the player comes in. In a campaign it is in the top row.",
        ),
        mark(
            "Exit",
            Mark::Exit,
            "The way out. In a campaign it is in the bottom row.",
        ),
        mark(
            "Chute",
            Mark::Chute(Heading::Up),
            "Where the Ball Key comes out in a campaign. Click it again to turn it.",
        ),
        Tool::new(
            "Landmark",
            landmarks,
            "Click a wall. It gives the player something to steer by. Click it again to turn it.",
        ),
    ];
    if mode.profile().ground != Ground::Board {
        tools.extend([
            Tool::new("Plate", Symbol::ALL.map(Mark::Plate), "Plates open their door when stepped on in order: at first, the order you lay them in."),
            mark("Plate door", Mark::PlateDoor, "Put it in a corridor. The plates open it."),
            mark("Collectible", Mark::Collectible, "Something to pick up on the way."),
        ]);
    }
    tools.extend(modes::page_of(mode).tools());
    tools
}
