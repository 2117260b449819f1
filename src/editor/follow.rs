//! Follows the file of `play FILE`, and the files that it names, as they are saved.

use std::path::PathBuf;
use std::sync::Arc;

use labyrinth_rules::campaign::{Campaign, CampaignSpec, Part, inside_folder};
use labyrinth_rules::run::{Run, Start};
use labyrinth_text::Diagnostic;

use super::watch::{self, Watch};
use crate::store;

pub type Loaded = Result<Arc<Campaign>, Vec<Diagnostic>>;

pub struct Follower {
    path: PathBuf,
    load: Box<dyn Fn() -> Loaded + Send + Sync>,
    watches: Vec<Watch>,
}

impl Follower {
    /// `load` reads the file as it was first read, options and all.
    pub fn new(path: PathBuf, load: impl Fn() -> Loaded + Send + Sync + 'static) -> Self {
        let mut follower = Self {
            path,
            load: Box::new(load),
            watches: Vec::new(),
        };
        follower.watch_named_files();
        follower
    }

    /// Call every [`watch::POLL_INTERVAL`]. Gives the content, or its errors, once for each change.
    pub fn poll(&mut self) -> Option<Loaded> {
        if self.watches.iter_mut().filter_map(Watch::poll).count() == 0 {
            return None;
        }
        if let Err(cause) = watch::read(&self.path) {
            let (name, cause) = (self.path.display(), format!("cannot be read: {cause}"));
            return Some(Err(vec![Diagnostic::about_file(name.to_string(), cause)]));
        }
        self.watch_named_files();
        Some((self.load)())
    }

    fn watch_named_files(&mut self) {
        let typed =
            store::read_source(&self.path).and_then(|source| source.parse::<CampaignSpec>());
        let names = typed
            .iter()
            .flat_map(|spec| &spec.areas)
            .flat_map(|area| [name(&area.terminal), name(&area.section)]);
        let parts = names.flatten().map(|name| self.path.with_file_name(name));
        for path in [self.path.clone()].into_iter().chain(parts) {
            if self.watches.iter().all(|watch| watch.path() != path) {
                self.watches.push(Watch::new(&path, watch::read(&path)));
            }
        }
    }
}

/// The run in new content: as it was if that still fits, or else afresh in the same area, on the
/// same square if that is still floor. A run that has ended begins again.
pub fn carry_on(run: &Run, campaign: Arc<Campaign>) -> Run {
    let start = Start {
        area: run.first_area(),
        assists: run.assists(),
        ..Start::default()
    };
    if run.outcome().is_some() {
        return Run::new(campaign, start);
    }
    let place = run.place();
    let same_place = |new: &Run| {
        (new.place().kind, new.place().area, new.place().origin)
            == (place.kind, place.area, place.origin)
    };
    let start = Start {
        area: place.area,
        ..start
    };
    match Run::restore(campaign.clone(), &run.store()) {
        Ok(new) if same_place(&new) && !new.carried() => new,
        _ if place.is_section() => Run::new_on(
            campaign,
            start,
            place.own_square(run.pose().spot().square()),
        ),
        _ => Run::new(campaign, start),
    }
}

fn name<T>(part: &Part<T>) -> Option<String> {
    match part {
        Part::File(name) => inside_folder(name).ok(),
        Part::Inline(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn a_change_to_a_named_file_reloads_and_the_player_stays_put() {
        let folder = tempfile::tempdir().unwrap();
        let (path, part) = (folder.path().join("c.ron"), folder.path().join("t.ron"));
        let terminal = |seconds| {
            format!("Terminal(time_limit_s: {seconds}, exit: 0, rings: [(gaps: [0]), (gaps: [0])])")
        };
        let area = r##"(name: "A", terminal: File("t.ron"), section: Inline((rows: ["#S#", "#<#", "#X#"])))"##;
        fs::write(&path, format!("Campaign(title: \"T\", areas: [{area}])")).unwrap();
        fs::write(&part, terminal("10")).unwrap();
        let load = |path: &Path| -> Loaded {
            let source = store::read_source(path).map_err(|error| vec![error])?;
            Ok(crate::content::read_campaign(path, &source)?.campaign)
        };
        let run = Run::new_on(load(&path).unwrap(), Start::default(), (1, 1).into());
        let mut follower = Follower::new(path.clone(), move || load(&path));
        let mut saved = |seconds| {
            fs::write(&part, terminal(seconds)).unwrap();
            follower.poll().or_else(|| follower.poll()).unwrap()
        };
        assert!(saved("ten").is_err_and(|errors| errors[0].file.ends_with("t.ron")));
        let next = carry_on(&run, saved("20").unwrap());
        assert_eq!(
            next.campaign().areas[0]
                .maze
                .as_ref()
                .unwrap()
                .time_limit()
                .seconds(),
            20.0
        );
        assert_eq!((next.pose(), next.key()), (run.pose(), run.key()));
    }
}
