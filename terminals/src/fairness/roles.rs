//! Whether each hazard matters: what changes for the two players when it is taken away.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cancelled, Progress, Slack, Tally};
use crate::players::{Fate, Player};
use crate::{BallRole, Maze};

/// Tries for each comparison, and the difference in wins that counts.
const TRIES: u32 = 12;
const DIFFERENCE: u32 = 3;

/// A hazard that ends this many of the heedless player's hundred tries needs no comparison.
const PLAINLY_DEADLY: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Stops,
    Needed,
    Diverts,
    Idle,
}

impl Role {
    pub fn matters(self) -> bool {
        self != Self::Idle
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stops => "matters: it stops the heedless player",
            Self::Needed => "matters: the careful player's plan needs it",
            Self::Diverts => "matters: it rules out an easier way",
            Self::Idle => "makes no difference to either player",
        })
    }
}

/// In the order of the maze's hazards.
pub fn roles(maze: &Maze, slack: &Slack, progress: &Progress) -> Result<Vec<Role>, Cancelled> {
    let wins =
        |player: Player| Ok(Tally::of(&player.stopping_at_the_limit(), TRIES, progress)?.wins());
    let unplanned_wins = |maze: &Maze| wins(Player::new(maze, None));
    let heedless_wins = slack.heedless.wins_in_first(TRIES);
    let careful_wins = slack.careful.wins_in_first(TRIES);
    let (route, met) = (
        maze.survey().route,
        slack.heedless.met().and(slack.careful.met()),
    );
    let (losses, mut bare_wins) = (slack.heedless.losses(), None);

    let role = |at: usize| {
        let (hazard, without) = (maze.hazards()[at], maze.without_hazard(at));
        let its_own = losses.iter().filter(|(loss, _)| match loss.fate {
            Fate::Swallowed => hazard.swallows_at() == Some(loss.cell),
            Fate::Touched => hazard.ball_role() == Some(BallRole::Deadly),
            Fate::Stuck | Fate::Late => false,
        });
        if its_own.map(|&(_, count)| count).sum::<u32>() >= PLAINLY_DEADLY {
            return Ok(Role::Stops);
        }
        match without.survey().route {
            other if other.is_empty() => return Ok(Role::Needed),
            other if other != route => return Ok(Role::Diverts),
            _ => {}
        }
        let could_gain = met.has(at) && heedless_wins + DIFFERENCE <= TRIES;
        if could_gain && unplanned_wins(&without)? >= heedless_wins + DIFFERENCE {
            return Ok(Role::Stops);
        }
        // Another hazard may be what stops the player first, so this one is also tried alone.
        if could_gain && maze.hazards().len() > 1 {
            let bare = bare_wins.map_or_else(|| unplanned_wins(&maze.without_hazards()), Ok)?;
            bare_wins = Some(bare);
            if bare >= DIFFERENCE
                && unplanned_wins(&maze.with_only_hazard(at))? + DIFFERENCE <= bare
            {
                return Ok(Role::Stops);
            }
        }
        // The plan looks at the pieces, so it is read again for the maze without this one.
        let careful = Player::new(&without, slack.plan.as_ref());
        let still_wins = if slack.plan.is_some() && !careful.has_plan() {
            0
        } else if met.has(at) {
            wins(careful)?
        } else {
            careful_wins
        };
        Ok(match still_wins + DIFFERENCE <= careful_wins {
            true => Role::Needed,
            false => Role::Idle,
        })
    };
    (0..maze.hazards().len()).map(role).collect()
}
