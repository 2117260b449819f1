//! Until the player chooses a quality, lowers it while frames are slow.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryWindow},
};

use super::pacing::Resting;
use crate::game::{
    graphics::{Graphics, Quality},
    notices::Notices,
    settings::Settings,
    stage::{Loading, Stage},
};

/// A frame longer than this is slow. It is 40 frames a second.
const SLOW_FRAME_S: f32 = 0.025;

/// The median frame is taken over at least this time and this many frames, so that a hitch changes nothing.
const SAMPLE_S: f32 = 2.0;
const SAMPLE_FRAMES: usize = 7;

pub fn plugin(app: &mut App) {
    let unchosen = |settings: Res<Settings>| settings.quality.is_none();
    app.add_systems(
        Update,
        step_down.run_if(unchosen.and_then(resource_exists::<Stage>)),
    );
}

fn step_down(
    (time, resting, loading): (Res<Time<Real>>, Res<Resting>, Res<Loading>),
    window: Single<&Window, With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    mut graphics: ResMut<Graphics>,
    mut notices: ResMut<Notices>,
    mut frames_s: Local<Vec<f32>>,
) {
    let lower = match graphics.quality {
        Quality::High => Quality::Medium,
        Quality::Medium => Quality::Low,
        Quality::Low => return,
    };
    // These frames are slow on purpose, or not because of drawing.
    if resting.0 || loading.0 || !window.focused {
        return frames_s.clear();
    }
    frames_s.push(time.delta_secs());
    if frames_s.len() < SAMPLE_FRAMES || frames_s.iter().sum::<f32>() < SAMPLE_S {
        return;
    }
    // No quality is drawn faster than the monitor refreshes, and some refresh at 30 Hz.
    let slow_s = monitors
        .iter()
        .filter_map(|monitor| monitor.refresh_rate_millihertz.filter(|&rate| rate > 0))
        .map(|millihertz| 1.25 * 1000.0 / millihertz as f32)
        .fold(SLOW_FRAME_S, f32::max);
    frames_s.sort_by(f32::total_cmp);
    if frames_s[frames_s.len() / 2] > slow_s {
        graphics.quality = lower;
        notices.remark(&format!(
            "Quality is now {lower:?}, to keep the picture smooth. Settings can change it."
        ));
    }
    frames_s.clear();
}

#[cfg(test)]
mod tests {
    use std::{sync::Arc, time::Duration};

    use bevy::time::TimeUpdateStrategy;
    use labyrinth_rules::run::Run;

    use super::*;

    /// The quality after 300 frames, whose milliseconds depend on their number and the quality.
    fn settled(chosen: Option<Quality>, frame_ms: impl Fn(u32, Quality) -> u64) -> Quality {
        let campaign = crate::content::built_in();
        let view = Run::new(Arc::clone(&campaign), default()).view();
        let mut settings = Settings::default();
        settings.quality = chosen;
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, WindowPlugin::default(), plugin))
            .insert_resource(settings)
            .insert_resource(Graphics::new(chosen, false))
            .insert_resource(Stage::new(campaign, view))
            .init_resource::<Resting>()
            .init_resource::<Loading>()
            .init_resource::<Notices>();
        let quality = |app: &App| app.world().resource::<Graphics>().quality;
        for frame in 0..300 {
            let length = Duration::from_millis(frame_ms(frame, quality(&app)));
            app.insert_resource(TimeUpdateStrategy::ManualDuration(length))
                .update();
        }
        quality(&app)
    }

    #[test]
    fn quality_steps_down_until_frames_are_quick_but_not_for_a_hitch_or_against_a_choice() {
        let integrated = |_, quality| if quality == Quality::High { 45 } else { 17 };
        let hitching = |frame, _| if frame % 50 == 9 { 900 } else { 17 };
        assert_eq!(settled(None, integrated), Quality::Medium);
        assert_eq!(settled(None, |_, _| 80), Quality::Low);
        assert_eq!(settled(None, hitching), Quality::High);
        assert_eq!(settled(Some(Quality::High), |_, _| 80), Quality::High);
    }
}
