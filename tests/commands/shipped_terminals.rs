//! What is promised of the campaign's terminals and of the puzzle book.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use labyrinth_terminals::fairness::{self, Progress, Solution};
use labyrinth_terminals::{Maze, Outcome, TerminalSpec};
use labyrinth_text::Source;

const MOST_TEACHING: usize = 12;
const MOST_HEEDLESS_WINS: u32 = 20;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn shipped() -> Vec<(TerminalSpec, Maze)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/terminals");
    let mut paths = entries(&folder);
    paths.retain(|path| path.is_file() && !path.ends_with("book.ron"));
    paths.extend(
        entries(&folder.join("book"))
            .iter()
            .flat_map(|chapter| entries(chapter)),
    );
    paths.sort();
    let read = |path: &PathBuf| {
        let source = Source::decode(path.display().to_string(), &fs::read(path).unwrap());
        TerminalSpec::read(&source.unwrap()).unwrap()
    };
    paths.iter().map(read).collect()
}

#[test]
fn each_of_the_sixty_is_won_by_its_stored_solution_in_time_for_a_medal() {
    let all = shipped();
    assert_eq!(all.len(), 60);
    for (spec, maze) in &all {
        let solution = Solution::stored(maze).unwrap_or_else(|| panic!("{}", spec.name));
        let medals = spec.medals_s.unwrap();
        assert!(solution.time.seconds() <= medals.bronze, "{}", spec.name);
        assert!(medals.bronze <= spec.time_limit_s, "{}", spec.name);
    }
}

#[test]
fn none_lowers_a_need_few_teach_and_no_two_share_a_name_or_an_idea() {
    let specs: Vec<_> = shipped().into_iter().map(|(spec, _)| spec).collect();
    assert!(specs.iter().all(|spec| spec.needs.is_empty()));
    assert!(specs.iter().filter(|spec| spec.teaching.is_some()).count() <= MOST_TEACHING);
    let names: BTreeSet<_> = specs.iter().map(|spec| &spec.name).collect();
    let ideas: BTreeSet<_> = specs.iter().flat_map(|spec| &spec.idea).collect();
    assert_eq!((names.len(), ideas.len()), (specs.len(), specs.len()));
}

#[test]
#[ignore = "long"]
fn each_passes_the_check_and_its_hazards_beat_a_player_who_ignores_them() {
    let progress = &Progress::default();
    let mut faults = Vec::new();
    for (spec, maze) in shipped() {
        let verdict = fairness::check(&spec, &maze, progress).unwrap();
        println!("{}: {}", spec.name, verdict.summary());
        let mut found: Vec<_> = (verdict.errors.into_iter().map(|error| error.message)).collect();
        if spec.teaching.is_none() && !maze.hazards().is_empty() {
            if verdict.slack.unwrap().heedless.wins() > MOST_HEEDLESS_WINS {
                found.push("the heedless player wins too often".into());
            }
            let bare = fairness::solve(&maze.without_hazards(), progress).unwrap();
            if bare.is_ok_and(|bare| fairness::play(&maze, &bare.script).outcome == Outcome::Solved)
            {
                found.push("a script solved without the hazards wins".into());
            }
        }
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", spec.name)));
    }
    assert_eq!(faults, [""; 0]);
}
