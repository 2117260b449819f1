//! Edits to a section's drawing. They change single characters, so the author's own stay.

use std::mem::discriminant;

use labyrinth_rules::floor::Mark;
use labyrinth_rules::grid::{Heading, Square};
use labyrinth_rules::modes::{ModeKind, ModeOptions, SectionOptions};
use labyrinth_rules::section::{Legend, SectionSpec, generate};
use labyrinth_rules::seed::Seed;
use labyrinth_text::{Problem, Step};

use super::modes::Board;
use super::sketch::{PaintError, Sketch, Thing, characters, put};

/// A small maze to start from.
pub fn starter() -> SectionSpec {
    let options = SectionOptions {
        width: 7,
        height: 6,
        ..SectionOptions::default()
    };
    let section = generate(&options, &Seed::new("1"))
        .expect("a plain maze of this size can always be carved");
    SectionSpec {
        seed: None,
        ..SectionSpec::of(&section)
    }
}

/// Puts a thing on a square, in place of what is there. What a section has only one of is moved.
/// A chute or a landmark turns to suit the walls, and turns further if it is there already.
pub fn paint(spec: &mut SectionSpec, square: Square, thing: Thing) -> Result<(), PaintError> {
    let before = Sketch::of(spec);
    if !before.grid.contains(square) {
        return Ok(());
    }
    let thing = match thing {
        Thing::Mark(mark) => Thing::Mark(turned(mark, square, &before)?),
        other => other,
    };
    if let Some(board) = Board::of(spec) {
        return (board.paint)(spec, square, thing);
    }
    match thing {
        Thing::Board(_) => return Err(PaintError::WrongMode),
        Thing::Mark(mark) if before.marks_at(square) == [mark] => return Ok(()),
        Thing::Mark(mark) => {
            for (old, rival) in before.marks().filter(|&(_, other)| excludes(mark, other)) {
                let mut rest = before.marks_at(old);
                rest.retain(|&other| other != rival);
                // An end that moves away would leave a hole in the outer wall.
                let bare = [if before.grid.is_inner(old) {
                    Mark::Floor
                } else {
                    Mark::Wall
                }];
                set(spec, old, if rest.is_empty() { &bare } else { &rest });
            }
            set(spec, square, &[mark]);
        }
    }
    settle(spec, &before);
    Ok(())
}

fn excludes(new: Mark, old: Mark) -> bool {
    match new {
        Mark::Plate(_) => new == old,
        Mark::Entrance
        | Mark::Exit
        | Mark::Chute(_)
        | Mark::PlateDoor
        | Mark::Guide
        | Mark::CaveDoor => discriminant(&new) == discriminant(&old),
        _ => false,
    }
}

fn turned(mark: Mark, square: Square, sketch: &Sketch) -> Result<Mark, PaintError> {
    let next = |with: &dyn Fn(Heading) -> Mark, suits: &dyn Fn(Square) -> bool| {
        let now = Heading::ALL
            .iter()
            .position(|&heading| sketch.at(square).contains(&Thing::Mark(with(heading))));
        let headings = Heading::ALL
            .into_iter()
            .cycle()
            .skip(now.map_or(0, |now| now + 1));
        headings
            .take(Heading::ALL.len())
            .find(|&heading| suits(square.step(heading)))
            .map(with)
    };
    match mark {
        Mark::Chute(_) => {
            next(&Mark::Chute, &|beside| sketch.grid.is_wall(beside)).ok_or(PaintError::NoWall)
        }
        Mark::Landmark(kind, _) => next(&|heading| Mark::Landmark(kind, heading), &|beside| {
            sketch.grid.is_open(beside)
        })
        .ok_or(PaintError::NoFloor),
        other => Ok(other),
    }
}

fn set(spec: &mut SectionSpec, square: Square, marks: &[Mark]) {
    let character = character_for(spec, marks);
    put(&mut spec.rows, square, character);
}

/// The character that the drawing uses for these marks already, or else a new one.
fn character_for(spec: &mut SectionSpec, marks: &[Mark]) -> char {
    let mut legend = Legend::new(&spec.legend);
    let marks = marks.iter().copied().collect();
    let is_in_use = |&character: &char| spec.rows.iter().any(|row| row.contains(character));
    let known = (legend.characters(&marks).find(is_in_use)).or(legend.characters(&marks).next());
    known.unwrap_or_else(|| {
        let letter = legend.add(&marks);
        spec.legend.extend(marks.iter().map(|&mark| (letter, mark)));
        letter
    })
}

/// Makes the legend and the plate order follow what has come and gone since `before`.
fn settle(spec: &mut SectionSpec, before: &Sketch) {
    let after = Sketch::of(spec);
    let has = |sketch: &Sketch, mark| sketch.marks().any(|(_, other)| other == mark);
    let gone = |mark| has(before, mark) && !has(&after, mark);
    spec.legend.retain(|&(character, mark)| {
        !gone(mark) || spec.rows.iter().any(|row| row.contains(character))
    });
    spec.plate_order
        .retain(|&symbol| !gone(Mark::Plate(symbol)));
    for (_, mark) in after.marks() {
        if let Mark::Plate(symbol) = mark
            && !has(before, mark)
            && !spec.plate_order.contains(&symbol)
        {
            spec.plate_order.push(symbol);
        }
    }
}

/// Adds or removes columns and rows just inside the right and bottom walls.
pub fn resize(spec: &mut SectionSpec, columns: i32, rows: i32) {
    if let Some(board) = Board::of(spec) {
        return (board.resize)(spec, columns, rows);
    }
    let before = Sketch::of(spec);
    let wall = character_for(spec, &[Mark::Wall]);
    resize_rows(&mut spec.rows, columns, rows, wall);
    // Whatever else is cut away, a section keeps its two ends.
    let after = Sketch::of(spec);
    for (square, mark) in before
        .marks()
        .filter(|(_, mark)| matches!(mark, Mark::Entrance | Mark::Exit))
    {
        if after.marks().all(|(_, other)| other != mark) {
            set(
                spec,
                Square::new(square.column.min(columns - 2), square.row.min(rows - 1)),
                &[mark],
            );
        }
    }
    settle(spec, &before);
}

pub(super) fn resize_rows(lines: &mut Vec<String>, columns: i32, rows: i32, wall: char) {
    fn stretch<T: Clone>(items: &mut Vec<T>, length: i32, filler: T) {
        let last = items.pop().unwrap_or(filler.clone());
        items.resize(length.max(1) as usize - 1, filler);
        items.push(last);
    }
    stretch(lines, rows, String::new());
    for line in lines {
        let mut squares: Vec<_> = line.chars().collect();
        stretch(&mut squares, columns, wall);
        *line = squares.into_iter().collect();
    }
}

/// The same walls in another mode. A finished section is stocked with what that mode needs.
pub fn set_mode(spec: &mut SectionSpec, mode: ModeKind) {
    if mode == spec.mode {
        return;
    }
    if let Some(board) = Board::of(spec) {
        *spec = (board.to_rows)(spec);
    }
    (spec.chase_point, spec.chase_speed) = (None, None);
    if let Some(board) = Board::for_mode(mode) {
        *spec = (board.from_rows)(spec);
        return;
    }
    let stocked = spec
        .build()
        .ok()
        .and_then(|section| section.in_mode(mode, &ModeOptions::default(), 1).ok());
    let before = Sketch::of(spec);
    let wanted = stocked.map(|section| Sketch::of(&SectionSpec::of(&section)));
    for (square, _) in characters(&spec.rows.clone()) {
        if let Some(marks) = wanted.as_ref().map(|wanted| wanted.marks_at(square))
            && marks != before.marks_at(square)
        {
            set(spec, square, &marks);
        }
    }
    spec.mode = mode;
    settle(spec, &before);
}

/// The square that a problem points at.
pub fn square_of(problem: &Problem) -> Option<Square> {
    match problem.path.0[..] {
        [
            ..,
            Step::Field("rows" | "map" | "heights"),
            Step::Index(row),
            Step::Character(column),
        ] => Some(Square::new(column as i32, row as i32)),
        _ => None,
    }
}
