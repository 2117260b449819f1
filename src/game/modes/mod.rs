//! How each mode looks and sounds, and what it adds to the menus. The scene, the sound and the
//! overlays ask here, and name no mode themselves.

mod chase;
mod maze_chase;
mod nine_keys;
mod quest;

pub use maze_chase::sound_of as sound_of_board_event;

use std::ops::RangeInclusive;

use bevy::prelude::*;
use labyrinth_rules::{
    floor::Setting,
    grid::{Point, Square},
    layout::{Place, PlaceKind, Prop},
    modes::{ModeKind, ModeOptions},
    run::Run,
    section::SectionView,
};
use labyrinth_sound::Sound;

use super::{models::rig::Rig, stage::Stage};

pub fn look_of(mode: ModeKind) -> &'static dyn Look {
    match mode {
        ModeKind::Plain => &Plain,
        ModeKind::Chase => &chase::Chase,
        ModeKind::Quest => &quest::Quest,
        ModeKind::NineKeys => &nine_keys::NineKeys,
        ModeKind::MazeChase => &maze_chase::MazeChase,
    }
}

/// A court has nothing of any mode in it.
pub fn look_in(place: &Place) -> &'static dyn Look {
    match place.kind {
        PlaceKind::Section(mode) => look_of(mode),
        PlaceKind::Court | PlaceKind::Ending => &Plain,
    }
}

struct Plain;

impl Look for Plain {}

/// What a mode adds to the window. By default it adds nothing.
pub trait Look {
    /// Builds a prop that the mode lays.
    fn prop(&self, _rig: &mut Rig, _root: Entity, _prop: &Prop) {}

    /// Builds one of the section's pursuers on `body`, which follows it about.
    fn pursuer(&self, _rig: &mut Rig, _body: Entity, _area: usize, _index: usize) {}

    /// Builds what only the view knows to stand on some of a place's own squares.
    fn furnish(&self, _: &mut Rig, _parent: Entity, _: &Stage, _: &Place, _: &[Square]) {}

    /// Builds whatever else roams the place.
    fn populate(&self, _rig: &mut Rig, _root: Entity, _stage: &Stage, _place: &Place) {}

    /// The sounds that go on for as long as something roams.
    fn drones(&self, _stage: &Stage, _section: &SectionView) -> Vec<Drone> {
        Vec::new()
    }

    /// What hunts the player, each with its nearness: 1 at a touch, and 0 or less when far.
    fn threats(&self, _stage: &Stage, section: &SectionView) -> Vec<(Point, f32)> {
        /// A pursuer this many steps behind is far.
        const FAR_STEPS: f32 = 14.0;
        let hunting = section.pursuers.iter();
        let hunting =
            hunting.filter_map(|it| Some((it.position, 1.0 - it.steps_behind? as f32 / FAR_STEPS)));
        hunting.collect()
    }

    /// What to show in place of the tally. Points are shown only in a section played alone.
    fn scoreboard(&self, _section: &SectionView, _setting: Setting) -> Option<Scoreboard> {
        None
    }

    /// A name for a screenshot of this moment, if it is worth one, and the figures to look at.
    fn moment(&self, _section: &SectionView) -> Option<(&'static str, Vec<Point>)> {
        None
    }

    /// Offers the mode's own options for free play.
    fn offer(&self, _form: &mut dyn Form, _options: &mut ModeOptions) {}

    /// The line that sums up a section played alone.
    fn summary(&self, section: &SectionView, _time: &str) -> String {
        section.tally.to_string()
    }

    /// The high score of a section played alone, if the mode keeps one.
    fn score(&self, _run: &Run, _section: &SectionView) -> Option<Score> {
        None
    }

    /// Each high-score table's stored name, and its title.
    fn tables(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}

/// One voice, as loud in each ear as the nearest of its sources.
pub struct Drone {
    pub sound: Sound,
    pub sources: Vec<Point>,
    pub level: f32,
    pub pitch: f32,
}

impl Drone {
    /// A voice for each pursuer that is awake.
    fn of_pursuers(section: &SectionView, sound: Sound) -> Vec<Self> {
        let awake = section.pursuers.iter().filter(|pursuer| pursuer.awake);
        let voices = awake.map(|it| Self {
            sound,
            sources: vec![it.position],
            level: 1.0,
            pitch: 1.0,
        });
        voices.collect()
    }
}

pub struct Scoreboard {
    pub score: Option<u32>,
    pub lines: Vec<String>,
    /// How full each gauge is, and its label.
    pub gauges: Vec<(f32, &'static str)>,
    pub banner: Option<&'static str>,
    /// Points just won, and where.
    pub won: Vec<(Point, u32)>,
}

pub struct Score {
    pub table: &'static str,
    pub points: u32,
    /// How far the player got, in words.
    pub reached: String,
}

/// The controls of a menu.
pub trait Form {
    fn number(&mut self, name: &str, value: &mut u8, range: RangeInclusive<u8>, unit: &str);

    /// One of two things, by the words for `false` and for `true`. Says whether one was picked.
    fn either(&mut self, name: &str, value: &mut bool, words: [&str; 2]) -> bool;
}
