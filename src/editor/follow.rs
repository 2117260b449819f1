//! Follows the file of `play FILE`, and the files that it names, as they are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use labyrinth_rules::campaign::{Campaign, CampaignSpec, inside_folder};
use labyrinth_text::Diagnostic;

use crate::store;

pub type Loaded = Result<Arc<Campaign>, Vec<Diagnostic>>;

pub struct Follower {
    path: PathBuf,
    load: Box<dyn Fn() -> Loaded + Send + Sync>,
    /// Each file, and what it held when it was last read.
    known: Vec<(PathBuf, Option<Vec<u8>>)>,
}

impl Follower {
    /// `load` reads the file as it was first read, options and all.
    pub fn new(path: PathBuf, load: impl Fn() -> Loaded + Send + Sync + 'static) -> Self {
        Self {
            known: read_all(&path),
            path,
            load: Box::new(load),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.known.iter().map(|(path, _)| path.as_path())
    }

    /// Gives the content, or its errors, once for each change.
    pub fn reread(&mut self) -> Option<Loaded> {
        let before = std::mem::replace(&mut self.known, read_all(&self.path));
        (before != self.known).then(|| match store::read_plain(&self.path) {
            Ok(_) => (self.load)(),
            Err(cause) => {
                let (name, cause) = (self.path.display(), format!("cannot be read: {cause}"));
                Err(vec![Diagnostic::about_file(name.to_string(), cause)])
            }
        })
    }
}

fn read_all(path: &Path) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let source = store::is_file(path).then(|| store::read_source(path).ok());
    let typed = source
        .flatten()
        .and_then(|source| source.parse::<CampaignSpec>().ok());
    let names = typed.iter().flat_map(CampaignSpec::files);
    let parts = names.filter_map(|name| Some(path.with_file_name(inside_folder(name).ok()?)));
    let files = [path.to_owned()].into_iter().chain(parts);
    files
        .map(|file| (file.clone(), store::read_plain(&file).ok()))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use labyrinth_editing::trial::carry_on;
    use labyrinth_rules::run::{Run, Start};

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
            follower.reread().unwrap()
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
