//! Draws the [`Stage`].

mod actors;
mod air;
pub mod camera;
mod hall;
mod masonry;
mod ornaments;
mod patches;
pub mod props;
pub mod style;
pub mod terrain;

use std::sync::Arc;

use bevy::prelude::*;
use labyrinth_rules::layout::Layout;

use super::{
    art::materials::Workshop,
    graphics::Graphics,
    models::rig::{Cue, FacesCamera, Puppet},
    settings::Settings,
    shell::Menus,
    stage::Stage,
};
pub use camera::Eye;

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
        .add_plugins((camera::plugin, air::plugin, patches::plugin, actors::plugin))
        .add_systems(Update, raise.in_set(SceneSystems::Raise))
        .add_systems(Update, pose_puppets.in_set(SceneSystems::Pose))
        .add_systems(PostUpdate, face_camera.after(TransformSystems::Propagate));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum SceneSystems {
    /// Places the camera.
    Aim,
    /// Starts afresh for another world or another quality.
    Raise,
    /// Builds what the camera has come near.
    Build,
    Pose,
}

/// The parent of everything that is drawn, and what it was built for.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct SceneRoot {
    layout: Arc<Layout>,
    graphics: Graphics,
}

fn raise(
    mut shop: Workshop,
    stage: Res<Stage>,
    roots: Query<(Entity, &SceneRoot)>,
    eye: Single<Entity, With<Eye>>,
) {
    let graphics = *shop.graphics;
    if let Ok((entity, root)) = roots.single() {
        if Arc::ptr_eq(&root.layout, stage.layout()) && root.graphics == graphics {
            return;
        }
        shop.commands.entity(entity).despawn();
    }
    graphics.equip(&mut shop.commands.entity(*eye));
    let root = shop
        .commands
        .spawn(SceneRoot {
            layout: stage.layout().clone(),
            graphics,
        })
        .id();
    shop.commands
        .insert_resource(patches::Patches::of(stage.layout()));
    for place in &stage.layout().places {
        let style = style::of(place.theme);
        shop.prepare(style.wall.surface);
        shop.prepare(style.floor.surface);
    }
    air::spawn(&mut shop, root, &stage);
    actors::spawn(&mut shop, root, &stage);
}

fn pose_puppets(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    menus: Res<Menus>,
    eye: Single<(&Transform, &camera::Framing), With<Eye>>,
    mut puppets: Query<(&Puppet, &mut Transform, &mut Visibility), Without<Eye>>,
) {
    let cue = Cue {
        view: &stage.view,
        seconds: if settings.reduced_motion {
            0.0
        } else {
            time.elapsed_secs_wrapped()
        },
        eye: eye.0.translation,
        from_outside: eye.1.from_outside(),
        veiled: menus.veils_panels(),
        reduced_motion: settings.reduced_motion,
    };
    for (puppet, mut transform, mut visibility) in &mut puppets {
        let place = puppet.place(&cue);
        visibility.set_if_neq(if place.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(place) = place {
            transform.set_if_neq(place);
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
