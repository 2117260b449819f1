use labyrinth_rules::bot::{Actions, Bot};
use labyrinth_rules::run::{Event, Press, Run, StoredRun};
use labyrinth_terminals::Lever;
use proptest::prelude::*;
use serde_json::Value;

use crate::support::*;

#[derive(Clone, Debug)]
enum Spell {
    /// The bot gets somewhere, so that the fumbling happens all over the campaign.
    Play {
        ticks: u32,
    },
    Fumble {
        ticks: u32,
        yaw_rad: f32,
        walk: bool,
        lever: i8,
        presses: u8,
    },
    Reload,
}

fn spell() -> impl Strategy<Value = Spell> {
    let fumble = (
        1..240_u32,
        0.0..6.3_f32,
        any::<bool>(),
        any::<i8>(),
        any::<u8>(),
    );
    prop_oneof![
        (1..1500_u32).prop_map(|ticks| Spell::Play { ticks }),
        fumble.prop_map(|(ticks, yaw_rad, walk, lever, presses)| Spell::Fumble {
            ticks,
            yaw_rad,
            walk,
            lever,
            presses
        }),
        Just(Spell::Reload),
    ]
}

/// On every twentieth tick, the next kind of press, if `presses` has its bit.
fn fumbled_press(run: &Run, presses: u8) -> Option<Press> {
    let (area, tick) = (run.place().area, run.tick().0);
    let all = [
        Press::PlaceKey(area),
        Press::TakeKey(area),
        Press::Reset(area),
        Press::Hold(area),
        Press::Chute(area),
        Press::Pedestal,
        Press::Hint,
        Press::GiveUp,
    ];
    let kind = tick / 20 % 8;
    (tick % 20 == 0 && presses >> kind & 1 == 1).then_some(all[kind as usize])
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_key_is_always_in_one_place_and_the_campaign_can_still_be_finished(
        spells in prop::collection::vec(spell(), 20..60),
    ) {
        let mut run = new_run(&three_areas());
        for spell in spells {
            let mut bot = Bot::perfect();
            let (Spell::Play { ticks } | Spell::Fumble { ticks, .. }) = spell else {
                let key = run.key();
                run = reloaded(&run);
                prop_assert_eq!(run.key(), key);
                continue;
            };
            for _ in 0..ticks {
                let actions = match spell {
                    Spell::Fumble { yaw_rad, walk, lever, presses, .. } => Actions {
                        movement: [0.0, f32::from(u8::from(walk))],
                        run: true,
                        yaw_rad,
                        lever: Lever(lever),
                        press: fumbled_press(&run, presses),
                        ..Actions::default()
                    },
                    _ => bot.act(&run),
                };
                let input = actions.input_without_window(&run);
                prop_assert!(!step(&mut run, input).contains(&Event::PoseRefused));
                prop_assert!(run.key_is_in_one_place());
                prop_assert!(!run.layout().is_wall(run.pose().spot().square()));
            }
        }
        prop_assert!(play_out(&mut run, Bot::perfect()).0, "stuck at {:?} with the key at {:?}", run.pose(), run.key());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mistyped_campaign_is_refused_with_a_place_or_else_it_runs(
        at in 0..THREE_AREAS.len(),
        cut in 0..4_usize,
        typed in r##"[0-9#.SX=<v,()\[\]" -]{0,3}"##,
    ) {
        let text = [&THREE_AREAS[..at], &typed, THREE_AREAS.get(at + cut..).unwrap_or("")].concat();
        match read(&text) {
            Err(errors) => prop_assert!((1..=text.lines().count()).contains(&errors[0].line), "{}", errors[0]),
            Ok(file) => {
                let mut run = new_run(&file.campaign);
                wait(&mut run, 1);
                prop_assert!(run.key_is_in_one_place());
            }
        }
    }

    #[test]
    fn a_stored_state_with_wrong_numbers_is_refused_or_else_it_runs(
        sample in 0..crate::samples::NAMES.len(),
        changes in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::sample::select(vec![-1_i64, 0, 1, 2, 9, 255, 65_535, 1 << 20, (1 << 31) - 1, (1 << 32) - 1])),
            1..4,
        ),
    ) {
        let sound = crate::samples::saved_run(crate::samples::NAMES[sample]);
        let mut state = serde_json::to_value(sound.store()).unwrap();
        let mut numbers = leaves(&mut state);
        numbers.retain(|leaf| leaf.is_number());
        for (place, number) in changes {
            **place.get_mut(&mut numbers) = number.into();
        }
        let stored = serde_json::from_value::<StoredRun>(state).ok();
        if let Some(mut run) = stored.and_then(|stored| Run::restore(sound.campaign().clone(), &stored).ok()) {
            let forwards = Actions { movement: [0.0, 1.0], yaw_rad: 3.0, ..Actions::default() };
            for _ in 0..60 {
                let input = forwards.input_without_window(&run);
                step(&mut run, input);
            }
            prop_assert!(run.key_is_in_one_place() && run.view().place < run.layout().places.len());
        }
    }
}
