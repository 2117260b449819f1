//! Plays and generates with the rule crates alone, and prints a line with a checksum for each case.
//! `scripts/test-physics` runs it natively and as WebAssembly, and wants the same lines from both.

use std::io::{self, Write};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use labyrinth_rules::book::Challenge;
use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{Campaign, CampaignFile};
use labyrinth_rules::generate::{Proof, generate_area};
use labyrinth_rules::modes::{ModeKind, SectionOptions};
use labyrinth_rules::recording::{Identity, Player, Recorder, Recording, Verdict};
use labyrinth_rules::run::{Input, Press, Run, Start};
use labyrinth_rules::save::{Labels, RunId};
use labyrinth_rules::section::{self, SectionSpec};
use labyrinth_rules::seed::Seed;
use labyrinth_terminals::fairness::Progress;
use labyrinth_terminals::{Lever, Recipe, TerminalSpec, Ticks};
use labyrinth_text::Source;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
static RELEASED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../content");

const PUZZLE_PLAY: Ticks = Ticks::from_seconds(20.0);
const SECTION_PLAY: Ticks = Ticks::from_seconds(60.0);

fn main() {
    std::panic::set_hook(Box::new(|panic| say(&panic.to_string())));
    released_recordings();
    the_campaign();
    the_book();
    generated_sections();
    generated_terminals();
}

fn released_recordings() {
    for (name, bytes) in files_in(&RELEASED, "labrec") {
        let recording = Recording::read(bytes.to_vec()).unwrap();
        assert_eq!(recording.verify().unwrap(), Verdict::Verified, "{name}");
        say(&format!("{name}: verified"));
    }
}

fn the_campaign() {
    let read = |name: &str| {
        Ok::<_, String>((
            name.to_owned(),
            ASSETS.get_file(name).unwrap().contents().to_vec(),
        ))
    };
    let source = Source::decode("campaign.ron", &read("campaign.ron").unwrap().1).unwrap();
    let campaign = CampaignFile::read(&source, read).unwrap().campaign;
    for bot in [Bot::perfect(), Bot::forgetful(1)] {
        let name = format!("the campaign, by the {} bot", bot.name());
        record(&name, campaign.clone(), by_bot(bot, Ticks(u32::MAX)));
    }
}

/// A hand that jerks the lever about meets hazards in ways that no solution does.
fn the_book() {
    let puzzles = files_in(ASSETS.get_dir("terminals/book").unwrap(), "ron");
    for (seed, (name, bytes)) in (0..).zip(puzzles) {
        let (spec, _) = TerminalSpec::read(&Source::decode(&name, bytes).unwrap()).unwrap();
        let campaign = Arc::new(Campaign::of_terminal(spec).unwrap());
        record(
            &format!("{name}, solved"),
            campaign.clone(),
            by_bot(Bot::perfect(), Ticks(u32::MAX)),
        );
        let (mut dice, mut lever) = (Xoshiro256PlusPlus::seed_from_u64(seed), Lever::REST);
        record(&format!("{name}, shaken"), campaign, |run| {
            if dice.random_ratio(1, 60) {
                lever = Lever(dice.random());
            }
            let press = Some(Press::PlaceKey(0)).filter(|&press| run.accepts(press));
            let input = Input {
                lever,
                press,
                ..Input::at(run.pose())
            };
            (run.tick() < PUZZLE_PLAY && run.outcome().is_none()).then_some(input)
        });
    }
}

fn generated_sections() {
    for mode in ModeKind::ALL {
        for seed in ["1", "2", "a word"] {
            let name = format!("{} section of seed {seed}", mode.name());
            let section = section::generate(&SectionOptions::new(mode), &Seed::new(seed)).unwrap();
            say_checksum(&name, &SectionSpec::of(&section));
            let campaign = Arc::new(Campaign::of_section(section));
            record(
                &format!("{name}, played"),
                campaign,
                by_bot(Bot::perfect(), SECTION_PLAY),
            );
        }
    }
}

/// The generators choose by playing, so these also cover the solver and the modelled players.
fn generated_terminals() {
    let progress = &Progress::default();
    for (challenge, quick) in [(Challenge::Gentle, false), (Challenge::Tricky, true)] {
        let recipe = Recipe {
            quick,
            ..challenge.recipe(1)
        };
        let made = labyrinth_terminals::generate(&recipe, progress).unwrap();
        say_checksum(&format!("{} terminal of seed 1", challenge.name()), &made);
    }
    for area in 0..2 {
        let made = generate_area(7, area, Proof::Full, progress).unwrap();
        say_checksum(&format!("endless area {} of seed 7", area + 1), &made);
    }
}

fn by_bot(mut bot: Bot, longest: Ticks) -> impl FnMut(&Run) -> Option<Input> {
    move |run| {
        let plays_on = run.tick() < longest && bot.finished(run).is_none();
        plays_on.then(|| bot.act(run).input_without_window(run))
    }
}

/// The checksum is of the run's recording, which holds every input, every event, a fingerprint of
/// every tick and the whole state each second. Where two platforms write the same recording, each
/// verifies the other's.
fn record(name: &str, campaign: Arc<Campaign>, mut hand: impl FnMut(&Run) -> Option<Input>) {
    let mut run = Run::new(campaign, Start::default());
    let identity = Identity {
        run_id: RunId(1),
        player: Player::Bot("probe".into()),
        labels: Labels::new(),
    };
    let mut recorder = Recorder::new(Tape::default(), &run, identity).unwrap();
    while let Some(input) = hand(&run) {
        let mut events = Vec::new();
        run.step(input, &mut events);
        recorder.record(&run, input, &events).unwrap();
    }
    let checksum = recorder.finish(&run).unwrap().0.unwrap().finalize();
    say(&format!("{name}: {} ticks, {checksum:08x}", run.tick().0));
}

/// Sums all that is written after the first flush, which ends the header. That names the platform.
#[derive(Default)]
struct Tape(Option<crc32fast::Hasher>);

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A frame ends in its own CRC, which would cancel its content out of a CRC of the plain bytes.
        let spread: Vec<_> = bytes.iter().flat_map(|&byte| [byte, 0]).collect();
        self.0.iter_mut().for_each(|hasher| hasher.update(&spread));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.get_or_insert_default();
        Ok(())
    }
}

fn say_checksum(name: &str, made: &impl std::fmt::Debug) {
    let checksum = crc32fast::hash(format!("{made:?}").as_bytes());
    say(&format!("{name}: {checksum:08x}"));
}

/// The names and bytes of the files with this ending, at any depth and in order.
fn files_in(folder: &'static Dir, ending: &str) -> Vec<(String, &'static [u8])> {
    let own = (folder.files())
        .filter(|file| file.path().extension().is_some_and(|own| own == ending))
        .map(|file| (file.path().display().to_string(), file.contents()));
    let mut all: Vec<_> = own
        .chain(folder.dirs().flat_map(|inner| files_in(inner, ending)))
        .collect();
    all.sort();
    all
}

#[cfg(not(target_family = "wasm"))]
fn say(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
fn say(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn say(start: *const u8, bytes: usize);
    }
    say(line.as_ptr(), line.len());
}
