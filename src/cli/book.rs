//! The built-in puzzle book: finding a puzzle in it, and its quick check.

use std::collections::BTreeSet;

use labyrinth_rules::book::{Page, Puzzle};
use labyrinth_terminals::{Outcome, Script, TerminalSpec, fairness};
use labyrinth_text::{Problem, Source, path};

use super::{Failure, check::Findings};
use crate::content;
use crate::wording::counted;

/// The puzzle that a `--puzzle` names.
pub fn puzzle(page: Page) -> Result<&'static Puzzle, Failure> {
    let book = content::book();
    book.puzzle(page).map(AsRef::as_ref).ok_or_else(|| {
        let last = book
            .pages()
            .last()
            .map(|(last, _)| last)
            .unwrap_or_default();
        Failure::Usage(format!(
            "there is no puzzle {page}; the book runs from 1.1 to {last}"
        ))
    })
}

/// Plays each puzzle's stored solution. `check FILE` proves more about one, and takes far longer.
pub fn check() -> Result<Findings, Failure> {
    let (_, sources) = content::read_book()?;
    check_puzzles(&sources)
}

fn check_puzzles(sources: &[Source]) -> Result<Findings, Failure> {
    let (mut findings, mut ideas) = (Findings::default(), BTreeSet::new());
    for source in sources {
        let (spec, maze) = TerminalSpec::read(source)?;
        let script = (spec.solution.as_ref()).and_then(|script| script.parse::<Script>().ok());
        let wins =
            script.is_some_and(|script| fairness::play(&maze, &script).outcome == Outcome::Solved);
        let faults = [
            (spec.name.is_empty(), "name", "a name"),
            (
                !spec.idea.is_some_and(|idea| ideas.insert(idea)),
                "idea",
                "an idea that no other has",
            ),
            (spec.medals_s.is_none(), "medals_s", "its medals' times"),
            (!wins, "solution", "a solution that wins"),
        ];
        let problems = faults
            .into_iter()
            .filter(|fault| fault.0)
            .map(|(_, field, need)| {
                Problem::new(path![field], format!("a puzzle in the book needs {need}"))
            });
        findings.errors.extend(source.locate(problems));
    }
    let puzzles = counted(sources.len(), "puzzle");
    findings.notes.push(format!(
        "the puzzle book: played the stored solutions of {puzzles}"
    ));
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_passes_and_a_repeated_idea_or_a_losing_solution_would_not() {
        let (_, sources) = content::read_book().unwrap();
        assert_eq!(check_puzzles(&sources).unwrap().errors, []);
        let (mut spec, _) = TerminalSpec::read(&sources[sources.len() - 1]).unwrap();
        spec.solution = Some("W1".into());
        let twice = [
            sources[sources.len() - 1].clone(),
            Source::new("copy.ron", &spec.to_ron()),
        ];
        let errors = check_puzzles(&twice).unwrap().errors;
        assert_eq!(
            Vec::from_iter(errors.iter().map(|error| &error.message[..])),
            [
                "a puzzle in the book needs an idea that no other has",
                "a puzzle in the book needs a solution that wins"
            ]
        );
    }
}
