//! A player who knows the route and steers by eye.
//!
//! The pilot sees only where the ball is and how the panel stands, and turns the panel until
//! gravity points along the route. It simulates nothing, and heeds nothing that moves.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use crate::grid::shortest_turn;
use crate::maze::{Guide, Way};
use crate::physics::down_bearing;
use crate::{Cell, Lever, Maze, Phase, Plan, TerminalView, bearing_of};

/// Lever deflection per radian of error. Much more, and a quarter second's delay sets it swinging.
const GAIN: f32 = 2.5;

/// How far past the ball gravity points to lift it along a straight wall, or to keep it on the
/// inner wall above a gap. A quarter turn would only hold it level.
const LIFT_RAD: f32 = 2.25;

/// How far past a gap gravity points, so that the ball arrives and does not creep up to it.
const OVERRUN_RAD: f32 = 0.12;

/// What one move between rings counts for in [`Aim::left_rad`]. It is more than the largest
/// error of aim, so that passing a gap always counts as progress.
const CROSSING_RAD: f32 = 3.5;

/// What to do from one cell: go along its ring to a gap, and through.
#[derive(Clone, Copy, Debug)]
struct Leg {
    /// From the middle of the cell to the middle of the gap; clockwise is positive.
    to_gap_rad: f32,
    kind: Kind,
    /// What is left of the route after the gap.
    beyond_rad: f32,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Outward,
    /// Along the ring to an inward gap.
    ToInward(Way),
    /// Along the ring, over an outward gap that the ball must not fall into.
    OverGap(Way),
    /// Through this cell's inward gap, up whichever straight wall there is.
    Inward {
        clockwise_wall: bool,
        anticlockwise_wall: bool,
    },
}

/// Where the ball stands against the route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// The clockwise turn of the panel that would point gravity along the route.
    pub turn_rad: f32,
    /// The rest of the route, as turning of the panel.
    pub left_rad: f32,
}

/// Works the lever from what it sees. It keeps no state, so it can take over at any moment.
#[derive(Clone, Debug)]
pub struct Pilot {
    rings: u8,
    /// By [`Cell::ordinal`]; `None` where there is no way out.
    legs: Arc<[Option<Leg>]>,
}

impl Pilot {
    pub fn new(maze: &Maze) -> Self {
        let guide = Guide::new(maze);
        let legs = Cell::all(maze.rings()).map(|cell| leg(maze.plan(), &guide.route_from(cell)));
        Self {
            rings: maze.rings(),
            legs: legs.collect(),
        }
    }

    /// The lever for the next tick. It rests unless the ball is rolling.
    pub fn lever(&self, view: &TerminalView) -> Lever {
        let ball = view.ball.filter(|_| view.phase == Phase::Rolling);
        ball.map_or(Lever::REST, |ball| {
            self.steer(ball.position, view.panel_angle_rad)
        })
    }

    pub(crate) fn steer(&self, position: [f32; 2], panel_angle_rad: f32) -> Lever {
        let aim = self.aim(position, panel_angle_rad);
        aim.map_or(Lever::REST, |aim| {
            Lever::nearest(Self::deflection(aim.turn_rad))
        })
    }

    pub(crate) fn deflection(turn_rad: f32) -> f32 {
        (GAIN * turn_rad).clamp(-1.0, 1.0)
    }

    /// `None` where the ball has no way out.
    pub(crate) fn aim(&self, position: [f32; 2], panel_angle_rad: f32) -> Option<Aim> {
        let ball_rad = bearing_of(position);
        // How far clockwise of the ball gravity points now.
        let lead_rad = shortest_turn(down_bearing(panel_angle_rad) - ball_rad);
        let Some(cell) = Cell::containing(position, self.rings) else {
            return Some(Aim {
                turn_rad: lead_rad,
                left_rad: 0.0,
            });
        };
        let leg = self.legs[cell.ordinal()]?;
        let to_gap_rad = leg.to_gap_rad + cell.middle_rad() - ball_rad;
        if cell == Cell::CENTRE {
            let turn_rad = shortest_turn(lead_rad - to_gap_rad);
            return Some(Aim {
                turn_rad,
                left_rad: leg.beyond_rad + turn_rad.abs(),
            });
        }
        let wanted_rad = match leg.kind {
            Kind::Outward => {
                let overrun_rad =
                    (to_gap_rad * f32::from(cell.ring)).clamp(-1.0, 1.0) * OVERRUN_RAD;
                (to_gap_rad + overrun_rad).clamp(-FRAC_PI_2, FRAC_PI_2)
            }
            Kind::ToInward(way) => way.sign() * FRAC_PI_2,
            Kind::OverGap(way) => way.sign() * LIFT_RAD,
            Kind::Inward {
                clockwise_wall,
                anticlockwise_wall,
            } => {
                let side = match (clockwise_wall, anticlockwise_wall) {
                    (true, false) => 1.0,
                    (false, true) => -1.0,
                    _ => lead_rad.signum(),
                };
                side * LIFT_RAD
            }
        };
        let turn_rad = shortest_turn(lead_rad - wanted_rad);
        let along_rad = if matches!(leg.kind, Kind::Inward { .. }) {
            0.0
        } else {
            to_gap_rad.abs()
        };
        Some(Aim {
            turn_rad,
            left_rad: leg.beyond_rad + along_rad,
        })
    }
}

fn leg(plan: &Plan, route: &[Cell]) -> Option<Leg> {
    let &cell = route.first()?;
    let along = route
        .iter()
        .take_while(|other| other.ring == cell.ring)
        .count()
        - 1;
    let (last, beyond) = (route[along], route.get(along + 1).copied());
    let way = route.get(1).and_then(|&next| Way::of_move(cell, next));

    let inward = beyond.is_some_and(|next| next.ring < cell.ring);
    let gap = beyond.filter(|_| !inward).unwrap_or(last);
    let run_rad = way.map_or(0.0, |way| way.sign() * along as f32 * cell.width_rad());
    let to_gap_rad = run_rad + gap.middle_rad() - last.middle_rad();

    let open_below = |&cell: &Cell| plan.is_open_below(cell);
    let kind = match way {
        Some(way) if route[..along].iter().any(open_below) => Kind::OverGap(way),
        Some(way) if inward => Kind::ToInward(way),
        None if inward => Kind::Inward {
            clockwise_wall: plan.has_wall(Way::Clockwise.side(cell)),
            anticlockwise_wall: plan.has_wall(Way::Anticlockwise.side(cell)),
        },
        _ => Kind::Outward,
    };
    let step_rad = |&[from, to]: &[Cell; 2]| {
        if from.ring == to.ring {
            from.width_rad()
        } else {
            CROSSING_RAD
        }
    };
    let beyond_rad = CROSSING_RAD + route[along..].array_windows().map(step_rad).sum::<f32>();
    Some(Leg {
        to_gap_rad,
        kind,
        beyond_rad,
    })
}
