//! `study`: prepares an experiment on the memory factor, and seats a player in one.

mod web;

use std::path::{Path, PathBuf};

use labyrinth_research::study::{Brief, Compare, MAX_PLAYERS, Primary, Seat, Study, prepare};
use labyrinth_rules::seed::Seed;
use labyrinth_text::Source;
use labyrinth_text::path;
use serde_json::json;

use super::check::Findings;
use super::{Document, Failure, Kind, Overwrite, Reply, campaign, campaign_of, tell};
use crate::content;
use crate::store::{self, StudyFolder};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  labyrinth study --players 12 -o hold-study\n  \
                        labyrinth study my-campaign.ron --players 8 --compare memory -o memory-study\n  \
                        labyrinth study --web target/site --url https://example.org/study/ -o hold-study"
)]
pub struct Args {
    /// A campaign to take the areas from [default: generate them]
    #[arg(requires = "players")]
    campaign: Option<PathBuf>,

    /// How many will play; a multiple of four balances best. Without it, --web adds to the study that DIR holds
    #[arg(long, value_name = "N", required_unless_present = "web", value_parser = clap::value_parser!(u16).range(1..=MAX_PLAYERS as i64))]
    players: Option<u16>,

    /// The folder for the study file, the codes and the instructions
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// The two conditions that every player has
    #[arg(long, value_enum, default_value_t, requires = "players")]
    compare: Conditions,

    /// A number or a word, for the generated areas and the codes
    #[arg(
        short,
        long,
        default_value = "1",
        allow_negative_numbers = true,
        requires = "players"
    )]
    seed: String,

    /// Judge by whether the key is found within this time, and not by the way taken
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u16).range(1..), requires = "players")]
    key_within: Option<u16>,

    /// The smallest difference worth having, between 0 and 1
    #[arg(long, default_value_t = Primary::USUAL_MARGIN, value_parser = margin, requires = "players")]
    margin: f64,

    #[command(flatten)]
    web: web::Args,

    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Conditions {
    /// Hold on, against Hold off
    #[default]
    Hold,
    /// The timed clue, against one that can be called up anywhere
    Memory,
    /// The timed clue, against none
    Clue,
}

fn margin(typed: &str) -> Result<f64, &'static str> {
    let number = typed
        .parse()
        .ok()
        .filter(|&margin| margin > 0.0 && margin < 1.0);
    number.ok_or("it must be a number above 0 and below 1")
}

pub fn run(args: &Args) -> Result<Reply, Failure> {
    let folder = StudyFolder(args.output.clone());
    match args.players {
        Some(players) => make(args, &folder, players),
        None => add_site(args, &folder),
    }
}

/// Gives a study a site, or brings its site up to date with its study file and with SITE.
fn add_site(args: &Args, folder: &StudyFolder) -> Result<Reply, Failure> {
    if !store::exists(&folder.study_file()) {
        let message = format!(
            "{} holds no study; add --players N to make one",
            folder.0.display()
        );
        return Err(Failure::Usage(message));
    }
    let source = store::read_source(&folder.study_file())?;
    let study = Study::read(&source)?;
    let site = (args.web).prepare(folder, &study.spec().codes, args.overwrite)?;
    add_links(Reply::new(facts(folder, &study), ""), site, source.text())
}

fn facts(folder: &StudyFolder, study: &Study) -> serde_json::Value {
    json!({
        "ok": true,
        "study": folder.study_file().display().to_string(),
        "players": study.spec().codes.len(),
        "codes": study.spec().codes,
        "smallest_effect_sd": study.smallest_effect(),
        "notes": [],
    })
}

fn add_links(
    mut reply: Reply,
    site: Option<web::Prepared>,
    study_file: &str,
) -> Result<Reply, Failure> {
    if let Some(site) = site {
        site.write(study_file, &mut reply)?;
    }
    Ok(reply)
}

fn make(args: &Args, folder: &StudyFolder, players: u16) -> Result<Reply, Failure> {
    let open = |path: &Path| campaign_of(Some(&Document::open_as(path, Kind::Campaign)?));
    let own = args.campaign.as_deref().map(open).transpose()?;
    // The terminal is not what is measured, so the gentlest of the game's own serve.
    let built_in = content::built_in();
    let areas = built_in.spec().into_iter().flat_map(|spec| &spec.areas);
    let terminals = areas.filter_map(|area| area.terminal.inline());
    let terminals: Vec<_> = terminals
        .filter(|spec| spec.hazards.is_empty())
        .cloned()
        .collect();
    let compare = match args.compare {
        Conditions::Hold => Compare::Hold,
        Conditions::Memory => Compare::Memory,
        Conditions::Clue => Compare::Clue,
    };
    let brief = Brief {
        compare,
        players: players.into(),
        seed: Seed::new(&args.seed).number(),
        primary: args
            .key_within
            .map_or(compare.usual_primary(), Primary::KeyWithin),
        margin: args.margin,
        own: own.as_deref(),
        terminals: &terminals,
    };
    let prepared = prepare(&brief).map_err(|cause| match &args.campaign {
        Some(path) => Failure::file(path, format_args!("no study can be made of it: {cause}")),
        None => Failure::usage(cause),
    })?;
    prepared
        .remarks
        .iter()
        .for_each(|remark| tell(format_args!("note: {remark}")));

    let study = &prepared.study;
    let site = (args.web).prepare(folder, &study.spec().codes, args.overwrite)?;
    let (file, instructions) = (folder.study_file(), folder.0.join("instructions"));
    let (text, plan) = (study.spec().to_ron(), study.plan_text());
    let mut files = vec![
        (file.clone(), text.clone()),
        (folder.0.join("plan.txt"), plan.clone()),
        (folder.codes_file(), study.codes_csv()),
    ];
    files.extend(study.spec().codes.iter().map(|code| {
        let text = Study::instructions(StudyFolder::STUDY_FILE, code);
        (instructions.join(format!("{code}.txt")), text)
    }));
    args.overwrite.write_content(&files)?;
    let mut reply = Reply::new(facts(folder, study), plan + "\n");
    reply.json["notes"] = json!(prepared.remarks);
    if site.is_none() {
        let (file, instructions) = (file.display(), instructions.display());
        reply.text += &format!("Give each player {file} and one file from {instructions}.");
    }
    add_links(reply, site, &text)
}

/// `check` for a study: its plan, and then its areas as a campaign.
pub(super) fn check(path: &Path, source: &Source) -> Result<Findings, Failure> {
    let study = Study::read(source)?;
    let areas = source.part(&path!["campaign"]);
    let mut findings = campaign::check(Some(&Document {
        path: path.to_owned(),
        source: areas.ok_or_else(|| Failure::file(path, "its `campaign` cannot be found"))?,
        kind: Kind::Campaign,
        shared: None,
    }))?;
    let (codes, primary) = (study.spec().codes.len(), study.spec().primary.name());
    let plan = format!("a study of {primary}, with {codes} codes");
    findings.notes.insert(0, plan);
    let illegible = study.spec().illegible_texts();
    findings.warnings.extend(source.locate(illegible));
    Ok(findings)
}

/// What a code plays in a study file.
pub fn seat(path: &Path, code: &str) -> Result<Seat, Failure> {
    let source = store::read_source(path)?;
    if !Study::is_in(&source) {
        return Err(Failure::file(
            path,
            "this is not a study file; `labyrinth study` makes one",
        ));
    }
    Study::read(&source)?.seat(code).map_err(Failure::usage)
}
