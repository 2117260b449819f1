//! A prop built into models: what stands still, what moves, and what gives light.

use bevy::{camera::primitives::Aabb, prelude::*};

use super::{
    Library, forms, lettering,
    part::{Copies, Form, Motion, Part, Trigger, rotation},
    wrapping::Wrapping,
};
use crate::game::art::{
    detail::Detail,
    grain::chance,
    model::Model,
    paint::{Hex, Paint, Surface},
    shapes::Shape,
};

/// Parts nested deeper are left out, so that a prop which uses itself comes to an end.
pub(super) const DEEPEST: u32 = 12;

/// From afar, a part that is smaller than this every way is left out, unless it shines.
const SPECK_M: f32 = 0.24;

/// The same for every other one of many scattered parts.
const SPARE_M: f32 = 1.4;

/// The surfaces whose pattern is wrapped round a round form.
const WRAPPED: [Surface; 4] = [
    Surface::Leaves,
    Surface::Ashlar,
    Surface::Rubble,
    Surface::Brick,
];

const UNPAINTED: Paint = Surface::Stone.of(0xd8ccb4);

#[derive(Default)]
pub struct Figure {
    pub still: Model,
    /// The same from afar.
    pub coarse: Model,
    pub glows: Vec<Glow>,
    pub lamps: Vec<Lamp>,
    pub tablets: Vec<Tablet>,
    /// Room for the keepsakes of these areas, once they are found.
    pub keepsakes: Vec<(usize, Transform)>,
    pub movers: Vec<Mover>,
    /// With room for what moves. Absent if there is nothing in it.
    pub bounds: Option<Aabb>,
}

pub struct Glow {
    pub at: Vec3,
    pub colour: Hex,
    pub radius_m: f32,
}

/// Firelight, which is baked into what lies near.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub at: Vec3,
    pub strength: f32,
    pub reach_m: f32,
}

/// Room for the inscription of whichever area the prop stands in.
pub struct Tablet {
    pub frame: Mat4,
    paint: Paint,
    pub size_m: Vec2,
}

pub struct Mover {
    pub mount: Transform,
    /// It is the image of a part, and so moves as that part's image would.
    pub mirrored: bool,
    pub motion: Motion,
    pub trigger: Trigger,
    pub after_s: f32,
    pub over_s: f32,
    pub figure: Figure,
}

/// What a part takes from those that hold it.
#[derive(Clone, Copy)]
struct Context {
    frame: Mat4,
    paint: Paint,
    brightness: f32,
    depth: u32,
    salt: i32,
    /// It is one of the scattered copies that are not missed from afar.
    spare: bool,
}

impl Tablet {
    pub fn cut(&self, words: &str) -> Model {
        Model::of(
            self.paint,
            framed(lettering::fitted(words, self.size_m), self.frame),
        )
    }
}

impl Lamp {
    pub fn placed(self, place: Transform) -> Self {
        Self {
            at: place * self.at,
            reach_m: self.reach_m * place.scale.x.max(1.0).sqrt(),
            ..self
        }
    }
}

impl Figure {
    pub(super) fn of(library: &Library, name: &str) -> Self {
        let mut figure = Self::default();
        let context = Context {
            frame: Mat4::IDENTITY,
            paint: UNPAINTED,
            brightness: 1.0,
            depth: 0,
            spare: false,
            salt: name.bytes().map(i32::from).sum(),
        };
        figure.add_parts(
            library,
            library.props.get(name).map_or(&[], Vec::as_slice),
            context,
        );
        figure.measure();
        figure
    }

    fn add_parts(&mut self, library: &Library, parts: &[Part], outer: Context) {
        for (number, part) in parts.iter().enumerate().filter(|_| outer.depth < DEEPEST) {
            let own = Transform::from_translation(part.at).with_rotation(rotation(part.turn));
            let salt = outer.salt.wrapping_mul(31).wrapping_add(number as i32);
            for copy in 0..part.copies.count() {
                let mount = outer.frame * part.copies.place(copy, own, salt);
                let scale = Mat4::from_scale(part.scale);
                let context = Context {
                    frame: mount * scale,
                    paint: part.paint.unwrap_or(outer.paint),
                    brightness: outer.brightness
                        * (1.0 + 2.0 * part.vary * (chance(copy as i32, salt, 9) - 0.5)),
                    depth: outer.depth + 1,
                    spare: outer.spare
                        || (matches!(part.copies, Copies::Scatter(7.., ..)) && copy % 2 == 1),
                    // The copies in a row are alike, so that one can flow into the next.
                    salt: match part.copies {
                        Copies::Row(..) => salt,
                        _ => salt.wrapping_add(977 * copy as i32),
                    },
                };
                let Some(motion) = part.moves else {
                    self.add_form(library, part, context);
                    continue;
                };
                // A joint cannot be a mirror, so the mirror goes into the shapes that hang from it.
                let mirrored = mount.determinant() < 0.0;
                let flip = Mat4::from_scale(Vec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
                let mut figure = Self::default();
                figure.add_form(
                    library,
                    part,
                    Context {
                        frame: flip * scale,
                        ..context
                    },
                );
                figure.measure();
                self.movers.push(Mover {
                    mount: Transform::from_matrix(mount * flip),
                    mirrored,
                    motion,
                    trigger: part.when,
                    after_s: part.after_s + part.stagger_s * copy as f32,
                    over_s: part.over_s,
                    figure,
                });
            }
        }
    }

    fn add_form(&mut self, library: &Library, part: &Part, context: Context) {
        let Context { frame, paint, .. } = context;
        let (at, size) = (frame.w_axis.truncate(), frame.x_axis.length());
        match &part.form {
            Form::Group(parts) => self.add_parts(library, parts, context),
            Form::Use(name) => self.add_parts(
                library,
                library.props.get(name).map_or(&[], Vec::as_slice),
                context,
            ),
            &Form::Glow(radius_m) => self.glows.push(Glow {
                at,
                colour: paint.colour,
                radius_m: radius_m * size,
            }),
            &Form::Light(strength, reach_m) => self.lamps.push(Lamp {
                at,
                strength,
                reach_m,
            }),
            &Form::Inscription(width_m, height_m) => {
                self.tablets.push(Tablet {
                    frame,
                    paint,
                    size_m: Vec2::new(width_m, height_m),
                });
            }
            &Form::Keepsake(number) => {
                let place = Transform::from_matrix(frame);
                self.keepsakes
                    .extend(number.checked_sub(1).map(|area| (area, place)));
            }
            _ => {
                let fine = shaped(part, context, Detail::Fine);
                let bounds = Aabb::enclosing(fine.vertices().map(|vertex| vertex.position));
                let size_m = 2.0 * bounds.unwrap_or_default().half_extents.max_element();
                let least_m = match paint.surface {
                    _ if context.spare => SPARE_M,
                    Surface::Luminous => 0.0,
                    _ => SPECK_M,
                };
                self.still.merge(&fine, Transform::IDENTITY);
                if size_m > least_m {
                    self.coarse
                        .merge(&shaped(part, context, Detail::Coarse), Transform::IDENTITY);
                }
            }
        }
    }

    pub fn still_in(&self, detail: Detail) -> &Model {
        match detail {
            Detail::Fine => &self.still,
            Detail::Coarse => &self.coarse,
        }
    }

    fn measure(&mut self) {
        let ball = |at: Vec3, radius_m: f32| [at - radius_m, at + radius_m];
        let moving = self.movers.iter().filter_map(|mover| {
            let bounds = mover.figure.bounds?;
            let travel = match mover.motion {
                Motion::Sway(way, _) | Motion::Flow(way, _) | Motion::Shift(way) => way.length(),
                _ => 0.0,
            };
            let reach = (bounds.center.abs() + bounds.half_extents).length() + travel;
            Some(ball(
                mover.mount.translation,
                reach * mover.mount.scale.max_element(),
            ))
        });
        let glowing = self.glows.iter().map(|glow| ball(glow.at, glow.radius_m));
        let lit = self.lamps.iter().map(|lamp| ball(lamp.at, 0.1));
        let cut = self
            .tablets
            .iter()
            .map(|tablet| ball(tablet.frame.w_axis.truncate(), tablet.size_m.x / 2.0));
        let kept = (self.keepsakes.iter()).map(|(_, place)| ball(place.translation, 0.3));
        let still = self.still.vertices().map(|vertex| vertex.position);
        self.bounds = Aabb::enclosing(
            still.chain(
                moving
                    .chain(glowing)
                    .chain(lit)
                    .chain(cut)
                    .chain(kept)
                    .flatten(),
            ),
        );
    }
}

fn shaped(part: &Part, context: Context, detail: Detail) -> Model {
    let mut model = Model::default();
    for (paint, shape) in forms::shapes(&part.form, context.paint, context.salt, detail) {
        let round = matches!(
            part.form,
            Form::Sphere(..) | Form::Lathe(..) | Form::Foliage(_)
        );
        if round && WRAPPED.contains(&paint.surface) {
            let wrap = Wrapping::round(&shape, context.frame, paint.surface);
            model.add_mapped(paint, framed(shape, context.frame), |point, _| {
                wrap.uv(point)
            });
        } else {
            model.add(paint, framed(shape, context.frame));
        }
    }
    let bounds =
        Aabb::enclosing(model.vertices().map(|vertex| vertex.position)).unwrap_or_default();
    let foot = part
        .foot
        .map(Hex::linear)
        .or(forms::usual_foot(&part.form, context.paint));
    for vertex in model.vertices_mut() {
        let share = (vertex.position.y - bounds.min().y) / (2.0 * bounds.half_extents.y).max(1e-3);
        vertex.colour =
            foot.map_or(vertex.colour, |foot| foot.lerp(vertex.colour, share)) * context.brightness;
    }
    model
}

/// Takes a shape through a frame that may stretch it or mirror it.
fn framed(mut shape: Shape, frame: Mat4) -> Shape {
    let for_normals = Mat3::from_mat4(frame).inverse().transpose();
    shape
        .positions
        .iter_mut()
        .for_each(|point| *point = frame.transform_point3(*point));
    shape
        .normals
        .iter_mut()
        .for_each(|normal| *normal = (for_normals * *normal).normalize_or(Vec3::Y));
    if frame.determinant() < 0.0 {
        shape.rewound()
    } else {
        shape
    }
}
