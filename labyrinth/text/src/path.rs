//! Names a value inside a typed file, so that a check needs no access to the text.

/// One move inwards: to a named field, or to an item of a list or tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(&'static str),
    Index(usize),
    /// A character of a text value, counted from 0. It can only be the last step.
    Character(usize),
}

impl From<&'static str> for Step {
    fn from(field: &'static str) -> Self {
        Self::Field(field)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The way from a file's outermost value to one inside it. Wrappers around a single value, such
/// as `Some(..)`, need no step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Step>);

/// Builds a [`Path`](crate::Path): `path!["rings", 2, "gaps"]`.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => {
        $crate::Path(vec![$($crate::Step::from($step)),*])
    };
}

impl Path {
    /// This path, one step longer.
    pub fn then(&self, step: impl Into<Step>) -> Self {
        let mut longer = self.clone();
        longer.0.push(step.into());
        longer
    }
}

/// An error or warning about the meaning of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: Path,
    pub message: String,
}

impl Problem {
    pub fn new(path: Path, message: impl Into<String>) -> Self {
        Self {
            path,
            message: message.into(),
        }
    }

    /// The same problem, seen from a file that holds the checked value at `outer`.
    pub fn within(mut self, outer: &Path) -> Self {
        self.path.0.splice(0..0, outer.0.iter().copied());
        self
    }
}
