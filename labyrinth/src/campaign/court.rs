//! How a court fits into a campaign: with its section, among its neighbours, or alone.

use labyrinth_text::{Diagnostic, Path, Problem, Source, path};

use super::{Campaign, CampaignSpec, Part};
use crate::court::{self, Court, CourtSpec, Fixture, Scenery, drawn_at};
use crate::modes::Ground;
use crate::section::{Section, SectionSpec};

impl CampaignSpec {
    /// One area round a court, with a stand-in for its terminal. With no section it gets a stand-in
    /// for that too, and the scenery that was drawn for the real one is left out.
    pub fn round_court(mut court: CourtSpec, section: Option<SectionSpec>) -> Self {
        let mut spec = Self::stand_in();
        match section {
            Some(section) => spec.areas[0].section = Part::Inline(section),
            None => court.beyond = None,
        }
        spec.areas[0].court = Some(Part::Inline(court));
        spec
    }

    /// One stand-in area that leads to a home.
    pub fn before_home(home: CourtSpec) -> Self {
        Self {
            home: Some(Part::Inline(home)),
            ..Self::stand_in()
        }
    }

    fn stand_in() -> Self {
        let spec = Source::new("", include_str!("stand_in.ron")).parse();
        spec.expect("the stand-in is sound")
    }
}

impl CourtSpec {
    /// Reads a court's file, and refuses one that is faulty in itself or does not fit `section`.
    pub fn read(file: &Source, section: Option<&SectionSpec>) -> Result<Self, Vec<Diagnostic>> {
        let spec: Self = file.parse_versioned(court::FORMAT_VERSION)?;
        let section = section
            .filter(|_| spec.beyond.is_some())
            .and_then(|section| section.build().ok());
        match spec.errors(section.as_ref()) {
            errors if errors.is_empty() => Ok(spec),
            errors => Err(file.locate(errors)),
        }
    }

    /// Reads a file that no campaign has said the use of.
    pub fn read_alone(file: &Source) -> Result<(Self, Court), Vec<Diagnostic>> {
        let spec: Self = file.parse_versioned(court::FORMAT_VERSION)?;
        let court = spec.build_alone().map_err(|errors| file.locate(errors))?;
        Ok((spec, court))
    }

    /// Whether it can only be meant as a home: it has a door, and its walk ends short of the last row.
    pub fn is_home(&self) -> bool {
        let rows = &self.before.rows;
        let has = |rows: &[String], it: Fixture| rows.iter().any(|row| row.contains(it.sign()));
        self.beyond.is_none()
            && has(rows, Fixture::Gate)
            && has(&rows[..rows.len() - 1], Fixture::Exit)
    }

    /// Builds it as a home or as an area's court, whichever it is drawn as.
    pub fn build_alone(&self) -> Result<Court, Vec<Problem>> {
        if self.is_home() {
            return self.build_home();
        }
        match self.errors(None) {
            errors if errors.is_empty() => self.build(),
            errors => Err(errors),
        }
    }

    /// All that is wrong with it and with the scenery that it gives to a section.
    pub fn errors(&self, section: Option<&Section>) -> Vec<Problem> {
        let found = [self.build().err(), self.scenery_for(section).err()];
        found.into_iter().flatten().flatten().collect()
    }

    /// The scenery that it gives to its section. With no section, only the limits are checked.
    pub(super) fn scenery_for(
        &self,
        section: Option<&Section>,
    ) -> Result<Option<Scenery>, Vec<Problem>> {
        let within = |found: Vec<Problem>| {
            Vec::from_iter(found.into_iter().map(|p| p.within(&path!["beyond"])))
        };
        let Some(spec) = &self.beyond else {
            return Ok(None);
        };
        let Some(section) = section else {
            let found = spec.beyond_limits();
            return found.is_empty().then_some(None).ok_or(within(found));
        };
        let scenery = spec.build(&section.grid).map_err(within)?;
        let fault = |at: Path, message: String| Err(within(vec![Problem::new(at, message)]));
        if section.mode.profile().ground == Ground::Board && !scenery.is_flat() {
            return fault(path!["heights"], "a board must be flat".into());
        }
        let mut squares = section.marks().into_iter().map(|(square, _)| square);
        match squares.find(|&square| scenery.level(square).stair.is_some()) {
            Some(square) => fault(
                drawn_at("heights", square),
                format!("the section has something at {square}, so no stair can lie there"),
            ),
            None => Ok(Some(scenery)),
        }
    }
}

impl Campaign {
    /// A court played alone, between stand-ins. The paths of its problems start at the court.
    pub fn of_court(spec: CourtSpec) -> Result<Self, Vec<Problem>> {
        spec.build_alone()?;
        Self::build(match spec.is_home() {
            true => CampaignSpec::before_home(spec),
            false => CampaignSpec::round_court(spec, None),
        })
    }

    /// An error if an area's chute can be seen before it is reached. It points at the square that
    /// it is seen from, by a path that starts at the campaign.
    pub fn overlooked_chute(&self, area: usize) -> Option<Problem> {
        let (place, square) = self.layout.overlook(area)?;
        let place = &self.layout.places[place];
        let (whose, side) = match place.is_section() {
            true => ("section", "beyond"),
            false => ("court", "before"),
        };
        let at = match &place.scenery {
            Some(_) => {
                let drawn = Problem::new(drawn_at("rows", square), "");
                drawn
                    .within(&path!["areas", place.area, "court", side])
                    .path
            }
            None => path!["areas", area, "court"],
        };
        let from = match place.area == area {
            true => format!("the {whose}"),
            false => format!("the {whose} of area {}", place.area + 1),
        };
        let message = format!(
            "the chute can be seen over the walls from {square} in {from}, so the clue is not \
             needed; raise a wall between them"
        );
        Some(Problem::new(at, message))
    }

    /// Warnings where an area's scenery is drawn otherwise than its section lies. Their paths start
    /// at the campaign.
    pub fn misdrawn_scenery(&self, area: usize) -> Vec<Problem> {
        let (Some(scenery), Some(section)) = (&self.areas[area].scenery, &self.areas[area].section)
        else {
            return Vec::new();
        };
        let at = path!["areas", area, "court", "beyond"];
        let found = scenery.disagreements(&section.grid).into_iter();
        found.map(|problem| problem.within(&at)).collect()
    }
}
