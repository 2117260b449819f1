//! Places the camera: at the player's eyes, framing a terminal, overhead, or wherever it is told.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use labyrinth_rules::layout::{EYE_HEIGHT_M, PropKind, SQUARE_M, yaw_of};
use labyrinth_terminals::Phase;

use super::{SceneSystems, close_up};
use crate::game::{
    art::{gpu::Gpu, grain::ramp},
    graphics::Graphics,
    settings::Settings,
    shell::Screen,
    stage::{Catch, Eye, Stage, Viewpoint, eye_at, frame_of, on_ground},
};

const EASE_SECONDS: f32 = 0.6;

/// The view that takes in a terminal from its timer to its tray, in the terminal's own frame.
const WORKING_EYE: Vec3 = Vec3::new(0.0, 2.05, 2.95);
const WORKING_TARGET: Vec3 = Vec3::new(0.0, 1.83, 0.3);
const WORKING_FOV_RAD: f32 = 0.85;

/// Drawn back to show the gate too, which is to the left.
const WIDE_EYE: Vec3 = Vec3::new(-0.9, 2.0, 4.3);
const WIDE_TARGET: Vec3 = Vec3::new(-1.35, 1.7, 0.0);

/// On a board the player rides this much higher, and looks down into its lanes.
const RIDE_M: f32 = 0.8;

/// How far a caught player looks up at a pursuer on foot, and down at a board's.
const CAUGHT_PITCH_RAD: [f32; 2] = [0.06, -0.3];

const VIEWER_BAR_SHARE: f32 = 0.19;
const OVERHEAD_FOV_RAD: f32 = 0.6;

/// The most squares that the overhead view takes in from top to bottom.
const OVERHEAD_SQUARES: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .add_systems(Startup, spawn)
        .add_systems(Update, equip.run_if(resource_changed::<Graphics>))
        .add_systems(Update, aim.in_set(SceneSystems::Aim));
}

/// How far the camera has eased towards each of its other views, from 0 to 1.
#[derive(Component, Default)]
pub struct Framing {
    working: f32,
    close: f32,
    wide: f32,
    overhead: f32,
    riding: f32,
    fixed: bool,
    area: usize,
}

impl Framing {
    pub fn is_outside(&self) -> bool {
        self.fixed || self.overhead > 0.1
    }

    pub fn working(&self) -> f32 {
        self.working
    }

    pub fn close(&self) -> f32 {
        self.close
    }
}

fn spawn(mut commands: Commands, graphics: Res<Graphics>, gpu: Res<Gpu>) {
    let lens = PerspectiveProjection {
        near: 0.02,
        far: 1000.0,
        ..default()
    };
    let mut camera = commands.spawn((Eye, Framing::default(), Projection::Perspective(lens)));
    // Bevy cannot turn off indirect drawing for a camera that has already drawn.
    graphics.equip(&mut camera, gpu.is_webgl);
}

fn equip(
    mut commands: Commands,
    (graphics, gpu): (Res<Graphics>, Res<Gpu>),
    eye: Single<Entity, With<Eye>>,
) {
    graphics.equip(&mut commands.entity(*eye), gpu.is_webgl);
}

#[derive(Clone, Copy)]
struct Shot {
    place: Transform,
    fov_rad: f32,
}

impl Shot {
    fn towards(self, other: Self, share: f32) -> Self {
        let share = ramp(0.0, 1.0, share);
        let place = Transform::from_translation(
            self.place.translation.lerp(other.place.translation, share),
        )
        .with_rotation(self.place.rotation.slerp(other.place.rotation, share));
        Self {
            place,
            fov_rad: self.fov_rad.lerp(other.fov_rad, share),
        }
    }
}

fn aim(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    screen: Res<Screen>,
    mut viewpoint: ResMut<Viewpoint>,
    (mut attention, mut mouse): (Local<close_up::Attention>, close_up::Mouse),
    eye: Single<(&mut Transform, &mut Projection, &mut Framing), With<Eye>>,
) {
    let (mut transform, mut projection, mut framing) = eye.into_inner();
    let Projection::Perspective(lens) = &*projection else {
        return;
    };
    let aspect = lens.aspect_ratio;

    let cut = std::mem::take(&mut viewpoint.cut) || settings.reduced_motion;
    let step = if cut {
        1.0
    } else {
        time.delta_secs() / EASE_SECONDS
    };
    let ease =
        |share: &mut f32, wanted: bool| *share += (f32::from(wanted) - *share).clamp(-step, step);
    framing.area = viewpoint.working.unwrap_or(framing.area);
    let opening = stage
        .view
        .terminal(framing.area)
        .is_some_and(|view| view.phase == Phase::Opening && view.gate_open < 0.9);
    ease(&mut framing.working, viewpoint.working.is_some());
    // The whole machine is seen on the way in.
    let terminal = viewpoint.working.and_then(|area| stage.view.terminal(area));
    let close = attention.is_on_maze(terminal, &mut mouse) && framing.working >= 1.0;
    ease(&mut framing.close, close);
    ease(&mut framing.wide, opening && !settings.reduced_motion);
    ease(&mut framing.overhead, viewpoint.overhead);
    ease(&mut framing.riding, stage.view.carried);
    framing.fixed = viewpoint.fixed.is_some();

    // The setting is the width of a 16:9 view; other shapes keep its height.
    let fov_rad = 2.0 * ((settings.field_of_view_deg.to_radians() / 2.0).tan() * 9.0 / 16.0).atan();
    let mut shot = Shot {
        place: eyes(&stage, viewpoint.look_rad),
        fov_rad,
    };
    shot.place.translation.y += RIDE_M * ramp(0.0, 1.0, framing.riding);
    if let Some(catch) = stage.catch_on_stage() {
        shot.place = caught(&stage, catch, shot.place, settings.reduced_motion);
    }
    let covered = if *screen == Screen::Watching {
        VIEWER_BAR_SHARE
    } else {
        0.0
    };
    let body = shot.place.translation;
    if let Some(terminal) = stage.layout().prop(framing.area, PropKind::Terminal) {
        let from = |eye: Vec3, target: Vec3| Shot {
            place: frame_of(terminal)
                * Transform::from_translation(eye).looking_at(target, Vec3::Y),
            // A narrow window must still hold the whole machine.
            fov_rad: 2.0 * ((WORKING_FOV_RAD / 2.0).tan() * (1.1 / aspect).max(1.0)).atan(),
        };
        let mut framed = from(WORKING_EYE, WORKING_TARGET);
        if let Some(maze) = &stage.campaign.areas[framing.area].maze {
            let (place, fov_rad) = close_up::shot(maze, aspect, covered);
            let place = frame_of(terminal) * place;
            framed = framed.towards(Shot { place, fov_rad }, framing.close);
        }
        let court = stage.campaign.areas[framing.area].court.as_ref();
        let wide = match court.and_then(|court| court.reveal) {
            Some(vista) => Shot {
                place: eye_at(&stage.layout().places[terminal.place], vista),
                fov_rad,
            },
            None => from(WIDE_EYE, WIDE_TARGET),
        };
        framed = framed.towards(wide, framing.wide);
        shot = shot.towards(framed, framing.working);
    }
    shot = shot.towards(overhead(&stage, body, aspect, covered), framing.overhead);
    if let Some(place) = viewpoint.fixed {
        shot = Shot { place, fov_rad };
    }
    transform.set_if_neq(shot.place);
    if lens.fov != shot.fov_rad {
        *projection = Projection::Perspective(PerspectiveProjection {
            fov: shot.fov_rad,
            ..lens.clone()
        });
    }
}

fn eyes(stage: &Stage, look_rad: Option<Vec2>) -> Transform {
    let (foot, own_look_rad) = stage.stance();
    let look = look_rad.unwrap_or(own_look_rad);
    Transform::from_translation(foot + Vec3::Y * EYE_HEIGHT_M).with_rotation(Quat::from_euler(
        EulerRot::YXZ,
        look.x,
        look.y,
        0.0,
    ))
}

/// Turns the player to face what has caught them. With reduced motion it cuts there.
fn caught(stage: &Stage, catch: Catch, eyes: Transform, cut: bool) -> Transform {
    let look = |yaw_rad, pitch_rad| Quat::from_euler(EulerRot::YXZ, yaw_rad, pitch_rad, 0.0);
    let turned = if cut { 1.0 } else { catch.turned() };
    let standing_m = eyes.translation.y - stage.stance().0.y;
    let height_m = standing_m.lerp(EYE_HEIGHT_M, turned);
    let facing = look(
        yaw_of(catch.towards()),
        CAUGHT_PITCH_RAD[usize::from(stage.view.carried)],
    );
    Transform::from_translation(on_ground(stage.layout(), catch.player()) + Vec3::Y * height_m)
        .with_rotation(look(catch.pose.yaw_rad(), catch.pose.pitch_rad()).slerp(facing, turned))
}

/// Looks down on the player's place with its first row at the top, following the player if it is large.
/// `covered` is the share of the view's height that is hidden at the bottom.
fn overhead(stage: &Stage, body: Vec3, aspect: f32, covered: f32) -> Shot {
    let place = stage.place();
    let first = Vec2::new(place.origin.column as f32, place.origin.row as f32) * SQUARE_M;
    let size = Vec2::new(place.grid.columns() as f32, place.grid.rows() as f32) * SQUARE_M;
    let tall_m = size.y.max(size.x / aspect).min(OVERHEAD_SQUARES * SQUARE_M);
    let slack = ((size - Vec2::new(tall_m * aspect, tall_m)) / 2.0).max(Vec2::ZERO);
    let middle = first + size / 2.0;
    let centre = body.xz().clamp(middle - slack, middle + slack);
    let hidden_m = tall_m * covered / (1.0 - covered);
    let height_m = ((tall_m + hidden_m) / 2.0 + SQUARE_M) / (OVERHEAD_FOV_RAD / 2.0).tan() + 1.0;
    let place = Transform::from_xyz(
        centre.x,
        body.y - EYE_HEIGHT_M + height_m,
        centre.y + hidden_m / 2.0,
    )
    .with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
    Shot {
        place,
        fov_rad: OVERHEAD_FOV_RAD,
    }
}
