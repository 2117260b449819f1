//! The nine shapes that mark plates, and items and their doors.

use std::f32::consts::{PI, TAU};
use std::fmt;

use serde::{Deserialize, Serialize};

/// A shape that can be told from the others by its outline alone, and named in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Symbol {
    Sun,
    Moon,
    Star,
    Heart,
    Crown,
    Arrow,
    Cross,
    Fish,
    Bolt,
}

impl Symbol {
    pub const ALL: [Self; 9] = [
        Self::Sun,
        Self::Moon,
        Self::Star,
        Self::Heart,
        Self::Crown,
        Self::Arrow,
        Self::Cross,
        Self::Fish,
        Self::Bolt,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Sun => "sun",
            Self::Moon => "moon",
            Self::Star => "star",
            Self::Heart => "heart",
            Self::Crown => "crown",
            Self::Arrow => "arrow",
            Self::Cross => "cross",
            Self::Fish => "fish",
            Self::Bolt => "bolt",
        }
    }

    /// One simple polygon within -1..1, y up, anticlockwise. The last point joins the first.
    /// For drawing only: it uses the platform's `sin` and `cos`.
    pub fn outline(self) -> Vec<[f32; 2]> {
        match self {
            Self::Sun => spikes(12, 0.72),
            Self::Moon => crescent(),
            Self::Star => spikes(5, 0.4),
            Self::Heart => heart(),
            Self::Crown => mirrored(&[[0.7, -0.65], [0.95, 0.55], [0.38, 0.0], [0.0, 0.8]]),
            Self::Arrow => mirrored(&[[0.24, -0.95], [0.24, 0.1], [0.72, 0.1], [0.0, 0.98]]),
            Self::Cross => mirrored(&[
                [0.26, -0.92],
                [0.26, -0.26],
                [0.92, -0.26],
                [0.92, 0.26],
                [0.26, 0.26],
                [0.26, 0.92],
            ]),
            Self::Fish => fish(),
            Self::Bolt => {
                vec![
                    [-0.35, -0.98],
                    [0.62, 0.25],
                    [0.1, 0.25],
                    [0.5, 0.95],
                    [-0.2, 0.95],
                    [-0.62, -0.15],
                    [-0.08, -0.15],
                ]
            }
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A right half, from bottom to top, joined to its mirror image.
fn mirrored(half: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let other_half = half
        .iter()
        .rev()
        .filter(|[x, _]| *x > 1e-4)
        .map(|&[x, y]| [-x, y]);
    half.iter().copied().chain(other_half).collect()
}

fn spikes(count: u8, inner_radius: f32) -> Vec<[f32; 2]> {
    (0..2 * count)
        .map(|corner| {
            let radius = if corner % 2 == 0 { 1.0 } else { inner_radius };
            let angle = PI * f32::from(corner) / f32::from(count);
            [-radius * angle.sin(), radius * angle.cos()]
        })
        .collect()
}

fn crescent() -> Vec<[f32; 2]> {
    const STEPS: u8 = 16;
    const TIP_RAD: f32 = 0.95;
    const RADIUS: f32 = 0.95;
    let arc = |centre_x: f32, radius: f32, first_rad: f32, step: u8| {
        let angle = first_rad + (TAU - 2.0 * first_rad) * f32::from(step) / f32::from(STEPS);
        [centre_x + radius * angle.cos(), radius * angle.sin()]
    };
    // The bite is a half circle on the line between the tips.
    let (tip_x, tip_y) = (RADIUS * TIP_RAD.cos(), RADIUS * TIP_RAD.sin());
    let rim = (0..=STEPS).map(|step| arc(0.15, RADIUS, TIP_RAD, step));
    let bite = (1..STEPS)
        .rev()
        .map(|step| arc(0.15 + tip_x, tip_y, PI / 2.0, step));
    rim.chain(bite).collect()
}

fn heart() -> Vec<[f32; 2]> {
    const LOBE_RADIUS: f32 = 0.47;
    let lobe = (0..=10u8).map(|step| {
        let angle = -0.7 + (PI + 0.7) * f32::from(step) / 10.0;
        [
            LOBE_RADIUS * (1.0 + angle.cos()),
            0.35 + LOBE_RADIUS * angle.sin(),
        ]
    });
    mirrored(&[[0.0, -0.92]].into_iter().chain(lobe).collect::<Vec<_>>())
}

fn fish() -> Vec<[f32; 2]> {
    let upright = [
        [0.0, -0.78],
        [0.45, -0.98],
        [0.1, -0.48],
        [0.36, -0.18],
        [0.47, 0.18],
        [0.42, 0.5],
        [0.25, 0.78],
        [0.0, 0.98],
    ];
    mirrored(&upright)
        .into_iter()
        .map(|[x, y]| [y, -x])
        .collect()
}
