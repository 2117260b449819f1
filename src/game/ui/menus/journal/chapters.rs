//! What the journal says and shows, in the order in which it was read.

use labyrinth_rules::{
    campaign::Keepsake,
    run::{JournalPage, Outcome, Run},
};
use labyrinth_terminals::Maze;

pub(super) struct Chapter<'a> {
    /// On its tab.
    pub sign: String,
    pub is_of_an_area: bool,
    pub blocks: Vec<Block<'a>>,
}

pub(super) enum Block<'a> {
    Words(Hand, String),
    Flourish,
    Plate(Plate<'a>),
    NextPage,
}

/// How words are set.
#[derive(Clone, Copy)]
pub(super) enum Hand {
    Title,
    Heading,
    Aside,
    /// What was cut in stone or told.
    Print,
    /// What the builder wrote to the player.
    Script,
}

#[derive(Clone, Copy)]
pub(super) enum Plate<'a> {
    /// The terminal of this area, which is drawn once it is solved.
    Maze(usize, Option<&'a Maze>),
    /// Empty corners, until the keepsake is found.
    Keepsake(Option<&'a Keepsake>),
}

fn words(hand: Hand, words: &str) -> Option<Block<'static>> {
    (!words.is_empty()).then(|| Block::Words(hand, words.into()))
}

impl<'a> Chapter<'a> {
    pub fn all(run: &'a Run) -> Vec<Self> {
        let areas = run.journal().map(|page| Self::of_area(run, page));
        let ending = &run.campaign().ending;
        let last = (run.outcome() == Some(Outcome::Finished) && !ending.is_empty()).then(|| {
            let blocks = [
                words(Hand::Title, "The End"),
                Some(Block::Flourish),
                Some(Block::NextPage),
                words(Hand::Print, ending),
            ];
            Self::of("❧", blocks)
        });
        [Self::first(run)]
            .into_iter()
            .chain(areas)
            .chain(last)
            .collect()
    }

    fn of(sign: &str, blocks: impl IntoIterator<Item = Option<Block<'a>>>) -> Self {
        Self {
            sign: sign.into(),
            is_of_an_area: false,
            blocks: blocks.into_iter().flatten().collect(),
        }
    }

    fn first(run: &Run) -> Self {
        let count = match run.keepsakes() {
            (0, _) => String::new(),
            (found, hidden) => format!("{found} of {hidden} keepsakes"),
        };
        let blocks = [
            words(Hand::Title, &run.campaign().title),
            Some(Block::Flourish),
            words(Hand::Aside, &count),
            Some(Block::NextPage),
            words(Hand::Print, run.opening()),
        ];
        Self::of("❦", blocks)
    }

    fn of_area(run: &'a Run, page: JournalPage<'a>) -> Self {
        let area = &run.campaign().areas[page.area];
        let number = run.campaign().area_number(page.area).to_string();
        let solved = run.solved_areas().any(|solved| solved == page.area);
        let mut blocks = vec![
            words(Hand::Aside, &number),
            words(Hand::Heading, page.name),
            Some(Block::Flourish),
            Some(Block::Plate(Plate::Maze(
                page.area,
                area.maze.as_deref().filter(|_| solved),
            ))),
            words(Hand::Print, page.inscription),
            Some(Block::NextPage),
        ];
        blocks.extend(page.lore.iter().map(|lore| words(Hand::Script, lore)));
        if area.keepsake.is_some() {
            blocks.push((!page.lore.is_empty()).then_some(Block::Flourish));
            blocks.push(Some(Block::Plate(Plate::Keepsake(page.keepsake))));
            match page.keepsake {
                Some(keepsake) => blocks.extend([
                    words(Hand::Aside, &keepsake.name),
                    words(Hand::Script, &keepsake.line),
                ]),
                None => blocks.push(words(Hand::Aside, "A keepsake lies off the way here.")),
            }
        }
        Self {
            is_of_an_area: true,
            ..Self::of(&number, blocks)
        }
    }
}
