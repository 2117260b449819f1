//! What is on show. Live play, a recording and the title screen all fill it, and the scene, the
//! sound and the overlays read nothing else.

mod placement;
mod viewpoint;

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy::prelude::*;
use labyrinth_rules::{
    campaign::Campaign,
    grid::Grid,
    layout::{Layout, Place},
    modes::maze_chase::{self, Terrain},
    run::{Event, Pose, Run, RunView},
    section::SectionView,
};

pub(crate) use placement::*;
pub use viewpoint::{Eye, Viewpoint, working_by_pose};

#[derive(Resource)]
pub struct Stage {
    pub campaign: Arc<Campaign>,
    pub(crate) view: RunView,
    /// The pose one tick ago, so that the camera can glide between ticks.
    pub(crate) last_pose: Pose,
    /// Set this to show a ghost ball. It stays where it is until it is set again.
    pub(crate) ghost_ball: Option<GhostBall>,
    /// The campaign's layout with each hall as it now stands. The scene follows when this is replaced.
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
            last_pose: view.pose,
            view,
            ghost_ball: None,
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// Takes one tick's pose. The rest of the view costs too much to take more than once a frame.
    pub(crate) fn stride_to(&mut self, pose: Pose) {
        self.last_pose = std::mem::replace(&mut self.view.pose, pose);
    }

    /// Catches up with a run. An endless one may have gained an area, or begun its next round.
    pub(crate) fn follow(&mut self, run: &Run) {
        let campaign = run.campaign();
        if campaign.round() != self.campaign.round() {
            *self = Self::new(campaign.clone(), run.view());
            return;
        }
        self.show(run.view());
        if !Arc::ptr_eq(campaign, &self.campaign) {
            self.campaign = campaign.clone();
            self.drawn = drawn(campaign, &self.view);
        }
    }

    /// While this stays the same, so do the numbers and positions of the places.
    pub(crate) fn serial(&self) -> u64 {
        self.serial
    }

    fn show(&mut self, view: RunView) {
        if halls(&self.view)
            .zip(halls(&view))
            .any(|(before, now)| restocked(before, now))
        {
            self.drawn = drawn(&self.campaign, &view);
        }
        self.view = view;
    }

    /// Shows a view that the camera must not glide to.
    pub(crate) fn cut_to(&mut self, view: RunView) {
        self.show(view);
        self.last_pose = self.view.pose;
    }

    pub(crate) fn layout(&self) -> &Arc<Layout> {
        &self.drawn
    }

    pub(crate) fn hall(&self, area: usize) -> Option<&maze_chase::View> {
        self.view.section(area)?.maze_chase.as_ref()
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

fn halls(view: &RunView) -> impl Iterator<Item = &maze_chase::View> {
    view.areas
        .iter()
        .filter_map(|area| area.section.as_ref()?.maze_chase.as_ref())
}

/// Whether a hall has another board, or things on it that the scene has no models for.
fn restocked(before: &maze_chase::View, now: &maze_chase::View) -> bool {
    before.board != now.board
        || before.ghosts.len() != now.ghosts.len()
        || before.energizers.count() < now.energizers.count()
        || before.keys.len() < now.keys.len()
}

/// The player cannot enter a hall's house, so the rules count it as wall. Here it is floor.
fn drawn(campaign: &Campaign, view: &RunView) -> Arc<Layout> {
    let mut layout = campaign.layout.clone();
    for place in layout.places.iter_mut().filter(|place| place.is_section()) {
        if let Some(hall) = view
            .section(place.area)
            .and_then(|section| section.maze_chase.as_ref())
        {
            let board = &hall.board;
            place.grid = Grid::from_fn(board.columns(), board.rows(), |square| {
                board.terrain(square) == Terrain::Wall
            });
        }
    }
    Arc::new(layout)
}
