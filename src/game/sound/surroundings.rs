//! What a place adds to the sound: its reverberation, and the floor under each step.

use bevy::prelude::*;
use labyrinth_sound::{Acoustics, Sound, Stereo};

use super::mixer::Mixer;
use crate::game::{
    art::{grain::chance, look::Echo, paint::Surface, style},
    settings::Settings,
    stage::{Stage, on_floor},
};

const FOOTFALL_M: f32 = 1.9;

/// How far to its own side each foot is heard.
const FOOT_PAN: f32 = 0.15;

pub(super) fn reverberate(mixer: Res<Mixer>, stage: Res<Stage>) {
    let (tail_s, level, brightness, echo) = match style::at(stage.place()).echo {
        // Nothing is near enough to ring, but something far off answers faintly.
        Echo::Open => (0.7, 0.06, 0.4, 0.07),
        Echo::Garden => (1.0, 0.16, 0.45, 0.0),
        Echo::Room => (0.55, 0.34, 0.55, 0.0),
        Echo::Hall => (2.3, 0.36, 0.7, 0.0),
        Echo::Cave => (3.8, 0.4, 0.35, 0.22),
    };
    mixer.set_acoustics(Acoustics {
        tail_s,
        level,
        brightness,
        echo,
    });
}

#[derive(Default)]
pub(super) struct Footfall {
    at: Vec3,
    is_left: bool,
}

pub(super) fn walk(
    mixer: Res<Mixer>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    mut last: Local<Footfall>,
) {
    let foot = on_floor(stage.view.pose.spot());
    let stride_m = foot.distance(last.at);
    if stride_m <= FOOTFALL_M {
        return;
    }
    (last.at, last.is_left) = (foot, !last.is_left);
    if stride_m < 2.0 * FOOTFALL_M && !stage.view.carried {
        let step = step_on(style::underfoot(
            stage.layout(),
            stage.view.pose.spot().square(),
        ));
        let side = Stereo::panned(if last.is_left { -FOOT_PAN } else { FOOT_PAN });
        let pitch = 0.88 + 0.24 * chance(stage.view.tick.0 as i32, 0, 0);
        mixer.play(step, side * settings.effects_volume, pitch);
    }
}

fn step_on(surface: Surface) -> Sound {
    use Surface::*;
    match surface {
        Ashlar | Brick | Flagstones | Cobbles | Tiles | Stone | Plaster | Luminous | Halo
        | Glass => Sound::StepOnStone,
        Rubble | Rock | Gravel => Sound::StepOnGravel,
        Grass | Leaves | Matte => Sound::StepOnGrass,
        Wood | Planks => Sound::StepOnWood,
        Snow => Sound::StepOnSnow,
        Plates | Metal | Enamel => Sound::StepOnBrass,
        Water => Sound::StepInWater,
    }
}
