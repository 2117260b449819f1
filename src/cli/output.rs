//! The one rule for writing files, which every command follows.
//!
//! A picture, a trace or a report can be made again, so a new one replaces an old one. Any other
//! file that holds other bytes is refused, before the long work begins, unless `--force` is given.

use std::io;
use std::path::{Path, PathBuf};

use labyrinth_research::report::{self, PAGE_FILE};
use labyrinth_text::MAX_BYTES;

use super::Failure;
use crate::store::{self, Record};

/// Enough of a file to tell what kind it is.
const START_BYTES: usize = 4096;

/// How a trace begins.
pub const TRACE_HEADING: &str = "tick,x,y,angle_rad";

/// The `--force` option. Each method gives leave to write one kind of output, or refuses it.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Overwrite {
    /// Replace a file that holds something else, which is otherwise refused
    #[arg(long)]
    force: bool,
}

/// A file that may be written.
pub struct Output(PathBuf);

impl Output {
    /// Writes it whole or not at all.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        match store::write_atomically(&self.0, bytes.as_ref()) {
            // A reader that stops early, as `head` does, has what it wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(unwritable(&self.0)),
        }
    }
}

impl Overwrite {
    pub fn picture(self, path: &Path) -> Result<Output, Failure> {
        self.allow(path, START_BYTES, |start| {
            let text = text_of(start);
            start.starts_with(b"\x89PNG")
                || (text.starts_with('<') && text.contains("<svg") && !text.contains("<html"))
        })
    }

    /// For pictures whose names are not known yet, which may therefore take any PNG's name.
    pub fn folder_of_pictures(self, folder: &Path) -> Result<(), Failure> {
        store::probe_writing(&folder.join("picture.png")).map_err(unwritable(folder))?;
        let mut files = store::list(folder).unwrap_or_default();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "png"));
        files
            .iter()
            .try_for_each(|file| self.picture(file).map(drop))
    }

    pub fn trace(self, path: &Path) -> Result<Output, Failure> {
        self.allow(path, START_BYTES, |start| {
            text_of(start).starts_with(TRACE_HEADING)
        })
    }

    /// One of a report's files. Its tables count as a report's if the page beside them is one.
    pub fn report(self, folder: &Path, name: &str) -> Result<Output, Failure> {
        let page = folder.join(PAGE_FILE);
        let is_report = store::is_file(&page)
            && store::read_start(&page, START_BYTES)
                .is_ok_and(|start| report::is_page(&text_of(&start)));
        self.replace_if(&folder.join(name), is_report)
    }

    /// A file that the command knows, or does not know, for one that it can make again.
    pub fn replace_if(self, path: &Path, is_own: bool) -> Result<Output, Failure> {
        self.allow(path, 1, |_| is_own)
    }

    /// No two recordings are alike. Each later round of the endless labyrinth has a file of its own.
    pub fn recording(self, path: &Path, is_endless: bool) -> Result<Record, Failure> {
        let rounds = Record::later_rounds_of(path)
            .into_iter()
            .filter(|_| is_endless);
        for file in [path.to_owned()].into_iter().chain(rounds) {
            self.allow(&file, 1, |_| false)?;
        }
        Ok(Record::To(path.to_owned()))
    }

    /// For a large file that comes out the same each time. `make` is called only if there is one already.
    pub fn same_again(
        self,
        path: &Path,
        make: impl FnOnce() -> Vec<u8>,
    ) -> Result<Output, Failure> {
        self.allow(path, 1, |_| {
            let made = make();
            store::read_start(path, made.len() + 1).is_ok_and(|found| found == made)
        })
    }

    /// Writes content, unless any of the files holds something else. Then it writes none.
    pub fn write_content(self, files: &[(impl AsRef<Path>, String)]) -> Result<(), Failure> {
        let allow = |(path, text): &(_, String)| {
            self.allow(AsRef::as_ref(path), text.len() + 1, |found| {
                found == text.as_bytes()
            })
        };
        let outputs = files.iter().map(allow).collect::<Result<Vec<_>, _>>()?;
        outputs
            .iter()
            .zip(files)
            .try_for_each(|(output, (_, text))| output.write(text))
    }

    /// Writes RON that takes long to make. The file ends with a checksum of itself and of `recipe`,
    /// which tells before `make` is called whether the same command wrote it and nobody has edited it.
    pub fn write_generated<T>(
        self,
        path: &Path,
        recipe: &str,
        make: impl FnOnce() -> Result<(String, T), Failure>,
    ) -> Result<T, Failure> {
        const LEAD: &str = "// Checksum, by which `generate` knows a file that nobody has edited: ";
        let sealed = |text: &str| {
            let checksum = crc32fast::hash(format!("{recipe}{text}").as_bytes());
            format!("{text}{LEAD}{checksum:08x}\n")
        };
        self.allow(path, MAX_BYTES, |found| {
            let found = String::from_utf8_lossy(found);
            found
                .rsplit_once(LEAD)
                .is_some_and(|(text, _)| sealed(text) == found)
        })?;
        let (text, made) = make()?;
        self.write_content(&[(path, sealed(&text))])?;
        Ok(made)
    }

    /// `may_go` sees up to `bytes` of what the file holds, if it holds anything.
    fn allow(
        self,
        path: &Path,
        bytes: usize,
        may_go: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Output, Failure> {
        let is_free = |found: Vec<u8>| found.is_empty() || may_go(&found);
        if !self.force && store::is_file(path) && !store::read_start(path, bytes).is_ok_and(is_free)
        {
            let cause = "it already holds something else; choose another name, or add --force to replace it";
            return Err(Failure::file(path, cause));
        }
        store::probe_writing(path).map_err(unwritable(path))?;
        Ok(Output(path.to_owned()))
    }
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::file(path, format_args!("cannot be written: {error}"))
}

fn text_of(start: &[u8]) -> String {
    let text = String::from_utf8_lossy(start);
    text.trim_start_matches('\u{feff}').trim_start().to_owned()
}
