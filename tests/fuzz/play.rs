//! What the game does next with a file that it has accepted.

use std::sync::Arc;

use labyrinth_rules::bot::{Actions, Bot};
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::grid::Heading;
use labyrinth_rules::run::{KeyPlace, Press, Run, Start};
use labyrinth_rules::save::{Labels, RunId, Save};
use labyrinth_terminals::Lever;

use crate::dice::Dice;

/// Starts in some area, at its terminal or on its floor.
pub fn campaign(campaign: &Arc<Campaign>, dice: &mut Dice) {
    let area = dice.below(campaign.areas.len());
    let start = Start {
        area,
        ..Start::default()
    };
    let Some(section) = campaign.areas[area].section.as_ref() else {
        return run(Run::new(Arc::clone(campaign), start), dice);
    };
    assert!(campaign.clue_svg(area).contains("<svg"));
    let floor: Vec<_> = section.grid.open_squares().collect();
    match dice.one_in(2) {
        true => run(Run::new(Arc::clone(campaign), start), dice),
        false => run(
            Run::new_on(Arc::clone(campaign), start, *dice.pick(&floor)),
            dice,
        ),
    }
}

/// Plays for up to a few seconds, and requires that what is then saved can be continued.
pub fn run(mut run: Run, dice: &mut Dice) {
    let (mut bot, mut actions) = (Bot::perfect(), Actions::default());
    let (with_bot, mut events) = (dice.one_in(2), Vec::new());
    for tick in 0..*dice.pick(&[2, 10, 10, 60, 60, 600]) {
        // At a terminal the bot would first search for a solution, which is slow.
        let on_a_floor = run.terminal(0).is_none() || matches!(run.key(), KeyPlace::Chute(_));
        if with_bot && on_a_floor {
            actions = bot.act(&run);
        } else if tick % 20 == 0 {
            actions = fidget(&run, dice);
        }
        run.step(actions.input_without_window(&run), &mut events);
        actions.press = None;
    }
    let view = run.view();
    let tallies = view.areas.iter().filter_map(|area| area.section.as_ref());
    std::hint::black_box((
        tallies
            .map(|section| section.tally.to_string())
            .collect::<String>(),
        run.journal().count(),
    ));
    if dice.one_in(4) {
        let saved = Save::of(&run, RunId(1), Labels::new()).encode();
        assert_eq!(Save::decode(&saved).err(), None, "it cannot be continued");
    }
}

fn fidget(run: &Run, dice: &mut Dice) -> Actions {
    let area = run.place().area;
    let presses = [
        Press::PlaceKey(area),
        Press::PlaceKey(area),
        Press::TakeKey(area),
        Press::Hold(area),
        Press::Chute(area),
        Press::Pedestal,
        Press::Hint,
        Press::CallUpClue,
        Press::AskGuide,
        Press::GiveUp,
    ];
    let at_terminal = run.terminal_within_reach().is_some();
    Actions {
        movement: [0.0, if at_terminal { 0.0 } else { 1.0 }],
        run: true,
        yaw_rad: run.pose().yaw_rad() + dice.below(3) as f32 - 1.0,
        lever: *dice.pick(&[Lever::LEFT, Lever::REST, Lever::RIGHT]),
        press: Some(*dice.pick(&presses)),
        wish: Some(*dice.pick(&Heading::ALL)),
        ..Actions::default()
    }
}
