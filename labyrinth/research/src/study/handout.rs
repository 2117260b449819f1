//! What is written beside a study file: its plan, its codes and each player's instructions.

use std::fmt::Write;

use super::{BLOCK_AREAS, Group, Study};
use crate::measures::route_facts;
use crate::stats::{self, FEWEST_PAIRS};

/// A guess at the standard deviation of the players' differences, to give the effect a scale.
const GUESSED_SPREAD: f64 = 0.15;

impl Study {
    /// The smallest effect that its players can show, in standard deviations of their differences.
    /// Too few for any verdict have none.
    pub fn smallest_effect(&self) -> Option<f64> {
        let players = self.spec.codes.len();
        stats::smallest_effect(players).filter(|_| players >= FEWEST_PAIRS)
    }

    /// For the designer: what is fixed, how the areas match, and what the study can show.
    pub fn plan_text(&self) -> String {
        let (spec, players) = (&self.spec, self.spec.codes.len());
        let mut text = format!(
            "Question: {}\nConditions: {}\nPlayers: {players}\nPrimary measure: {}\nSmallest difference worth having: {}\n\n",
            spec.compare.wording().question,
            spec.compare.wording().labels.join(", against "),
            spec.primary.name(),
            spec.margin
        );
        let width = self
            .campaign
            .areas
            .iter()
            .map(|area| area.name.chars().count())
            .max()
            .unwrap_or(0);
        let _ = writeln!(
            text,
            "Pair  Set  {:width$}  Steps  Junctions  Clue time",
            "Area"
        );
        for (pair, (side, set)) in
            (1..=BLOCK_AREAS).flat_map(|pair| [(0, 'A'), (1, 'B')].map(|set| (pair, set)))
        {
            let area = &self.campaign.areas[pair + side * BLOCK_AREAS];
            let (steps, junctions) = area
                .section
                .as_ref()
                .and_then(route_facts)
                .unwrap_or_default();
            let (name, seconds) = (&area.name, area.clue_time.seconds());
            let _ = writeln!(
                text,
                "{pair:4}  {set:3}  {name:width$}  {steps:5}  {junctions:9}  {seconds:7.0} s"
            );
        }
        let _ = match self.smallest_effect() {
            Some(effect) => writeln!(
                text,
                "\nThe smallest effect that {players} players can show is {effect:.2} standard deviations of \
                 their differences\n(80% power, two-sided 5%). If those differences spread by \
                 {GUESSED_SPREAD}, which is a guess, that is {:.2}.",
                // Rounded up, so that the promise holds for the figure that is printed.
                (effect * GUESSED_SPREAD * 100.0).ceil() / 100.0
            ),
            None => writeln!(
                text,
                "\nWith fewer than {FEWEST_PAIRS} players the report gives numbers and no verdict."
            ),
        };
        if !players.is_multiple_of(Group::COUNT) {
            let _ = writeln!(
                text,
                "The four groups are of equal size only with a multiple of four players."
            );
        }
        text
    }

    /// For the designer: every code with its group.
    pub fn codes_csv(&self) -> String {
        let aided = if self.spec.compare.is_hold() {
            "hold"
        } else {
            "aided"
        };
        let mut text = format!("code,group,first_set,{aided}_block\n");
        for (seat, code) in self.spec.codes.iter().enumerate() {
            let group = Group::of_seat(seat);
            let set = if group.set_a_first { 'A' } else { 'B' };
            let _ = writeln!(
                text,
                "{code},{},{set},{}",
                seat % Group::COUNT + 1,
                group.aided_block()
            );
        }
        text
    }

    /// For one player. It does not say what is being tested.
    pub fn instructions(file_name: &str, code: &str) -> String {
        format!(
            "\
Thank you for helping to test Labyrinth. Set aside about half an hour.

Your code is {code}. It is yours alone.

1. Install the game that you were sent, as its README says. Save {file_name} on your computer.
   Do not open that file: it holds the maps.
2. Start the game and choose \"Join a study\". Give it that file and your code.
   Or, in the folder where you saved the file, run:

       labyrinth play {file_name} --study {code}

3. Play the practice area and the six areas after it, and answer the questions.
   In each area, fetch the Ball Key by the shortest way that you can.
   Take no notes, photos or screenshots, and do not watch anyone else play first.
4. At the end the game shows one file, labyrinth-{code}.zip, and where it is. Send that file back.

Play once only. If you have to stop, the game shows that file too. To go on later, join again with
the same code, and send the file when you have finished: it then holds every sitting.

A recording holds your moves, your answers and your code, and no name. It stays on your computer
until you send it, and you may decide not to.
"
        )
    }
}
