//! Everything that a level table can change.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::config::{Config, Elroy};
use super::presets;

/// One entry of a level table, or what lies under all of them. `None` changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) frightened_player_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ghost_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) frightened_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tunnel_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) eyes_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) house_speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frightened_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flashes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flash_period: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) schedule: Option<Vec<Phase>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) starvation_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fruit: Option<FruitPatch>,
    /// By ghost id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ghosts: BTreeMap<String, GhostPatch>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FruitPatch {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GhostPatch {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) release_dots: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) release_after_death: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) elroy: Option<Vec<Elroy>>,
}

/// One stretch of the schedule. The last lasts for ever, whatever its `seconds`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub mode: GhostMode,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostMode {
    Scatter,
    Chase,
}

/// A level table. Levels past its end repeat its last entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Levels {
    Table(Vec<Tuning>),
    /// The arcade's 21 rows.
    Classic,
    /// So many rows of the gentler table.
    Garden(u16),
}

impl Default for Levels {
    fn default() -> Self {
        Self::Table(Vec::new())
    }
}

impl Levels {
    /// The number of rows. Every later level is like the last.
    pub(super) fn len(&self) -> u32 {
        match self {
            Self::Table(rows) => rows.len() as u32,
            Self::Classic => 21,
            Self::Garden(rows) => (*rows).into(),
        }
    }

    /// The entry for a level, counted from 1.
    pub(super) fn entry(&self, level: u32) -> Option<Cow<'_, Tuning>> {
        match self {
            Self::Table(rows) => rows
                .get((level as usize).min(rows.len()).checked_sub(1)?)
                .map(Cow::Borrowed),
            Self::Classic => Some(Cow::Owned(presets::classic_level(level))),
            Self::Garden(0) => None,
            Self::Garden(rows) => {
                Some(Cow::Owned(presets::garden_level(level.min((*rows).into()))))
            }
        }
    }
}

/// A tuning with nothing left unsaid.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    pub player_speed: f64,
    pub frightened_player_speed: f64,
    pub ghost_speed: f64,
    pub frightened_speed: f64,
    pub tunnel_speed: f64,
    pub(crate) eyes_speed: f64,
    pub(crate) house_speed: f64,
    pub frightened_seconds: f64,
    pub flashes: u32,
    pub(crate) flash_period: f64,
    pub schedule: Vec<Phase>,
    pub(crate) starvation_seconds: f64,
}

impl Tuning {
    /// Fills every gap with its default.
    pub fn settings(&self) -> Settings {
        let player_speed = self.player_speed.unwrap_or(7.6);
        Settings {
            player_speed,
            frightened_player_speed: self.frightened_player_speed.unwrap_or(player_speed),
            ghost_speed: self.ghost_speed.unwrap_or(7.1),
            frightened_speed: self.frightened_speed.unwrap_or(4.7),
            tunnel_speed: self.tunnel_speed.unwrap_or(3.8),
            eyes_speed: self.eyes_speed.unwrap_or(18.9),
            house_speed: self.house_speed.unwrap_or(3.8),
            frightened_seconds: self.frightened_seconds.unwrap_or(6.0),
            flashes: self.flashes.unwrap_or(5),
            flash_period: self.flash_period.unwrap_or(0.4),
            schedule: self
                .schedule
                .clone()
                .unwrap_or_else(|| presets::classic_schedule(1)),
            starvation_seconds: self.starvation_seconds.unwrap_or(4.0),
        }
    }

    /// Lays this tuning over a config: over its own tuning, its fruit and its ghosts.
    pub(super) fn apply(&self, config: &mut Config) {
        let under = std::mem::take(&mut config.tuning);
        config.tuning = Self {
            player_speed: self.player_speed.or(under.player_speed),
            frightened_player_speed: self
                .frightened_player_speed
                .or(under.frightened_player_speed),
            ghost_speed: self.ghost_speed.or(under.ghost_speed),
            frightened_speed: self.frightened_speed.or(under.frightened_speed),
            tunnel_speed: self.tunnel_speed.or(under.tunnel_speed),
            eyes_speed: self.eyes_speed.or(under.eyes_speed),
            house_speed: self.house_speed.or(under.house_speed),
            frightened_seconds: self.frightened_seconds.or(under.frightened_seconds),
            flashes: self.flashes.or(under.flashes),
            flash_period: self.flash_period.or(under.flash_period),
            schedule: self.schedule.clone().or(under.schedule),
            starvation_seconds: self.starvation_seconds.or(under.starvation_seconds),
            fruit: None,
            ghosts: BTreeMap::new(),
        };
        if let (Some(patch), Some(fruit)) = (&self.fruit, &mut config.fruit) {
            fruit.score = patch.score.unwrap_or(fruit.score);
            if let Some(kind) = &patch.kind {
                fruit.kind.clone_from(kind);
            }
        }
        for ghost in &mut config.ghosts {
            let Some(patch) = self.ghosts.get(&ghost.id) else {
                continue;
            };
            ghost.release_dots = patch.release_dots.unwrap_or(ghost.release_dots);
            ghost.release_after_death = patch.release_after_death.or(ghost.release_after_death);
            ghost.speed = patch.speed.or(ghost.speed);
            if let Some(elroy) = &patch.elroy {
                ghost.elroy.clone_from(elroy);
            }
        }
    }
}
