//! `autoplay`: a bot plays to the end.

use std::cell::OnceCell;
use std::path::PathBuf;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::generate::{Proof, generate_area};
use labyrinth_rules::recording::Player;
use labyrinth_rules::run::{Event, Run, Start};
use labyrinth_rules::save::Labels;
use labyrinth_rules::seed::Seed;
use labyrinth_terminals::Ticks;
use serde_json::json;

use super::{Failure, Overwrite, PlayableArgs, Reply, tell};
use crate::store::{Builder, Home, Record, Session, SessionOptions};
use crate::wording::clock;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  labyrinth autoplay --record run.labrec\n  \
                        labyrinth autoplay --mode nine-keys --seed 7 --json\n  \
                        labyrinth autoplay --endless --seed 7 --areas 3")]
pub struct Args {
    #[command(flatten)]
    content: PlayableArgs,

    /// Which bot plays
    #[arg(long, value_enum, default_value_t)]
    bot: BotName,

    /// Write the recording here, and not among the player's recordings
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Play a study file under this code, to try the study out
    #[arg(long, value_name = "CODE", requires = "file", conflicts_with = "area")]
    study: Option<String>,

    /// Play the endless labyrinth of --seed, making each area on the way
    #[arg(long, conflicts_with_all = ["file", "study"])]
    endless: bool,

    /// How many areas of the endless labyrinth to play
    #[arg(long, value_name = "N", default_value_t = 3, requires = "endless", value_parser = clap::value_parser!(u32).range(1..))]
    areas: u32,

    /// Skip the shortcut search of the endless labyrinth's terminals
    #[arg(long, requires = "endless")]
    quick: bool,

    /// Watch the bot play, in a window
    #[arg(long)]
    window: bool,

    #[command(flatten)]
    look: super::window::Options,

    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum BotName {
    /// Remembers every clue
    #[default]
    Perfect,
    /// Forgets, explores when lost, and goes back to Hold
    Forgetful,
}

/// What a bot did, counted as it plays.
#[derive(Default)]
struct Score {
    terminals_solved: u32,
    attempts: u32,
    catches: u32,
    gave_up: u32,
}

impl Score {
    fn count(&mut self, events: &[Event]) {
        use labyrinth_terminals::Event::{BallDropped, Solved};
        for event in events {
            match event {
                Event::Terminal {
                    event: Solved { .. },
                    ..
                } => self.terminals_solved += 1,
                Event::Terminal {
                    event: BallDropped, ..
                } => self.attempts += 1,
                _ if event.is_catch() => self.catches += 1,
                Event::GaveUp { .. } => self.gave_up += 1,
                _ => {}
            }
        }
    }
}

/// Says how far the bot has got, after every ten minutes of the game's time.
#[derive(Default)]
struct Progress {
    lines_told: u32,
    /// The steps of the shortest walk through a section played alone.
    walk_steps: OnceCell<Option<usize>>,
}

impl Progress {
    const INTERVAL: Ticks = Ticks::from_seconds(600.0);

    fn follow(&mut self, run: &Run) {
        let due = run.time_played().0 / Self::INTERVAL.0;
        if std::mem::replace(&mut self.lines_told, due) == due {
            return;
        }
        let place = match run.section(0).filter(|_| run.terminal(0).is_none()) {
            Some(state) => {
                let (section, moves) = (state.section(), state.tally().moves);
                let walk = || Some(section.walk_to(section.exit)?.steps());
                match self.walk_steps.get_or_init(walk).filter(|_| !run.carried()) {
                    Some(steps) => format!("{moves} moves; the shortest walk has {steps}"),
                    None => format!("{moves} moves"),
                }
            }
            None => format!("area {}", run.campaign().area_number(run.place().area)),
        };
        let time = clock(run.time_played().seconds());
        tell(format_args!("{time} played: {place}"));
    }
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let record = match &args.record {
        Some(path) => args.overwrite.recording(path, args.endless)?,
        None => Record::InHome,
    };
    let (mut score, mut events) = (Score::default(), Vec::new());
    if args.window {
        let (session, bot, events, finished) =
            super::window::watch_bot(args.look, || args.begin(record))?;
        score.count(&events);
        return args.reply(session, &bot, &score, finished);
    }
    let (mut session, mut bot) = args.begin(record)?;
    let mut progress = Progress::default();
    let finished = loop {
        while let Some(area) = session.area_under_way() {
            tell(format_args!("Making area {}...", area + 1));
            session.wait_for_area();
        }
        if let Some(finished) = bot.finished(session.run()) {
            break finished;
        }
        events.clear();
        session.step(
            bot.act(session.run()).input_without_window(session.run()),
            &mut events,
        );
        score.count(&events);
        progress.follow(session.run());
    };
    args.reply(session, &bot, &score, finished)
}

impl Args {
    fn begin(&self, record: Record) -> Result<(Session, Bot), Failure> {
        if self.endless {
            return self.begin_endless(record);
        }
        let (campaign, start, labels) = match self.content.file.as_ref().zip(self.study.as_ref()) {
            Some((file, code)) => {
                let seat = super::study::seat(file, code)?;
                // Each code gets a bot of its own.
                let seed = self.content.seed().unwrap_or(Seed::new(code)).number();
                (seat.campaign, Start { seed, ..seat.start }, seat.labels)
            }
            None => {
                let (campaign, start) = self.content.open()?;
                (campaign, start, Labels::new())
            }
        };
        self.begin_with(Run::new(campaign, start), start.seed, labels, record)
    }

    fn begin_endless(&self, record: Record) -> Result<(Session, Bot), Failure> {
        let round = self.content.round()?;
        let (seed, first) = (round.seed.number(), round.first_area);
        let end = first.saturating_add(self.areas as usize);
        let mut builder = match self.quick {
            true => Builder::with(|seed, area, progress| {
                generate_area(seed, area, Proof::Quick, progress)
            }),
            false => Builder::default(),
        };
        builder.stop_before(end);
        tell(format_args!("Making area {}...", first + 1));
        let run = builder.first_run(round)?;
        let (mut session, bot) = self.begin_with(run, seed, Labels::new(), record)?;
        session.build_with(builder);
        Ok((session, bot.as_far_as(end)))
    }

    fn begin_with(
        &self,
        run: Run,
        seed: u64,
        labels: Labels,
        record: Record,
    ) -> Result<(Session, Bot), Failure> {
        let bot = match self.bot {
            BotName::Perfect => Bot::perfect(),
            BotName::Forgetful => Bot::forgetful(seed),
        };
        let mut options = SessionOptions {
            record,
            ..SessionOptions::default()
        };
        options.identity.labels = labels;
        options.identity.player = Player::Bot(bot.name().to_owned());
        let mut session = Session::begin(&Home::find(), run, options);
        self.pass_on_notices(&mut session)?;
        Ok((session, bot))
    }

    /// A recording that was asked for by name must be written; any other is only a courtesy.
    fn pass_on_notices(&self, session: &mut Session) -> Result<(), Failure> {
        for notice in session.take_notices() {
            match &self.record {
                Some(path) => return Err(Failure::file(path, notice)),
                None => tell(notice),
            }
        }
        Ok(())
    }

    fn reply(
        &self,
        mut session: Session,
        bot: &Bot,
        score: &Score,
        finished: bool,
    ) -> Result<Reply, Failure> {
        session.close();
        self.pass_on_notices(&mut session)?;
        let (run, recording) = (
            session.run(),
            session
                .recording_path()
                .map(|path| path.display().to_string()),
        );
        let (area, campaign) = (run.place().area, run.campaign());
        let mut json = json!({
            "finished": finished,
            "seconds": run.time_played().rounded_seconds(),
            "terminals_solved": score.terminals_solved,
            "attempts": score.attempts,
            "catches": score.catches,
            "gave_up": score.gave_up,
            "area": campaign.area_number(area),
            "bot": bot.name(),
            "recording": recording,
        });
        if let Some(round) = campaign.round() {
            json["seed"] = round.seed.as_str().into();
            json["areas_cleared"] = run.areas_cleared().into();
        }
        let (name, time) = (bot.name(), clock(run.time_played().seconds()));
        let mut text = match (finished, campaign.round()) {
            (true, Some(round)) => format!(
                "The {name} bot got past area {} of the endless labyrinth {} in {time}.",
                round.first_area + run.solved_areas().count(),
                round.seed
            ),
            (true, None) => format!("The {name} bot finished {} in {time}.", campaign.title),
            (false, _) => format!(
                "The {name} bot stopped in area {}, {}, after {time}.",
                campaign.area_number(area),
                campaign.areas[area].name
            ),
        };
        let counts = [
            ("terminals solved", score.terminals_solved),
            ("attempts", score.attempts),
            ("catches", score.catches),
            ("gave up", score.gave_up),
        ];
        text.extend(
            counts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(what, count)| format!("\n{what:17} {count}")),
        );
        text.extend(recording.map(|path| format!("\n{:17} {path}", "recording")));
        Ok(Reply::new(json, text))
    }
}
