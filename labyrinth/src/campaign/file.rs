//! Reads a campaign with the files that it names, and points back into them.

use std::sync::Arc;

use labyrinth_terminals::TerminalSpec;
use labyrinth_text::path;
use labyrinth_text::{Diagnostic, MAX_RON_BYTES, Path, Problem, Source, Step};

use super::build::{ENOUGH_PROBLEMS, MAX_AREAS, MAX_SQUARES, misfits, too_many_squares};
use super::{Campaign, CampaignSpec, FORMAT_VERSION, Part};
use crate::court::{self, CourtSpec};
use crate::floor::Fault;
use crate::section::{SectionFile, SectionFormat, SectionSpec};

/// The most text that a campaign's files may hold together.
const MAX_PART_BYTES: usize = 8 << 20;

/// A campaign that still knows which file, line and column each of its values came from.
pub struct CampaignFile {
    pub campaign: Arc<Campaign>,
    /// About what is typed and has no effect.
    pub warnings: Vec<Diagnostic>,
    source: Source,
    parts: Vec<PartSources>,
    home: Option<Source>,
}

/// An area's own files. A part that is written out in place has none.
#[derive(Default)]
struct PartSources {
    terminal: Option<Source>,
    court: Option<Source>,
    section: Option<(Source, SectionFormat)>,
}

/// The campaign's folder, and how much has been read from it.
struct Folder<Open> {
    open: Open,
    bytes: usize,
    /// About the campaign's own text. They are placed together, which takes one pass over it.
    problems: Vec<Problem>,
}

impl<Open: FnMut(&str) -> Result<(String, Vec<u8>), String>> Folder<Open> {
    /// The text of the file that the campaign names at `at`.
    fn fetch(&mut self, at: Path, name: &str) -> Result<Source, Vec<Diagnostic>> {
        let opened = inside_folder(name)
            .map_err(|why| why.to_string())
            .and_then(|name| (self.open)(&name));
        self.bytes += opened.as_ref().map_or(0, |(_, read)| read.len());
        let cause = match opened {
            Ok((label, read)) if self.bytes <= MAX_PART_BYTES => {
                return Source::decode(label, &read).map_err(|error| vec![error]);
            }
            Ok(_) => format!(
                "the campaign's files pass the limit of {} MiB in all",
                MAX_PART_BYTES >> 20
            ),
            Err(cause) => format!("`{name}` cannot be read: {cause}"),
        };
        self.problems.push(Problem::new(at, cause));
        Err(Vec::new())
    }
}

impl CampaignFile {
    /// `open` gives the bytes of a file in the campaign's folder, with the name to call it by in
    /// messages. It is never given a path that climbs out of the folder.
    pub fn read(
        source: &Source,
        open: impl FnMut(&str) -> Result<(String, Vec<u8>), String>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut spec: CampaignSpec = source.parse_versioned(FORMAT_VERSION)?;
        let (mut parts, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        let mut squares = 0;
        let mut folder = Folder {
            open,
            bytes: 0,
            problems: Vec::new(),
        };
        let mut home = None;
        if let Some(Part::File(name)) = &spec.home {
            match (folder.fetch(path!["home"], name)).and_then(|file| Ok((read_home(&file)?, file)))
            {
                Ok((court, file)) => (spec.home, home) = (Some(Part::Inline(court)), Some(file)),
                Err(found) => errors.extend(found),
            }
        }
        for (index, area) in spec.areas.iter_mut().enumerate().take(MAX_AREAS) {
            let mut fetch =
                |field: &'static str, name: &str| folder.fetch(path!["areas", index, field], name);
            let mut sources = PartSources::default();
            if let Part::File(name) = &area.terminal {
                match fetch("terminal", name)
                    .and_then(|file| Ok((TerminalSpec::read(&file)?.0, file)))
                {
                    Ok((terminal, file)) => {
                        (area.terminal, sources.terminal) = (Part::Inline(terminal), Some(file))
                    }
                    Err(found) => errors.extend(found),
                }
            }
            if let Part::File(name) = &area.section {
                match fetch("section", name).and_then(|file| Ok((read_section(&file)?, file))) {
                    Ok((read, file)) => {
                        squares += read.section.grid.area();
                        area.section = Part::Inline(SectionSpec::of(&read.section));
                        sources.section = Some((file, read.format));
                        warnings.extend(read.warnings);
                    }
                    Err(found) => errors.extend(found),
                }
            }
            if let Some(Part::File(name)) = &area.court {
                let section = area.section.inline();
                match fetch("court", name)
                    .and_then(|file| Ok((CourtSpec::read(&file, section)?, file)))
                {
                    Ok((court, file)) => {
                        (area.court, sources.court) = (Some(Part::Inline(court)), Some(file))
                    }
                    Err(found) => errors.extend(found),
                }
            }
            if squares > MAX_SQUARES {
                folder
                    .problems
                    .push(too_many_squares(path!["areas", index]));
            }
            // A campaign that is refused anyway is read on only while that is quick.
            let faults = errors.len() + folder.problems.len();
            if squares > MAX_SQUARES
                || faults >= ENOUGH_PROBLEMS
                || (faults > 0 && folder.bytes > MAX_RON_BYTES / 2)
            {
                break;
            }
            parts.push(sources);
        }
        errors.splice(0..0, source.locate(folder.problems));
        if !errors.is_empty() {
            errors.dedup();
            return Err(errors);
        }
        let campaign = Campaign::build(spec).map_err(|problems| source.locate(problems))?;
        warnings.extend(source.locate(inline_warnings(&campaign, &parts)));
        warnings.extend(source.locate(campaign.illegible_texts()));
        Ok(Self {
            campaign: Arc::new(campaign),
            warnings,
            source: source.clone(),
            parts,
            home,
        })
    }

    /// Places problems whose paths start at the campaign. One about a court that has a file of its
    /// own is placed in that file.
    pub fn locate(&self, problems: Vec<Problem>) -> Vec<Diagnostic> {
        let court_file = |problem: &Problem| match problem.path.0[..] {
            [
                Step::Field("areas"),
                Step::Index(area),
                Step::Field("court"),
                ..,
            ] => self.parts.get(area)?.court.as_ref(),
            _ => None,
        };
        let same_file = |a: &Problem, b: &Problem| {
            court_file(a).map(Source::name) == court_file(b).map(Source::name)
        };
        let within_court =
            |problem: &Problem| Problem::new(Path(problem.path.0[3..].to_vec()), &problem.message);
        let place = |run: &[Problem]| match court_file(&run[0]) {
            Some(file) => file.locate(run.iter().map(within_court)),
            None => self.source.locate(run.iter().cloned()),
        };
        problems.chunk_by(same_file).flat_map(place).collect()
    }

    /// Places problems whose paths start at an area's terminal.
    pub fn locate_in_terminal(&self, area: usize, problems: Vec<Problem>) -> Vec<Diagnostic> {
        self.locate_in(
            &self.parts[area].terminal,
            path!["areas", area, "terminal"],
            problems,
        )
    }

    /// Places problems whose paths start at an area's court.
    pub fn locate_in_court(&self, area: usize, problems: Vec<Problem>) -> Vec<Diagnostic> {
        self.locate_in(
            &self.parts[area].court,
            path!["areas", area, "court"],
            problems,
        )
    }

    /// Places problems whose paths start at the home.
    pub fn locate_in_home(&self, problems: Vec<Problem>) -> Vec<Diagnostic> {
        self.locate_in(&self.home, path!["home"], problems)
    }

    fn locate_in(
        &self,
        file: &Option<Source>,
        at: Path,
        problems: Vec<Problem>,
    ) -> Vec<Diagnostic> {
        match file {
            Some(file) => file.locate(problems),
            None => self.locate(
                problems
                    .into_iter()
                    .map(|problem| problem.within(&at))
                    .collect(),
            ),
        }
    }

    pub fn locate_in_section(&self, area: usize, faults: Vec<Fault>) -> Vec<Diagnostic> {
        let at = path!["areas", area, "section"];
        match &self.parts[area].section {
            Some((file, format)) => format.locate(file, faults),
            None => self.locate(
                faults
                    .into_iter()
                    .map(|fault| SectionSpec::place(fault).within(&at))
                    .collect(),
            ),
        }
    }
}

/// About the sections that are written out in place.
fn inline_warnings(campaign: &Campaign, parts: &[PartSources]) -> Vec<Problem> {
    let areas = campaign.spec().into_iter().flat_map(|spec| &spec.areas);
    let mut problems = Vec::new();
    for (index, (area, own)) in areas.zip(parts).enumerate() {
        if let (Some(section), None) = (area.section.inline(), &own.section) {
            let at = path!["areas", index, "section"];
            problems.extend(section.warnings().into_iter().map(|idle| idle.within(&at)));
        }
    }
    problems
}

fn read_home(file: &Source) -> Result<CourtSpec, Vec<Diagnostic>> {
    let spec: CourtSpec = file.parse_versioned(court::FORMAT_VERSION)?;
    spec.build_home()
        .map_err(|problems| file.locate(problems))?;
    Ok(spec)
}

fn read_section(file: &Source) -> Result<SectionFile, Vec<Diagnostic>> {
    let read = SectionFile::read(file)?;
    match misfits(&read.section) {
        faults if faults.is_empty() => Ok(read),
        faults => Err(read.format.locate(file, faults)),
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a campaign can only name files inside its own folder")]
pub struct OutsideFolder;

/// The name with `/` between its parts, if it stays inside the campaign's folder on every platform.
pub fn inside_folder(name: &str) -> Result<String, OutsideFolder> {
    let parts: Vec<_> = name
        .split(['/', '\\'])
        .filter(|&part| part != ".")
        .collect();
    let climbs = |part: &&str| part.is_empty() || *part == ".." || part.contains(':');
    match parts.is_empty() || parts.iter().any(climbs) {
        true => Err(OutsideFolder),
        false => Ok(parts.join("/")),
    }
}

#[cfg(test)]
mod tests {
    use super::inside_folder;

    #[test]
    fn names_stay_inside_the_folder() {
        assert_eq!(
            inside_folder(r".\terminals\a.ron").unwrap(),
            "terminals/a.ron"
        );
        for name in [
            "../a.ron",
            "a/../../b",
            "/a.ron",
            r"C:\a.ron",
            r"\\host\a.ron",
            r"..\a",
            "",
            ".",
        ] {
            assert!(inside_folder(name).is_err(), "{name}");
        }
    }
}
