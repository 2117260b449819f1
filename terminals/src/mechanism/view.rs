//! What can be seen of a terminal at one moment.

use serde::{Deserialize, Serialize};

use crate::grid::shortest_turn;
use crate::{BallStage, BallView, HazardKind, Maze, Slot, Stance};

/// What the machine is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// Waiting for the Ball Key, or with the key on its tray after a failure.
    #[default]
    Idle,
    /// The tray sinks with the key, and the Maze Ball comes out of the centre hole.
    Starting,
    /// The lever turns the panel and the timer runs.
    Rolling,
    /// The solved ball rolls along the trough into the exit hole.
    Leaving,
    /// The tray rises empty and the gate opens.
    Opening,
    /// The clue waits until the player faces the panel.
    AwaitingLook,
    /// The panel swivels to its clue.
    Revealing,
    /// The clue is shown and the mark runs back.
    Showing,
    /// Hold has stopped the clue timer, and the panel shows its maze or is on its way there.
    Held,
    /// The clue is over and the panel swivels home.
    Closing,
    /// The ball is lost, and the panel spins once round with a blank back.
    Failing,
    /// The tray brings the key back.
    Returning,
}

/// What the back of the panel carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Back {
    #[default]
    Blank,
    Clue,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TerminalView {
    pub phase: Phase,
    /// From -1 (left) to 1 (right).
    pub lever: f32,
    /// The panel's clockwise turn about its axle, with the starting angle. It can jump by whole
    /// turns, and jumps home while a failed panel faces away.
    pub panel_angle_rad: f32,
    /// The turn about the upright axis: 0 shows the maze and 0.5 the back. A failure runs to 1.
    pub swivel_turns: f32,
    pub back: Back,
    /// From 0 (up) to 1 (sunk).
    pub tray_depth: f32,
    pub key_on_tray: bool,
    /// From 0 (left) to 1 (right).
    pub timer_mark: f32,
    /// How fast the timer runs: 0 when it stands, 1 as a rule, more after a switch.
    pub timer_rate: f32,
    /// Whether the Hold button is latched in.
    pub held: bool,
    pub ball: Option<BallView>,
    pub anti_ball: Option<BallView>,
    /// Each rotor's clockwise turn about the axle, against the panel, within one full turn.
    pub rotor_angles_rad: Vec<f32>,
    pub switches_tripped: Vec<bool>,
    /// From 0 (shut) to 1 (open).
    pub gate_open: f32,
    /// By [`Slot`]; read it with [`Self::stance`]. It is empty, and not stored, in a maze that has
    /// only hazards of format 1: the checksums in old recordings cover this whole view.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stances: Vec<Stance>,
}

impl TerminalView {
    /// How one piece of the maze stands.
    pub fn stance(&self, slot: Slot) -> Stance {
        let stance = match slot.kind {
            HazardKind::AntiBall => Some(Stance::of_ball(self.anti_ball)),
            HazardKind::Rotor => self.rotor_angles_rad.get(slot.nth).copied().map(Stance::at),
            HazardKind::Switch => (self.switches_tripped.get(slot.nth).copied()).map(Stance::flag),
            HazardKind::Hole | HazardKind::Shutter | HazardKind::Bolt | HazardKind::Stone => {
                self.stances.get(slot.index).copied()
            }
        };
        stance.unwrap_or_default()
    }

    /// Every ball that can be seen, but for the Maze Ball.
    pub fn other_balls(&self) -> impl Iterator<Item = BallView> {
        let later = self.stances.iter().filter_map(|stance| stance.ball);
        self.anti_ball.into_iter().chain(later)
    }

    /// Moves what moves smoothly `share` of the way to a later view.
    pub fn blend(&mut self, later: &Self, share: f32) {
        // Parts jump as a phase changes, except that a rolling ball rolls to its very end.
        if self.phase != later.phase && self.phase != Phase::Rolling {
            return;
        }
        blend(&mut self.lever, later.lever, share);
        blend(&mut self.swivel_turns, later.swivel_turns, share);
        blend(&mut self.tray_depth, later.tray_depth, share);
        blend(&mut self.timer_mark, later.timer_mark, share);
        blend(&mut self.gate_open, later.gate_open, share);
        blend_angle(&mut self.panel_angle_rad, later.panel_angle_rad, share);
        for (angle, later) in self
            .rotor_angles_rad
            .iter_mut()
            .zip(&later.rotor_angles_rad)
        {
            blend_angle(angle, *later, share);
        }
        blend_ball(&mut self.ball, later.ball, share);
        blend_ball(&mut self.anti_ball, later.anti_ball, share);
        for (stance, later) in self.stances.iter_mut().zip(&later.stances) {
            blend(&mut stance.amount, later.amount, share);
            blend_ball(&mut stance.ball, later.ball, share);
        }
    }

    pub(super) fn set_stances(&mut self, maze: &Maze, mut stances: Vec<Stance>) {
        for (hazard, stance) in maze.hazards().iter().zip(&mut stances) {
            match hazard.kind() {
                HazardKind::AntiBall => self.anti_ball = stance.ball,
                HazardKind::Rotor => self.rotor_angles_rad.push(stance.amount),
                HazardKind::Switch => self.switches_tripped.push(stance.amount > 0.0),
                HazardKind::Hole | HazardKind::Shutter | HazardKind::Bolt | HazardKind::Stone => {
                    continue;
                }
            }
            *stance = Stance::default();
        }
        if maze.hazards().iter().any(|h| h.kind().since_format() > 1) {
            self.stances = stances;
        }
    }
}

fn blend_ball(ball: &mut Option<BallView>, later: Option<BallView>, share: f32) {
    use BallStage::{Emerging, Leaving, Swallowed};
    let (Some(ball), Some(later)) = (ball, later) else {
        return;
    };
    blend(&mut ball.position[0], later.position[0], share);
    blend(&mut ball.position[1], later.position[1], share);
    blend_angle(&mut ball.spin_rad, later.spin_rad, share);
    if let (Emerging(now), Emerging(then))
    | (Leaving(now), Leaving(then))
    | (Swallowed(now), Swallowed(then)) = (&mut ball.stage, later.stage)
    {
        blend(now, then, share);
    }
}

fn blend(value: &mut f32, later: f32, share: f32) {
    *value += (later - *value) * share;
}

fn blend_angle(angle_rad: &mut f32, later_rad: f32, share: f32) {
    *angle_rad += shortest_turn(later_rad - *angle_rad) * share;
}
