//! What a terminal's case hides from a camera that stands before it. At the lever that is nearly all
//! of the court.

use bevy::{camera::primitives::Aabb, math::Affine3A, prelude::*};
use labyrinth_rules::layout::{Layout, PropKind};

use super::terrain::square_under;
use crate::game::{
    art::bounds::placed,
    models::terminal::{FACE_Z_M, OUTLINE_M, REAR_Z_M},
    stage::frame_of,
};

/// From further off, the case hides too little to be worth the test.
const REACH_M: f32 = 6.0;

/// Everything here is in the terminal's own frame.
pub struct Screen {
    from_world: Affine3A,
    eye: Vec3,
    /// The part of the case's front plane that is in view.
    window: Rect,
}

impl Screen {
    /// That of the terminal which the camera is before, if there is one.
    pub fn before(layout: &Layout, camera: Affine3A, clip_from_view: Mat4) -> Option<Self> {
        let area = layout.places[layout.place_at(square_under(camera.translation.into()))].area;
        let terminal = frame_of(layout.prop(area, PropKind::Terminal)?);
        Self::of(terminal.compute_affine(), camera, clip_from_view)
    }

    fn of(terminal: Affine3A, camera: Affine3A, clip_from_view: Mat4) -> Option<Self> {
        let from_world = terminal.inverse();
        let camera = from_world * camera;
        let eye = Vec3::from(camera.translation);
        if eye.z <= FACE_Z_M || eye.length() > REACH_M {
            return None;
        }
        let lens = Vec2::new(clip_from_view.x_axis.x, clip_from_view.y_axis.y);
        let mut window = Rect::EMPTY;
        for corner in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let way = camera.transform_vector3((Vec2::from(corner) / lens).extend(-1.0));
            if way.z >= 0.0 {
                return None;
            }
            window = window.union_point(eye.xy() + way.xy() * (FACE_Z_M - eye.z) / way.z);
        }
        Some(Self {
            from_world,
            eye,
            window,
        })
    }

    /// Whether all of this box that is in view lies behind the case.
    pub fn hides(&self, bounds: &Aabb) -> bool {
        let own = placed(bounds, &self.from_world);
        let (min, max) = (Vec3::from(own.min()), Vec3::from(own.max()));
        if max.z > REAR_Z_M {
            return false;
        }
        let outline_at = |z: f32| {
            let shrink = (self.eye.z - FACE_Z_M) / (self.eye.z - z);
            let [min, max] = [min, max].map(|corner| self.eye.xy().lerp(corner.xy(), shrink));
            Rect { min, max }
        };
        let seen = (outline_at(min.z).union(outline_at(max.z))).intersect(self.window);
        seen.is_empty() || (OUTLINE_M.contains(seen.min) && OUTLINE_M.contains(seen.max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a cube of half a metre is hidden from the lever, at a terminal that faces +x.
    fn is_hidden(at: Vec3) -> bool {
        let terminal = Transform::from_xyz(40.0, 2.0, 90.0).looking_to(Vec3::NEG_X, Vec3::Y);
        let eye = terminal * Transform::from_xyz(0.0, 1.86, 2.55);
        let lens = Mat4::perspective_infinite_reverse_rh(0.6, 16.0 / 9.0, 0.02);
        let screen = Screen::of(terminal.compute_affine(), eye.compute_affine(), lens);
        let middle = terminal * at;
        (screen.unwrap()).hides(&Aabb::from_min_max(middle - 0.25, middle + 0.25))
    }

    #[test]
    fn what_stands_behind_the_case_is_hidden_and_what_shows_beside_it_is_not() {
        assert!(is_hidden(Vec3::new(0.0, 1.0, -3.0)));
        assert!(is_hidden(Vec3::new(-5.0, 3.0, -12.0)));
        assert!(!is_hidden(Vec3::new(-7.2, 3.0, -12.0)));
        assert!(!is_hidden(Vec3::new(0.0, 1.86, 0.0)), "the panel itself");
        assert!(!is_hidden(Vec3::new(0.0, 1.86, 1.5)), "before the case");
    }
}
