//! The tower's bell, which strikes the hour that each solved terminal moves the clock on to.

use bevy::prelude::*;
use labyrinth_rules::run::Event;
use labyrinth_sound::{Sound, Stereo};
use labyrinth_terminals::{Event::Solved, Ticks};

use super::mixer::Mixer;
use crate::game::{
    notices::Notices,
    settings::Settings,
    stage::{Happened, Stage},
};

/// The terminal's own bells ring first.
const FIRST_STROKE: Ticks = Ticks::from_seconds(2.0);
const BETWEEN_STROKES: Ticks = Ticks::from_seconds(1.4);

/// It counts in the run's own time, so a pause holds it.
pub(super) struct Striking {
    stage_serial: u64,
    /// From 1 to 12.
    hour: u32,
    struck: u32,
    first_stroke: Ticks,
}

impl Striking {
    fn begin(stage_serial: u64, area: usize, now: Ticks) -> Self {
        Self {
            stage_serial,
            hour: area as u32 % 12 + 1,
            struck: 0,
            first_stroke: now + FIRST_STROKE,
        }
    }

    /// Whether a stroke falls now. Those that a recording's timeline has jumped over are left out.
    fn strikes(&mut self, now: Ticks) -> bool {
        let since = now.0.checked_sub(self.first_stroke.0);
        let due = since.map_or(0, |ticks| ticks / BETWEEN_STROKES.0 + 1);
        let strikes = due > self.struck && due <= self.hour;
        self.struck = self.struck.max(due);
        strikes
    }
}

pub(super) fn strike(
    mut news: MessageReader<Happened>,
    mixer: Res<Mixer>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    mut notices: ResMut<Notices>,
    mut striking: Local<Option<Striking>>,
) {
    let now = stage.view.tick;
    for Happened(event) in news.read() {
        // A terminal that is played alone has no tower over it.
        if let Event::Terminal {
            area,
            event: Solved { .. },
        } = *event
            && stage.view.section(area).is_some()
        {
            *striking = Some(Striking::begin(stage.serial(), area, now));
        }
    }
    if let Some(striking) = &mut *striking
        && striking.stage_serial == stage.serial()
        && striking.strikes(now)
    {
        // The tower is nearer with each hour.
        let level = 0.35 + 0.65 * striking.hour as f32 / 12.0;
        mixer.play(
            Sound::Bell,
            Stereo::both(level * settings.effects_volume),
            1.0,
        );
        if settings.captions && striking.struck == 1 {
            notices.caption(&format!("the clock strikes {}", striking.hour));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bell_strikes_the_areas_hour_and_not_the_strokes_that_a_jump_passes() {
        let strokes = |area, ticks: &mut dyn Iterator<Item = u32>| {
            let mut striking = Striking::begin(0, area, Ticks(500));
            ticks.filter(|&now| striking.strikes(Ticks(now))).count()
        };
        for (area, hour) in [(0, 1), (4, 5), (11, 12), (12, 1)] {
            assert_eq!(strokes(area, &mut (500..9_000).step_by(7)), hour);
        }
        assert_eq!(
            strokes(11, &mut (500..800).chain(9_000..9_999).chain(0..9_000)),
            1
        );
    }
}
