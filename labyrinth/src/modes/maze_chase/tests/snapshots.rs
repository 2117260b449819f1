//! Saving and restoring.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::super::snapshot::Snapshot;
use super::properties::{any_game, seeded};
use super::*;

fn through_bytes(snapshot: &Snapshot) -> Snapshot {
    postcard::from_bytes(&postcard::to_stdvec(snapshot).unwrap()).unwrap()
}

/// Beside a game that runs straight through, a twin is rebuilt from its own snapshot every tick.
fn twin_keeps_up(config: Config, ticks: u32, mut input: impl FnMut(&Game) -> Input) -> Vec<Event> {
    let definition = config.build().unwrap();
    let (mut game, mut twin) = (Game::new(&definition), Game::new(&definition));
    let (mut events, mut twin_events) = (Vec::new(), Vec::new());
    for tick in 0..ticks {
        let snapshot = through_bytes(&twin.snapshot());
        // Building a later level for every tick would only be slow.
        twin = Game::on(
            &definition,
            if tick % 500 == 0 {
                definition.first.clone()
            } else {
                twin.level
            },
        );
        twin.restore(&snapshot)
            .unwrap_or_else(|error| panic!("tick {tick}: {error}: {snapshot:?}"));
        let input = input(&game);
        game.step(input, &mut events);
        twin.step(input, &mut twin_events);
        assert_eq!(
            (&twin.state, twin.unspent_percent),
            (&game.state, game.unspent_percent),
            "tick {tick}"
        );
    }
    assert_eq!(twin.view(), game.view());
    assert_eq!(twin_events, events);
    events
}

#[test]
fn a_restore_at_every_tick_of_two_levels_changes_nothing() {
    for config in [classic(1), garden(Generator::default())] {
        let mut bot = Bot::default();
        let events = twin_keeps_up(config, 150 * SECOND, |game| Input::wishing(bot.wish(game)));
        assert!(events.contains(&Event::Start { level: 2 }) && events.contains(&Event::FruitSpawn));
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn nor_does_it_in_any_game_at_any_pace(config in any_game(), pace in 30..=120_u8) {
        let mut wishes = restless(config.seed);
        let input = |_: &Game| Input { pace: pace.into(), ..Input::wishing(wishes.next().flatten()) };
        twin_keeps_up(config, 25 * SECOND, input);
    }
}

/// Twelve seconds into the classic game, as format 1 stores it.
const SAMPLE: &str = include_str!("snapshot-1.json");

fn sampled_game() -> Play {
    let mut play = Play::of(classic(1));
    restless(4)
        .take(12 * SECOND as usize)
        .for_each(|wish| play.run(wish, 1));
    play
}

#[test]
fn format_1_can_still_be_read() {
    let mut game = Game::new(&classic(1).build().unwrap());
    game.restore(&serde_json::from_str(SAMPLE).unwrap())
        .unwrap();
    assert_eq!(game, sampled_game().game);
}

fn altered(pointer: &str, value: Value) -> Option<Snapshot> {
    let mut sample: Value = serde_json::from_str(SAMPLE).unwrap();
    *sample.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value(sample).ok()
}

#[test]
fn an_invalid_state_is_refused_with_its_cause_and_changes_nothing() {
    let mut game = sampled_game().game;
    let before = game.clone();
    for (pointer, value, cause) in [
        ("/version", json!(2), "format version 2"),
        ("/level", json!(0), "no such level"),
        ("/status", json!("Lost"), "lives"),
        ("/lives", json!(0), "lives"),
        ("/player/at", json!([0, 0]), "not on open floor"),
        ("/player/at", json!([i64::MIN, 0]), "off the board"),
        ("/ghosts", json!([]), "other ghosts"),
        ("/ghosts/0/id", json!("stranger"), "other ghosts"),
        ("/ghosts/0/walker/at", json!([0, 0]), "its phase"),
        ("/ghosts/0/phase", json!("Entering"), "its phase"),
        ("/ghosts/0/frightened", json!(true), "no fright"),
        ("/dots/0", json!(1), "where the board has none"),
        ("/energizers", json!([]), "where the board has none"),
        ("/gates_open", json!([true]), "other gates"),
        ("/keys_left", json!([true]), "other keys"),
        ("/mode_index", json!(8), "schedule"),
        ("/fright_left", json!(721), "timer"),
        ("/fruit_index", json!(3), "fruit"),
        ("/capture", json!([9, 200, 1]), "no such ghost"),
        ("/opening_score", json!(99_999), "score"),
        ("/unspent_percent", json!(100), "unspent"),
        ("/random", json!([0, 0, 0, 0]), "random"),
    ] {
        let error = game.restore(&altered(pointer, value).unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{pointer}: {error}");
        assert_eq!(game, before);
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, inner)| pointers(inner, format!("{at}/{name}"), all)),
        Value::Array(items) => items
            .iter()
            .zip(0..4)
            .for_each(|(inner, index)| pointers(inner, format!("{at}/{index}"), all)),
        _ => all.push(at),
    }
}

#[test]
fn whatever_restore_accepts_can_be_played() {
    let mut all = Vec::new();
    pointers(
        &serde_json::from_str(SAMPLE).unwrap(),
        String::new(),
        &mut all,
    );
    let values = json!([
        0,
        1,
        1_572_864,
        u32::MAX,
        u64::MAX,
        true,
        "Up",
        "Eyes",
        "Pen",
        "Reviving",
        "Dying",
        "LevelComplete"
    ]);
    let (fresh, mut accepted) = (sampled_game().game, 0);
    for (pointer, value) in all
        .iter()
        .flat_map(|p| values.as_array().unwrap().iter().map(move |v| (p, v)))
    {
        let mut play = Play {
            game: fresh.clone(),
            events: Vec::new(),
        };
        if altered(pointer, value.clone())
            .is_some_and(|snapshot| play.game.restore(&snapshot).is_ok())
        {
            restless(1)
                .take(8 * SECOND as usize)
                .for_each(|wish| play.run(wish, 1));
            assert!(
                play.game
                    .level
                    .board
                    .is_floor(play.game.view().player.position.square())
            );
            accepted += 1;
        }
    }
    assert!(accepted > 50, "{accepted}");
}
