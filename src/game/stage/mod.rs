//! The stage: the campaign and the view of it that is being shown. Live play, a recording and the title
//! screen all fill it. The scene, the sound and the overlays read it, and never the run itself.

mod catch;
pub(crate) mod inscription;
mod placement;
mod viewpoint;

use std::{
    f32::consts::{PI, TAU},
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use bevy::prelude::*;
use labyrinth_rules::{
    campaign::Campaign,
    layout::{Layout, Place},
    recording::blend_view,
    run::{Event, Pose, Run, RunView},
    section::{BoardView, SectionView},
};

pub use catch::Catch;
pub(crate) use placement::*;
pub use viewpoint::{Eye, Viewpoint, working_by_pose};

#[derive(Resource)]
pub struct Stage {
    pub campaign: Arc<Campaign>,
    /// Set this to show a ghost ball. It stays where it is until it is set again.
    pub ghost_ball: Option<GhostBall>,
    /// A catch that is being played, or woken from.
    pub catch: Option<Catch>,
    /// The latest view, with whatever moves smoothly put where it is between two ticks.
    pub view: RunView,
    /// The last two views that were taken, the later one last, unless there was a cut between them.
    taken: Option<[RunView; 2]>,
    /// How far `view` is from the later of those towards the earlier, from 0 to 1.
    lag: f32,
    /// The campaign's layout with each board as it now stands. The scene follows when this is replaced.
    drawn: Arc<Layout>,
    serial: u64,
}

/// A translucent ball that shows where an earlier attempt had got to. It touches nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostBall {
    /// The area whose terminal shows it.
    pub area: usize,
    /// In the panel's frame, in ring widths.
    pub position: [f32; 2],
}

/// Views further apart than this are a jump, as on a recording's timeline.
const GLIDED_TICKS: RangeInclusive<u32> = 1..=30;

/// A longer stride is a tunnel or a catch, and the camera must not glide along it.
const LONGEST_GLIDE_M: f32 = 0.5;

static SERIALS: AtomicU64 = AtomicU64::new(0);

/// True while the scene is left undrawn because a texture or a shader is not ready. No tick runs meanwhile.
#[derive(Resource, Default, PartialEq)]
pub struct Loading(pub bool);

/// Something that happened on the stage.
#[derive(Message, Clone)]
pub struct Happened(pub Event);

impl Stage {
    pub(crate) fn new(campaign: Arc<Campaign>, view: RunView) -> Self {
        Self {
            drawn: drawn(&campaign, &view),
            campaign,
            taken: None,
            lag: 0.0,
            view,
            ghost_ball: None,
            catch: None,
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// Catches up with a run. An endless one may have gained an area, or begun its next round.
    pub(crate) fn follow(&mut self, run: &Run) {
        let campaign = run.campaign();
        if campaign.round() != self.campaign.round() {
            *self = Self::new(campaign.clone(), run.view());
            return;
        }
        self.advance(run.view());
        if !Arc::ptr_eq(campaign, &self.campaign) {
            self.campaign = campaign.clone();
            self.drawn = drawn(campaign, &self.view);
        }
    }

    /// While this stays the same, so do the numbers and positions of the places.
    pub(crate) fn serial(&self) -> u64 {
        self.serial
    }

    /// Gives back the view that was taken before this one.
    fn show(&mut self, view: RunView) -> RunView {
        if boards(&self.view)
            .zip(boards(&view))
            .any(|(before, now)| now.is_restocked_since(before))
        {
            self.drawn = drawn(&self.campaign, &view);
        }
        self.lag = 0.0;
        let shown = std::mem::replace(&mut self.view, view);
        self.taken.take().map_or(shown, |[_, latest]| latest)
    }

    /// Shows a view with no gliding to it.
    pub(crate) fn cut_to(&mut self, view: RunView) {
        self.show(view);
        self.catch = None;
    }

    /// Shows a view that [`Self::glide`] can then approach from the one before.
    pub(crate) fn advance(&mut self, view: RunView) {
        let earlier = self.show(view);
        if GLIDED_TICKS.contains(&self.view.tick.0.wrapping_sub(earlier.tick.0)) {
            self.catch = Catch::between(&earlier, &self.view, &self.drawn).or(self.catch);
            self.taken = Some([earlier, self.view.clone()]);
        } else {
            self.catch = None;
        }
    }

    pub(crate) fn play_catch(&mut self, elapsed_s: f32) {
        self.catch = (self.catch).and_then(|catch| catch.after(elapsed_s, &self.view));
    }

    pub(crate) fn catch_on_stage(&self) -> Option<Catch> {
        self.catch.filter(Catch::is_on_stage)
    }

    /// Whether play, live or recorded, must wait for a catch to be played out.
    pub(crate) fn holds_rules(&self) -> bool {
        self.catch.is_some_and(|catch| catch.holds_rules())
    }

    /// Shows the moment that is `share` of the way through the latest tick. Without this, a screen
    /// that refreshes more often than the rules tick would show some ticks twice.
    pub(crate) fn glide(&mut self, share: f32) {
        let Some([earlier, latest]) = &self.taken else {
            return;
        };
        if self.lag > 0.0 {
            self.view = latest.clone();
        }
        self.lag = (1.0 - share) / (latest.tick - earlier.tick).0 as f32;
        blend_view(&mut self.view, earlier, self.lag);
    }

    /// Where the player stands at the moment that is shown, and their yaw and pitch.
    pub(crate) fn stance(&self) -> (Vec3, Vec2) {
        let of = |pose: Pose| {
            (
                on_ground(&self.drawn, pose.spot()),
                Vec2::new(pose.yaw_rad(), pose.pitch_rad()),
            )
        };
        let (foot, look_rad) = of(self.view.pose);
        match self.taken.as_ref().map(|[earlier, _]| of(earlier.pose)) {
            Some((from, from_rad)) if from.distance(foot) < LONGEST_GLIDE_M => {
                let turn_rad = (from_rad - look_rad + PI).rem_euclid(Vec2::splat(TAU)) - PI;
                (
                    foot + (from - foot) * self.lag,
                    look_rad + turn_rad * self.lag,
                )
            }
            _ => (foot, look_rad),
        }
    }

    pub(crate) fn layout(&self) -> &Arc<Layout> {
        &self.drawn
    }

    pub(crate) fn board(&self, area: usize) -> Option<&BoardView> {
        self.view.section(area)?.board()
    }

    /// The place that the player is in.
    pub(crate) fn place(&self) -> &Place {
        let layout = self.layout();
        &layout.places[layout.place_at(self.view.pose.spot().square())]
    }

    /// The section that the player is in.
    pub(crate) fn section_here(&self) -> Option<&SectionView> {
        self.view
            .section(self.place().area)
            .filter(|_| self.place().is_section())
    }

    /// Whether this is one section played by itself, with no terminal and no Ball Key.
    pub(crate) fn is_lone_section(&self) -> bool {
        self.campaign.areas.iter().all(|area| area.maze.is_none())
    }

    /// How many plates make up an area's sequence.
    pub(crate) fn plate_steps(&self, area: usize) -> usize {
        let section = self.campaign.areas[area].section.as_ref();
        section
            .and_then(|section| section.plates.as_ref())
            .map_or(0, |plates| plates.order.len())
    }
}

fn boards(view: &RunView) -> impl Iterator<Item = &BoardView> {
    view.areas
        .iter()
        .filter_map(|area| area.section.as_ref()?.board())
}

/// A board's walls come from the view, since they change from level to level.
fn drawn(campaign: &Campaign, view: &RunView) -> Arc<Layout> {
    let mut layout = campaign.layout.clone();
    for place in layout.places.iter_mut().filter(|place| place.is_section()) {
        if let Some(board) = view.section(place.area).and_then(SectionView::board) {
            place.grid = board.walls();
        }
    }
    Arc::new(layout)
}
