//! Undo and redo. A step keeps only the text that it changed, so there need be no limit.

/// One replacement in one sheet's text.
struct Change {
    sheet: usize,
    at: usize,
    removed: String,
    inserted: String,
}

impl Change {
    fn between(sheet: usize, old: &str, new: &str) -> Self {
        let same = |(a, b): &(u8, u8)| a == b;
        let at = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let tail = old[at..]
            .bytes()
            .rev()
            .zip(new[at..].bytes().rev())
            .take_while(same)
            .count();
        let tail = old.len() - old.ceil_char_boundary(old.len() - tail);
        Self {
            sheet,
            at,
            removed: old[at..old.len() - tail].into(),
            inserted: new[at..new.len() - tail].into(),
        }
    }

    /// Makes the change in reverse, and becomes the change that would undo that.
    fn revert(&mut self, text: &mut String) {
        text.replace_range(self.at..self.at + self.inserted.len(), &self.removed);
        std::mem::swap(&mut self.removed, &mut self.inserted);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Vec<Change>>,
    undone: Vec<Vec<Change>>,
    /// Whether changes still join the last step, as in one drag or one field's typing.
    open: bool,
}

impl History {
    pub fn record(&mut self, sheet: usize, old: &str, new: &str) {
        self.undone.clear();
        let change = Change::between(sheet, old, new);
        match self.done.last_mut().filter(|_| self.open) {
            Some(step) => step.push(change),
            None => self.done.push(vec![change]),
        }
        self.open = true;
    }

    pub fn end_step(&mut self) {
        self.open = false;
    }

    pub fn can(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.done.is_empty(),
            Direction::Redo => !self.undone.is_empty(),
        }
    }

    /// Changes `texts` by one step, and gives the sheets that it touched.
    pub fn travel(&mut self, direction: Direction, texts: &mut [&mut String]) -> Vec<usize> {
        self.open = false;
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let Some(mut step) = from.pop() else {
            return Vec::new();
        };
        step.reverse();
        step.iter_mut()
            .for_each(|change| change.revert(texts[change.sheet]));
        let mut sheets: Vec<_> = step.iter().map(|change| change.sheet).collect();
        sheets.dedup();
        to.push(step);
        sheets
    }
}
