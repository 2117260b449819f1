//! The things that stand in the world.

use serde::{Deserialize, Serialize};

use super::{SQUARE_M, Spot, WALL_HEIGHT_M, WORKING_DISTANCE_M};
use crate::floor::{BarrierKind, LandmarkKind};
use crate::grid::{Heading, Square};
use crate::symbol::Symbol;

/// Names something that opens and shuts, for asking a run's view how far open it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BarrierId {
    Gate {
        area: usize,
    },
    /// `index` counts along the section's own barriers.
    Door {
        area: usize,
        index: usize,
    },
    HomeDoor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    /// Stands at the back of its square.
    Terminal,
    /// A slab across the middle of the court's way on.
    Gate,
    /// A basin against a wall, under the mouth that the Ball Key rolls out of.
    Chute,
    Plate(Symbol),
    /// One of a section's barriers. It fills its square while shut.
    Door {
        kind: BarrierKind,
        index: usize,
    },
    ItemBox(Symbol),
    Guide,
    Collectible,
    CaveKey,
    /// Stands in or on a wall square.
    Landmark(LandmarkKind),
    /// The wall square that closes an opening on the edge of the world. It is in no place's grid.
    EndWall,
    /// Takes the Ball Key at the end of a campaign.
    Pedestal,
    /// The door of a campaign's home, which the Ball Key opens from the pedestal.
    HomeDoor,
    Keepsake,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    pub area: usize,
    /// An index into [`super::Layout::places`].
    pub place: usize,
    /// Its square in the place's own grid, which is how a section's view names things.
    pub square: Square,
    /// The centre of its footprint.
    pub at: Spot,
    /// The height of the ground that it stands on.
    pub floor_m: f32,
    /// The way its front looks.
    pub facing: Heading,
}

impl PropKind {
    /// Width, depth and height of the solid part in metres, if the body cannot walk through it.
    pub(crate) const fn solid_size_m(self) -> Option<[f32; 3]> {
        match self {
            Self::Terminal => Some([2.2, 1.1, 3.0]),
            Self::Gate | Self::HomeDoor => Some([SQUARE_M, 0.3, WALL_HEIGHT_M]),
            // Shallow enough to walk past along the middle of a corridor.
            Self::Chute => Some([0.7, 0.4, 0.9]),
            Self::Door { .. } | Self::EndWall => Some([SQUARE_M, SQUARE_M, WALL_HEIGHT_M]),
            Self::Pedestal => Some([0.7, 0.7, 1.1]),
            Self::Plate(_)
            | Self::ItemBox(_)
            | Self::Guide
            | Self::Collectible
            | Self::CaveKey
            | Self::Keepsake
            | Self::Landmark(_) => None,
        }
    }
}

impl Prop {
    pub fn barrier(&self) -> Option<BarrierId> {
        let area = self.area;
        match self.kind {
            PropKind::Gate => Some(BarrierId::Gate { area }),
            PropKind::HomeDoor => Some(BarrierId::HomeDoor),
            PropKind::Door { index, .. } => Some(BarrierId::Door { area, index }),
            _ => None,
        }
    }

    /// Whether it can stop the body where the grid has floor.
    pub(super) fn is_obstacle(&self) -> bool {
        self.kind != PropKind::EndWall && self.kind.solid_size_m().is_some()
    }

    /// How far over the floor the Ball Key rests on a chute or the pedestal.
    pub fn key_rest_m(&self) -> f32 {
        self.kind
            .solid_size_m()
            .map_or(0.0, |[_, _, height]| height)
    }

    /// Where the player stands to use it.
    pub fn standing_spot(&self) -> Spot {
        let metres = match self.kind {
            PropKind::Terminal => WORKING_DISTANCE_M,
            PropKind::Pedestal => SQUARE_M,
            PropKind::Chute => 0.6,
            _ => 0.0,
        };
        self.at.ahead(self.facing, metres)
    }
}
