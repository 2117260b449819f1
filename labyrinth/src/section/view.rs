//! What can be seen of a section. Recordings store it by field name.

use serde::{Deserialize, Serialize};

use super::SectionState;
use crate::floor::{
    BARRIER_TICKS, Fading, GuideAnswer, Item, LIGHT_TICKS, Pursuer, PursuerView, SectionPress,
    SectionStatus, Taken, Tally,
};
use crate::grid::{Point, Square};
use crate::modes::{ModeState, maze_chase};
use crate::symbol::Symbol;

/// What can be seen of the game on a board.
pub type BoardView = maze_chase::View;

/// Everything about a section that changes and can be seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SectionView {
    pub status: SectionStatus,
    pub tally: Tally,
    /// How far each of the section's barriers is open, from 0 to 1.
    pub barriers_open: Vec<f32>,
    /// The plates stepped on in the present attempt, right or wrong.
    pub plates_stepped: Vec<Symbol>,
    pub plate_underfoot: Option<Symbol>,
    /// The squares whose collectible, box or key has been taken.
    pub taken: Taken,
    pub items: Vec<Item>,
    pub pursuers: Vec<PursuerView>,
    pub lights: Vec<Light>,
    pub guide_says: Option<GuideAnswer>,
    #[serde(default)]
    pub maze_chase: Option<maze_chase::View>,
}

/// A square lit for a moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub square: Square,
    pub lit_by: SectionPress,
    /// Runs from 1 down to 0.
    pub(crate) life: f32,
}

impl Light {
    fn of(light: Option<Fading<Square>>, lit_by: SectionPress) -> Option<Self> {
        let Fading(square, left) = light?;
        let life = left as f32 / LIGHT_TICKS as f32;
        Some(Self {
            square,
            lit_by,
            life,
        })
    }
}

impl SectionState {
    pub fn view(&self) -> SectionView {
        let travels = self.barriers.iter().map(|barrier| barrier.travel as f32);
        let mut view = SectionView {
            status: self.status,
            tally: self.tally(),
            barriers_open: travels.map(|ticks| ticks / BARRIER_TICKS as f32).collect(),
            plates_stepped: self.plates_stepped.clone(),
            plate_underfoot: self.plate_underfoot,
            taken: self.taken.clone(),
            pursuers: self.pursuers.iter().map(Pursuer::view).collect(),
            lights: Vec::from_iter(Light::of(self.hint_light, SectionPress::Hint)),
            ..SectionView::default()
        };
        match &self.mode {
            ModeState::Plain(_) | ModeState::Chase(_) | ModeState::NineKeys(_) => {}
            ModeState::Quest(quest) => {
                view.items = self.items().collect();
                view.lights
                    .extend(Light::of(quest.light, SectionPress::AskGuide));
                view.guide_says = quest.words.map(|Fading(answer, _)| answer);
            }
            ModeState::MazeChase(game) => view.maze_chase = Some(game.view()),
        }
        view
    }
}

impl SectionView {
    /// The game, in a mode that is played on a board.
    pub fn board(&self) -> Option<&BoardView> {
        self.maze_chase.as_ref()
    }

    /// Calls `each` with the position of everything that roams, here and in a later view.
    pub(crate) fn pair_figures(&mut self, later: &Self, each: impl Fn(&mut Point, Point)) {
        for (pursuer, later) in self.pursuers.iter_mut().zip(&later.pursuers) {
            each(&mut pursuer.position, later.position);
        }
        if let (Some(game), Some(later)) = (&mut self.maze_chase, &later.maze_chase) {
            each(&mut game.player.position, later.player.position);
            for (ghost, later) in game.ghosts.iter_mut().zip(&later.ghosts) {
                each(&mut ghost.position, later.position);
            }
        }
    }

    /// Whether a view that was read from a file is safe to draw.
    pub(crate) fn is_whole(&self) -> bool {
        self.maze_chase.iter().all(|game| game.board.is_whole())
    }
}
