//! Finds the recordings in files, folders and zip archives, and accounts for every other file.

use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use labyrinth_rules::recording::{
    EXTENSION, Header, MAX_BYTES, Recording, RecordingError, is_recording,
};
use zip::ZipArchive;
use zip::result::ZipError;

use super::{File, is_file, is_folder, is_link, list, open, read_at_most, real_path, size};

const MAX_ZIP_ENTRIES: usize = 5000;

/// What is read from an archive may unpack to this much, plus [`UNPACK_RATIO`] times its size.
const UNPACK_ALLOWANCE_BYTES: u64 = 8 << 20;
const UNPACK_RATIO: u64 = 100;

/// A mail program may put the players' archives into one of its own.
const MAX_ZIP_DEPTH: usize = 2;

/// Why a file gave nothing.
#[derive(Debug, thiserror::Error)]
pub enum Unused {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Recording(#[from] RecordingError),
    #[error("it is neither a file nor a folder")]
    NotAFile,
    #[error("a link to a folder is not followed")]
    LinkedFolder,
    #[error("the folder holds no recording")]
    EmptyFolder,
    #[error("the zip file holds no recording")]
    EmptyZip,
    #[error("cannot be unzipped: {0}")]
    Zip(#[from] ZipError),
    #[error("the zip file holds more than the limit of {MAX_ZIP_ENTRIES} files")]
    TooManyEntries,
    #[error("it would unzip to more than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("zip files are opened only {MAX_ZIP_DEPTH} deep")]
    TooDeep,
    #[error("it holds several recordings; name one, such as {}", .0.display())]
    Several(PathBuf),
}

/// A file on disk, or one inside an archive.
#[derive(Clone, Debug)]
pub struct Place {
    file: PathBuf,
    /// The entry to take from each archive on the way in.
    entries: Vec<usize>,
    /// With an archive written as if it were a folder.
    pub path: PathBuf,
}

impl Place {
    fn of_file(path: &Path) -> Self {
        Self {
            file: path.to_owned(),
            entries: Vec::new(),
            path: path.to_owned(),
        }
    }

    fn inside(&self, index: usize, name: &str) -> Self {
        let mut inner = self.clone();
        inner.entries.push(index);
        inner.path.as_mut_os_string().push(format!("/{name}"));
        inner
    }

    pub fn read(&self) -> Result<Recording, Unused> {
        let bytes = match self.entries.split_first() {
            None => read_at_most(&self.file, MAX_BYTES as u64)?,
            Some((&outer, inner)) => {
                let bytes = unzip(&mut open_zip(&self.file)?, outer)?;
                inner.iter().try_fold(bytes, |bytes, &index| {
                    unzip(&mut ZipArchive::new(Cursor::new(bytes))?, index)
                })?
            }
        };
        Ok(Recording::read(bytes)?)
    }
}

/// Goes through files and folders in order, and shows `found` each one's header or why it has none.
pub struct Search<'a> {
    /// A folder to pass over, as the system names it.
    avoided: Option<PathBuf>,
    found: &'a mut dyn FnMut(Place, Result<Header, Unused>),
    recordings: usize,
}

impl<'a> Search<'a> {
    pub fn new(found: &'a mut dyn FnMut(Place, Result<Header, Unused>)) -> Self {
        Self {
            avoided: None,
            found,
            recordings: 0,
        }
    }

    /// Passes over a folder that lies inside one that is searched.
    pub fn avoiding(self, folder: &Path) -> Self {
        Self {
            avoided: Some(real_path(folder)),
            ..self
        }
    }

    pub fn look_in(&mut self, path: &Path) {
        let before = self.recordings;
        let searched = match is_folder(path) {
            true => self.folder(path),
            false => self.file(path),
        };
        match searched {
            Ok(()) if is_folder(path) && self.recordings == before => {
                self.refuse(path, Unused::EmptyFolder)
            }
            Ok(()) => {}
            Err(why) => self.refuse(path, why),
        }
    }

    fn refuse(&mut self, path: &Path, why: Unused) {
        (self.found)(Place::of_file(path), Err(why));
    }

    fn accept(&mut self, place: Place, header: Result<Header, Unused>) {
        self.recordings += usize::from(header.is_ok());
        (self.found)(place, header);
    }

    fn folder(&mut self, folder: &Path) -> Result<(), Unused> {
        for path in list(folder)? {
            let searched = match is_folder(&path) {
                // It could lead round in a circle.
                true if is_link(&path) => Err(Unused::LinkedFolder),
                true if self.avoided.is_some() && Some(real_path(&path)) == self.avoided => Ok(()),
                true => self.folder(&path),
                false => self.file(&path),
            };
            searched.unwrap_or_else(|why| self.refuse(&path, why));
        }
        Ok(())
    }

    fn file(&mut self, path: &Path) -> Result<(), Unused> {
        let (place, bytes) = (Place::of_file(path), size(path)?);
        if !is_file(path) {
            return Err(Unused::NotAFile);
        }
        match Kind::of(path, open(path)?)? {
            Kind::Recording => self.accept(place, super::read_header(path)),
            Kind::Zip => {
                let mut left_bytes =
                    UNPACK_ALLOWANCE_BYTES + UNPACK_RATIO.saturating_mul(bytes).min(u64::MAX / 2);
                self.zip(&place, open_zip(path)?, &mut left_bytes)?;
            }
        }
        Ok(())
    }

    fn zip(
        &mut self,
        place: &Place,
        mut archive: ZipArchive<impl Read + Seek>,
        left_bytes: &mut u64,
    ) -> Result<(), Unused> {
        if archive.len() > MAX_ZIP_ENTRIES {
            return Err(Unused::TooManyEntries);
        }
        let (mut unused, before) = (Vec::new(), self.recordings);
        for index in 0..archive.len() {
            let name = archive
                .name_for_index(index)
                .transpose()?
                .unwrap_or_default();
            if !name.ends_with('/') {
                let inner = place.inside(index, &name);
                let searched = self.entry(&inner, &mut archive, index, left_bytes);
                unused.extend(searched.err().map(|why| (inner, why)));
            }
        }
        // A document or a spreadsheet is a zip file too, and its parts are not worth naming.
        let is_foreign =
            |why: &Unused| matches!(why, Unused::Recording(RecordingError::NotARecording));
        if self.recordings == before && unused.iter().all(|(_, why)| is_foreign(why)) {
            return Err(Unused::EmptyZip);
        }
        unused
            .into_iter()
            .for_each(|(place, why)| self.accept(place, Err(why)));
        Ok(())
    }

    fn entry(
        &mut self,
        place: &Place,
        archive: &mut ZipArchive<impl Read + Seek>,
        index: usize,
        left_bytes: &mut u64,
    ) -> Result<(), Unused> {
        let entry = archive.by_index(index)?;
        let (size, kind) = (entry.size(), Kind::of(&place.path, entry)?);
        *left_bytes = (left_bytes.checked_sub(size)).ok_or(Unused::TooLarge(*left_bytes))?;
        match kind {
            Kind::Zip if place.entries.len() >= MAX_ZIP_DEPTH => Err(Unused::TooDeep),
            Kind::Zip => self.zip(
                place,
                ZipArchive::new(Cursor::new(unzip(archive, index)?))?,
                left_bytes,
            ),
            Kind::Recording => {
                let header = Recording::read_header(&unzip(archive, index)?)?;
                self.accept(place.clone(), Ok(header));
                Ok(())
            }
        }
    }
}

enum Kind {
    Recording,
    Zip,
}

impl Kind {
    /// By a file's first bytes, since mail and chat programs rename files, or else by its name.
    fn of(path: &Path, file: impl Read) -> Result<Self, Unused> {
        let mut start = Vec::new();
        file.take(16).read_to_end(&mut start)?;
        let is_named = path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION));
        match start.starts_with(b"PK\x03\x04") {
            true => Ok(Self::Zip),
            false if is_recording(&start) || is_named => Ok(Self::Recording),
            false => Err(RecordingError::NotARecording.into()),
        }
    }
}

fn open_zip(path: &Path) -> Result<ZipArchive<BufReader<File>>, Unused> {
    Ok(ZipArchive::new(BufReader::new(open(path)?))?)
}

/// Of a damaged entry it gives what can be unpacked. A recording's own checksums find the damage.
fn unzip(archive: &mut ZipArchive<impl Read + Seek>, index: usize) -> Result<Vec<u8>, Unused> {
    let entry = archive.by_index(index)?;
    let (size, mut bytes) = (entry.size(), Vec::new());
    if size > MAX_BYTES as u64 {
        return Err(Unused::TooLarge(MAX_BYTES as u64));
    }
    match entry.take(size).read_to_end(&mut bytes) {
        Err(error) if bytes.is_empty() => Err(error.into()),
        _ => Ok(bytes),
    }
}

/// Opens one recording: a file, the only one in a zip file, or one named as `mail.zip/run.labrec`.
pub fn open_recording(path: &Path) -> Result<Recording, Unused> {
    let is_zip = |file: &&Path| {
        is_file(file)
            && matches!(
                open(file).map(|opened| Kind::of(file, opened)),
                Ok(Ok(Kind::Zip))
            )
    };
    let Some(archive) = path.ancestors().find(is_zip) else {
        return Place::of_file(path).read();
    };
    let (mut places, mut refusal) = (Vec::new(), Unused::EmptyZip);
    Search::new(&mut |place, header| match header {
        Ok(_) if place.path.starts_with(path) => places.push(place),
        Err(why) if path.starts_with(&place.path) => refusal = why,
        _ => {}
    })
    .look_in(archive);
    match &places[..] {
        [] => Err(refusal),
        [place] => place.read(),
        [first, ..] => Err(Unused::Several(first.path.clone())),
    }
}
