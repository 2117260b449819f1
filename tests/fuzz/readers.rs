//! Every reader, with what the game goes on to do with a file that it accepts.

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use labyrinth::cli::section_svg;
use labyrinth::content;
use labyrinth_editing::judge::CourtReport;
use labyrinth_research::measures::Timeline;
use labyrinth_research::report::{Measured, Report};
use labyrinth_research::study::Study;
use labyrinth_rules::best_times::BestTimes;
use labyrinth_rules::campaign::{Campaign, CampaignFile, CampaignSpec};
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::recording::{Playback, Recording};
use labyrinth_rules::save::Save;
use labyrinth_rules::scores::HighScores;
use labyrinth_rules::section::SectionFormat::{PyMazeJson, PyMazeText, Ron, TextMaze};
use labyrinth_rules::section::{SectionFile, SectionSpec};
use labyrinth_rules::share::Shared;
use labyrinth_terminals::{Maze, Script, TerminalSpec, Ticks, fairness};
use labyrinth_text::{Diagnostic, Severity, Source};

use crate::dice::Dice;
use crate::{mutate_code, mutate_json, mutate_stored, mutate_text, play, samples};

/// Why a file is refused, if it is.
type Answer = Result<(), String>;

pub struct Reader {
    pub name: &'static str,
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Takes a file, and another that lends it parts.
    pub mutate: fn(&[u8], &[u8], &mut Dice) -> Vec<u8>,
    /// The same file always has the same done with it.
    pub open: fn(&[u8]) -> Answer,
}

pub const READERS: &[Reader] = &[
    Reader::of_text("terminal", samples::terminals, terminal),
    Reader::of_text("section", samples::sections, section),
    Reader::of_text("campaign", samples::campaigns, campaign),
    Reader::of_text("court", samples::courts, court),
    Reader::of_text("text-maze", || samples::py_mazes(TextMaze), section),
    Reader::of_text("py-maze-text", || samples::py_mazes(PyMazeText), section),
    Reader {
        mutate: mutate_json::mutate,
        ..Reader::of_text("py-maze-json", || samples::py_mazes(PyMazeJson), section)
    },
    Reader {
        mutate: mutate_code::mutate,
        ..Reader::of_text("share-code", samples::share_codes, share_code)
    },
    Reader::of_text("lever-script", samples::lever_scripts, lever_script),
    Reader::of_text(
        "study",
        || vec![samples::file("tests/samples/study-v1.ron")],
        study,
    ),
    Reader::of_text("scores", samples::scores, scores),
    Reader::of_text(
        "times",
        || vec![samples::file("tests/samples/times-v1.ron")],
        times,
    ),
    #[cfg(feature = "window")]
    Reader::of_text(
        "settings",
        || vec![samples::file("tests/samples/settings-v1.ron")],
        settings,
    ),
    Reader {
        mutate: mutate_stored::mutate_save,
        ..Reader::of_text("save", samples::saves, save)
    },
    Reader {
        mutate: mutate_stored::mutate_recording,
        ..Reader::of_text("recording", samples::recordings, recording)
    },
];

impl Reader {
    const fn of_text(
        name: &'static str,
        samples: fn() -> Vec<Vec<u8>>,
        open: fn(&[u8]) -> Answer,
    ) -> Self {
        Self {
            name,
            samples,
            mutate: mutate_text::mutate,
            open,
        }
    }

    pub fn named(name: &str) -> &'static Self {
        let found = READERS.iter().find(|reader| reader.name == name);
        found.unwrap_or_else(|| panic!("this build has no reader called {name}"))
    }
}

fn dice_for(file: &[u8]) -> Dice {
    Dice::new(crc32fast::hash(file).into())
}

/// Reads typed text. A refusal must give a cause, and one that can be shown.
fn typed<T>(
    file: &[u8],
    read: impl FnOnce(&Source) -> Result<T, Vec<Diagnostic>>,
) -> Result<T, String> {
    let source = Source::decode("file", file).map_err(|error| vec![error]);
    source.and_then(|source| read(&source)).map_err(|errors| {
        for error in &errors {
            assert!(!error.message.is_empty() && error.render(Severity::Error).contains("error"));
        }
        errors[0].message.clone()
    })
}

fn terminal(file: &[u8]) -> Answer {
    let (spec, maze) = typed(file, TerminalSpec::read)?;
    let again = typed(spec.to_ron().as_bytes(), TerminalSpec::read);
    assert_eq!(again.map(|(spec, _)| spec).as_ref(), Ok(&spec));
    black_box(maze.survey());
    play::campaign(
        &Campaign::of_terminal(spec).unwrap().into(),
        &mut dice_for(file),
    );
    Ok(())
}

fn share_code(file: &[u8]) -> Answer {
    let shared = Shared::read(&String::from_utf8_lossy(file)).map_err(|error| error.to_string())?;
    // The commands read a code's terminal as a file.
    let again = typed(shared.puzzle().spec.to_ron().as_bytes(), TerminalSpec::read);
    assert_eq!(
        again.map(|(spec, _)| spec).as_ref(),
        Ok(&shared.puzzle().spec)
    );
    black_box(shared.write(None).ok());
    play::campaign(&shared.puzzle().campaign, &mut dice_for(file));
    Ok(())
}

fn section(file: &[u8]) -> Answer {
    let (section, mut dice) = (typed(file, SectionFile::read)?.section, dice_for(file));
    let format = *dice.pick(&[Ron, TextMaze, PyMazeText, PyMazeJson]);
    if let Ok(text) = format.write(&section) {
        let again = typed(text.as_bytes(), SectionFile::read).unwrap().section;
        assert!(again.grid == section.grid && (format != Ron || again == section));
    }
    if dice.one_in(4) {
        black_box(section_svg(&Arc::new(section.clone()), true));
    }
    play::campaign(&Campaign::of_section(section).into(), &mut dice);
    Ok(())
}

pub fn read_campaign(source: &Source) -> Result<CampaignFile, Vec<Diagnostic>> {
    CampaignFile::read(source, |name| {
        assert!(
            name.split('/').all(|part| !["", ".."].contains(&part)) && !name.contains([':', '\\'])
        );
        let bytes = content::built_in_bytes(name).ok_or("there is no such file")?;
        Ok((name.to_owned(), bytes.to_vec()))
    })
}

fn campaign(file: &[u8]) -> Answer {
    let (campaign, mut dice) = (typed(file, read_campaign)?.campaign, dice_for(file));
    if let Some(spec) = campaign.spec().filter(|_| dice.one_in(4)) {
        let again = typed(spec.to_ron().as_bytes(), read_campaign)
            .unwrap()
            .campaign;
        assert_eq!(again.areas.len(), campaign.areas.len());
    }
    play::campaign(&campaign, &mut dice);
    Ok(())
}

/// With the section that the sample's scenery was drawn for.
fn court(file: &[u8]) -> Answer {
    static SECTION: LazyLock<SectionSpec> = LazyLock::new(|| {
        let small = typed(&samples::campaigns()[0], read_campaign)
            .unwrap()
            .campaign;
        small.spec().unwrap().areas[0]
            .section
            .inline()
            .unwrap()
            .clone()
    });
    let read = |source: &Source| CourtSpec::read(source, None);
    let (spec, mut dice) = (typed(file, read)?, dice_for(file));
    assert_eq!(typed(spec.to_ron().as_bytes(), read).as_ref(), Ok(&spec));
    black_box(CourtReport::of(
        &spec,
        Some(&SECTION),
        content::library_names(),
    ));
    let dressed = Campaign::build(CampaignSpec::round_court(
        spec.clone(),
        Some(SECTION.clone()),
    ));
    let campaign = dressed.or_else(|_| Campaign::of_court(spec)).unwrap();
    play::campaign(&campaign.into(), &mut dice);
    Ok(())
}

fn lever_script(file: &[u8]) -> Answer {
    static MAZE: LazyLock<Maze> = LazyLock::new(|| {
        let mut spec = typed(&samples::terminals()[0], TerminalSpec::read)
            .unwrap()
            .0;
        spec.time_limit_s = 1.0;
        spec.build().unwrap()
    });
    let script = String::from_utf8_lossy(file).parse::<Script>();
    let script = script.map_err(|error| error.to_string())?;
    assert_eq!(script.to_string().parse().as_ref(), Ok(&script));
    black_box(script.duration());
    if dice_for(file).one_in(50) {
        assert!(fairness::play(&MAZE, &script).time <= Ticks::from_seconds(1.0));
    }
    Ok(())
}

fn study(file: &[u8]) -> Answer {
    let (study, mut dice) = (typed(file, Study::read)?, dice_for(file));
    let seat = study.seat(dice.pick(&study.spec().codes).as_str()).unwrap();
    play::run(
        labyrinth_rules::run::Run::new(seat.campaign, seat.start),
        &mut dice,
    );
    Ok(())
}

fn scores(file: &[u8]) -> Answer {
    let read = |source: &Source| HighScores::read(source).map_err(|error| vec![error]);
    let scores = typed(file, read)?;
    assert_eq!(typed(scores.to_ron().as_bytes(), read), Ok(scores));
    Ok(())
}

fn times(file: &[u8]) -> Answer {
    let read = |source: &Source| BestTimes::read(source).map_err(|error| vec![error]);
    let written = typed(file, read)?.to_ron();
    assert_eq!(typed(written.as_bytes(), read).unwrap().to_ron(), written);
    Ok(())
}

#[cfg(feature = "window")]
fn settings(file: &[u8]) -> Answer {
    use labyrinth::game::settings::{Action, Settings};
    use labyrinth_rules::run::{Run, Start};

    static CAMPAIGN: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
        let small = samples::file("tests/content/three-areas.ron");
        typed(&small, read_campaign).unwrap().campaign
    });
    let read = |source: &Source| Settings::read(source).map_err(|error| vec![error]);
    let (settings, mut dice) = (typed(file, read)?, dice_for(file));
    assert_eq!(
        typed(settings.to_ron().as_bytes(), read).as_ref(),
        Ok(&settings)
    );
    for action in Action::ALL {
        black_box(settings.bindings.conflict(action));
        black_box(
            settings
                .bindings
                .of(action)
                .key
                .map(|key| settings.keycap(key)),
        );
    }
    if dice.one_in(10) {
        let start = Start {
            assists: settings.assists,
            area: dice.below(3),
            ..Start::default()
        };
        play::run(Run::new(Arc::clone(&CAMPAIGN), start), &mut dice);
    }
    Ok(())
}

fn save(file: &[u8]) -> Answer {
    let (_, run) = Save::decode(file).map_err(|error| error.to_string())?;
    play::run(run, &mut dice_for(file));
    Ok(())
}

fn recording(file: &[u8]) -> Answer {
    let read = Recording::read(file.to_vec()).map_err(|error| error.to_string())?;
    let (recording, mut dice) = (Arc::new(read), dice_for(file));
    match dice.below(4) {
        0 => drop(black_box(recording.verify())),
        1 => {
            let mut playback = Playback::new(Arc::clone(&recording));
            for second in 0..=recording.length().0 / 120 {
                let tick = recording.start_tick() + Ticks(120 * second + dice.below(120) as u32);
                let areas = playback
                    .view_at(tick)
                    .into_iter()
                    .flat_map(|view| view.areas);
                for hall in areas.filter_map(|area| area.section?.maze_chase) {
                    black_box((hall.board.grid(), hall.dots.iter().count()));
                }
            }
            black_box((playback.spoiler_free_end(), Timeline::of(&recording)));
        }
        _ => {
            let mut report = Report::default();
            report.add(Measured::of(&[(String::new(), recording)]).unwrap());
            assert!(!report.write().files.is_empty());
        }
    }
    Ok(())
}
