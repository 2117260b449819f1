//! Builds the world in patches as the camera nears them, and shows only those that it could see.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use bevy::{camera::primitives::Aabb, prelude::*};
use labyrinth_rules::{
    grid::Square,
    layout::{Layout, Prop, PropKind, SQUARE_M},
};

use super::{
    SceneRoot, SceneSystems, courtyard,
    dressing::Dressing,
    masonry::{Mason, Treatment},
    props,
    rough::VAULT_M,
    sight::Sight,
    terrain::{Face, Terrain, square_under},
};
use crate::game::{
    art::{
        bounds::gap_m,
        detail::{Detail, Forms},
        library::{self, figure::Lamp},
        materials::Workshop,
        model::{Baked, Model},
    },
    models::rig::Rig,
    modes,
    stage::{Eye, Stage, on_floor},
};
use crate::jobs::Instant;

/// Squares along a patch's side.
const SIDE: i32 = 4;
const PATCH_M: f32 = SIDE as f32 * SQUARE_M;

/// Patches this near are shown even when unseen, for their shadows.
const SHADOWS_M: f32 = 12.0;

/// Beyond this, an unseen patch that has a fine form is freed. Coarse ones are small enough to keep.
const FREED_M: f32 = 26.0;

/// From high above, no more than this are drawn in each direction.
const MOST_PATCHES: i32 = 12;

/// Towers and trees show over the walls from this far.
const SKYLINE_M: f32 = 80.0;

/// A place's props are kept ready while the camera is this near to its rows.
const DRESSED_M: f32 = 40.0;

/// Once a frame has spent this long on building, it builds only the patches that are in view.
const BUILDING_TIME: Duration = Duration::from_millis(2);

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
    built: HashMap<IVec2, Built>,
    /// The box of each patch that has been asked about. One with nothing in it has none.
    bounds: HashMap<IVec2, Option<Aabb>>,
    /// By the index of the place.
    dressings: HashMap<usize, Dressing>,
    skyline: Vec<(usize, Option<Entity>)>,
    /// There is nothing to build or hide until the camera sees something else.
    settled: bool,
}

struct Built {
    whole: Entity,
    masonry: Entity,
    forms: Forms,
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
            bounds: HashMap::new(),
            dressings: HashMap::new(),
            settled: false,
            skyline: tall.map(|(index, _)| (index, None)).collect(),
        }
    }

    /// Takes up a layout that is the same as the last one before place number `first_changed`.
    pub(super) fn extend(
        &mut self,
        commands: &mut Commands,
        layout: &Layout,
        first_changed: usize,
    ) {
        let mut next = Self::of(layout);
        // Light is baked from a patch's neighbours too.
        let changed_from = patch_of(layout.places[first_changed].origin).y - 1;
        for (patch, built) in self.built.drain() {
            if patch.y < changed_from {
                next.built.insert(patch, built);
            } else {
                commands.entity(built.whole).despawn();
            }
        }
        for (place, dressing) in self.dressings.drain() {
            match place < first_changed {
                true => drop(next.dressings.insert(place, dressing)),
                false => dressing.clear(commands),
            }
        }
        for (slot, &(index, built)) in self.skyline.iter().enumerate() {
            match (layout.props.get(index), built) {
                (Some(prop), _) if prop.place < first_changed => next.skyline[slot].1 = built,
                (_, Some(entity)) => commands.entity(entity).despawn(),
                (_, None) => {}
            }
        }
        *self = next;
    }

    fn props_in<'a>(&self, layout: &'a Layout, patch: IVec2) -> impl Iterator<Item = &'a Prop> {
        self.props
            .get(&patch)
            .into_iter()
            .flatten()
            .map(|&index| &layout.props[index])
    }

    fn treatment(&self, layout: &Layout, face: Face) -> Treatment {
        let behind = face.behind();
        let foot = face.frame(0.0).translation;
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

    fn terrain<'a>(&self, layout: &'a Layout, first: Square, side: i32) -> Terrain<'a> {
        Terrain::around(layout, first, side, |face| {
            self.treatment(layout, face) != Treatment::Ordinary
        })
    }

    fn has(&self, patch: IVec2, forms: Forms) -> bool {
        self.built
            .get(&patch)
            .is_some_and(|built| built.forms.serves_for(forms))
    }

    /// Of a patch that is built already, it replaces only the masonry.
    fn build(
        &mut self,
        shop: &mut Workshop,
        root: Entity,
        stage: &Stage,
        patch: IVec2,
        forms: Forms,
    ) {
        let layout = stage.layout();
        let first = Square::new(patch.x * SIDE, patch.y * SIDE);
        let Some(bounds) = self.bounds(layout, patch) else {
            return;
        };
        let mut terrain = self.terrain(layout, first, SIDE);
        terrain.cast_shadows(&bounds);
        for place in layout.place_at(first)..=layout.place_at(first.offset(0, SIDE - 1)) {
            let dressing = self.dressing(layout, place);
            let reach_m = |lamp: &Lamp| lamp.reach_m + bounds.half_extents.length();
            let near = dressing
                .lamps
                .iter()
                .filter(|lamp| lamp.at.distance(bounds.center.into()) < reach_m(lamp));
            terrain.lamps.extend(near);
            terrain
                .shade
                .iter_mut()
                .for_each(|shade| dressing.cast_on(shade));
        }
        let mut masonry = Model::default();
        for detail in forms.details() {
            let mason = Mason {
                layout,
                terrain: &terrain,
                treatment: &|face| self.treatment(layout, face),
                forms,
                detail,
            };
            mason.build(&mut masonry, first, SIDE);
        }
        if let Some(built) = self.built.get_mut(&patch) {
            shop.commands.entity(built.masonry).despawn();
            (built.masonry, built.forms) =
                (shop.spawn(built.whole, Transform::IDENTITY, masonry), forms);
            return;
        }
        let whole = shop.joint(root, Transform::IDENTITY);
        let masonry = shop.spawn(whole, Transform::IDENTITY, masonry);
        for prop in self
            .props_in(layout, patch)
            .filter(|prop| !shows_over_walls(prop))
        {
            props::spawn(shop, whole, stage, &terrain, prop);
        }
        let squares = (0..SIDE * SIDE).map(|index| first.offset(index % SIDE, index / SIDE));
        for place in
            &layout.places[layout.place_at(first)..=layout.place_at(first.offset(0, SIDE - 1))]
        {
            let own = squares.clone().map(|square| place.own_square(square));
            let own: Vec<_> = own.filter(|&own| place.grid.contains(own)).collect();
            modes::look_in(place).furnish(&mut Rig::roaming(shop), whole, stage, place, &own);
        }
        let light = Baked {
            open_sky: 1.0,
            sun: 1.0,
            firelight: 0.0,
        };
        courtyard::dress(&mut Rig { shop, light }, whole, layout, squares);
        for hanging in terrain
            .hangings
            .iter()
            .filter(|it| patch_of(it.face.square) == patch)
        {
            for lamp in &hanging.figure.lamps {
                super::air::light_lamp(shop, whole, lamp.placed(hanging.place));
            }
        }
        self.built.insert(
            patch,
            Built {
                whole,
                masonry,
                forms,
            },
        );
    }

    fn dressing(&mut self, layout: &Layout, place: usize) -> &mut Dressing {
        self.dressings
            .entry(place)
            .or_insert_with(|| Dressing::of(layout, place))
    }

    fn bounds(&mut self, layout: &Layout, patch: IVec2) -> Option<Aabb> {
        *self.bounds.entry(patch).or_insert_with(|| {
            // A square builds the faces of its higher neighbours.
            let first = Square::new(patch.x * SIDE - 1, patch.y * SIDE - 1);
            let squares =
                (0..(SIDE + 2).pow(2)).map(|n| first.offset(n % (SIDE + 2), n / (SIDE + 2)));
            squares.clone().find(|&square| {
                let place = &layout.places[layout.place_at(square)];
                place.grid.contains(place.own_square(square))
            })?;
            let (low_m, high_m) = squares.map(|square| layout.land(square)).fold(
                (f32::MAX, f32::MIN),
                |(low_m, high_m), land| {
                    let roof_m = land.roof_m.map_or(land.top_m, |roof_m| roof_m + VAULT_M);
                    (
                        low_m.min(land.top_m),
                        high_m.max(roof_m).max(land.level.highest_m()),
                    )
                },
            );
            let corner = Vec3::new(patch.x as f32 * PATCH_M, low_m, patch.y as f32 * PATCH_M);
            Some(Aabb::from_min_max(
                corner,
                corner + Vec3::new(PATCH_M, high_m - low_m, PATCH_M),
            ))
        })
    }

    /// Says whether no prop is left to build.
    fn tend_dressings(
        &mut self,
        shop: &mut Workshop,
        root: Entity,
        (stage, sight): (&Stage, &Sight),
        visibilities: &mut Query<&mut Visibility>,
        began: Instant,
    ) -> bool {
        let layout = stage.layout();
        let within = |reach_m: f32| {
            let place =
                |ahead_m: f32| layout.place_at(square_under(sight.eye() + Vec3::Z * ahead_m));
            place(-reach_m)..=place(reach_m)
        };
        let kept = within(2.0 * DRESSED_M);
        for (_, dressing) in self.dressings.extract_if(|place, _| !kept.contains(place)) {
            dressing.clear(&mut shop.commands);
            library::forget_unused();
        }
        within(DRESSED_M).for_each(|place| _ = self.dressing(layout, place));
        let mut settled = true;
        for dressing in self.dressings.values_mut() {
            settled &= dressing.tend(shop, root, (stage, sight), visibilities, || {
                began.elapsed() < BUILDING_TIME
            });
        }
        settled
    }
}

fn tend_patches(
    mut shop: Workshop,
    mut patches: ResMut<Patches>,
    (stage, sight): (Res<Stage>, Res<Sight>),
    root: Single<Entity, With<SceneRoot>>,
    eye: Single<&Transform, With<Eye>>,
    mut visibilities: Query<&mut Visibility>,
) {
    if patches.settled && !sight.is_changed() && !shop.graphics.is_changed() {
        return;
    }
    let (began, here) = (Instant::now(), patch_of(square_under(eye.translation)));
    let reach = ((sight.furthest_m() / PATCH_M) as i32 + 1).min(MOST_PATCHES);
    let uses_pbr = shop.graphics.uses_pbr();
    let (mut shown, mut kept, mut ahead) = (HashSet::new(), HashSet::new(), Vec::new());
    for patch in block_around(here, reach) {
        let Some(bounds) = patches.bounds(stage.layout(), patch) else {
            continue;
        };
        let gap_m = gap_m(&bounds, sight.eye());
        if (uses_pbr && gap_m < SHADOWS_M) || sight.reaches(&bounds) {
            shown.insert(patch);
            let forms = Forms::at(gap_m, uses_pbr);
            if !patches.has(patch, forms) {
                patches.build(&mut shop, *root, &stage, patch, forms);
            }
        }
        let coarse = patches
            .built
            .get(&patch)
            .is_some_and(|built| built.forms == Forms::Only(Detail::Coarse));
        if coarse || gap_m < FREED_M {
            kept.insert(patch);
        }
        if Forms::soon_at(gap_m, false) == Forms::Both
            && !patches.has(patch, Forms::at(0.0, uses_pbr))
        {
            ahead.push(patch);
        }
    }
    let dressed =
        patches.tend_dressings(&mut shop, *root, (&stage, &sight), &mut visibilities, began);
    // A patch is hidden only in the frame after it is built.
    patches.settled = ahead.is_empty() && dressed;
    patches
        .bounds
        .retain(|patch, _| patch.chebyshev_distance(here) as i32 <= 2 * MOST_PATCHES);
    ahead.sort_by_key(|patch| patch.distance_squared(here));
    for patch in ahead
        .into_iter()
        .take_while(|_| began.elapsed() < BUILDING_TIME)
    {
        patches.build(&mut shop, *root, &stage, patch, Forms::at(0.0, uses_pbr));
    }
    patches.built.retain(|patch, built| {
        let kept = shown.contains(patch) || kept.contains(patch);
        if !kept {
            shop.commands.entity(built.whole).despawn();
        } else if let Ok(mut visibility) = visibilities.get_mut(built.whole) {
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
