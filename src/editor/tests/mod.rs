//! The editor's model at work on real files.

mod undo;

use std::fs;
use std::path::{Path, PathBuf};

use labyrinth_editing::draft::{self, Thing};
use labyrinth_editing::project::{Direction, Piece, Project, SaveError, Trouble};
use labyrinth_editing::trial::{Trial, TrialError};
use labyrinth_rules::campaign::Part;
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::run::Start;
use labyrinth_rules::section::SectionSpec;
use labyrinth_terminals::TerminalSpec;
use tempfile::TempDir;

use super::RealDisk;
use super::safe::{Rescued, Safe};

const TERMINAL: &str = "// Made for Zoë. keep-1
#![enable(implicit_some)]
Terminal(
\ttime_limit_s: 30.0,   // keep-2
\t/* keep-3 */ exit : 3,
\trings: [ // keep-4
\t\tRing(gaps: [0]), // keep-5
\t\t// keep-6
\t\t(walls: [ 1,4, ], gaps: [5]),
\t\t(gaps: [
\t\t\t10 // keep-7
\t\t])
\t],
\thazards: [
\t\tSwitch(ring: 2, cell: 2), // keep-8
\t],
\tteaching: Some(r#\"a \"first\" go\"#)
) // keep-9";

const SECTION: &str = r#"// keep-1
Section(
  rows: [
    "*S*****", // keep-2
    "*     *",
    // keep-3
    "* *p* *",
    "*  v  *",
    "*****X*"
  ],
  legend: [('p', Landmark(Urn, Up)) /* keep-4 */],
)
"#;

const CAMPAIGN: &str = r#"// keep-1
Campaign(
    title: "Two", // keep-2
    areas: [
        (name: "One", terminal: File("parts/t.ron"), section: File("./s.ron"), clues: [Map]),
        // the second
        Area(
            name: "Two",
            terminal: Inline((time_limit_s: 9, exit: 0, rings: [(gaps: [0]), ()])),
            section: Inline((rows: [".S.", ".<.", ".X."])),
        ),
    ],
)
"#;

const FILES: [(&str, &str); 3] = [
    ("parts/t.ron", TERMINAL),
    ("s.ron", SECTION),
    ("c.ron", CAMPAIGN),
];

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    FILES
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn open(name: &str) -> (TempDir, PathBuf, Project) {
    let folder = folder();
    let path = folder.path().join(name);
    let project = Project::open(&RealDisk, &path).unwrap();
    (folder, path, project)
}

fn change<P: Piece>(project: &mut Project, area: usize, change: impl FnOnce(&mut P)) {
    if let Ok(mut piece) = project.piece::<P>(area).cloned() {
        change(&mut piece);
        project.set_piece(area, piece);
    }
}

fn set_limit(project: &mut Project, seconds: f32) {
    change(project, 0, |spec: &mut TerminalSpec| {
        spec.time_limit_s = seconds
    });
    project.end_step();
}

fn limit(project: &Project) -> f32 {
    project.piece::<TerminalSpec>(0).unwrap().time_limit_s
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn written_outside(project: &mut Project, path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    project.reread();
}

#[test]
fn every_encoding_is_kept_and_a_new_time_limit_changes_one_line() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let encodings: [&dyn Fn(&str) -> Vec<u8>; 3] =
        [&|text| text.into(), &|text| windows(text).into(), &|text| {
            windows(text)
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        }];
    for encode in encodings {
        let (folder, path, _) = open("s.ron");
        fs::write(&path, encode(TERMINAL)).unwrap();
        let (mut project, copy) = (
            Project::open(&RealDisk, &path).unwrap(),
            folder.path().join("copy.ron"),
        );
        project.save(&copy, false).unwrap();
        assert_eq!(fs::read(&copy).unwrap(), encode(TERMINAL));
        set_limit(&mut project, 42.5);
        project.save(&copy, false).unwrap();
        assert_eq!(
            fs::read(&copy).unwrap(),
            encode(&TERMINAL.replace("30.0", "42.5"))
        );
    }
}

#[test]
fn a_painted_square_changes_one_character_in_the_authors_own_alphabet() {
    let (_folder, _, mut project) = open("s.ron");
    change(&mut project, 0, |spec| {
        draft::section::paint(spec, Square::new(5, 1), Thing::Mark(Mark::Wall)).unwrap()
    });
    assert_eq!(project.text(), SECTION.replace("*     *", "*    **"));
}

#[test]
fn an_area_is_edited_in_the_file_that_it_names() {
    let (folder, path, mut project) = open("c.ron");
    set_limit(&mut project, 12.0);
    assert!(project.is_unsaved());
    project.save(&path, false).unwrap();
    assert_eq!(read(&path), CAMPAIGN);
    assert_eq!(
        read(&folder.path().join("parts/t.ron")),
        TERMINAL.replace("30.0", "12")
    );

    let elsewhere = TempDir::new().unwrap();
    project
        .save(&elsewhere.path().join("c.ron"), false)
        .unwrap();
    assert_eq!(
        Project::open(&RealDisk, &elsewhere.path().join("c.ron"))
            .unwrap()
            .whole(),
        project.whole()
    );
}

#[test]
fn a_file_beside_the_campaign_is_named_and_any_other_is_copied_in() {
    let ((folder, _, mut project), (_other, _, outside)) = (open("c.ron"), open("s.ron"));
    project
        .adopt::<SectionSpec>(
            1,
            &Project::open(&RealDisk, &folder.path().join("s.ron")).unwrap(),
        )
        .unwrap();
    assert_eq!(project.areas()[1].section, Part::File("s.ron".into()));
    project.adopt::<SectionSpec>(1, &outside).unwrap();
    assert!(project.areas()[1].section.inline().is_some() && project.text().contains("keep-3"));
    assert!(project.adopt::<TerminalSpec>(1, &outside).is_err());
}

#[test]
fn a_missing_part_is_named_and_read_once_it_comes() {
    let (folder, path, _) = open("c.ron");
    fs::remove_file(folder.path().join("s.ron")).unwrap();
    let mut project = Project::open(&RealDisk, &path).unwrap();
    assert!(
        project
            .whole()
            .unwrap_err()
            .to_string()
            .contains("`s.ron` cannot be read")
    );
    written_outside(&mut project, &folder.path().join("s.ron"), SECTION);
    assert!(project.whole().is_ok());
}

#[test]
fn the_built_in_campaign_opens_as_one_file_with_no_name() {
    let project = Project::built_in(&RealDisk, "campaign.ron").unwrap();
    assert_eq!((project.path(), project.is_unsaved()), (None, false));
    let built = labyrinth_rules::campaign::Campaign::of_stored(project.content().clone()).unwrap();
    let shipped = crate::content::built_in();
    for (copy, own) in built.areas.iter().zip(&shipped.areas) {
        assert_eq!(
            (&copy.maze, &copy.section, &copy.clues),
            (&own.maze, &own.section, &own.clues)
        );
    }
    let courts = |campaign: &labyrinth_rules::campaign::Campaign| {
        Vec::from_iter(
            campaign
                .spec()
                .unwrap()
                .areas
                .iter()
                .map(|area| area.court.clone()),
        )
    };
    assert_eq!(courts(&built), courts(&shipped));
    assert!(built.home.is_some() && built.spec().unwrap().home == shipped.spec().unwrap().home);
    assert_eq!(built.areas.len(), shipped.areas.len());
}

#[test]
fn a_py_maze_file_stays_one_until_it_cannot_hold_the_work() {
    let (folder, text) = (
        TempDir::new().unwrap(),
        "# py_maze save 1\n# mine\n* ***\n*   *\n*** *\n",
    );
    let path = folder.path().join("maze.txt");
    fs::write(&path, text).unwrap();
    let mut project = Project::open(&RealDisk, &path).unwrap();
    let paint = |project: &mut Project, mark| {
        change(project, 0, |spec| {
            draft::section::paint(spec, Square::new(2, 1), Thing::Mark(mark)).unwrap()
        })
    };
    paint(&mut project, Mark::Collectible);
    project.save(&path, false).unwrap();
    assert_eq!(read(&path), text.replace("*   *", "* $ *"));

    paint(&mut project, Mark::Chute(Heading::Up));
    assert!(
        project
            .save(&path, false)
            .unwrap_err()
            .to_string()
            .contains("would lose the chute")
    );
    assert_eq!(read(&path), text.replace("*   *", "* $ *"));
    project.save(&path.with_extension("ron"), false).unwrap();
    assert_eq!(
        Project::open(&RealDisk, &path.with_extension("ron"))
            .unwrap()
            .content(),
        project.content()
    );
}

#[test]
fn a_failed_save_says_why_and_loses_nothing() {
    let (folder, path, mut project) = open("parts/t.ron");
    set_limit(&mut project, 12.0);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for (target, cause) in [
        (path.clone(), "read-only"),
        (folder.path().join("parts"), "not a plain file"),
        (path.join("under-a-file.ron"), "not saved"),
    ] {
        assert!(
            project
                .save(&target, true)
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
        assert_eq!(
            (project.path(), project.is_unsaved(), limit(&project)),
            (Some(&*path), true, 12.0)
        );
    }
    assert_eq!(read(&path), TERMINAL);
    let other = folder.path().join("s.ron");
    assert_eq!(
        project.save(&other, false),
        Err(SaveError::WouldOverwrite(other))
    );
}

#[test]
fn a_change_on_disk_is_loaded_and_a_broken_one_leaves_the_last_good_version() {
    let (_folder, path, mut project) = open("parts/t.ron");
    written_outside(&mut project, &path, &TERMINAL.replace("30.0", "31"));
    assert_eq!((limit(&project), project.is_unsaved()), (31.0, false));
    for (broken, line) in [
        (TERMINAL.replace("30.0,", "30.0 x"), 4),
        (TERMINAL.replace("exit : 3", "exit : 99"), 5),
    ] {
        written_outside(&mut project, &path, &broken);
        assert!(
            matches!(project.trouble(), Some((_, Trouble::Broken(errors))) if errors[0].line == line)
        );
        assert_eq!(limit(&project), 31.0);
    }
    written_outside(&mut project, &path, TERMINAL);
    assert_eq!((limit(&project), project.trouble()), (30.0, None));

    set_limit(&mut project, 5.0);
    project.save(&path, false).unwrap();
    project.take_notices();
    project.reread();
    assert_eq!(
        (project.take_notices().len(), project.trouble()),
        (0, None),
        "its own save is no news"
    );
}

#[test]
fn a_change_on_disk_and_unsaved_work_never_replace_each_other_unasked() {
    let (_folder, path, mut project) = open("parts/t.ron");
    set_limit(&mut project, 12.0);
    written_outside(&mut project, &path, &TERMINAL.replace("30.0", "31"));
    assert!(matches!(project.trouble(), Some((_, Trouble::Conflict(_)))));
    assert_eq!(
        (limit(&project), project.save(&path, false)),
        (12.0, Err(SaveError::WouldOverwrite(path.clone())))
    );

    project.load_theirs();
    assert_eq!((limit(&project), project.is_unsaved()), (31.0, false));
    project.travel(Direction::Undo);
    assert_eq!((limit(&project), project.is_unsaved()), (12.0, true));

    written_outside(&mut project, &path, TERMINAL);
    project.keep_mine();
    project.save(&path, false).unwrap();
    assert_eq!(read(&path), TERMINAL.replace("30.0", "12"));
}

#[test]
fn after_a_crash_the_work_is_offered_back_but_not_while_its_editor_runs() {
    let ((_folder, _, mut project), home) = (open("c.ron"), TempDir::new().unwrap());
    let mut safe = Safe::new(home.path());
    set_limit(&mut project, 12.0);
    safe.keep(&project).and_then(|()| safe.flush()).unwrap();
    assert!(Rescued::find(home.path()).is_none());

    drop(safe);
    let work = Rescued::find(home.path()).unwrap();
    let mut back = work.unsaved.project(&RealDisk).unwrap();
    assert_eq!(
        (back.whole(), back.path(), back.is_unsaved()),
        (project.whole(), project.path(), true)
    );
    back.travel(Direction::Undo);
    assert_eq!((limit(&back), back.is_unsaved()), (30.0, false));
    work.discard();
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn work_that_never_had_a_file_is_read_from_format_1() {
    let home = TempDir::new().unwrap();
    fs::write(
        home.path().join("1.ron"),
        include_str!("../../../tests/samples/unsaved-work-v1.ron"),
    )
    .unwrap();
    fs::write(home.path().join("2.ron"), "(version: 1, path:").unwrap();
    let back = Rescued::find(home.path())
        .unwrap()
        .unsaved
        .project(&RealDisk)
        .unwrap();
    assert_eq!(
        (limit(&back), back.path(), back.is_unsaved()),
        (17.0, None, true)
    );
    assert!(
        Rescued::refusal(home.path())
            .unwrap()
            .contains("is damaged")
    );
    fs::write(home.path().join("3.ron"), "(version: 2, drawing: [])").unwrap();
    let refusal = Rescued::refusal(home.path()).unwrap();
    assert!(
        refusal.contains("version 2") && refusal.ends_with("3.ron"),
        "{refusal}"
    );
}

#[test]
fn a_file_with_a_nan_keeps_its_comments() {
    let (_folder, path, _) = open("parts/t.ron");
    let text = TERMINAL.replace("30.0", "NaN");
    fs::write(&path, &text).unwrap();
    let mut project = Project::open(&RealDisk, &path).unwrap();
    change(&mut project, 0, |_: &mut TerminalSpec| {});
    assert!(!project.is_unsaved());
    change(&mut project, 0, |spec: &mut TerminalSpec| spec.exit = 4);
    assert_eq!(project.text(), text.replace("exit : 3", "exit : 4"));
}

#[test]
fn the_campaign_in_the_manual_is_fair() {
    let manual = include_str!("../../../docs/editor.md");
    let example = manual
        .split("```ron")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    let (_folder, path, _) = open("c.ron");
    fs::write(&path, example).unwrap();
    let content = Project::open(&RealDisk, &path).unwrap().whole().unwrap();
    let review = labyrinth_rules::campaign::Campaign::of_stored(content)
        .unwrap()
        .review_area(0);
    assert!(review.is_clean(), "{review:?}");
}

#[test]
fn a_court_is_edited_tried_and_reloaded_in_the_file_that_its_area_names() {
    const COURT: &str = include_str!("../../../tests/samples/court-v1.ron");
    let (folder, path, mut project) = open("c.ron");
    let (file, court) = (
        folder.path().join("court.ron"),
        COURT.split("    beyond:").next().unwrap().to_owned() + ")",
    );
    fs::write(&file, &court).unwrap();
    let named = CAMPAIGN.replace("clues: [Map]", "court: File(\"court.ron\"), clues: [Map]");
    written_outside(&mut project, &path, &named);
    assert!(project.trouble().is_none() && project.watched().any(|watched| watched == file));

    change(&mut project, 0, |spec: &mut CourtSpec| {
        draft::court::lay(&mut spec.before, None, Square::new(1, 3), '~').unwrap();
        spec.before.things[0].turn_deg = 45.0;
    });
    project.save(&path, false).unwrap();
    let drawn = court
        .replacen("#...........#", "#~..........#", 1)
        .replace("180", "45.0");
    assert_eq!((read(&file), read(&path)), (drawn.clone(), named));

    let tried = |project: &Project, square: (i32, i32)| {
        Trial::Court(0, square.into()).run(project, Start::default())
    };
    let run = tried(&project, (11, 6)).unwrap();
    assert_eq!(
        run.place().own_square(run.pose().spot().square()),
        Square::new(11, 6)
    );
    assert!(matches!(
        tried(&project, (1, 3)),
        Err(TrialError::NoFooting)
    ));
    assert!(matches!(
        tried(&project, (8, 9)),
        Err(TrialError::BehindGate)
    ));

    written_outside(&mut project, &file, &drawn.replace("v.T.", "v..."));
    assert!(matches!(project.trouble(), Some((at, Trouble::Broken(_))) if at == file));
    written_outside(&mut project, &file, &court);
    assert!(tried(&project, (1, 3)).is_ok());
}
