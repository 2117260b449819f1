//! The editor's side of `bench frames`: clicks on a 12-ring disc in the real window, then times
//! frames while the checks run.

use std::sync::mpsc::Sender;
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::WinitSettings;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use labyrinth_editing::project::Project;
use labyrinth_rules::campaign::Content;
use labyrinth_terminals::{Cell, Edge, MAX_RINGS, Survey, TerminalSpec, cells_in_ring, polar};
use serde::{Deserialize, Serialize};

use crate::jobs::Instant;
use crate::{
    editor::{Editor, Opened, RealDisk, open},
    game::shell::Automated,
};

const WARM_UP: Duration = Duration::from_secs(2);
const QUIET_FRAMES: usize = 60;

/// Odd, so that the last one leaves a route for the checks to work on.
const EDITS: u32 = 21;

/// The checks are timed until they end, or for this long.
const CHECKING: Duration = Duration::from_secs(20);

/// Opening and shutting this gap makes and breaks the only route.
const GAP: Cell = Cell { ring: 6, index: 6 };

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figures {
    /// The most frames by which the marks were behind a click.
    pub mark_lag_frames: u32,
    /// The median frame with no check running.
    pub quiet_ms: f64,
    /// The longest frame while one ran.
    pub longest_checking_ms: f64,
    pub frames_checking: usize,
}

enum Step {
    WarmingUp,
    Quiet(Vec<f64>),
    /// With the marks from before the click that is awaited, and the frames since it.
    Editing {
        left: u32,
        awaited: Option<(Survey, u32)>,
    },
    Checking,
}

#[derive(Resource)]
struct Bench {
    step: Step,
    step_began: Instant,
    frame_began: Instant,
    figures: Figures,
    report: Sender<Figures>,
}

/// Makes `app` measure the editor, send the figures and close.
pub fn measure(app: &mut App, report: Sender<Figures>) {
    let now = Instant::now();
    app.insert_resource(Bench {
        step: Step::WarmingUp,
        step_began: now,
        frame_began: now,
        figures: Figures::default(),
        report,
    })
    .insert_resource(Automated)
    .insert_resource(WinitSettings::continuous())
    .add_systems(PostStartup, |world: &mut World| {
        open(world, None);
        let editor = Editor::new(
            Some(Project::new(&RealDisk, Content::Terminal(crowded_maze()))),
            None,
        );
        world.insert_resource(Opened(editor.into()));
    })
    .add_systems(
        PreUpdate,
        click
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, observe);
}

/// A quarter turn to each ring, and every wall that leaves that way open: the most there is to draw.
fn crowded_maze() -> TerminalSpec {
    let mut spec = TerminalSpec {
        exit: 0,
        time_limit_s: 60.0,
        ..TerminalSpec::blank(MAX_RINGS)
    };
    for ring in 1..=MAX_RINGS {
        spec.set_wall(
            Edge::Inner(Cell {
                ring,
                index: if ring % 2 == 0 {
                    cells_in_ring(ring) / 4
                } else {
                    0
                },
            }),
            false,
        );
    }
    let route = survey(&spec).route;
    for cell in Cell::all(MAX_RINGS).skip(1) {
        spec.set_wall(
            Edge::Side(cell),
            !(route.contains(&cell) && route.contains(&cell.anticlockwise())),
        );
    }
    spec.set_wall(Edge::Inner(GAP), true);
    spec
}

fn survey(spec: &TerminalSpec) -> Survey {
    spec.build().map(|maze| maze.survey()).unwrap_or_default()
}

fn click(mut bench: ResMut<Bench>, mut opened: ResMut<Opened>, mut input: Single<&mut EguiInput>) {
    if let (
        Step::Editing {
            awaited: awaited @ None,
            ..
        },
        Some(drawn),
    ) = (&mut bench.step, opened.editor().disc())
    {
        let pos = drawn.position_of(polar(GAP.ring.into(), GAP.middle_rad()));
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        input
            .0
            .events
            .extend([egui::Event::PointerMoved(pos), button(true), button(false)]);
        *awaited = Some((drawn.survey.clone(), 0));
    }
}

fn observe(mut bench: ResMut<Bench>, mut opened: ResMut<Opened>, mut exit: MessageWriter<AppExit>) {
    let (bench, editor) = (&mut *bench, opened.editor());
    let frame_ms = std::mem::replace(&mut bench.frame_began, Instant::now())
        .elapsed()
        .as_secs_f64()
        * 1000.0;
    let (figures, elapsed) = (&mut bench.figures, bench.step_began.elapsed());
    let next = match &mut bench.step {
        Step::WarmingUp => (elapsed > WARM_UP && editor.disc().is_some() && !editor.is_searching())
            .then(|| Step::Quiet(Vec::new())),
        Step::Quiet(frames) => {
            frames.push(frame_ms);
            frames.sort_by(f64::total_cmp);
            figures.quiet_ms = frames[frames.len() / 2];
            (frames.len() >= QUIET_FRAMES).then_some(Step::Editing {
                left: EDITS,
                awaited: None,
            })
        }
        Step::Editing { left, awaited } => {
            let truth = editor.project().piece(0).map(survey).unwrap_or_default();
            let shown = editor.disc().map(|drawn| &drawn.survey);
            if awaited
                .take_if(|(before, _)| *before != truth && shown == Some(&truth))
                .is_some()
            {
                *left -= 1;
            } else if let Some((_, frames)) = awaited {
                *frames += 1;
                figures.mark_lag_frames = figures.mark_lag_frames.max(*frames);
            }
            (*left == 0 || elapsed > CHECKING).then_some(Step::Checking)
        }
        Step::Checking => {
            if editor.is_searching() {
                figures.longest_checking_ms = figures.longest_checking_ms.max(frame_ms);
                figures.frames_checking += 1;
            }
            if elapsed > CHECKING || (figures.frames_checking > 0 && !editor.is_searching()) {
                let _ = bench.report.send(figures.clone());
                exit.write(AppExit::Success);
            }
            None
        }
    };
    if let Some(next) = next {
        (bench.step, bench.step_began) = (next, Instant::now());
    }
}
