//! Where a place has its area's inscription cut in stone.

use bevy::prelude::*;
use labyrinth_rules::{court::Thing, layout::Place};

use super::frame_of_thing;
use crate::game::art::library;

/// Nobody is trying to read a stone from further off than this.
const READING_M: f32 = 9.0;

/// A look that misses the letters by this much still counts.
const SLACK_M: f32 = 0.35;

/// The face that the letters fill.
pub(crate) struct Stone {
    from_world: Mat4,
    half_size: Vec2,
}

fn inscribed(place: &Place) -> impl Iterator<Item = &Thing> {
    let things = place.scenery.iter().flat_map(|it| &it.spec.things);
    things.filter(|thing| library::is_inscribed(&thing.prop.0))
}

pub(crate) fn is_cut_in(place: &Place) -> bool {
    inscribed(place).next().is_some()
}

pub(crate) fn stones_in(place: &Place) -> Vec<Stone> {
    let mut stones = Vec::new();
    for thing in inscribed(place) {
        let frame = frame_of_thing(place, thing).to_matrix();
        let figure = library::figure(&thing.prop.0);
        stones.extend(figure.tablets.iter().map(|tablet| Stone {
            from_world: (frame * tablet.frame).inverse(),
            half_size: tablet.size_m / 2.0,
        }));
    }
    stones
}

impl Stone {
    /// Whether a look falls on its letters, from before them and near enough.
    pub fn is_read_by(&self, look: Ray3d) -> bool {
        let eye = self.from_world.transform_point3(look.origin);
        let way = self.from_world.transform_vector3(*look.direction);
        let distance_m = eye.z / -way.z;
        let miss = (eye + way * distance_m).xy().abs() - self.half_size;
        eye.z > 0.0 && (0.0..READING_M).contains(&distance_m) && miss.max_element() < SLACK_M
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stone_is_read_from_before_it_and_not_from_behind_beside_or_afar() {
        let stone = Stone {
            from_world: Mat4::IDENTITY,
            half_size: Vec2::new(1.0, 0.5),
        };
        let read = |x, z, way| stone.is_read_by(Ray3d::new(Vec3::new(x, 0.0, z), way));
        assert!(read(0.8, 4.0, Dir3::NEG_Z));
        assert!(!read(0.0, -4.0, Dir3::Z) && !read(0.0, 4.0, Dir3::Z) && !read(0.0, 4.0, Dir3::X));
        assert!(!read(2.0, 4.0, Dir3::NEG_Z) && !read(0.0, 20.0, Dir3::NEG_Z));
    }
}
