//! The real character controller and input path, with no window and no renderer.
#![cfg(feature = "window")]

use std::{sync::Arc, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use labyrinth::{
    content,
    game::{
        play::{self, Driver, Live, PlayerInput},
        shell::{Menu, Menus},
        stage::{Happened, Stage},
    },
    store::Builder,
};
use labyrinth_rules::{
    bot::Bot,
    campaign::{Campaign, CampaignSpec, Part, Round},
    generate::generate_around,
    grid::Heading,
    layout::{BODY_RADIUS_M, SQUARE_M, Spot, WALK_M_PER_S, yaw_of},
    run::{Event, Outcome, Pose, Run, Start},
};
use labyrinth_terminals::{self as terminals, Phase, TICKS_PER_SECOND};
use labyrinth_text::Source;

/// Every event so far.
#[derive(Resource, Default)]
struct Log(Vec<Event>);

struct Game(App);

/// Three plain areas, of which the first may be given a court.
fn small_campaign(court: Option<&str>) -> Arc<Campaign> {
    let text = include_str!("content/three-areas.ron");
    let mut spec: CampaignSpec = Source::new("campaign", text).parse().unwrap();
    spec.areas[0].court =
        court.map(|text| Part::Inline(Source::new("court", text).parse().unwrap()));
    Arc::new(Campaign::build(spec).unwrap())
}

impl Game {
    fn new(campaign: Arc<Campaign>, driver: Driver) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, play::plugin))
            .init_resource::<Log>();
        app.add_systems(
            FixedPostUpdate,
            |mut news: MessageReader<Happened>, mut log: ResMut<Log>| {
                log.0
                    .extend(news.read().map(|Happened(event)| event.clone()));
            },
        );
        app.finish();
        let mut game = Self(app);
        game.frame(Duration::ZERO);
        play::begin(
            game.0.world_mut(),
            Live::trial(Run::new(campaign, Start::default())).driven_by(driver),
        );
        game
    }

    fn with_bot() -> Self {
        Self::new(content::built_in(), Driver::Bot(Box::new(Bot::perfect())))
    }

    fn frame(&mut self, length: Duration) {
        self.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(length))
            .update();
    }

    /// One frame that holds exactly so many ticks.
    fn ticks(&mut self, count: u32) {
        self.frame(self.0.world().resource::<Time<Fixed>>().timestep() * count);
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let input = KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        self.0.world_mut().write_message(input);
    }

    fn live(&self) -> &Live {
        self.0.world().resource()
    }

    fn count(&self, wanted: &Event) -> usize {
        self.0
            .world()
            .resource::<Log>()
            .0
            .iter()
            .filter(|&event| event == wanted)
            .count()
    }

    /// Stands the player on a spot and walks them one way with the keyboard, for some ticks or until
    /// `is_there`. Gives where they stop. No tick may change their height by more than a stair does.
    fn walk(
        &mut self,
        from: Spot,
        way: Heading,
        ticks: u32,
        is_there: impl Fn(Spot) -> bool,
    ) -> Spot {
        const STEEPEST: f32 = 0.76;
        let campaign = self.live().run().campaign().clone();
        let mut stored = serde_json::json!(Run::new(campaign.clone(), Start::default()).store());
        stored["pose"] = serde_json::json!(Pose::nearest(from, yaw_of(way), 0.0));
        let run = Run::restore(campaign.clone(), &serde_json::from_value(stored).unwrap());
        play::begin(self.0.world_mut(), Live::trial(run.unwrap()));
        self.key(KeyCode::KeyW, ButtonState::Pressed);
        let mut at = from;
        for _ in 0..ticks {
            self.ticks(1);
            let was = std::mem::replace(&mut at, self.live().run().pose().spot());
            let rise_m = campaign.layout.floor_m(at) - campaign.layout.floor_m(was);
            assert!(
                rise_m.abs() <= STEEPEST * was.distance(at) + 2e-3,
                "{rise_m} m at {at:?}"
            );
            if is_there(at) {
                break;
            }
        }
        self.key(KeyCode::KeyW, ButtonState::Released);
        self.ticks(0);
        at
    }

    /// A player who takes over from the bot while the first clue shows.
    fn at_first_clue() -> Self {
        let mut game = Self::with_bot();
        while game.live().run().terminal(0).unwrap().phase != Phase::Showing {
            assert_eq!(game.live().bot_finished(), None);
            game.ticks(4);
        }
        let player = PlayerInput::at(game.live().run().pose());
        game.0
            .insert_resource(player)
            .world_mut()
            .resource_mut::<Live>()
            .driver = Driver::Player;
        game
    }
}

#[test]
fn the_controller_carries_a_bot_through_the_whole_campaign_with_no_pose_refused() {
    let mut game = Game::with_bot();
    while game.live().bot_finished().is_none() {
        game.ticks(24);
    }
    assert_eq!(
        game.live().run().outcome(),
        Some(Outcome::Finished),
        "it stopped at {:?}",
        game.live().run().pose()
    );
    assert_eq!(game.count(&Event::PoseRefused), 0);
}

#[test]
fn the_controller_climbs_every_stair_and_falls_off_no_ledge() {
    let sample = small_campaign(Some(include_str!("samples/court-v1.ron")));
    let (mut stairs, mut ledges) = (0, 0);
    for campaign in [sample, content::built_in()] {
        let (layout, mut game) = (
            &campaign.layout,
            Game::new(campaign.clone(), Driver::Player),
        );
        let places = layout.places.iter().filter(|place| !place.is_board());
        let floors =
            places.flat_map(|place| place.grid.open_squares().map(|own| place.world_square(own)));
        // A door or the terminal may stand at a stair's end, or beside a ledge.
        let solids = layout.solids();
        let is_free = |spot: Spot| {
            solids
                .iter()
                .all(|solid| solid.nearest(spot).distance(spot) > BODY_RADIUS_M + 0.05)
        };
        for square in floors {
            let (middle, level) = (Spot::centre_of(square), layout.land(square).level);
            if let Some(stair) = level.stair {
                let [foot, top] = [stair.up.reversed(), stair.up].map(|way| {
                    let ends =
                        [0.6, 0.25, 0.1].map(|squares| middle.ahead(way, squares * SQUARE_M));
                    ends.into_iter().find(|&end| is_free(end)).unwrap()
                });
                let has_come = |at: Spot| at.distance(foot) >= top.distance(foot);
                let at = game.walk(foot, stair.up, TICKS_PER_SECOND, has_come);
                assert!(
                    layout.floor_m(at) >= layout.floor_m(top) - 0.01,
                    "{square}: stopped at {at:?}"
                );
                stairs += 1;
            }
            for way in Heading::ALL {
                let (beyond, near) = (square.step(way), middle.ahead(way, 0.4));
                if layout.is_wall(beyond)
                    && layout.land(beyond).top_m < level.floor_m - 0.3
                    && is_free(near)
                {
                    let at = game.walk(near, way, 20, |_| false);
                    assert!(
                        at.square() == square && at.distance(near) > 0.03,
                        "{square}: {at:?}"
                    );
                    ledges += 1;
                }
            }
        }
        assert_eq!(game.count(&Event::PoseRefused), 0);
    }
    println!("{stairs} squares of stair, {ledges} ledges");
    assert!(stairs >= 5 && ledges >= 3);
}

#[test]
fn the_same_inputs_give_the_same_state_at_30_60_and_144_frames_a_second() {
    #[derive(Resource, Default)]
    struct Checksums(Vec<u32>);

    let ticks = 70 * TICKS_PER_SECOND as usize;
    let [slow, usual, fast] = [30, 60, 144].map(|frames_per_s| {
        let mut game = Game::with_bot();
        game.0
            .init_resource::<Checksums>()
            .add_systems(FixedLast, |live: Res<Live>, mut sums: ResMut<Checksums>| {
                sums.0.push(live.run().checksum())
            });
        while game.0.world().resource::<Checksums>().0.len() < ticks {
            game.frame(Duration::from_secs(1) / frames_per_s);
        }
        assert!(
            game.live().run().solved_areas().count() > 0,
            "the stretch must include a terminal"
        );
        game.0.world().resource::<Checksums>().0[..ticks].to_vec()
    });
    assert!(slow == usual && usual == fast);
}

#[test]
fn the_body_slides_along_a_wall_at_any_angle_and_backs_out_of_the_corner() {
    for degrees in (10..=80).step_by(10) {
        let mut game = Game::new(small_campaign(None), Driver::Player);
        let angle_rad = (degrees as f32).to_radians();
        // The wall behind the start runs along x; `angle_rad` is taken from it.
        game.0.world_mut().resource_mut::<PlayerInput>().look_rad.x = 0.0;
        game.key(KeyCode::KeyW, ButtonState::Pressed);
        (0..20).for_each(|_| game.ticks(12));
        game.0.world_mut().resource_mut::<PlayerInput>().look_rad.x =
            std::f32::consts::FRAC_PI_2 - angle_rad;

        let against_wall = game.live().run().pose().spot();
        for step in 0..10 {
            let before = game.live().run().pose().spot();
            game.ticks(12);
            let (now, along_m) = (
                game.live().run().pose().spot(),
                WALK_M_PER_S * 0.1 * angle_rad.cos(),
            );
            assert!(
                before.x - now.x > 0.9 * along_m,
                "stalled at {degrees} degrees, step {step}: {before:?} to {now:?}"
            );
            assert!(
                (now.z - against_wall.z).abs() < 0.03,
                "left the wall at {degrees} degrees"
            );
        }

        (0..100).for_each(|_| game.ticks(12));
        let cornered = game.live().run().pose().spot();
        game.0.world_mut().resource_mut::<PlayerInput>().look_rad.x = -2.4;
        game.ticks(24);
        assert!(
            game.live().run().pose().spot().distance(cornered) > 0.75,
            "stuck in the corner at {degrees} degrees"
        );
        assert_eq!(game.count(&Event::PoseRefused), 0);
    }
}

#[test]
fn a_tap_within_one_frame_toggles_hold_once_however_many_ticks_the_frame_has() {
    for ticks in [0, 1, 3] {
        let mut game = Game::at_first_clue();
        game.key(KeyCode::Space, ButtonState::Pressed);
        game.key(KeyCode::Space, ButtonState::Released);
        game.ticks(ticks);
        (0..20).for_each(|_| game.ticks(12));
        let count = |event| game.count(&Event::Terminal { area: 0, event });
        assert_eq!(
            (
                count(terminals::Event::HoldEngaged),
                count(terminals::Event::HoldReleased)
            ),
            (1, 0)
        );
    }
}

#[test]
fn pausing_stops_the_clue_timer_and_veils_the_panel() {
    let mut game = Game::at_first_clue();
    let before = game.live().run().view();
    game.0.insert_resource(Menus(vec![Menu::Pause]));
    (0..20).for_each(|_| game.ticks(12));
    assert_eq!(game.live().run().view(), before);
    assert!(game.0.world().resource::<Menus>().veils_panels());
}

#[test]
fn the_controller_carries_a_bot_through_a_late_area_and_into_the_next_round() {
    let mut builder = Builder::with(|seed, _, _| {
        let terminal = content::built_in().spec().unwrap().areas[0]
            .terminal
            .clone();
        generate_around(seed, 0, terminal.inline().unwrap().clone())
    });
    let round = Round::first(7.into(), 12).unwrap();
    let mut live = Live::trial(builder.first_run(round).unwrap());
    // The builder is held back until the body stands among the empty court's colliders.
    let mut idle = Builder::default();
    idle.stop_before(0);
    live.session.build_with(idle);
    let mut game = Game::with_bot();
    let bot = Box::new(Bot::perfect().as_far_as(13));
    play::begin(game.0.world_mut(), live.driven_by(Driver::Bot(bot)));
    while !game.live().run().awaits_area() {
        assert_eq!(game.live().bot_finished(), None);
        game.ticks(24);
    }
    (0..10).for_each(|_| game.ticks(24));
    let mut live = game.0.world_mut().resource_mut::<Live>();
    live.session.build_with(builder);
    game.ticks(1);
    let world = game.0.world_mut();
    world.resource_mut::<Live>().session.wait_for_area();
    // One long frame holds the arrival at a whole round's last court, and the next round's start.
    world.write_message(Happened(Event::Entered { place: 24 }));
    world.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(9)));
    game.ticks(8 * TICKS_PER_SECOND);
    assert_eq!(game.live().run().campaign().area_number(0), 13);
    while game.live().bot_finished().is_none() {
        let mut live = game.0.world_mut().resource_mut::<Live>();
        live.session.wait_for_area();
        game.ticks(24);
    }
    let (run, stage) = (game.live().run(), game.0.world().resource::<Stage>());
    assert_eq!(
        (run.campaign().area_number(0), run.areas_cleared()),
        (13, 2)
    );
    assert!(Arc::ptr_eq(&stage.campaign, run.campaign()));
    assert_eq!(game.count(&Event::PoseRefused), 0);
}

#[test]
fn at_144_frames_a_second_a_turning_panel_moves_in_every_frame() {
    let mut game = Game::with_bot();
    while game.live().run().terminal(0).unwrap().phase != Phase::Rolling {
        game.ticks(4);
    }
    let mut player = PlayerInput::at(game.live().run().pose());
    player.working = Some(0);
    let world = game.0.insert_resource(player).world_mut();
    world.resource_mut::<Live>().driver = Driver::Player;
    game.key(KeyCode::KeyD, ButtonState::Pressed);
    game.ticks(25);
    game.ticks(25);
    let angles_rad: Vec<f32> = (0..40)
        .map(|_| {
            game.frame(Duration::from_secs(1) / 144);
            let stage = game.0.world().resource::<Stage>();
            stage.view.terminal(0).unwrap().panel_angle_rad
        })
        .collect();
    let turns_rad: Vec<f32> = angles_rad.windows(2).map(|it| it[1] - it[0]).collect();
    let even = |pair: &[f32]| pair[0] != 0.0 && (pair[1] / pair[0] - 1.0).abs() < 0.1;
    assert!(turns_rad.windows(2).all(even), "{turns_rad:?}");
}
