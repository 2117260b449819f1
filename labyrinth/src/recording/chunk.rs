//! One second of a recording, or less if a note cut it short. Its layout is fixed for format 1.

use labyrinth_terminals::{Lever, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Flaw;
use super::frame::Packed;
use crate::grid::Heading;
use crate::run::{Input, Pose, Press};

pub(super) const MAX_TICKS: usize = TICKS_PER_SECOND as usize;

/// Things of a chunk, each with the number of its tick there, counted from 1.
pub(super) type Sparse<T> = Vec<(u8, T)>;

/// Changes to the view, as made by [`super::patch::between`].
pub(super) type Patches = Sparse<Value>;

#[derive(Serialize, Deserialize)]
pub(super) struct Chunk<'a> {
    #[serde(borrow)]
    pub head: Head<'a>,
    /// The poses that the rules accepted.
    pub poses: [Column; 4],
    pub inputs: Inputs,
    /// A byte of the state's hash per tick, to name the first that differs.
    pub fingerprints: Vec<u8>,
}

/// The part of a chunk that is read when a recording is opened.
#[derive(Serialize, Deserialize)]
pub(super) struct Head<'a> {
    pub ticks: u8,
    /// Of the whole state after the last tick.
    pub checksum: u32,
    #[serde(borrow)]
    pub events: Packed<'a>,
    #[serde(borrow)]
    pub presses: Packed<'a>,
    #[serde(borrow)]
    pub views: Packed<'a>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Inputs {
    /// The pose that went in, less the pose accepted: nearly always zero.
    pose_offsets: [Column; 4],
    lever: Column,
    wish: Column,
    pace_percent: Column,
}

/// A number per tick, as the changes from each to the next. Those are small, so each takes a
/// byte, and the zeros at the end are left out.
#[derive(Serialize, Deserialize)]
pub(super) struct Column(Vec<i32>);

impl Column {
    fn of(values: impl IntoIterator<Item = i32>) -> Self {
        let change =
            |last: &mut i32, value: i32| Some(value.wrapping_sub(std::mem::replace(last, value)));
        let mut changes: Vec<i32> = values.into_iter().scan(0, change).collect();
        while changes.pop_if(|change| *change == 0).is_some() {}
        Self(changes)
    }

    fn values(&self, ticks: u8) -> Vec<i32> {
        let mut value = 0_i32;
        let next = |index| {
            value = value.wrapping_add(self.0.get(index).copied().unwrap_or(0));
            value
        };
        (0..usize::from(ticks)).map(next).collect()
    }
}

fn numbers(pose: Pose) -> [i32; 4] {
    [pose.x_mm, pose.z_mm, pose.yaw.into(), pose.pitch.into()]
}

fn pose([x_mm, z_mm, yaw, pitch]: [i32; 4]) -> Pose {
    Pose {
        x_mm,
        z_mm,
        yaw: yaw as i16,
        pitch: pitch as i16,
    }
}

pub(super) fn pose_columns(poses: &[Pose]) -> [Column; 4] {
    std::array::from_fn(|n| Column::of(poses.iter().map(|&pose| numbers(pose)[n])))
}

impl Inputs {
    pub fn of(inputs: &[Input], accepted: &[Pose]) -> Self {
        let offsets = |n: usize| {
            let pairs = inputs.iter().zip(accepted);
            Column::of(
                pairs.map(|(input, &pose)| numbers(input.pose)[n].wrapping_sub(numbers(pose)[n])),
            )
        };
        let column = |number: fn(&Input) -> i32| Column::of(inputs.iter().map(number));
        Self {
            pose_offsets: std::array::from_fn(offsets),
            lever: column(|input| input.lever.0.into()),
            wish: column(|input| input.wish.map_or(0, |heading| heading as i32 + 1)),
            pace_percent: column(|input| input.pace_percent.into()),
        }
    }
}

impl Chunk<'_> {
    pub fn poses(&self) -> Vec<Pose> {
        let [x, z, yaw, pitch] = self
            .poses
            .each_ref()
            .map(|column| column.values(self.head.ticks));
        (0..x.len())
            .map(|tick| pose([x[tick], z[tick], yaw[tick], pitch[tick]]))
            .collect()
    }

    pub fn inputs(&self) -> Result<Vec<Input>, Flaw> {
        let (ticks, stored) = (self.head.ticks, &self.inputs);
        let offsets = stored
            .pose_offsets
            .each_ref()
            .map(|column| column.values(ticks));
        let [lever, wish, pace] =
            [&stored.lever, &stored.wish, &stored.pace_percent].map(|c| c.values(ticks));
        let presses: Sparse<Press> = self.head.presses.unpack()?;
        let input = |(tick, accepted): (usize, Pose)| Input {
            pose: pose(std::array::from_fn(|n| {
                numbers(accepted)[n].wrapping_add(offsets[n][tick])
            })),
            lever: Lever(lever[tick] as i8),
            press: presses
                .iter()
                .find(|(at, _)| usize::from(*at) == tick + 1)
                .map(|&(_, press)| press),
            wish: Heading::ALL
                .get((wish[tick] as usize).wrapping_sub(1))
                .copied(),
            pace_percent: pace[tick] as u8,
        };
        Ok(self.poses().into_iter().enumerate().map(input).collect())
    }
}
