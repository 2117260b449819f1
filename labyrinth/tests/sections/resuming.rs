use std::sync::Arc;

use labyrinth_rules::floor::{Goal, SectionPress, SectionStatus, Setting};
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::section::{
    BotStyle, Furnishing, PlateDoor, PlateOptions, Rehearsal, SectionState, furnish,
};
use serde_json::json;

use crate::player::{Player, at, drawn, made};

#[test]
fn a_state_stored_again_and_again_goes_on_identically_in_every_mode() {
    for mode in [
        ModeKind::Plain,
        ModeKind::Chase,
        ModeKind::Quest,
        ModeKind::NineKeys,
    ] {
        let mut section = made(mode, 5, |options| options.collectibles = 30);
        if mode == ModeKind::Plain {
            let plates = Some(PlateOptions {
                count: 4,
                door: PlateDoor::AfterChute,
            });
            section = Arc::new(
                furnish(
                    &section,
                    &Furnishing {
                        plates,
                        landmarks: 0,
                    },
                    5,
                )
                .unwrap(),
            );
        }
        let mut state = SectionState::new(Arc::clone(&section), Setting::Alone, 9);
        let mut resumed = state.clone();
        let mut bot = Rehearsal::new(&state, BotStyle::Wary);
        let (mut events, mut resumed_events) = (Vec::new(), Vec::new());
        for tick in 0.. {
            if state.status() != SectionStatus::Underway {
                break;
            }
            if tick % 37 == 0 {
                let bytes = postcard::to_stdvec(&resumed.store()).unwrap();
                resumed = SectionState::restore(
                    Arc::clone(&section),
                    &postcard::from_bytes(&bytes).unwrap(),
                )
                .unwrap();
            }
            let mut input = bot.input(&state, Goal::Finish).unwrap();
            input.press = [SectionPress::Hint, SectionPress::AskGuide]
                .get(tick % 900)
                .copied();
            state.step(input, &mut events);
            resumed.step(input, &mut resumed_events);
            assert_eq!(resumed.store(), state.store(), "{mode} at tick {tick}");
        }
        assert_eq!((resumed.view(), resumed_events), (state.view(), events));
        assert_eq!(state.status(), SectionStatus::Finished, "{mode}");
    }
}

#[test]
fn a_state_of_another_section_is_refused() {
    let stored = SectionState::new(made(ModeKind::Quest, 1, |_| {}), Setting::Alone, 0).store();
    let error = SectionState::restore(made(ModeKind::Plain, 1, |_| {}), &stored).unwrap_err();
    assert_eq!(error.to_string(), "the stored doors do not fit the section");
}

#[test]
fn a_pursuer_whose_way_passes_through_a_wall_is_refused() {
    let section = drawn("mode: Chase, chase_point: 20", "S....X .##... ......");
    let mut player = Player::alone(&section);
    player.walk("R");
    for (position, trail, fits) in [
        ([0.5, 0.5], vec![(0, 0), (1, 0)], true),
        ([3.9, 0.9], vec![(4, 1), (3, 2)], true),
        ([1.5, 0.5], vec![(1, 2)], false),
        ([1.5, 0.5], vec![(1, 0), (1, 2)], false),
        ([1.5, 0.5], vec![(0, 1)], false),
    ] {
        let mut stored = json!(player.state.store());
        stored["pursuers"][0]["position"] = json!(position);
        stored["pursuers"][0]["trail"] = trail
            .iter()
            .map(|&(column, row)| json!(at(column, row)))
            .collect();
        let restored = SectionState::restore(
            Arc::clone(&section),
            &serde_json::from_value(stored).unwrap(),
        );
        assert_eq!(restored.is_ok(), fits, "{position:?} {trail:?}");
    }
}
