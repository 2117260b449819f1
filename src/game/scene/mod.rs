//! Draws the [`Stage`].

mod actors;
mod air;
pub(super) mod camera;
mod close_up;
mod courtyard;
mod dressing;
mod hints;
mod key;
mod masonry;
mod patches;
mod pbr_light;
mod props;
mod rough;
pub(super) mod screen;
mod shade;
pub(super) mod sight;
pub(super) mod terrain;
mod walls;

use std::sync::Arc;

use bevy::prelude::*;
use labyrinth_rules::layout::Layout;

use super::{
    art::{materials::Workshop, paint::Surface},
    models::rig::{Cue, FacesCamera, Puppet},
    settings::Settings,
    shell::Menus,
    stage::{Eye, Stage},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK))
        .insert_resource(GlobalAmbientLight::NONE)
        .configure_sets(
            Update,
            (
                SceneSystems::Aim,
                SceneSystems::Raise,
                SceneSystems::Build,
                SceneSystems::Pose,
            )
                .chain()
                .run_if(resource_exists::<Stage>),
        )
        .add_plugins((
            camera::plugin,
            air::plugin,
            pbr_light::plugin,
            patches::plugin,
            key::plugin,
            hints::plugin,
            actors::plugin,
            sight::plugin,
        ))
        .add_systems(PreUpdate, clear.run_if(not(resource_exists::<Stage>)))
        .add_systems(Update, raise.in_set(SceneSystems::Raise))
        .add_systems(
            Update,
            prepare_surfaces
                .run_if(resource_exists::<Stage>)
                .after(SceneSystems::Build)
                .before(SceneSystems::Pose),
        )
        .add_systems(Update, pose_puppets.in_set(SceneSystems::Pose))
        .add_systems(PostUpdate, face_camera.after(TransformSystems::Propagate));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SceneSystems {
    /// Places the camera.
    Aim,
    /// Rebuilds the scene when the world or the quality has changed.
    Raise,
    /// Builds what the camera has come near.
    Build,
    Pose,
}

/// The parent of everything that is drawn, and what it was built for.
#[derive(Component)]
#[require(Transform, Visibility)]
struct SceneRoot {
    serial: u64,
    layout: Arc<Layout>,
    uses_pbr: bool,
}

/// The editor has no stage, and so no scene.
fn clear(mut commands: Commands, root: Single<Entity, With<SceneRoot>>) {
    commands.entity(*root).despawn();
}

fn raise(
    mut shop: Workshop,
    stage: Res<Stage>,
    mut roots: Query<(Entity, &mut SceneRoot)>,
    patches: Option<ResMut<patches::Patches>>,
) {
    let (uses_pbr, layout) = (shop.graphics.uses_pbr(), stage.layout());
    if let Ok((entity, mut root)) = roots.single_mut() {
        if (root.serial, root.uses_pbr) == (stage.serial(), uses_pbr) {
            if Arc::ptr_eq(&root.layout, layout) {
                return;
            }
            // An endless world gains places at its far end. Any other change is a board being restocked.
            let known = root.layout.places.len();
            if let Some(mut patches) = patches.filter(|_| layout.places.len() > known) {
                patches.extend(&mut shop.commands, layout, known - 1);
                actors::people(&mut shop, entity, &stage, known);
                root.layout = layout.clone();
                return;
            }
        }
        shop.commands.entity(entity).despawn();
    }
    let root = SceneRoot {
        serial: stage.serial(),
        layout: layout.clone(),
        uses_pbr,
    };
    let root = shop.commands.spawn(root).id();
    shop.commands.insert_resource(patches::Patches::of(layout));
    key::spawn(&mut shop, root);
    hints::spawn(&mut shop, root);
    actors::spawn(&mut shop, root);
    actors::people(&mut shop, root, &stage, 0);
}

/// Runs after the first frame's building, so that what is in view is painted before the other textures.
fn prepare_surfaces(mut shop: Workshop, root: Single<Entity, Added<SceneRoot>>) {
    for surface in Surface::TEXTURED {
        shop.prepare(surface);
    }
    air::spawn(&mut shop, *root);
}

fn pose_puppets(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    menus: Res<Menus>,
    eye: Single<(&Transform, &camera::Framing), With<Eye>>,
    root: Single<Entity, With<SceneRoot>>,
    families: Query<&Children>,
    mut parts: Query<(Option<&Puppet>, &mut Transform, &mut Visibility), Without<Eye>>,
    mut waiting: Local<Vec<Entity>>,
) {
    let cue = Cue {
        view: &stage.view,
        layout: stage.layout(),
        ghost_ball: stage.ghost_ball,
        catch: stage.catch_on_stage().filter(|_| !eye.1.is_outside()),
        seconds: if settings.reduced_motion || menus.veils_panels() {
            0.0
        } else {
            time.elapsed_secs_wrapped()
        },
        eye: eye.0.translation,
        from_outside: eye.1.is_outside(),
        veiled: menus.veils_panels(),
        reduced_motion: settings.reduced_motion,
    };
    // Nothing that hangs from a hidden part is visited.
    waiting.push(*root);
    while let Some(part) = waiting.pop() {
        let Ok((puppet, mut transform, mut visibility)) = parts.get_mut(part) else {
            continue;
        };
        match puppet.map(|puppet| puppet.place(&cue)) {
            Some(Some(place)) => {
                visibility.set_if_neq(Visibility::Inherited);
                transform.set_if_neq(place);
            }
            Some(None) => {
                visibility.set_if_neq(Visibility::Hidden);
            }
            None => {}
        }
        if *visibility != Visibility::Hidden {
            waiting.extend(families.get(part).into_iter().flatten());
        }
    }
}

/// Runs after transforms have spread, because a glow's parent may be turned any way.
fn face_camera(
    eye: Single<&Transform, With<Eye>>,
    glows: Query<(&Children, &InheritedVisibility), With<FacesCamera>>,
    mut places: Query<&mut GlobalTransform>,
) {
    for (parts, _) in glows.iter().filter(|(_, visible)| visible.get()) {
        let mut parts = places.iter_many_mut(parts);
        while let Some(mut place) = parts.fetch_next() {
            *place = Transform {
                rotation: eye.rotation,
                ..place.compute_transform()
            }
            .into();
        }
    }
}
