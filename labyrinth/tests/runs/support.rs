//! Content and shorthand that the tests share.

use std::convert::Infallible;
use std::sync::{Arc, LazyLock};

use labyrinth_rules::bot::{Actions, Bot};
use labyrinth_rules::campaign::{Campaign, CampaignFile, CampaignSpec, Part};
use labyrinth_rules::layout::Spot;
use labyrinth_rules::modes::ModeKind;
use labyrinth_rules::recording::{Identity, Player};
use labyrinth_rules::run::{Event, Input, Press, Run, Start};
use labyrinth_rules::save::{Labels, RunId, Save};
use labyrinth_rules::section::SectionSpec;
use labyrinth_text::{Diagnostic, Source};
use proptest::test_runner::{Config, RngSeed};

pub const THREE_AREAS: &str = include_str!("../../../tests/content/three-areas.ron");

pub fn read(text: &str) -> Result<CampaignFile, Vec<Diagnostic>> {
    CampaignFile::read(&Source::new("campaign.ron", text), |_| {
        Err("no such file".into())
    })
}

pub fn three_areas() -> Arc<Campaign> {
    static CAMPAIGN: LazyLock<Arc<Campaign>> =
        LazyLock::new(|| read(THREE_AREAS).unwrap().campaign);
    Arc::clone(&CAMPAIGN)
}

/// The three areas, changed.
pub fn edited(edit: impl FnOnce(&mut CampaignSpec)) -> Arc<Campaign> {
    let mut spec = three_areas().spec().unwrap().clone();
    edit(&mut spec);
    Arc::new(Campaign::build(spec).unwrap())
}

/// One of the game's own sections in a mode.
fn section_in(mode: ModeKind) -> SectionSpec {
    let text = match mode {
        ModeKind::Plain => include_str!("../../../assets/sections/03-door-beyond.ron"),
        ModeKind::Quest => include_str!("../../../assets/sections/04-herb-walk.ron"),
        ModeKind::Chase => include_str!("../../../assets/sections/05-long-shadow.ron"),
        ModeKind::NineKeys => include_str!("../../../assets/sections/08-nine-names.ron"),
        ModeKind::MazeChase => include_str!("../../../assets/sections/10-going-train.ron"),
    };
    Source::new("section.ron", text).parse().unwrap()
}

/// A campaign of one area: the easiest terminal, and a section in this mode.
pub fn campaign_in(mode: ModeKind) -> Arc<Campaign> {
    edited(|spec| {
        spec.areas.truncate(1);
        spec.areas[0].section = Part::Inline(section_in(mode));
    })
}

pub fn alone_in(mode: ModeKind) -> Arc<Campaign> {
    Arc::new(Campaign::of_section(section_in(mode).build().unwrap()))
}

pub fn new_run(campaign: &Arc<Campaign>) -> Run {
    Run::new(Arc::clone(campaign), Start::default())
}

pub fn identity() -> Identity {
    Identity {
        run_id: RunId(7),
        player: Player::Bot("perfect".into()),
        labels: Labels::new(),
    }
}

pub fn save_of(run: &Run) -> Vec<u8> {
    Save::of(run, RunId(7), Labels::new()).encode()
}

/// The run as it would be after quitting and continuing.
pub fn reloaded(run: &Run) -> Run {
    Save::decode(&save_of(run)).unwrap().1
}

/// Has a bot play to its end. Gives whether it finished, and all that happened.
pub fn play_out(run: &mut Run, mut bot: Bot) -> (bool, Vec<Event>) {
    let mut all = Vec::new();
    let Ok(finished) = bot.play(run, |_, _, events| {
        all.extend_from_slice(events);
        Ok::<_, Infallible>(())
    });
    (finished, all)
}

/// Has the perfect bot play until something is so.
#[track_caller]
pub fn play_until(run: &mut Run, reached: impl Fn(&Run) -> bool) {
    let mut bot = Bot::perfect();
    while !reached(run) {
        assert_eq!(bot.finished(run), None, "the bot stopped first");
        step(run, bot.act(run).input_without_window(run));
    }
}

pub fn step(run: &mut Run, input: Input) -> Vec<Event> {
    let mut events = Vec::new();
    run.step(input, &mut events);
    events
}

pub fn press(run: &mut Run, press: Press) -> Vec<Event> {
    step(
        run,
        Input {
            press: Some(press),
            ..Input::at(run.pose())
        },
    )
}

pub fn wait(run: &mut Run, seconds: u32) -> Vec<Event> {
    (0..seconds * 120)
        .flat_map(|_| step(run, Input::at(run.pose())))
        .collect()
}

/// Walks straight at a spot, for at most ten seconds.
pub fn walk_at(run: &mut Run, to: Spot) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..1200 {
        let from = run.pose().spot();
        if from.distance(to) < 0.05 {
            break;
        }
        let yaw_rad = (from.x - to.x).atan2(from.z - to.z);
        let actions = Actions {
            movement: [0.0, 1.0],
            yaw_rad,
            ..Actions::default()
        };
        events.extend(step(run, actions.input_without_window(run)));
    }
    events
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}
