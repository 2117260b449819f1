//! Whether an hour of the endless labyrinth ends with the memory that it had after ten minutes.

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::Round;
use labyrinth_rules::generate::generate_around;
use labyrinth_rules::recording::Player;
use labyrinth_rules::run::Run;

use super::{BenchError, Figure, broken, figure, usage::memory_mb};
use crate::{
    content,
    stderr::tell,
    store::{Builder, Home, ScratchFolder, Session, SessionOptions},
};

const SEED: u64 = 1;
const EARLY_MINUTES: u32 = 10;
const LATE_MINUTES: u32 = 60;

/// Readings of the process's memory, taken every ten minutes of play.
#[derive(Default)]
pub struct Readings(Vec<f64>);

impl Readings {
    /// Takes a reading if one is due, and prints it with `more`. Says whether the hour is over.
    pub fn follow(&mut self, run: &Run, more: impl FnOnce() -> String) -> bool {
        let due_minutes = EARLY_MINUTES * (self.0.len() as u32 + 1);
        if run.time_played().seconds() >= 60.0 * due_minutes as f32 {
            let megabytes = memory_mb().unwrap_or(f64::NAN);
            let area = run.campaign().area_number(run.place().area);
            tell(format_args!(
                "{due_minutes} min: area {area}, {megabytes:.1} MB{}",
                more()
            ));
            self.0.push(megabytes);
        }
        self.0.len() as u32 >= LATE_MINUTES / EARLY_MINUTES
    }

    fn ratio(&self) -> Option<f64> {
        let late = self.0.get((LATE_MINUTES / EARLY_MINUTES) as usize - 1)?;
        Some(late / self.0[0])
    }
}

/// With no window.
pub fn figures() -> Result<Vec<Figure>, BenchError> {
    measure("endless_memory_60_vs_10_min", |mut session| {
        let (mut bot, mut readings, mut events) = (Bot::perfect(), Readings::default(), Vec::new());
        while bot.finished(session.run()).is_none() && !readings.follow(session.run(), String::new)
        {
            session.wait_for_area();
            events.clear();
            let input = bot.act(session.run()).input_without_window(session.run());
            session.step(input, &mut events);
        }
        Ok(readings)
    })
}

/// Has `play` play a sitting that is saved and recorded in a folder of its own.
pub fn measure(
    name: &'static str,
    play: impl FnOnce(Session) -> Result<Readings, BenchError>,
) -> Result<Vec<Figure>, BenchError> {
    let mut builder = Builder::with(|seed, area, _| {
        // Proving fifty new terminals would take most of an hour.
        let built_in = content::built_in();
        let areas = built_in.spec().into_iter().flat_map(|spec| &spec.areas);
        let terminal = areas
            .filter_map(|area| area.terminal.inline())
            .cycle()
            .nth(area);
        generate_around(seed, area, terminal.expect("it has terminals").clone())
    });
    let round = Round::first(SEED.into(), 1).map_err(broken)?;
    let run = builder.first_run(round).map_err(broken)?;
    let mut options = SessionOptions {
        saved: true,
        ..SessionOptions::default()
    };
    options.identity.player = Player::Bot(Bot::perfect().name().to_owned());
    let folder = ScratchFolder::new("endless").map_err(broken)?;
    let mut session = Session::begin(&Home::at(&folder.0), run, options);
    session.build_with(builder);
    let ratio = play(session)?.ratio().ok_or(BenchError::EndedEarly)?;
    let meaning = "resident memory after an hour of endless play against ten minutes; about 1";
    Ok(vec![figure(name, ratio, meaning)])
}
