//! Builds the world in patches as the camera nears them, and shows only those that it could see.

use std::{
    collections::{HashMap, HashSet},
    f32::consts::TAU,
};

use bevy::prelude::*;
use labyrinth_rules::{
    grid::Square,
    layout::{Layout, Prop, PropKind, SQUARE_M},
};

use super::{
    Eye, SceneRoot, SceneSystems,
    camera::Framing,
    hall,
    masonry::{Mason, Treatment},
    props,
    terrain::{FLAME_HEIGHT_M, Face, Terrain, WALL_M, height_m, on_floor, square_under, style_at},
};
use crate::game::{art::materials::Workshop, models::rig::Rig, stage::Stage};

/// Squares along a patch's side.
const SIDE: i32 = 4;
const PATCH_M: f32 = SIDE as f32 * SQUARE_M;

/// No corridor is drawn further than this.
const SIGHT_M: f32 = 64.0;

/// A cave is open, so rays go far there, but its gloom hides what they would find.
const CAVE_SIGHT_M: f32 = 19.0;

/// From a terminal to the far side of its gate.
const CLOSE_UP_SIGHT_M: f32 = 6.5;

/// An unseen patch further off than this is let go.
const KEPT_M: f32 = 24.0;

/// Towers and trees show over the walls from this far.
const SKYLINE_M: f32 = 80.0;

/// Patches this near are built before they are seen, and kept for their shadows.
const NEAR_PATCHES: i32 = 2;
const SIGHT_RAYS: u32 = 360;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (tend_patches, tend_skyline)
            .chain()
            .in_set(SceneSystems::Build)
            .run_if(resource_exists::<Patches>),
    );
}

#[derive(Resource)]
pub(super) struct Patches {
    /// The props that stand in each patch, as indices into the layout.
    props: HashMap<IVec2, Vec<usize>>,
    built: HashMap<IVec2, Entity>,
    skyline: Vec<(usize, Option<Entity>)>,
    /// Where the camera was when nothing was left to build or hide.
    settled_at: Option<Vec3>,
}

fn patch_of(square: Square) -> IVec2 {
    IVec2::new(square.column, square.row).div_euclid(IVec2::splat(SIDE))
}

fn world_square(layout: &Layout, prop: &Prop) -> Square {
    layout.places[prop.place].world_square(prop.square)
}

fn shows_over_walls(prop: &Prop) -> bool {
    matches!(prop.kind, PropKind::Gate | PropKind::Landmark(_))
}

fn block_around(centre: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| centre + IVec2::new(x, z)))
}

impl Patches {
    pub(super) fn of(layout: &Layout) -> Self {
        let mut props: HashMap<IVec2, Vec<usize>> = HashMap::new();
        for (index, prop) in layout.props.iter().enumerate() {
            props
                .entry(patch_of(prop.at.square()))
                .or_default()
                .push(index);
        }
        let tall = layout
            .props
            .iter()
            .enumerate()
            .filter(|(_, prop)| shows_over_walls(prop));
        Self {
            props,
            built: HashMap::new(),
            settled_at: None,
            skyline: tall.map(|(index, _)| (index, None)).collect(),
        }
    }

    fn props_in<'a>(&self, layout: &'a Layout, patch: IVec2) -> impl Iterator<Item = &'a Prop> {
        self.props
            .get(&patch)
            .into_iter()
            .flatten()
            .map(|&index| &layout.props[index])
    }

    fn treatment(&self, layout: &Layout, face: Face) -> Treatment {
        let behind = face.square.step(face.towards);
        let foot = face.frame().translation;
        let near =
            block_around(patch_of(face.square), 1).flat_map(|patch| self.props_in(layout, patch));
        let asked = near.filter_map(|prop| match prop.kind {
            PropKind::Landmark(_)
                if world_square(layout, prop) == behind
                    && prop.facing == face.towards.reversed() =>
            {
                Some(Treatment::Recessed)
            }
            PropKind::Terminal | PropKind::Gate => {
                (on_floor(prop.at).distance(foot) < 2.0).then_some(Treatment::Bare)
            }
            PropKind::Chute | PropKind::Door { .. } => {
                (prop.at.square() == face.square).then_some(Treatment::Bare)
            }
            _ => None,
        });
        asked
            .max_by_key(|&treatment| treatment == Treatment::Recessed)
            .unwrap_or(Treatment::Ordinary)
    }

    fn terrain(&self, layout: &Layout, first: Square, side: i32) -> Terrain {
        Terrain::around(layout, first, side, |face| {
            self.treatment(layout, face) != Treatment::Ordinary
        })
    }

    fn build(&mut self, shop: &mut Workshop, root: Entity, stage: &Stage, patch: IVec2) {
        let layout = stage.layout();
        let first = Square::new(patch.x * SIDE, patch.y * SIDE);
        let terrain = self.terrain(layout, first, SIDE);
        let mason = Mason {
            layout,
            terrain: &terrain,
            treatment: &|face| self.treatment(layout, face),
        };
        let whole = shop.spawn(root, Transform::IDENTITY, mason.build(first, SIDE));
        for prop in self
            .props_in(layout, patch)
            .filter(|prop| !shows_over_walls(prop))
        {
            props::spawn(shop, whole, stage, &terrain, prop);
        }
        let squares = (0..SIDE * SIDE).map(|index| first.offset(index % SIDE, index / SIDE));
        hall::furnish(&mut Rig::roaming(shop), whole, stage, squares);
        if shop.graphics.uses_pbr() {
            for face in terrain
                .flames
                .iter()
                .filter(|face| patch_of(face.square) == patch)
            {
                let place =
                    Transform::from_translation(face.frame() * Vec3::new(0.0, FLAME_HEIGHT_M, 0.5));
                shop.commands
                    .spawn((super::air::firelight(), place, ChildOf(whole)));
            }
        }
        self.built.insert(patch, whole);
    }
}

/// The patches that a level ray from `eye` can touch before a tall wall stops it.
fn in_sight(layout: &Layout, eye: Vec3, close_up: bool) -> HashSet<IVec2> {
    let start = square_under(eye);
    if eye.y > WALL_M || height_m(layout, start) == WALL_M {
        let reach = ((SIGHT_M / 2.0 + eye.y) / PATCH_M).min(12.0) as i32;
        let holds_floor = |patch: &IVec2| {
            let corners = block_around(IVec2::ZERO, 1)
                .map(|corner| *patch * SIDE + SIDE / 2 + corner * (SIDE / 2 + 1));
            corners.map(|at| Square::new(at.x, at.y)).any(|square| {
                let place = &layout.places[layout.place_at(square)];
                place.grid.contains(place.own_square(square))
            })
        };
        return block_around(patch_of(start), reach)
            .filter(holds_floor)
            .collect();
    }
    let mut open = HashSet::from([start]);
    let sight_m = if close_up {
        CLOSE_UP_SIGHT_M
    } else if style_at(layout, start).cavern {
        CAVE_SIGHT_M
    } else {
        SIGHT_M
    };
    let from = eye.xz() / SQUARE_M;
    for ray in 0..SIGHT_RAYS {
        let along = Vec2::from_angle(TAU * (ray as f32 + 0.5) / SIGHT_RAYS as f32);
        let stride = along.abs().recip();
        let mut next = (from.floor() + along.signum().max(Vec2::ZERO) - from).abs() * stride;
        let mut square = start;
        while next.min_element() * SQUARE_M < sight_m {
            let axis = if next.x < next.y { Vec2::X } else { Vec2::Y };
            let step = (axis * along.signum()).as_ivec2();
            (square, next) = (square.offset(step.x, step.y), next + axis * stride);
            if height_m(layout, square) == WALL_M {
                break;
            }
            open.insert(square);
        }
    }
    // A pillar belongs to the square past its corner. Caves have none.
    let reach = i32::from(!style_at(layout, start).cavern);
    open.into_iter()
        .flat_map(|square| {
            [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(x, z)| patch_of(square.offset(x * reach, z * reach)))
        })
        .collect()
}

fn tend_patches(
    mut shop: Workshop,
    mut patches: ResMut<Patches>,
    stage: Res<Stage>,
    root: Single<Entity, With<SceneRoot>>,
    eye: Single<(&Transform, &Framing), With<Eye>>,
    mut visibilities: Query<&mut Visibility>,
) {
    let (eye, framing) = *eye;
    if patches.settled_at == Some(eye.translation) {
        return;
    }
    let here = patch_of(square_under(eye.translation));
    let mut shown = in_sight(stage.layout(), eye.translation, framing.is_close_up());
    if shop.graphics.casts_shadows() {
        shown.extend(block_around(here, NEAR_PATCHES));
    }
    let missing: Vec<IVec2> = shown
        .iter()
        .copied()
        .filter(|patch| !patches.built.contains_key(patch))
        .collect();
    // One unseen patch a frame is built ahead of need.
    let ahead = block_around(here, NEAR_PATCHES)
        .filter(|patch| missing.is_empty() && !patches.built.contains_key(patch))
        .min_by_key(|patch| patch.distance_squared(here));
    patches.settled_at = (missing.is_empty() && ahead.is_none()).then_some(eye.translation);
    for patch in missing.into_iter().chain(ahead) {
        patches.build(&mut shop, *root, &stage, patch);
    }
    patches.built.retain(|patch, &mut entity| {
        let kept =
            shown.contains(patch) || patch.as_vec2().distance(here.as_vec2()) * PATCH_M < KEPT_M;
        if !kept {
            shop.commands.entity(entity).despawn();
        } else if let Ok(mut visibility) = visibilities.get_mut(entity) {
            visibility.set_if_neq(if shown.contains(patch) {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        }
        kept
    });
}

fn tend_skyline(
    mut shop: Workshop,
    mut patches: ResMut<Patches>,
    stage: Res<Stage>,
    root: Single<Entity, With<SceneRoot>>,
    eye: Single<&Transform, With<Eye>>,
) {
    let layout = stage.layout();
    for slot in 0..patches.skyline.len() {
        let (index, built) = patches.skyline[slot];
        let prop = &layout.props[index];
        let reach_m = if prop.kind == PropKind::Gate {
            SKYLINE_M
        } else {
            SKYLINE_M / 2.0
        };
        let distance_m = on_floor(prop.at).xz().distance(eye.translation.xz());
        patches.skyline[slot].1 = match built {
            None if distance_m < reach_m => {
                let terrain = patches.terrain(layout, prop.at.square(), 1);
                Some(props::spawn(&mut shop, *root, &stage, &terrain, prop))
            }
            Some(entity) if distance_m > reach_m + PATCH_M => {
                shop.commands.entity(entity).despawn();
                None
            }
            unchanged => unchanged,
        };
    }
}
