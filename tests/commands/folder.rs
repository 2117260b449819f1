//! An empty folder to run the program in.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// One column of a CSV file.
    pub fn column(&self, file: &str, name: &str) -> Vec<String> {
        let reader = csv::Reader::from_path(self.path().join(file)).unwrap();
        let rows = reader.into_deserialize::<BTreeMap<String, String>>();
        rows.map(|row| row.unwrap()[name].clone()).collect()
    }

    /// Words are split at spaces, except between double quotes.
    pub fn command(&self, line: &str) -> Command {
        let words = (line.split('"').enumerate()).flat_map(|(at, part)| match at % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_labyrinth"));
        command.args(words).current_dir(self.path()).env_clear();
        command.env("LABYRINTH_HOME", self.path().join("home"));
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The reply to a command line that must end with `code`.
    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Value {
        let output = self.command(line).arg("--json").output().unwrap();
        let notices = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{line}: {notices}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// What a command line says on stderr.
    pub fn notices(&self, line: &str) -> String {
        String::from_utf8(self.run(line).stderr).unwrap()
    }
}
