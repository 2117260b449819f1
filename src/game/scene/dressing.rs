//! The library's props that a place's scenery asks for, built as the camera comes to see them.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{camera::primitives::Aabb, prelude::*};
use labyrinth_rules::{
    court::LibraryName,
    grid::Heading,
    layout::{Layout, PropKind, SQUARE_M, Spot},
};

use super::{
    shade::Shade,
    sight::Sight,
    terrain::{Face, firelight, in_sun},
};
use crate::game::{
    art::{
        bounds::{gap_m, placed},
        detail::{Detail, Forms, Shown},
        grain::{chance, ramp},
        library::{
            self,
            figure::{Figure, Lamp},
        },
        materials::Workshop,
        model::{Baked, Model},
    },
    models::{figures, keepsake, rig::Rig},
    stage::{Stage, facing, frame_of_thing, on_floor},
};

/// Props that stand within one block of this size share their meshes, which saves draw calls.
const CLUSTER_M: f32 = 4.0 * SQUARE_M;

/// A cluster is drawn out to this many times its own size, and always from nearer than [`NEAR_M`].
const SEEN_SIZES: f32 = 9.0;
const NEAR_M: f32 = 26.0;

/// A prop lying on the floor must not shade the floor round it.
const SHADOW_SLACK_M: f32 = 0.3;

struct Standing {
    figure: Arc<Figure>,
    place: Transform,
    bounds: Aabb,
}

struct Cluster {
    props: Vec<Standing>,
    bounds: Aabb,
    built: Option<(Entity, Forms)>,
}

pub(super) struct Dressing {
    area: usize,
    clusters: Vec<Cluster>,
    pub lamps: Vec<Lamp>,
}

impl Standing {
    fn of(name: &LibraryName, place: Transform) -> Option<Self> {
        let figure = library::figure(&name.0);
        let bounds = placed(&figure.bounds?, &place.compute_affine());
        Some(Self {
            figure,
            place,
            bounds,
        })
    }

    /// When this form of it is drawn, in a cluster that has `forms`. Nothing if never.
    fn shown(&self, detail: Detail, forms: Forms, uses_pbr: bool) -> Option<Shown> {
        let (middle, scale) = (self.bounds.center.into(), self.place.scale.y);
        let reach_m = self.bounds.half_extents.xz().max_element();
        if !uses_pbr && (scale > 1.5 || reach_m > CLUSTER_M / 2.0) {
            return Some(Shown::large(detail, middle, scale, reach_m));
        }
        (forms.serves_for(Forms::Only(detail))).then(|| forms.shown(detail, middle))
    }

    /// Adds what stands still of it, with its light baked in.
    fn add_to(
        &self,
        still: &mut Model,
        detail: Detail,
        shown: Shown,
        layout: &Layout,
        lamps: &[Lamp],
        inscription: &str,
    ) {
        let (middle, reach_m) = (self.bounds.center.into(), self.bounds.half_extents.length());
        let reaches = |lamp: &&Lamp| lamp.at.distance(middle) < lamp.reach_m + reach_m;
        let lamps: Vec<_> = lamps.iter().filter(reaches).copied().collect();
        let sun = sun_on(layout, &self.bounds);
        let mut model = Model::default();
        model.merge(self.figure.still_in(detail), self.place);
        for tablet in &self.figure.tablets {
            model.merge(&tablet.cut(inscription), self.place);
        }
        for vertex in model.vertices_mut() {
            let over_foot_m = (vertex.position.y - self.place.translation.y).abs();
            vertex.baked = Baked {
                open_sky: 1.0
                    - 0.4 * (1.0 - vertex.normal.y.max(0.0)) * ramp(0.8, 0.0, over_foot_m),
                sun,
                firelight: firelight(&lamps, vertex.position, vertex.normal, |_| true),
            };
        }
        still.merge(&model, Transform::IDENTITY);
        still.end_span(shown);
    }
}

/// Whether a tile's `edge` would hide something here that the player must see.
fn is_kept_clear(layout: &Layout, place: usize, face: Face) -> bool {
    layout.props_in(place).iter().any(|prop| match prop.kind {
        PropKind::Landmark(_) => {
            (prop.at.square(), prop.facing) == (face.behind(), face.towards.reversed())
        }
        PropKind::Chute => {
            (prop.at.square(), prop.facing) == (face.square, face.towards.reversed())
        }
        _ => false,
    })
}

fn props_of(layout: &Layout, index: usize) -> Vec<Standing> {
    let (place, mut props) = (&layout.places[index], Vec::new());
    for thing in place
        .scenery
        .iter()
        .flat_map(|scenery| &scenery.spec.things)
    {
        props.extend(Standing::of(&thing.prop, frame_of_thing(place, thing)));
    }
    for own in place.grid.squares().take_while(|_| place.scenery.is_some()) {
        let (land, square) = (place.land(own), place.world_square(own));
        if let Some(name) = &land.tile.prop {
            let turn_deg = land
                .tile
                .turn_deg
                .unwrap_or(360.0 * chance(own.column, own.row, 5));
            let height_m = if land.tile.is.is_upright() {
                land.top_m
            } else {
                land.level.floor_m
            };
            props.extend(Standing::of(
                name,
                facing(on_floor(Spot::centre_of(square)).with_y(height_m), turn_deg),
            ));
        }
        let Some(edge) = &land.tile.edge else {
            continue;
        };
        for side in Heading::ALL
            .into_iter()
            .filter(|&side| place.grid.is_wall(own) && place.grid.is_open(own.step(side)))
        {
            let floor = place.land(own.step(side)).level;
            let face = Face {
                square: square.step(side),
                towards: side.reversed(),
            };
            if is_kept_clear(layout, index, face) {
                continue;
            }
            let mut frame = face.frame(floor.floor_m);
            // Beside a stair it leans with the stair.
            let along = frame.right().xz();
            let rise_m = floor.at_m(along.x, along.y) - floor.floor_m;
            frame.rotate_local_z(rise_m.atan2(SQUARE_M));
            frame.scale.x = rise_m.hypot(SQUARE_M) / SQUARE_M;
            props.extend(Standing::of(edge, frame));
        }
    }
    props
}

impl Dressing {
    pub fn of(layout: &Layout, place: usize) -> Self {
        let props = props_of(layout, place);
        let lamps = props
            .iter()
            .flat_map(|prop| prop.figure.lamps.iter().map(|lamp| lamp.placed(prop.place)))
            .collect();
        let mut blocks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, prop) in props.into_iter().enumerate() {
            let alone = (prop.bounds.half_extents.max_element() > CLUSTER_M).then_some(index);
            let block = (prop.place.translation.xz() / CLUSTER_M).floor().as_ivec2();
            blocks
                .entry((alone, block.to_array()))
                .or_default()
                .push(prop);
        }
        let cluster = |props: Vec<Standing>| {
            let corners = props
                .iter()
                .flat_map(|prop| [prop.bounds.min(), prop.bounds.max()]);
            Cluster {
                bounds: Aabb::enclosing(corners.map(Vec3::from)).unwrap_or_default(),
                props,
                built: None,
            }
        };
        Self {
            area: layout.places[place].area,
            clusters: blocks.into_values().map(cluster).collect(),
            lamps,
        }
    }

    pub fn cast_on(&self, shade: &mut Shade) {
        for prop in self.clusters.iter().flat_map(|cluster| &cluster.props) {
            if shade.covers(&prop.bounds) {
                for triangle in prop.figure.still_in(Detail::Coarse).opaque_triangles() {
                    shade.cast(triangle.map(|corner| prop.place * corner), SHADOW_SLACK_M);
                }
            }
        }
    }

    /// Builds and shows what can be seen, and builds what soon may be while `has_time`. Says
    /// whether nothing is left to build.
    pub fn tend(
        &mut self,
        shop: &mut Workshop,
        root: Entity,
        (stage, sight): (&Stage, &Sight),
        visibilities: &mut Query<&mut Visibility>,
        has_time: impl Fn() -> bool,
    ) -> bool {
        let mut settled = true;
        for cluster in &mut self.clusters {
            let gap_m = gap_m(&cluster.bounds, sight.eye());
            let near = gap_m < NEAR_M.max(SEEN_SIZES * cluster.bounds.half_extents.length());
            let casts = shop.graphics.uses_pbr() && gap_m < NEAR_M / 2.0;
            let shown = casts || (near && sight.reaches(&cluster.bounds));
            let has = |forms| {
                cluster
                    .built
                    .is_some_and(|(_, built)| built.serves_for(forms))
            };
            let uses_pbr = shop.graphics.uses_pbr();
            let (now, soon) = (Forms::at(gap_m, uses_pbr), Forms::soon_at(gap_m, uses_pbr));
            let (needed, wanted) = (shown && !has(now), gap_m < NEAR_M && !has(soon));
            settled &= !(needed || wanted);
            if needed || (wanted && has_time()) {
                let entity = cluster.build(shop, root, stage, self.area, &self.lamps, soon);
                if let Some((coarse, _)) = cluster.built.replace((entity, soon)) {
                    shop.commands.entity(coarse).despawn();
                }
            } else if let Some(mut visibility) = cluster
                .built
                .and_then(|(entity, _)| visibilities.get_mut(entity).ok())
            {
                visibility.set_if_neq(if shown {
                    Visibility::Inherited
                } else {
                    Visibility::Hidden
                });
            }
        }
        settled
    }

    pub fn clear(self, commands: &mut Commands) {
        for (entity, _) in self
            .clusters
            .into_iter()
            .filter_map(|cluster| cluster.built)
        {
            commands.entity(entity).despawn();
        }
    }
}

impl Cluster {
    fn build(
        &self,
        shop: &mut Workshop,
        root: Entity,
        stage: &Stage,
        area: usize,
        lamps: &[Lamp],
        forms: Forms,
    ) -> Entity {
        let whole = shop.joint(root, Transform::IDENTITY);
        let mut still = Model::default();
        let uses_pbr = shop.graphics.uses_pbr();
        for detail in [Detail::Fine, Detail::Coarse] {
            for prop in &self.props {
                if let Some(shown) = prop.shown(detail, forms, uses_pbr) {
                    let words = &stage.campaign.areas[area].inscription;
                    prop.add_to(&mut still, detail, shown, stage.layout(), lamps, words);
                }
            }
        }
        for prop in &self.props {
            let figure = &prop.figure;
            if figure.glows.len() + figure.movers.len() + figure.keepsakes.len() > 0 {
                let joint = shop.joint(whole, prop.place);
                let light = Baked {
                    open_sky: 1.0,
                    sun: sun_on(stage.layout(), &prop.bounds),
                    firelight: firelight(lamps, prop.bounds.center.into(), Vec3::Y, |_| true)
                        .min(1.0),
                };
                let rig = &mut Rig { shop, light };
                figures::enliven(rig, joint, figure, area);
                keepsake::kept(rig, joint, &stage.campaign, figure);
            }
            for lamp in &figure.lamps {
                super::air::light_lamp(shop, whole, lamp.placed(prop.place));
            }
        }
        shop.spawn(whole, Transform::IDENTITY, still);
        whole
    }
}

/// One value for a whole prop, whose few vertices could not hold a shadow's edge. The shader
/// takes 0.4 as full shade and 0.6 as full sun.
fn sun_on(layout: &Layout, bounds: &Aabb) -> f32 {
    let heights = [-0.3, 0.3, 0.9]
        .map(|share| Vec3::from(bounds.center) + Vec3::Y * share * bounds.half_extents.y);
    0.4 + 0.2
        * heights
            .into_iter()
            .filter(|&point| in_sun(layout, point + Vec3::Y * 0.1))
            .count() as f32
        / 3.0
}
