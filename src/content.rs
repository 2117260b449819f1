//! Content files: those built into the binary, and those that a player names.

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use labyrinth_rules::book::Book;
use labyrinth_rules::campaign::{Campaign, CampaignFile};
use labyrinth_rules::court::Catalogue;
use labyrinth_rules::seed::Seed;
use labyrinth_sound::music::{Piece, Score};
use labyrinth_text::{Diagnostic, Severity, Source};

use crate::{jobs, store};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The address of this release's browser build, if the build was told it. Shared puzzles link there.
pub(crate) const SITE: Option<&str> = match option_env!("LABYRINTH_SITE_URL") {
    Some(address) if !address.is_empty() => Some(address),
    _ => None,
};

/// Reads the campaign in `source`, which came from `path`, with the files that it names.
pub(crate) fn read_campaign(path: &Path, source: &Source) -> Result<CampaignFile, Vec<Diagnostic>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    CampaignFile::read(source, |name| {
        let bytes = store::read_inside(folder, name).map_err(|error| error.to_string())?;
        Ok((folder.join(name).display().to_string(), bytes))
    })
}

/// A built-in file, by a name such as `campaign.ron`.
pub fn built_in_bytes(name: &str) -> Option<&'static [u8]> {
    Some(ASSETS.get_file(name)?.contents())
}

/// The names of the built-in files in a folder such as `terminals`, in order.
pub fn built_in_names(folder: &str) -> Vec<String> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    // A file that is named after a folder beside it is that folder's table of contents.
    let mut names: Vec<_> = files
        .filter(|file| ASSETS.get_dir(file.path().with_extension("")).is_none())
        .map(|file| file.path().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

/// The campaign that the game ships with.
pub fn built_in() -> Arc<Campaign> {
    built_in_file().campaign
}

/// The same, able to point into its files.
pub(crate) fn built_in_file() -> CampaignFile {
    let open = |name: &str| {
        let bytes = built_in_bytes(name).ok_or("it is not built in")?;
        Ok::<_, String>((format!("assets/{name}"), bytes.to_vec()))
    };
    let (name, bytes) = open("campaign.ron").expect("the campaign is built in");
    let read = Source::decode(name, &bytes)
        .map_err(|error| vec![error])
        .and_then(|source| CampaignFile::read(&source, open));
    read.unwrap_or_else(|errors| panic!("the built-in campaign is broken: {}", errors[0]))
}

/// Names a folder to read in place of the built-in library, so that it can be changed with no build.
const LIBRARY_VARIABLE: &str = "LABYRINTH_LIBRARY";

/// The files of looks, paints and props.
pub(crate) fn library_files() -> Vec<Result<Source, Diagnostic>> {
    let Some(folder) = std::env::var_os(LIBRARY_VARIABLE) else {
        let names = built_in_names("library");
        return names.iter().map(|name| Ok(built_in_source(name))).collect();
    };
    match store::list(Path::new(&folder)) {
        Ok(paths) => paths.iter().map(|path| store::read_source(path)).collect(),
        Err(cause) => vec![Err(Diagnostic::about_file(
            folder.display().to_string(),
            cause.to_string(),
        ))],
    }
}

/// The names in those files. One that cannot be read adds none, as it adds nothing to the game.
pub fn library_names() -> &'static Catalogue {
    static NAMES: LazyLock<Catalogue> = LazyLock::new(|| {
        let mut names = Catalogue::default();
        for file in library_files() {
            if let Err(fault) = file.and_then(|file| names.add(&file)) {
                crate::stderr::tell(fault.render(Severity::Error));
            }
        }
        names
    });
    &NAMES
}

fn built_in_source(name: &str) -> Source {
    let text = String::from_utf8_lossy(built_in_bytes(name).unwrap_or_default());
    Source::new(format!("assets/{name}"), &text)
}

/// A seed that differs from run to run, short enough to type again.
pub(crate) fn chance_seed() -> Seed {
    Seed::from(jobs::chance() >> 32)
}

/// The puzzle book that the game ships with.
pub fn book() -> &'static Book {
    static BOOK: LazyLock<Book> = LazyLock::new(|| {
        let read = read_book().map(|(book, _)| book);
        read.unwrap_or_else(|errors| panic!("the built-in puzzle book is broken: {}", errors[0]))
    });
    &BOOK
}

/// The same, with the text of each puzzle.
pub(crate) fn read_book() -> Result<(Book, Vec<Source>), Vec<Diagnostic>> {
    let mut sources = Vec::new();
    let book = Book::read(&built_in_source("terminals/book.ron"), |folder| {
        let names = built_in_names(&format!("terminals/book/{folder}"));
        let chapter: Vec<_> = names.iter().map(|name| built_in_source(name)).collect();
        sources.extend_from_slice(&chapter);
        chapter
    })?;
    Ok((book, sources))
}

/// A piece of the music. It is read the first time that it is asked for, in about a millisecond.
pub(crate) fn score(piece: Piece) -> Arc<Score> {
    static SCORES: [OnceLock<Arc<Score>>; Piece::ALL.len()] =
        [const { OnceLock::new() }; Piece::ALL.len()];
    let read = || {
        let read = Score::read(piece, |name| built_in_source(&format!("music/{name}")));
        Arc::new(read.unwrap_or_else(|error| panic!("the built-in music is broken: {error}")))
    };
    SCORES[piece as usize].get_or_init(read).clone()
}
