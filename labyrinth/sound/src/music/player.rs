//! The music as the game hears it: one piece fades out before the next begins, and nothing jumps.

use std::sync::Arc;

use super::performance::{Performance, Tension};
use super::score::Score;
use crate::signal::{BLOCK, BLOCK_S, Block, approach};

/// A player who steps back over a threshold within this time keeps the piece that they had.
const FADE_S: f32 = 2.5;

/// How long the volume, and a tension, take to cross their whole range.
const VOLUME_GLIDE_S: f32 = 0.2;
const TENSION_RISE_S: f32 = 1.0;
const TENSION_FALL_S: f32 = 2.5;

#[derive(Default)]
pub(crate) struct Player {
    wanted: Option<Arc<Score>>,
    wanted_volume: f32,
    wanted_tension: Tension,
    playing: Option<Performance>,
    /// From 1 down to 0 as a piece makes way.
    presence: f32,
    volume: f32,
    tension: Tension,
}

impl Player {
    pub fn want(&mut self, score: Option<Arc<Score>>, volume: f32, tension: Tension) {
        (self.wanted, self.wanted_volume, self.wanted_tension) = (score, volume, tension);
    }

    pub fn add_to(&mut self, block: &mut Block) {
        let from = self.level();
        self.glide();
        let to = self.level();
        // Music that is turned off is not computed. It goes on from where it was.
        let Some(playing) = self.playing.as_mut().filter(|_| from + to > 0.0) else {
            return;
        };
        let music = playing.next_block(self.tension);
        for (index, (frame, music)) in block.iter_mut().zip(music).enumerate() {
            *frame += music * (from + (to - from) * (index as f32 / BLOCK as f32));
        }
    }

    fn level(&self) -> f32 {
        self.volume * self.presence * self.presence
    }

    fn glide(&mut self) {
        let playing = self.playing.as_ref().map(|it| Arc::as_ptr(&it.score));
        if playing == self.wanted.as_ref().map(Arc::as_ptr) {
            self.presence = approach(self.presence, 1.0, BLOCK_S / FADE_S);
        } else if playing.is_some() && self.presence > 0.0 {
            self.presence = approach(self.presence, 0.0, BLOCK_S / FADE_S);
        } else {
            (self.playing, self.presence) = (self.wanted.clone().map(Performance::new), 1.0);
        }
        self.volume = approach(self.volume, self.wanted_volume, BLOCK_S / VOLUME_GLIDE_S);
        let follow = |now: f32, wanted: f32| {
            let seconds = if wanted > now {
                TENSION_RISE_S
            } else {
                TENSION_FALL_S
            };
            approach(now, wanted.clamp(0.0, 1.0), BLOCK_S / seconds)
        };
        self.tension = Tension {
            timer: follow(self.tension.timer, self.wanted_tension.timer),
            pursuit: follow(self.tension.pursuit, self.wanted_tension.pursuit),
        };
    }
}
