//! An area's terminal, section and court, which are edited alike whether they are written in place or
//! lie in files of their own.

use std::path::{Path, PathBuf};

use labyrinth_rules::campaign::{AreaSpec, CampaignSpec, Content, Part, inside_folder};
use labyrinth_rules::court::CourtSpec;
use labyrinth_rules::section::SectionSpec;
use labyrinth_terminals::TerminalSpec;
use labyrinth_text::{Diagnostic, Source, path};

use super::disk::{Disk, Watch};
use super::sheet::{self, Original};
use super::{Project, ROOT, Sheet};

/// Why an area's terminal, section or court cannot be had.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PieceError {
    #[error("there is no {0}")]
    Absent(&'static str),
    #[error("`{name}` is no {wanted}")]
    WrongKind { name: String, wanted: &'static str },
    /// The name leads out of the campaign's folder.
    #[error("{0}")]
    BadName(String),
    #[error("`{0}` cannot be found until the campaign is saved beside it")]
    NoFolder(String),
    #[error("`{name}` cannot be read: {cause}")]
    Unreadable { name: String, cause: String },
    #[error("{0}")]
    Broken(Box<Diagnostic>),
}

/// A terminal, a section or a court.
pub trait Piece: Clone + PartialEq + 'static {
    /// The area's field that holds it.
    const FIELD: &'static str;

    fn within(content: &Content) -> Option<&Self>;
    fn into_content(self) -> Content;
    /// Only a court can be absent from an area that exists.
    fn part(campaign: &CampaignSpec, area: usize) -> Option<&Part<Self>>;
    fn put(campaign: &mut CampaignSpec, area: usize, part: Part<Self>);

    fn path(area: usize) -> labyrinth_text::Path {
        match area {
            HOME => path!["home"],
            _ => path!["areas", area, Self::FIELD],
        }
    }
}

/// In place of an area's number, it names the court that is the campaign's home.
pub const HOME: usize = usize::MAX;

macro_rules! piece {
    ($spec:ty, $variant:ident, $field:ident $(, $home:ident)?) => {
        impl Piece for $spec {
            const FIELD: &'static str = stringify!($field);

            fn within(content: &Content) -> Option<&Self> {
                if let Content::$variant(spec) = content {
                    Some(spec)
                } else {
                    None
                }
            }

            fn into_content(self) -> Content {
                Content::$variant(self)
            }

            fn part(campaign: &CampaignSpec, area: usize) -> Option<&Part<Self>> {
                $(if area == HOME {
                    return campaign.$home.as_ref();
                })?
                (&campaign.areas.get(area)?.$field).into()
            }

            fn put(campaign: &mut CampaignSpec, area: usize, part: Part<Self>) {
                $(if area == HOME {
                    return campaign.$home = Some(part);
                })?
                if let Some(area) = campaign.areas.get_mut(area) {
                    area.$field = part.into();
                }
            }
        }
    };
}

piece!(TerminalSpec, Terminal, terminal);
piece!(SectionSpec, Section, section);
piece!(CourtSpec, Court, court, home);

impl Project {
    /// A copy of a built-in file. A campaign gets its parts written in place, comments and all.
    pub fn built_in(disk: &'static dyn Disk, name: &str) -> Option<Self> {
        let read = |name: &str| Original::read(name, disk.built_in(name)?.to_vec()).ok();
        let mut whole = Self::of(disk, read(name)?, None);
        for area in (0..whole.areas().len()).chain([HOME]) {
            if let Some(file) = whole.file_of::<TerminalSpec>(area).and_then(read) {
                whole.embed::<TerminalSpec>(area, &file.text, &file.content);
            }
            if let Some(file) = whole.file_of::<SectionSpec>(area).and_then(read) {
                whole.embed::<SectionSpec>(area, &file.text, &file.content);
            }
            if let Some(file) = whole.file_of::<CourtSpec>(area).and_then(read) {
                whole.embed::<CourtSpec>(area, &file.text, &file.content);
            }
        }
        Some(Self::of(
            disk,
            Original::read(name, whole.text().into()).ok()?,
            None,
        ))
    }

    /// None, unless this is a campaign.
    pub fn areas(&self) -> &[AreaSpec] {
        match self.content() {
            Content::Campaign(campaign) => &campaign.areas,
            _ => &[],
        }
    }

    /// The file that an area names for a piece, if it names one.
    pub fn file_of<P: Piece>(&self, area: usize) -> Option<&str> {
        self.part::<P>(area)?.file()
    }

    fn part<P: Piece>(&self, area: usize) -> Option<&Part<P>> {
        match self.content() {
            Content::Campaign(campaign) => P::part(campaign, area),
            _ => None,
        }
    }

    /// A piece of an area, or why it cannot be had. Outside a campaign, `area` is 0.
    pub fn piece<P: Piece>(&self, area: usize) -> Result<&P, PieceError> {
        let Some(name) = self.file_of::<P>(area) else {
            let inline = self.part(area).and_then(Part::inline);
            return inline
                .or(P::within(self.content()))
                .ok_or(PieceError::Absent(P::FIELD));
        };
        let inside = inside_folder(name).map_err(|cause| PieceError::BadName(cause.to_string()))?;
        match (self.sheet_named(name), self.unread.get(&inside)) {
            (Some(index), _) => {
                P::within(&self.sheets[index].content).ok_or_else(|| wrong_kind::<P>(name))
            }
            (None, Some((cause, _))) => Err(cause.clone()),
            (None, None) => Err(PieceError::NoFolder(name.into())),
        }
    }

    pub fn set_piece<P: Piece>(&mut self, area: usize, piece: P) {
        match self
            .file_of::<P>(area)
            .and_then(|name| self.sheet_named(name))
        {
            Some(index) => self.edit(index, piece.into_content()),
            None if P::within(self.content()).is_some() => self.edit(ROOT, piece.into_content()),
            None => self.set_part(area, Part::Inline(piece)),
        }
    }

    pub fn set_part<P: Piece>(&mut self, area: usize, part: Part<P>) {
        if let Some(content) = self.with_part(area, part) {
            self.edit(ROOT, content);
        }
    }

    /// Gives an area the piece that `other` holds. A file in the campaign's folder
    /// is named; anything else is copied in.
    pub fn adopt<P: Piece>(&mut self, area: usize, other: &Self) -> Result<(), PieceError> {
        if P::within(other.content()).is_none() {
            let name = other.path().and_then(Path::file_name).unwrap_or_default();
            return Err(wrong_kind::<P>(&name.to_string_lossy()));
        }
        let name = || {
            let (file, folder) = (
                self.disk.real_path(other.path()?),
                self.disk.real_path(self.folder()?),
            );
            inside_folder(file.strip_prefix(folder).ok()?.to_str()?).ok()
        };
        match name() {
            Some(name) => self.set_part::<P>(area, Part::File(name)),
            None => self.embed::<P>(area, other.text(), other.content()),
        }
        Ok(())
    }

    /// Writes a part in place, so that the area no longer needs its file.
    pub fn write_in_place<P: Piece>(&mut self, area: usize) {
        if let Some(index) = self
            .file_of::<P>(area)
            .and_then(|name| self.sheet_named(name))
        {
            let Sheet { text, content, .. } = &self.sheets[index];
            self.embed::<P>(area, &text.clone(), &content.clone());
        }
    }

    /// The content with every part in place, ready to be built.
    pub fn whole(&self) -> Result<Content, PieceError> {
        let mut content = self.content().clone();
        if let Content::Campaign(campaign) = &mut content {
            for area in (0..campaign.areas.len()).chain([HOME]) {
                self.fill(campaign, area)?;
            }
        }
        Ok(content)
    }

    /// Puts in place, in a copy of the campaign, the files that one area names.
    pub(crate) fn fill(&self, copy: &mut CampaignSpec, area: usize) -> Result<(), PieceError> {
        self.fill_piece::<TerminalSpec>(copy, area)?;
        self.fill_piece::<SectionSpec>(copy, area)?;
        self.fill_piece::<CourtSpec>(copy, area)
    }

    fn fill_piece<P: Piece>(&self, copy: &mut CampaignSpec, area: usize) -> Result<(), PieceError> {
        if self.file_of::<P>(area).is_some() {
            P::put(copy, area, Part::Inline(self.piece::<P>(area)?.clone()));
        }
        Ok(())
    }

    fn embed<P: Piece>(&mut self, area: usize, text: &str, piece: &Content) {
        let Some(content) =
            P::within(piece).and_then(|piece| self.with_part(area, Part::Inline(piece.clone())))
        else {
            return;
        };
        let own = self.text();
        let with_comments = Source::new("", own).span_of(&P::path(area)).map(|span| {
            let line = own[..span.start].rsplit('\n').next().unwrap_or("");
            let indent = &line[..line.len() - line.trim_start().len()];
            let set_in = |line: &str| {
                if line.is_empty() {
                    "\n".into()
                } else {
                    format!("\n{indent}    {line}")
                }
            };
            let inner: String = text.lines().map(set_in).collect();
            format!(
                "{}Inline({inner}\n{indent}){}",
                &own[..span.start],
                &own[span.end..]
            )
        });
        match with_comments.filter(|text| sheet::means(text, &content)) {
            Some(text) => self.replace(ROOT, text, content),
            None => self.edit(ROOT, content),
        }
    }

    fn with_part<P: Piece>(&self, area: usize, part: Part<P>) -> Option<Content> {
        let Content::Campaign(mut campaign) = self.content().clone() else {
            return None;
        };
        P::put(&mut campaign, area, part);
        Some(Content::Campaign(campaign))
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.path()?.parent()
    }

    pub(super) fn sheet_named(&self, name: &str) -> Option<usize> {
        let name = inside_folder(name).ok()?;
        self.sheets.iter().position(|sheet| sheet.name == name)
    }

    fn names(&self) -> Vec<String> {
        let Content::Campaign(campaign) = self.content() else {
            return Vec::new();
        };
        (campaign.files())
            .filter_map(|name| inside_folder(name).ok())
            .collect()
    }

    /// A part that is no longer named keeps its sheet, for undo, but is neither saved nor watched.
    pub(super) fn sheets_in_use(&self) -> impl Iterator<Item = usize> {
        let names = self.names();
        (0..self.sheets.len())
            .filter(move |&index| index == ROOT || names.contains(&self.sheets[index].name))
    }

    pub(super) fn read_parts(&mut self) {
        let (names, Some(folder)) = (self.names(), self.folder().map(PathBuf::from)) else {
            return;
        };
        self.unread.retain(|name, _| names.contains(name));
        for name in names {
            if self.sheet_named(&name).is_some() || self.unread.contains_key(&name) {
                continue;
            }
            let path = folder.join(&name);
            let bytes =
                self.disk
                    .read_part(&folder, &name)
                    .map_err(|cause| PieceError::Unreadable {
                        name: name.clone(),
                        cause: cause.to_string(),
                    });
            match bytes.and_then(|bytes| {
                Original::read(&name, bytes)
                    .map_err(|errors| PieceError::Broken(errors[0].clone().into()))
            }) {
                Ok(original) => self.sheets.push(Sheet::new(&name, original, Some(&path))),
                Err(cause) => drop(
                    self.unread
                        .insert(name, (cause, Watch::new(&path, self.disk.read(&path).ok()))),
                ),
            }
        }
    }
}

fn wrong_kind<P: Piece>(name: &str) -> PieceError {
    let (name, wanted) = (name.into(), P::FIELD);
    PieceError::WrongKind { name, wanted }
}
