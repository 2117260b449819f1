//! A small map of what stands between a patch and the sun, from which its shadows are baked.

use bevy::{camera::primitives::Aabb, prelude::*};

const TEXEL_M: f32 = 0.1;

/// A very tall patch has coarser texels in place of more than this many along a side.
const MOST_TEXELS: f32 = 300.0;

pub struct Shade {
    /// Takes the world to texels across the sun's rays, and metres along them.
    from_world: Mat4,
    to_sun: Vec3,
    size: IVec2,
    /// The nearest that anything comes to the sun.
    nearest_m: Vec<f32>,
}

fn corners(bounds: &Aabb) -> impl Iterator<Item = Vec3> {
    let (min, max) = (Vec3::from(bounds.min()), Vec3::from(bounds.max()));
    (0..8).map(move |n| Vec3::select(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0), max, min))
}

impl Shade {
    /// An empty map that covers whatever could shade `bounds`.
    pub fn over(bounds: &Aabb, to_sun: Vec3) -> Self {
        let across = to_sun.cross(Vec3::Y).normalize_or(Vec3::X);
        let turn =
            Mat4::from_mat3(Mat3::from_cols(across, to_sun.cross(across), to_sun).transpose());
        let seen = Aabb::enclosing(corners(bounds).map(|corner| turn.transform_point3(corner)))
            .unwrap_or_default();
        let size_m = 2.0 * seen.half_extents.xy();
        let texel_m = TEXEL_M.max(size_m.max_element() / MOST_TEXELS);
        // Whole texels, so that neighbouring patches agree along their seam.
        let first = (seen.min().xy() / texel_m).floor();
        let size = (size_m / texel_m).as_ivec2() + 2;
        Self {
            from_world: Mat4::from_translation(-first.extend(0.0))
                * Mat4::from_scale(Vec2::splat(texel_m.recip()).extend(1.0))
                * turn,
            to_sun,
            size,
            nearest_m: vec![f32::MIN; size.element_product() as usize],
        }
    }

    /// Whether anything in `bounds` could fall on the map.
    pub fn covers(&self, bounds: &Aabb) -> bool {
        let seen = corners(bounds).map(|corner| self.from_world.transform_point3(corner).xy());
        let seen = seen.fold(Rect::EMPTY, |seen, corner| seen.union_point(corner));
        seen.max.cmpge(Vec2::ZERO).all() && seen.min.cmple(self.size.as_vec2()).all()
    }

    /// Nothing within `slack_m` behind the triangle is shaded by it.
    pub fn cast(&mut self, triangle: [Vec3; 3], slack_m: f32) {
        let seen = |corner: usize| self.from_world.transform_point3(triangle[corner]);
        let (a, b, c) = (seen(0), seen(1), seen(2));
        let area = (b - a).xy().perp_dot((c - a).xy());
        if area.abs() < 1e-3 {
            return;
        }
        let first = (a.min(b).min(c).xy() - 0.5)
            .ceil()
            .as_ivec2()
            .max(IVec2::ZERO);
        let last = (a.max(b).max(c).xy() - 0.5)
            .floor()
            .as_ivec2()
            .min(self.size - 1);
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let (x, y) = (column as f32 + 0.5 - a.x, row as f32 + 0.5 - a.y);
                let of_b = (x * (c.y - a.y) - y * (c.x - a.x)) / area;
                let of_c = ((b.x - a.x) * y - (b.y - a.y) * x) / area;
                if of_b >= -1e-4 && of_c >= -1e-4 && of_b + of_c <= 1.0001 {
                    let nearest_m = &mut self.nearest_m[(row * self.size.x + column) as usize];
                    *nearest_m =
                        nearest_m.max(a.z + (b.z - a.z) * of_b + (c.z - a.z) * of_c - slack_m);
                }
            }
        }
    }

    /// A curved surface gets some way past its shaded side, or its shadow would begin in steps.
    pub fn faces_sun(&self, normal: Vec3) -> bool {
        normal.dot(self.to_sun) > -0.1
    }

    pub fn is_lit(&self, point: Vec3) -> bool {
        let seen = self.from_world.transform_point3(point);
        let texel = seen.xy().as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        self.nearest_m[(texel.y * self.size.x + texel.x) as usize] <= seen.z
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roof_shades_the_ground_on_the_side_away_from_the_sun() {
        let bounds = Aabb::from_min_max(Vec3::splat(-8.0), Vec3::splat(8.0));
        let mut shade = Shade::over(&bounds, Vec3::new(1.0, 1.0, 0.0).normalize());
        shade.cast(
            [
                Vec3::new(-1.0, 4.0, -1.0),
                Vec3::new(1.0, 4.0, -1.0),
                Vec3::new(0.0, 4.0, 2.0),
            ],
            0.0,
        );
        assert!(!shade.is_lit(Vec3::new(-4.0, 0.0, 0.0)));
        assert!(shade.is_lit(Vec3::ZERO));
        assert!(shade.is_lit(Vec3::new(1.0, 5.0, 0.0)), "over the roof");
    }
}
