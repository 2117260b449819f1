//! The hazards. Each has one file with its spec, checks, physics and shape.
//!
//! To add one, write that file and give it a line in the list below.

mod anti_ball;
mod bolt;
mod hole;
mod rotor;
mod shape;
mod shutter;
mod spec;
mod stone;
mod switch;
#[cfg(test)]
mod tests;
mod works;

use std::fmt;
use std::str::FromStr;

use labyrinth_text::path;
use serde::de::{EnumAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub use anti_ball::{AntiBall, AntiBallSpec};
pub use bolt::{Bolt, BoltSpec};
pub(crate) use hole::HOLE_RADIUS;
pub use hole::{Hole, HoleSpec};
pub use rotor::{Rotor, RotorSpec};
pub use shape::{Figure, Finish, Part, Placement, Relief, Slot, Stance};
pub use shutter::{Shutter, ShutterSpec};
pub use spec::{DoorSpec, Field, Slide, Value};
pub use stone::{Stone, StoneSpec};
pub use switch::{Switch, SwitchSpec};
pub use works::Set;
pub(crate) use works::{Moment, SWALLOW_TIME, Timer, Works};

use crate::judge::Judge;
use crate::world::Builder;
use crate::{BallRole, BallStage, BallView, Cell, Edge, Plan, TICKS_PER_SECOND, Ticks};
use spec::{Check, PieceSpec, VariantFields};

pub(crate) const MAX_HAZARDS: usize = 32;

/// Makes the three enums that have a variant for each hazard, and all that matches on them.
macro_rules! hazards {
    ($($kind:ident($spec:ident) $name:literal since format $since:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum HazardKind {
            $(#[serde(rename = $name)] $kind,)*
        }

        /// A hazard as its author typed it.
        #[derive(Clone, Debug, PartialEq)]
        pub enum HazardSpec {
            $($kind($spec),)*
        }

        /// A hazard that is known to be sound.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Hazard {
            $($kind($kind),)*
        }

        /// Each kind as a file spells it.
        const VARIANTS: &[&str] = &[$(stringify!($kind),)*];

        impl HazardKind {
            pub const ALL: [Self; VARIANTS.len()] = [$(Self::$kind,)*];

            /// The name on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// The first version of the terminal format that has it.
            pub fn since_format(self) -> u32 {
                match self { $(Self::$kind => $since,)* }
            }

            /// What it does, in a sentence or two.
            pub fn about(self) -> &'static str {
                match self { $(Self::$kind => $spec::ABOUT,)* }
            }

            /// A picture about one ring width across, around the origin, for a legend or a button.
            pub fn icon(self) -> Vec<Figure> {
                match self { $(Self::$kind => $spec::icon(),)* }
            }

            /// One of this kind in a cell, with its usual settings.
            pub fn at(self, cell: Cell) -> HazardSpec {
                let (ring, cell) = (cell.ring.into(), cell.index.into());
                match self { $(Self::$kind => HazardSpec::$kind($spec::new(ring, cell)),)* }
            }
        }

        impl HazardSpec {
            pub fn kind(&self) -> HazardKind {
                match self { $(Self::$kind(_) => HazardKind::$kind,)* }
            }

            /// Its `ring` and `cell`.
            pub fn place(&self) -> (i64, i64) {
                match self { $(Self::$kind(spec) => (spec.ring, spec.cell),)* }
            }

            /// Its other fields, in the order of a file.
            pub fn fields(&mut self) -> Vec<Field<'_>> {
                match self { $(Self::$kind(spec) => spec.fields(),)* }
            }

            fn check(&self, cell: Option<Cell>, check: &mut Check) -> Option<Hazard> {
                match self { $(Self::$kind(spec) => spec.check(cell, check).map(Hazard::$kind),)* }
            }
        }

        impl Hazard {
            pub fn kind(&self) -> HazardKind {
                match self { $(Self::$kind(_) => HazardKind::$kind,)* }
            }

            /// Where the hazard is, or starts.
            pub fn cell(&self) -> Cell {
                match self { $(Self::$kind(piece) => piece.cell,)* }
            }

            fn piece(&self) -> &dyn Piece {
                match self { $(Self::$kind(piece) => piece,)* }
            }
        }

        impl From<Hazard> for HazardSpec {
            fn from(hazard: Hazard) -> Self {
                let (ring, cell) = (hazard.cell().ring.into(), hazard.cell().index.into());
                match hazard {
                    $(Hazard::$kind(piece) => Self::$kind($spec::new(ring, cell).with(&piece)),)*
                }
            }
        }

        /// Reads `Hole(ring: 1, cell: 2)`. Serde's own code would want a second pair of brackets.
        impl<'de> Deserialize<'de> for HazardSpec {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                #[serde(variant_identifier)]
                enum Variant { $($kind,)* }

                struct ByVariant;

                impl<'de> Visitor<'de> for ByVariant {
                    type Value = HazardSpec;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str("a hazard")
                    }

                    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<HazardSpec, A::Error> {
                        match data.variant()? {
                            $((Variant::$kind, fields) => {
                                $spec::deserialize(VariantFields(fields)).map(HazardSpec::$kind)
                            })*
                        }
                    }
                }

                deserializer.deserialize_enum("Hazard", VARIANTS, ByVariant)
            }
        }
    };
}

// Best times are filed under a hash that holds each kind's place in this list: add at the end.
hazards! {
    Hole(HoleSpec) "hole" since format 1,
    Rotor(RotorSpec) "rotor" since format 1,
    AntiBall(AntiBallSpec) "anti-ball" since format 1,
    Switch(SwitchSpec) "switch" since format 1,
    Shutter(ShutterSpec) "shutter" since format 2,
    Bolt(BoltSpec) "bolt" since format 2,
    Stone(StoneSpec) "stone" since format 2,
}

/// What a sound hazard can tell of itself.
trait Piece {
    fn effects(&self) -> Effects;

    /// The ways that it can bar.
    fn doors(&self) -> Vec<Door> {
        Vec::new()
    }

    /// Why it cannot be in a maze that has the hazards `earlier`.
    fn clash(&self, _earlier: &[Hazard]) -> Option<String> {
        None
    }

    /// Adds its bodies to the world, and gives what runs them. It is at `index` of `all`.
    fn install(&self, index: usize, all: &[Hazard], world: &mut Builder) -> Box<dyn Works>;

    fn parts(&self, slot: Slot) -> Vec<Part>;
}

/// What a hazard does, in terms that do not name its kind.
#[derive(Clone, Copy, Default)]
struct Effects {
    /// It lies along an edge, and leaves its cell free for another hazard.
    leaves_cell_free: bool,
    swallows: bool,
    hurries: bool,
    is_pad: bool,
    ball: Option<BallRole>,
    /// Its clockwise speed about the axle, and the turn after which it looks the same again.
    turns: Option<(f32, f32)>,
    tips: bool,
}

/// A way that a hazard can bar. It is open in the maze's fixed walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub edge: Edge,
    pub starts_barred: bool,
}

impl Hazard {
    fn effects(&self) -> Effects {
        self.piece().effects()
    }

    /// The cell where it swallows a ball.
    pub fn swallows_at(&self) -> Option<Cell> {
        self.effects().swallows.then(|| self.cell())
    }

    /// The cell where the Maze Ball makes it speed the timer up.
    pub fn hurries_at(&self) -> Option<Cell> {
        self.effects().hurries.then(|| self.cell())
    }

    /// The cell where any ball makes it swap its [`Self::doors`].
    pub fn pressed_at(&self) -> Option<Cell> {
        self.effects().is_pad.then(|| self.cell())
    }

    /// The ways that it bars for as long as it is left alone. Turning blades are not among them.
    pub fn doors(&self) -> Vec<Door> {
        self.piece().doors()
    }

    /// If it is a ball that starts in its cell, what it does to the Maze Ball.
    pub fn ball_role(&self) -> Option<BallRole> {
        self.effects().ball
    }

    /// If it moves by itself, along the inner wall of its ring: how long until all is as before.
    pub fn period(&self) -> Option<Ticks> {
        let (rad_per_s, repeat_rad) = self.effects().turns?;
        Some(Ticks::from_seconds(repeat_rad / rad_per_s.abs()))
    }

    /// If it moves by itself: its clockwise turn after `time`, within one full turn.
    pub(crate) fn turn_after(&self, time: Ticks) -> Option<f32> {
        Some(turn_after(self.effects().turns?.0, time))
    }

    /// Whether it slides under its own weight once the panel is tipped.
    pub(crate) fn tips(&self) -> bool {
        self.effects().tips
    }

    fn clash(&self, earlier: &[Self]) -> Option<String> {
        let takes_cell = |hazard: &Self| !hazard.effects().leaves_cell_free;
        let in_the_way =
            |old: &&Self| takes_cell(self) && takes_cell(old) && old.cell() == self.cell();
        self.piece().clash(earlier).or_else(|| {
            let old = earlier.iter().find(in_the_way)?;
            Some(format!(
                "{} is taken by the {} before this",
                old.cell(),
                old.kind()
            ))
        })
    }
}

fn turn_after(rad_per_s: f32, time: Ticks) -> f32 {
    let seconds = f64::from(time.0) / f64::from(TICKS_PER_SECOND);
    (f64::from(rad_per_s) * seconds).rem_euclid(std::f64::consts::TAU) as f32
}

/// The hazards that are sound. The errors of the others go to `judge`.
pub(crate) fn check_all(judge: &mut Judge, specs: &[HazardSpec], plan: &Plan) -> Vec<Hazard> {
    let mut hazards = Vec::new();
    if !judge.at_most(path!["hazards"], "hazards", specs.len(), MAX_HAZARDS) {
        return hazards;
    }
    for (at, spec) in specs.iter().enumerate() {
        let path = path!["hazards", at];
        let cell = judge.place(&path, spec.place(), plan.rings());
        let mut check = Check { judge, path, plan };
        if let Some(hazard) = spec.check(cell, &mut check) {
            if let Some(clash) = hazard.clash(&hazards) {
                check.judge.refuse(check.path, clash);
            }
            hazards.push(hazard);
        }
    }
    hazards
}

// A maze's pieces are its hazards and then its shutters. Those come apart from their pads because
// several pads may work one shutter.

pub(crate) fn slots(hazards: &[Hazard]) -> Vec<Slot> {
    let doors = shutter::leaves(hazards)
        .into_iter()
        .map(|_| HazardKind::Shutter);
    let kinds: Vec<_> = hazards.iter().map(Hazard::kind).chain(doors).collect();
    let slot = |(index, &kind): (usize, &HazardKind)| Slot {
        kind,
        nth: kinds[..index]
            .iter()
            .filter(|&&other| other == kind)
            .count(),
        index,
    };
    kinds.iter().enumerate().map(slot).collect()
}

pub(crate) fn starting_stances(hazards: &[Hazard]) -> Vec<Stance> {
    let waiting = |hazard: &Hazard| {
        let at_rest = |_| BallView::resting(hazard.cell().centre(), BallStage::Rolling);
        Stance::of_ball(hazard.ball_role().map(at_rest))
    };
    let leaves = shutter::leaves(hazards).into_iter();
    let leaves = leaves.map(|leaf| Stance::flag(leaf.door.starts_barred));
    hazards.iter().map(waiting).chain(leaves).collect()
}

pub(crate) fn install(hazards: &[Hazard], world: &mut Builder) -> Vec<Box<dyn Works>> {
    let mut works: Vec<_> = (hazards.iter().enumerate())
        .map(|(index, hazard)| hazard.piece().install(index, hazards, world))
        .collect();
    works.extend(
        shutter::leaves(hazards)
            .iter()
            .map(|leaf| leaf.install(world)),
    );
    works
}

pub(crate) fn parts(hazards: &[Hazard]) -> Vec<Part> {
    let slots = slots(hazards);
    let own = hazards.iter().zip(&slots);
    let mut parts: Vec<_> = own
        .flat_map(|(hazard, &slot)| hazard.piece().parts(slot))
        .collect();
    for (leaf, &slot) in shutter::leaves(hazards).iter().zip(&slots[hazards.len()..]) {
        parts.extend(leaf.parts(slot, &slots));
    }
    parts
}

impl fmt::Display for HazardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the hazards are {}", HazardKind::ALL.map(HazardKind::name).join(", "))]
pub struct UnknownHazard;

impl FromStr for HazardKind {
    type Err = UnknownHazard;

    fn from_str(name: &str) -> Result<Self, UnknownHazard> {
        let is_it = |kind: &Self| kind.name() == name.trim();
        Self::ALL.into_iter().find(is_it).ok_or(UnknownHazard)
    }
}
