//! Options whose values are names that the rules know.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};

/// Reads a name with the rules' own parser, and lists the names for a shell to complete.
#[derive(Clone)]
pub(super) struct Names<T, const N: usize>(
    pub [&'static str; N],
    pub fn(&str) -> Result<T, String>,
);

impl<T: Clone + Send + Sync + 'static, const N: usize> TypedValueParser for Names<T, N> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.1.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.into_iter().map(PossibleValue::new)))
    }
}

/// The one of `all` that has the name typed, or else a refusal that lists them: "the modes are …".
pub(super) fn find<T: Copy, const N: usize>(
    typed: &str,
    plural: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let known = all.into_iter().find(|&value| name(value) == typed);
    known.ok_or_else(|| format!("the {plural} are {}", all.map(name).join(", ")))
}
