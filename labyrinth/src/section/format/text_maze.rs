//! A maze as people type it: nothing but a drawing, with `#` for walls, `S`, and `X` or `E`.

use labyrinth_text::{Diagnostic, Problem, Source, Step};

use super::census::Census;
use super::text_rows::{self, Rows};
use super::{Legend, SectionSpec, WriteError, too_large};
use crate::floor::{Mark, Parts};
use crate::grid::Square;
use crate::modes::ModeKind;
use crate::section::Section;

/// Whether a line is a remark: `//` and anything, or `#`, a space and words. A row that begins in
/// the same way also ends in a wall.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let mut words = line.split(|character: char| !character.is_alphabetic());
    match line.strip_prefix("//") {
        Some(remark) => !remark.ends_with('/'),
        None => line.starts_with("# ") && !line.ends_with('#') && words.any(|word| word.len() > 2),
    }
}

pub(super) fn rows(text: &str) -> Rows<'_> {
    let lines = || {
        (1..)
            .zip(text.lines())
            .filter(|(_, line)| !is_comment(line))
    };
    let drawn = Rows::of(lines().filter(|(_, line)| !line.trim().is_empty()));
    let (indent, end) = drawn.margins();
    let inside =
        drawn.lines.first().copied().unwrap_or(0)..drawn.lines.last().copied().unwrap_or(0);
    // A line of spaces as wide as the maze is a row of floor. Any other blank line is skipped.
    let is_row = |(number, line): &(usize, &str)| {
        !line.trim().is_empty() || inside.contains(number) && line.len() >= end
    };
    Rows::of(lines().filter(is_row)).cropped(indent, end)
}

/// The characters that need no legend. Beside `#`, a `*` is as likely to mark a path as a wall.
fn alphabet(rows: &Rows) -> [(char, Mark); 7] {
    let has = |character| rows.squares.iter().any(|row| row.contains(character));
    [
        (if has('*') && !has('#') { '*' } else { '#' }, Mark::Wall),
        (' ', Mark::Floor),
        ('.', Mark::Floor),
        ('S', Mark::Entrance),
        ('X', Mark::Exit),
        ('E', Mark::Exit),
        ('$', Mark::Collectible),
    ]
}

/// The section and its warnings. A legend that names a mode's things chooses that mode.
pub(super) fn read(
    source: &Source,
    entries: &[(char, Mark)],
) -> Result<(Section, Vec<Diagnostic>), Vec<Diagnostic>> {
    text_rows::check_size(source)?;
    let rows = rows(source.text());
    let widths = rows.widths();
    let unfit = match widths.iter().max() {
        None => Some("the maze has no rows".to_owned()),
        Some(&columns) => too_large(columns, widths.len()),
    };
    if let Some(message) = unfit {
        return Err(vec![rows.at(source, Square::default(), message)]);
    }
    if let ragged @ [_, ..] = &rows.ragged()[..] {
        let ends = [rows.lines[0], rows.lines[widths.len() - 1]];
        let place = |(line, column, message): &(usize, usize, String)| {
            let advice = match ends.contains(line) {
                true => "; if it is no part of the maze, begin it with `// `",
                false => "",
            };
            source.at(*line, *column, format!("{message}{advice}"))
        };
        return Err(ragged.iter().map(place).collect());
    }
    let is_spaced = |row: &&str| row.chars().skip(1).step_by(2).all(|gap| gap == ' ');
    if widths.len() > 2 && widths[0] > 3 && rows.squares.iter().all(is_spaced) {
        let message = "there is a space between every two squares, which would be read as floor; \
                       take those spaces out";
        return Err(vec![rows.at(source, Square::new(1, 0), message.into())]);
    }
    let legend = Legend::of_text(&alphabet(&rows), entries);
    let spec = SectionSpec {
        version: SectionSpec::VERSION,
        mode: (entries
            .iter()
            .find_map(|&(_, mark)| ModeKind::of_mark(mark)))
        .unwrap_or_default(),
        rows: rows.squares.iter().map(|&row| row.to_owned()).collect(),
        ..SectionSpec::default()
    };
    let locate = |problems: Vec<Problem>| -> Vec<_> {
        let place = |problem: Problem| {
            let square = match problem.path.0[..] {
                [_, Step::Index(row), Step::Character(column)] => {
                    Square::new(column as i32, row as i32)
                }
                _ => Square::default(),
            };
            rows.at(source, square, problem.message)
        };
        problems.into_iter().map(place).collect()
    };
    let section = spec.build_with(&legend).map_err(locate)?;
    let warnings = Census::of(&spec.rows, &legend, spec.mode).warnings();
    Ok((section, locate(warnings)))
}

/// Draws the walls, ends and collectibles in place of the maze in `typed`, with its characters.
pub(super) fn write(typed: &str, parts: &Parts) -> Result<String, WriteError> {
    let (entrance, exit, collectibles) = (parts.entrance, parts.exit, &parts.collectibles);
    if entrance == exit || collectibles.contains(&entrance) || collectibles.contains(&exit) {
        return Err(WriteError::SharedSquare);
    }
    let before = rows(typed);
    let has = |character| before.squares.iter().any(|row| row.contains(character));
    let (wall, _) = alphabet(&before)[0];
    let draw = |floor: char| -> Vec<String> {
        let character = |square| match square {
            _ if square == entrance => 'S',
            _ if square == exit && has('E') => 'E',
            _ if square == exit => 'X',
            _ if collectibles.contains(&square) => '$',
            _ if parts.grid.is_wall(square) => wall,
            _ => floor,
        };
        let row =
            |row| (0..parts.grid.columns()).map(move |column| character(Square::new(column, row)));
        (0..parts.grid.rows())
            .map(|number| row(number).collect())
            .collect()
    };
    let spaced = draw(' ');
    // Spaces at the edge of the drawing could be taken for a margin.
    let is_walled = |row: &String| row.trim().len() == row.len();
    let keeps_spaces = has(' ') && !has('.') && spaced.iter().all(is_walled);
    Ok(before.replace(typed, if keeps_spaces { spaced } else { draw('.') }))
}
