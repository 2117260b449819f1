//! A catch as a short scene: the player is spun round, the pursuer rears over them, and all goes dark.

use bevy::prelude::*;
use labyrinth_rules::{
    floor::SectionStatus,
    grid::{Heading, Point},
    layout::{Layout, Spot},
    modes::maze_chase::Status,
    run::{Pose, RunView},
    section::SectionView,
};

use crate::game::art::grain::ramp;

// The scene's clock, in seconds.
const TURNED_S: f32 = 0.45;
const REARED_S: f32 = 0.9;
const DIMMING_S: f32 = 1.35;
const DARK_S: f32 = 1.9;
const AWAKE_S: f32 = 2.7;

/// From the middle of the player's square. Both marks are on open floor, whatever the walls.
const PLAYER_BACK_M: f32 = 0.3;
const PURSUER_OFF_M: f32 = 1.55;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sequel {
    /// The rules have already put the player at the entrance, and wait for the scene.
    SentBack,
    /// The run is over, and the scene stays up behind its ending.
    Ends,
    /// A board makes its own pause, and the dark lasts as long as that does.
    Board,
}

#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub area: usize,
    /// Which of the section's pursuers, or of the board's.
    pub index: usize,
    /// How the player stood.
    pub pose: Pose,
    pursuer: Spot,
    /// From the player's square to the open one beside it where the pursuer rears.
    towards: Heading,
    sequel: Sequel,
    seconds: f32,
}

fn is_dying(section: &SectionView) -> bool {
    section
        .board()
        .is_some_and(|game| game.status == Status::Dying)
}

impl Catch {
    /// The catch that happened between two views, if one did.
    pub(super) fn between(before: &RunView, now: &RunView, layout: &Layout) -> Option<Self> {
        let place = layout.places.get(before.place)?;
        let (was, is) = (before.section(place.area)?, now.section(place.area)?);
        let (sequel, pursuers): (_, Vec<Point>) = match was.board() {
            Some(game) if is_dying(is) && !is_dying(was) => (
                Sequel::Board,
                game.ghosts.iter().map(|it| it.position).collect(),
            ),
            None if is.tally.catches > was.tally.catches => {
                let sequel = match is.status {
                    SectionStatus::Caught => Sequel::Ends,
                    SectionStatus::Underway | SectionStatus::Finished => Sequel::SentBack,
                };
                (sequel, was.pursuers.iter().map(|it| it.position).collect())
            }
            _ => return None,
        };
        let player = before.pose.spot();
        let spots = pursuers.into_iter().map(|at| place.spot(at)).enumerate();
        let (index, pursuer) =
            spots.min_by(|a, b| a.1.distance(player).total_cmp(&b.1.distance(player)))?;
        let gap_m = |way: &Heading| player.ahead(*way, 1.0).distance(pursuer);
        let open =
            (Heading::ALL.into_iter()).filter(|&way| !layout.is_wall(player.square().step(way)));
        Some(Self {
            area: place.area,
            index,
            pose: before.pose,
            pursuer,
            towards: open.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))?,
            sequel,
            seconds: 0.0,
        })
    }

    /// The scene this much later, unless it is over.
    pub(super) fn after(self, elapsed_s: f32, view: &RunView) -> Option<Self> {
        let seconds = self.seconds + elapsed_s;
        let seconds = match self.sequel {
            Sequel::SentBack => seconds,
            Sequel::Ends => seconds.min(DIMMING_S),
            Sequel::Board if view.section(self.area).is_some_and(is_dying) => seconds.min(DARK_S),
            Sequel::Board => self.seconds.max(DARK_S) + elapsed_s,
        };
        (seconds < AWAKE_S).then_some(Self { seconds, ..self })
    }

    /// Until the dark. After it, the player wakes wherever the rules have put them.
    pub fn is_on_stage(&self) -> bool {
        self.seconds <= DARK_S
    }

    pub fn holds_rules(&self) -> bool {
        self.sequel == Sequel::SentBack && self.is_on_stage()
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// From 0 to 1, as the two go to their marks and face each other.
    pub fn turned(&self) -> f32 {
        ramp(0.0, TURNED_S, self.seconds)
    }

    /// From 0 to 1, as the pursuer rears.
    pub fn triumph(&self) -> f32 {
        ramp(TURNED_S / 2.0, REARED_S, self.seconds)
    }

    pub fn darkness(&self) -> f32 {
        ramp(DIMMING_S, DARK_S, self.seconds) * ramp(AWAKE_S, DARK_S, self.seconds)
    }

    /// The way that the player is turned to face.
    pub fn towards(&self) -> Heading {
        self.towards
    }

    pub fn player(&self) -> Spot {
        self.on_way_to_mark(self.pose.spot(), -PLAYER_BACK_M)
    }

    pub fn pursuer(&self) -> Spot {
        self.on_way_to_mark(self.pursuer, PURSUER_OFF_M)
    }

    fn on_way_to_mark(&self, from: Spot, ahead_m: f32) -> Spot {
        let mark = Spot::centre_of(self.pose.spot().square()).ahead(self.towards, ahead_m);
        Spot::new(
            from.x.lerp(mark.x, self.turned()),
            from.z.lerp(mark.z, self.turned()),
        )
    }
}

#[cfg(test)]
mod tests {
    use labyrinth_rules::{
        bot::{Actions, Bot},
        run::{Run, Start},
    };

    use crate::game::stage::Stage;

    #[test]
    fn a_catch_in_the_campaign_is_played_where_it_happened_and_then_lets_play_go_on() {
        let start = Start {
            area: 4,
            ..Start::default()
        };
        let (mut run, mut bot) = (Run::new(crate::content::built_in(), start), Bot::perfect());
        let mut stage = Stage::new(run.campaign().clone(), run.view());
        while stage.catch.is_none() {
            assert!(run.tick().seconds() < 600.0, "nobody was caught");
            let chased = (stage.section_here()).is_some_and(|it| !it.pursuers.is_empty());
            let actions = if chased {
                Actions::default()
            } else {
                bot.act(&run)
            };
            run.step(actions.input_without_window(&run), &mut Vec::new());
            stage.follow(&run);
        }
        assert!(stage.holds_rules());
        stage.play_catch(1.0);
        let catch = stage.catch_on_stage().unwrap();
        assert!(catch.player().distance(run.pose().spot()) > 5.0);
        assert!(catch.player().distance(catch.pursuer()) > 1.8);
        for spot in [catch.player(), catch.pursuer()] {
            assert!(!stage.layout().is_wall(spot.square()));
        }
        assert_eq!((catch.triumph(), catch.darkness()), (1.0, 0.0));
        stage.play_catch(0.95);
        assert!(!stage.holds_rules() && stage.catch.unwrap().darkness() > 0.95);
        stage.play_catch(1.0);
        assert!(stage.catch.is_none());
    }
}
