//! `decisions.csv`: every first choice at a junction, and every step on a plate.

use labyrinth_terminals::Ticks;

use super::{Keys, Row, Table};
use crate::measures::{PlateStep, Turn};
use crate::report::cohort::Entry;
use labyrinth_rules::grid::{Heading, Square};

pub(super) struct DecisionRow<'a> {
    entry: Entry<'a>,
    tick: Ticks,
    square: Square,
    options: String,
    right: String,
    chosen: &'static str,
    is_right: bool,
    delay: Option<Ticks>,
    junctions_since_look: Option<usize>,
    turn: Option<&'a Turn>,
    plate: Option<&'a PlateStep>,
}

pub(super) fn rows(entry: Entry) -> Vec<DecisionRow> {
    let listed = |ways: &[Heading]| {
        ways.iter()
            .map(|&way| name_of(way))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let turns = entry.trial.turns.iter().map(|turn| DecisionRow {
        entry,
        tick: turn.tick,
        square: turn.square,
        options: listed(&turn.options),
        right: listed(&turn.right),
        chosen: name_of(turn.chosen),
        is_right: !turn.is_wrong(),
        delay: turn.delay,
        junctions_since_look: turn.junctions_since_look,
        turn: Some(turn),
        plate: None,
    });
    let laid = entry
        .area()
        .section
        .iter()
        .flat_map(|section| &section.plates)
        .flat_map(|plates| &plates.plates);
    let symbols = laid
        .map(|plate| plate.symbol.name())
        .collect::<Vec<_>>()
        .join(" ");
    let plates = entry
        .trial
        .recall
        .iter()
        .flat_map(|recall| &recall.steps)
        .map(|step| DecisionRow {
            entry,
            tick: step.tick,
            square: step.square,
            options: symbols.clone(),
            right: step.right.name().to_owned(),
            chosen: step.chosen.name(),
            is_right: step.chosen == step.right,
            delay: step.delay,
            junctions_since_look: step.junctions_since_look,
            turn: None,
            plate: Some(step),
        });
    let mut rows: Vec<_> = turns.chain(plates).collect();
    rows.sort_by_key(|row| row.tick);
    rows
}

fn name_of(heading: Heading) -> &'static str {
    match heading {
        Heading::Up => "up",
        Heading::Right => "right",
        Heading::Down => "down",
        Heading::Left => "left",
    }
}

impl Table for DecisionRow<'_> {
    const FILE: &'static str = "decisions.csv";

    #[rustfmt::skip]
    fn columns(row: &mut Row, of: Option<&Self>) {
        let (turn, plate) = (of.and_then(|of| of.turn), of.and_then(|of| of.plate));
        row.add_keys(of.map(|of| Keys { run: of.entry.run, area: Some(of.entry.trial.area), in_trial: true }));
        row.add("kind", "junction or plate.", of.map(|of| if of.turn.is_some() { "junction" } else { "plate" }));
        row.add("seconds", "When it was made, in the run's time.", of.map(|of| of.tick));
        row.add("column", "Its square in the section's file, from 0 at the left.", of.map(|of| f64::from(of.square.column)));
        row.add("row", "The same, from 0 at the top.", of.map(|of| f64::from(of.square.row)));
        row.add("options", "The ways on as the section's file is drawn, or the plates.", of.map(|of| &*of.options));
        row.add("correct_answer", "Every way that begins a shortest walk, which off the route is the way back; or the plate that was due.", of.map(|of| &*of.right));
        row.add("choice", "What was chosen.", of.map(|of| of.chosen));
        row.add("correct", "1 if that was right.", of.map(|of| of.is_right));
        row.add("delay_s", "Time since the clue was last seen, with pauses and breaks between sittings. Blank if it never was.", of.and_then(|of| of.delay));
        row.add("junctions_since_look", "Junctions decided in that time.", of.and_then(|of| of.junctions_since_look));
        row.add("outing", "From 1. A return for another look begins the next.", turn.map(|turn| turn.outing));
        row.add("first_met", "1 if no earlier outing decided this junction.", turn.map(|turn| turn.first_met));
        row.add("chance_of_error", "The share of the options that are wrong. It is 1 off the route.", turn.map(Turn::chance_of_error));
        row.add("attempt", "The attempt at the plates, from 1.", plate.map(|step| step.attempt));
        row.add("position", "The place in their order, from 1.", plate.map(|step| step.position));
    }
}
