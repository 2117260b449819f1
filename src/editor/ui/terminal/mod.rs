//! The page for a terminal: tools on the left, the disc, and the verdict and settings on the right.

mod disc;
mod figures;
mod generator;
mod marks;
mod settings;
mod verdict;

use bevy::math::Vec2;
use bevy_egui::egui::{Key, Pos2, Sense, Ui};
use labyrinth_editing::draft::terminal::{self as draft, Target};
use labyrinth_editing::judge::Findings;
use labyrinth_terminals::fairness::{Obstacle, Played, obstacles, play};
use labyrinth_terminals::{Cell, Edge, HazardKind, Maze, Survey, TerminalSpec};
use labyrinth_text::Problem;

use super::strokes::{Strokes, Touch};
use super::{Desk, widgets};
use crate::jobs::Job;
use disc::Disc;
pub(super) use verdict::{findings, grade};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Wall,
    Exit,
    Hazard(HazardKind),
    /// Links doors to a pad.
    Door,
}

/// For the tools, in their order.
const KEYS: [Key; HazardKind::ALL.len() + 3] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0]
};

impl Tool {
    fn all() -> impl Iterator<Item = Self> {
        let hazards = HazardKind::ALL.map(Self::Hazard);
        [Self::Wall, Self::Exit]
            .into_iter()
            .chain(hazards)
            .chain([Self::Door])
    }

    fn name(self) -> String {
        match self {
            Self::Wall => "Walls".into(),
            Self::Exit => "Exit".into(),
            Self::Hazard(kind) => widgets::capital(kind.name()),
            Self::Door => "Doors".into(),
        }
    }

    fn about(self) -> String {
        match self {
            Self::Wall => "Click a wall to open it, or a faint line to build one. Drag for several.".into(),
            Self::Exit => "Click near the rim to move the outer gap there.".into(),
            Self::Hazard(kind) if draft::slides(kind) => {
                format!("{} Click a line; click again to reverse it, then to remove it.", kind.about())
            }
            Self::Hazard(kind) => format!("{} Click a cell; click again to remove it.", kind.about()),
            Self::Door => "Click a pad, then a line for its door. Click that again to start it open, then to unlink it.".into(),
        }
    }
}

/// A click this near to a pad's middle chooses the pad, and not a line beside it. In ring widths.
const PAD_REACH: f32 = 0.3;

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("the ball starts in the centre")]
    Centre,
    #[error("a door needs a pad; place one first")]
    NoPad,
    #[error(transparent)]
    Misplaced(#[from] draft::Misplaced),
}

/// A spec with what can be told of it at once.
struct Shown {
    spec: TerminalSpec,
    /// What fits, if not all of it does.
    maze: Maze,
    survey: Survey,
    obstacles: Vec<Obstacle>,
    problems: Vec<Problem>,
}

impl Shown {
    fn of(spec: &TerminalSpec) -> Self {
        let (maze, problems) = match spec.build() {
            Ok(maze) => (maze, Vec::new()),
            Err(problems) => (draft::what_fits(spec).1, problems),
        };
        Self {
            spec: spec.clone(),
            survey: maze.survey(),
            obstacles: obstacles(&maze),
            maze,
            problems,
        }
    }
}

/// What a frame put on the screen.
pub struct Drawn {
    disc: Disc,
    pub survey: Survey,
}

impl Drawn {
    /// Where a point of the panel is in the window.
    pub fn position_of(&self, point: [f32; 2]) -> Pos2 {
        self.disc.to_screen(point)
    }
}

/// A lever script being played on the disc.
struct Replay {
    name: String,
    job: Job<Played>,
    /// With the time at which it began.
    played: Option<(Played, f64)>,
}

#[derive(Default)]
pub(super) struct TerminalPage {
    tool: Tool,
    strokes: Strokes,
    /// The first edge of a drag, and whether the drag builds walls or opens them.
    drag: Option<(Edge, bool)>,
    /// The pad that was last placed or clicked.
    pad: Option<Cell>,
    shown: Option<Shown>,
    drawn: Option<Drawn>,
    replay: Option<Replay>,
    generator: generator::Generator,
}

impl TerminalPage {
    pub fn drawn(&self) -> Option<&Drawn> {
        self.drawn.as_ref()
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut spec = match desk.project.piece::<TerminalSpec>(desk.area) {
            Ok(spec) => spec.clone(),
            Err(cause) => return widgets::unread(ui, &cause),
        };
        let before = spec.clone();
        self.generator.deliver(&mut spec, desk);
        widgets::tools(ui, "terminal tools", |ui| self.palette(ui, &mut spec, desk));
        let found = match &self.look_at(&spec).problems[..] {
            [] => findings(desk.verdicts.standing(&spec)),
            problems => Findings::of(problems.to_vec(), Vec::new()),
        };
        widgets::details_over(ui, "terminal details", &found, |ui| {
            self.look_at(&spec);
            let Some(shown) = &self.shown else { return };
            if let Some((name, script)) = verdict::show(ui, shown, &desk.verdicts, &mut spec) {
                let maze = shown.maze.clone();
                let job = Job::start(move |_, report| drop(report.send(play(&maze, &script))));
                self.replay = Some(Replay {
                    name,
                    job,
                    played: None,
                });
            }
            let verdict = desk.verdicts.standing(&spec).verdict();
            let roles = verdict.map_or(&[][..], |verdict| &verdict.roles);
            settings::show(ui, &mut spec, roles, desk.in_campaign());
            widgets::fold(ui, "Solution and medals", false, |ui| {
                verdict::stored_proof(ui, verdict, shown, &mut spec)
            });
            self.generator.show(ui, &spec, desk.area);
        });
        widgets::table(ui, |ui| self.canvas(ui, &mut spec, desk));
        let is_wanted = !self.generator.is_busy() && !desk.is_backdrop();
        desk.verdicts.pursue(is_wanted.then_some(&spec));
        if spec != before {
            spec.raise_version();
            desk.project.set_piece(desk.area, spec);
            ui.ctx().request_repaint();
        }
    }

    fn look_at(&mut self, spec: &TerminalSpec) -> &Shown {
        if self.shown.take_if(|shown| shown.spec != *spec).is_some() {
            self.replay = None;
        }
        self.shown.get_or_insert_with(|| Shown::of(spec))
    }

    fn palette(&mut self, ui: &mut Ui, spec: &mut TerminalSpec, desk: &mut Desk) {
        widgets::heading(ui, "Draw");
        let keys_are_free = !desk.covered && !ui.ctx().text_edit_focused();
        for (tool, key) in Tool::all().zip(KEYS) {
            let (name, about) = (tool.name(), tool.about());
            let picture = |painter: &_, rect| marks::tool(painter, rect, tool);
            let tip = format!("{about} (Key {})", key.name());
            if widgets::tool(ui, &name, &tip, self.tool == tool, picture)
                || (keys_are_free && ui.input(|input| input.key_pressed(key)))
            {
                self.tool = tool;
            }
            if self.tool == tool {
                desk.hint = about;
            }
        }
        if ui
            .button("Clear the disc")
            .on_hover_text("Leaves bare rings. Undo brings the maze back.")
            .clicked()
        {
            (spec.rings, spec.hazards) = (
                TerminalSpec::blank(draft::ring_count(spec)).rings,
                Vec::new(),
            );
        }
        marks::legend(ui);
    }

    /// The marks are worked out after the touches and before the painting, so they never lag.
    fn canvas(&mut self, ui: &mut Ui, spec: &mut TerminalSpec, desk: &mut Desk) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
        let rings = draft::ring_count(spec);
        let mut disc = Disc::fitting(response.rect, rings);
        let touches = self
            .strokes
            .read(ui, response.rect, disc.ring_width / 4.0, desk.covered);
        // A click on a replay only ends it, since the disc is not where it will be.
        if touches.iter().any(|touch| touch.begins) && self.replay.take().is_some() {
            self.strokes = Strokes::default();
        } else {
            for touch in touches {
                self.apply(touch, disc.to_panel(touch.at), spec)
                    .unwrap_or_else(|cause| desk.refuse(cause));
            }
        }
        self.look_at(spec);
        let Some(shown) = &self.shown else { return };
        match self.replay.as_mut().and_then(|replay| replay.moment(ui)) {
            Some((name, played, tick)) => {
                disc.turn_rad = played.views[tick].panel_angle_rad;
                disc.paint_replay(&painter, &shown.maze, played, tick, name);
                desk.hint = "Click the disc to go back to drawing.".into();
            }
            None => {
                disc.paint(&painter, &shown.maze, &shown.survey);
                disc.paint_obstacles(&painter, &shown.obstacles);
                let verdict = desk.verdicts.standing(spec).verdict();
                if let Some(slack) = verdict.and_then(|verdict| verdict.slack.as_ref()) {
                    disc.paint_losses(&painter, slack);
                }
                if let Some(pad) =
                    chosen_pad(self.pad, &shown.maze).filter(|_| self.tool == Tool::Door)
                {
                    disc.paint_chosen(&painter, pad);
                }
                if let Some(point) = response
                    .hover_pos()
                    .filter(|_| !desk.covered)
                    .map(|at| disc.to_panel(at))
                {
                    disc.paint_hover(&painter, &shown.maze, self.tool, point);
                    if let Some(cell) = Cell::containing(point, rings) {
                        desk.hint =
                            format!("{}.  {}", widgets::capital(&cell.to_string()), desk.hint);
                    }
                }
            }
        }
        self.drawn = Some(Drawn {
            disc,
            survey: shown.survey.clone(),
        });
    }

    fn apply(
        &mut self,
        touch: Touch,
        point: [f32; 2],
        spec: &mut TerminalSpec,
    ) -> Result<(), Refusal> {
        let rings = draft::ring_count(spec);
        let cell = Cell::containing(point, rings);
        let target = draft::target_at(point, rings);
        if touch.begins {
            self.drag = None;
        }
        match (self.tool, cell, target) {
            (_, Some(cell), _) if touch.erases => draft::remove_hazards(spec, cell),
            _ if touch.erases => {}
            (Tool::Hazard(_) | Tool::Door, ..) if !touch.begins => {}
            (Tool::Hazard(kind), _, Some(Target::Edge(edge))) if draft::slides(kind) => {
                draft::cycle_slider(spec, kind, edge)?;
            }
            (Tool::Hazard(kind), ..) if draft::slides(kind) => {}
            (Tool::Hazard(_), Some(Cell::CENTRE), _) => return Err(Refusal::Centre),
            (Tool::Hazard(kind), Some(cell), _) => {
                draft::toggle_hazard(spec, kind, cell)?;
                let is_new = spec.hazards.last() == Some(&kind.at(cell));
                // A pad does nothing until it has a door.
                let last = self.look_at(spec).maze.hazards().last();
                if is_new && last.is_some_and(|hazard| hazard.pressed_at() == Some(cell)) {
                    (self.pad, self.tool) = (Some(cell), Tool::Door);
                }
            }
            (Tool::Door, _, target) => {
                let last = self.pad;
                let maze = &self.look_at(spec).maze;
                let is_under =
                    |pad: &Cell| Vec2::from(pad.centre()).distance(point.into()) < PAD_REACH;
                let chosen = chosen_pad(last, maze).ok_or(Refusal::NoPad)?;
                let under = draft::pads(maze).find(is_under);
                match (under, target) {
                    (Some(pad), _) => self.pad = Some(pad),
                    (None, Some(Target::Edge(edge))) => draft::cycle_door(spec, chosen, edge),
                    (None, Some(Target::Rim(_)) | None) => {}
                }
            }
            (Tool::Exit, _, Some(_)) => spec.exit = draft::rim_cell(point, rings).index.into(),
            (Tool::Wall, _, Some(Target::Rim(cell))) if touch.begins => {
                spec.exit = cell.index.into()
            }
            (Tool::Wall, _, Some(Target::Edge(edge))) => {
                if touch.begins {
                    self.drag = Some((edge, !self.look_at(spec).maze.plan().has_wall(edge)));
                }
                // A drag keeps to curved or to straight walls, or it would catch each one it crosses.
                if let Some((first, stands)) = self.drag
                    && std::mem::discriminant(&first) == std::mem::discriminant(&edge)
                {
                    spec.set_wall(edge, stands);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The pad that doors are linked to: the one last chosen if it is still there, or the newest.
fn chosen_pad(last: Option<Cell>, maze: &Maze) -> Option<Cell> {
    draft::pads(maze)
        .find(|&pad| Some(pad) == last)
        .or(draft::pads(maze).last())
}

impl Replay {
    /// The tick to show now. It stays on the last.
    fn moment(&mut self, ui: &Ui) -> Option<(&str, &Played, usize)> {
        let now_s = ui.input(|input| input.time);
        if let Some(played) = self.job.news() {
            self.played = Some((played, now_s));
        }
        let (played, began_s) = self.played.as_ref()?;
        let tick = ((now_s - began_s) * f64::from(labyrinth_terminals::TICKS_PER_SECOND)) as usize;
        if tick < played.views.len() {
            ui.ctx().request_repaint();
        }
        Some((&self.name, played, tick.min(played.views.len() - 1)))
    }
}
