//! py_maze's JSON document, the one of its two formats that keeps a quest.

use std::collections::BTreeMap;
use std::fmt::Display;

use labyrinth_text::path;
use labyrinth_text::{Diagnostic, Path, Problem, Source};
use serde_json::Value;

use super::json_place::span_of;
use super::{MAX_ERRORS, WriteError, py_maze_ends, py_maze_parts, py_maze_unfit, ragged};
use crate::floor::{Fault, Item, Parts};
use crate::grid::{Grid, Square};
use crate::json_limits;
use crate::modes::Mode;
use crate::modes::quest::Quest;
use crate::section::Section;
use crate::seed::Seed;

/// Placing an error takes a few passes over the text, so a long text gets fewer of them.
pub(super) fn most_errors(source: &Source) -> usize {
    ((8 << 20) / source.text().len().max(1)).clamp(1, MAX_ERRORS)
}

pub(super) fn read(source: &Source) -> Result<(Parts, Mode), Vec<Diagnostic>> {
    json_limits::check(source.text().as_bytes())
        .map_err(|(at, cause)| vec![source.diagnose(at..at, cause.to_string())])?;
    let document: Value = serde_json::from_str(source.text()).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        // serde_json counts columns in bytes.
        let line_start: usize = source
            .text()
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let at = (line_start + error.column().saturating_sub(1)).min(source.text().len());
        vec![source.diagnose(at..at, format!("this is not valid JSON: {cause}"))]
    })?;
    let mut reader = Reader {
        text: source.text(),
        problems: Vec::new(),
    };
    let parts = reader.parts(&document);
    let place =
        |problem: Problem| source.diagnose(span_of(source.text(), &problem.path), problem.message);
    parts.filter(|_| reader.problems.is_empty()).ok_or_else(|| {
        reader
            .problems
            .into_iter()
            .take(most_errors(source))
            .map(place)
            .collect()
    })
}

pub(super) fn locate(source: &Source, fault: Fault) -> Diagnostic {
    let in_grid = |square: Square| {
        path![
            "grid",
            square.row.max(0) as usize,
            square.column.max(0) as usize
        ]
    };
    source.diagnose(
        span_of(source.text(), &fault.square.map_or(path![], in_grid)),
        fault.message,
    )
}

struct Reader<'a> {
    text: &'a str,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn refuse<T>(&mut self, path: Path, message: impl Into<String>) -> Option<T> {
        self.problems.push(Problem::new(path, message));
        None
    }

    fn parts(&mut self, document: &Value) -> Option<(Parts, Mode)> {
        match document.get("py_maze") {
            Some(version) if version.as_u64() == Some(1) => {}
            Some(version) if version.as_u64() > Some(1) => {
                let message = format!(
                    "this is py_maze's JSON of version {version}, and only version 1 can be read"
                );
                return self.refuse(path!["py_maze"], message);
            }
            Some(_) => {
                return self.refuse(
                    path!["py_maze"],
                    "`py_maze` must be the integer 1, the only version that can be read",
                );
            }
            None => {
                return self.refuse(
                    path![],
                    "this JSON has no `py_maze` key, so it is not a py_maze maze",
                );
            }
        }
        let seed = self.seed(&document["seed"]);
        let grid = self.grid(&document["grid"])?;
        let collectibles = self.list(
            &document["collectibles"],
            &path!["collectibles"],
            |reader, entry, path| {
                let [x, y] = reader.integers(entry, &path, "a collectible is [x, y]")?;
                reader.floor(&grid, (x, y), path, "a collectible")
            },
        );
        let mode = match &document["quest"] {
            Value::Null => Mode::default(),
            quest @ Value::Object(_) => Mode::Quest(self.quest(quest, &grid)),
            _ => return self.refuse(path!["quest"], "`quest` must be an object or null"),
        };
        let parts = Parts {
            seed,
            collectibles,
            ..py_maze_parts(grid)
        };
        Some((parts, mode))
    }

    fn seed(&mut self, seed: &Value) -> Option<Seed> {
        match seed {
            Value::Null => None,
            Value::String(word) => Some(Seed::new(word)),
            _ => {
                // Taken from the text, since an integer may be too long for any number type.
                let typed = &self.text[span_of(self.text, &path!["seed"])];
                if is_integer(typed) || seed.is_boolean() {
                    return Some(Seed::new(typed));
                }
                self.refuse(path!["seed"], "`seed` must be an integer, a string or null")
            }
        }
    }

    fn grid(&mut self, grid: &Value) -> Option<Grid> {
        let Some(rows) = grid.as_array() else {
            return self.refuse(
                path!["grid"],
                "`grid` must be a list of rows, each a list of true (wall) and false (floor)",
            );
        };
        let mut widths = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let Some(row) = row.as_array() else {
                return self.refuse(
                    path!["grid", index],
                    "a row must be a list of true (wall) and false (floor)",
                );
            };
            if let Some(column) = row.iter().position(|square| !square.is_boolean()) {
                return self.refuse(
                    path!["grid", index, column],
                    "a square must be true (wall) or false (floor)",
                );
            }
            widths.push(row.len());
        }
        if let Some(message) = py_maze_unfit(&widths) {
            return self.refuse(path!["grid"], message);
        }
        let earlier = self.problems.len();
        self.problems.extend(
            ragged(&widths).map(|(row, _, message)| Problem::new(path!["grid", row], message)),
        );
        let is_wall = |square: Square| rows[square.row as usize][square.column as usize] == true;
        (self.problems.len() == earlier)
            .then(|| Grid::from_fn(widths[0] as i32, rows.len() as i32, is_wall))
    }

    fn quest(&mut self, quest: &Value, grid: &Grid) -> Quest {
        let mut stages = |key: &'static str, name: &str| -> BTreeMap<Square, Item> {
            self.list(&quest[key], &path!["quest", key], |reader, entry, path| {
                let [x, y, item] =
                    reader.integers(entry, &path, &format!("{name} is [x, y, item]"))?;
                let item = Item::try_from(item)
                    .map_or_else(|why| reader.refuse(path.then(2), why.to_string()), Some);
                reader.floor(grid, (x, y), path, name).zip(item)
            })
        };
        let (doors, boxes) = (stages("doors", "a door"), stages("boxes", "a box"));
        let guide = Some(&quest["guide"])
            .filter(|guide| !guide.is_null())
            .and_then(|guide| {
                let [x, y] =
                    self.integers(guide, &path!["quest", "guide"], "the guide is [x, y]")?;
                self.floor(grid, (x, y), path!["quest", "guide"], "the guide")
            });
        Quest {
            doors,
            boxes,
            guide,
        }
    }

    /// The entries of a list that may be null or absent.
    fn list<T, All: FromIterator<T>>(
        &mut self,
        list: &Value,
        path: &Path,
        entry: impl Fn(&mut Self, &Value, Path) -> Option<T>,
    ) -> All {
        if !list.is_array() && !list.is_null() {
            self.refuse::<()>(path.clone(), "this must be a list or null");
        }
        let entries = list.as_array().into_iter().flatten().enumerate();
        entries
            .map_while(|(index, value)| {
                (self.problems.len() < MAX_ERRORS).then(|| entry(self, value, path.then(index)))
            })
            .flatten()
            .collect()
    }

    fn integers<const N: usize>(
        &mut self,
        entry: &Value,
        path: &Path,
        shape: &str,
    ) -> Option<[i64; N]> {
        let numbers = entry.as_array().and_then(|numbers| {
            numbers
                .iter()
                .map(Value::as_i64)
                .collect::<Option<Vec<_>>>()
        });
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .or_else(|| self.refuse(path.clone(), format!("{shape}, in integers")))
    }

    fn floor(&mut self, grid: &Grid, (x, y): (i64, i64), path: Path, name: &str) -> Option<Square> {
        let square = i32::try_from(x)
            .ok()
            .zip(i32::try_from(y).ok())
            .map(Square::from);
        match square.filter(|&square| grid.contains(square)) {
            None => self.refuse(
                path,
                format!(
                    "{name} at ({x}, {y}) is outside the {} x {} grid",
                    grid.columns(),
                    grid.rows()
                ),
            ),
            Some(square) if grid.is_wall(square) => {
                self.refuse(path, format!("{name} at {square} is in a wall"))
            }
            floor => floor,
        }
    }
}

/// Whether JSON would write this text as an integer.
fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    text == "0"
        || (digits.starts_with(|first| ('1'..='9').contains(&first))
            && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// One line, with py_maze's own key order and spacing.
pub(super) fn write(parts: &Section) -> Result<String, WriteError> {
    let grid = &parts.grid;
    let place = |square: Square| list([square.column, square.row]);
    let (entrance, exit) = py_maze_ends(grid);
    let seed = match parts.seed.as_ref().map(Seed::as_str) {
        Some(seed) if is_integer(seed) => seed.to_owned(),
        seed => Value::from(seed).to_string(),
    };
    let mut text = format!(
        r#"{{"py_maze": 1, "seed": {seed}, "entrance": {}, "exit": {}, "collectibles": {}, "solution": null, "#,
        place(entrance),
        place(exit),
        list(parts.collectibles.iter().copied().map(place)),
    );
    if let Mode::Quest(quest) = &parts.mode {
        let stages = |stages: &BTreeMap<Square, Item>| {
            list(
                stages
                    .iter()
                    .map(|(square, item)| list([square.column, square.row, item.number().into()])),
            )
        };
        let guide = quest.guide.map_or("null".to_owned(), place);
        text += &format!(
            r#""quest": {{"doors": {}, "boxes": {}, "guide": {guide}}}, "#,
            stages(&quest.doors),
            stages(&quest.boxes)
        );
    }
    let rows = (0..grid.rows())
        .map(|row| list((0..grid.columns()).map(|column| grid.is_wall(Square::new(column, row)))));
    text += &format!("\"grid\": {}}}\n", list(rows));
    match json_limits::check(text.as_bytes()) {
        Ok(()) => Ok(text),
        Err(_) => Err(WriteError::TooLargeForJson),
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}
