//! Once the walk through a home has ended, the camera draws back to the view that its author chose.

use bevy::prelude::*;

use super::{Driver, Live};
use crate::game::{
    art::grain::ramp,
    settings::Settings,
    stage::{Eye, Stage, Viewpoint, eye_at},
};

/// The player's own view is held for a moment first.
const BEGINS_S: f32 = 1.2;
const ENDS_S: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, draw_back.run_if(resource_exists::<Live>));
}

fn draw_back(
    time: Res<Time<Real>>,
    (live, stage, settings): (Res<Live>, Res<Stage>, Res<Settings>),
    eye: Single<&Transform, With<Eye>>,
    mut viewpoint: ResMut<Viewpoint>,
    // Where the camera was as the walk ended, and the seconds since.
    mut since: Local<Option<(Transform, f32)>>,
) {
    let ended = live.run().outcome().is_some() && !matches!(live.driver, Driver::Outside);
    let home = stage.campaign.home.as_ref().filter(|_| ended);
    let Some(vista) = home.and_then(|home| home.reveal) else {
        *since = None;
        return;
    };
    let to = eye_at(live.run().place(), vista);
    // A game that is opened after its end has no view of the player's own to start from.
    let own = if live.is_added() { to } else { **eye };
    let (from, seconds) = since.get_or_insert((own, 0.0));
    *seconds += time.delta_secs();
    let share = match settings.reduced_motion {
        true => f32::from(*seconds > BEGINS_S),
        false => ramp(BEGINS_S, ENDS_S, *seconds),
    };
    let place = Transform::from_translation(from.translation.lerp(to.translation, share));
    viewpoint.fixed = Some(place.with_rotation(from.rotation.slerp(to.rotation, share)));
}
