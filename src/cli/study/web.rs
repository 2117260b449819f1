//! `study --web`: adds a playable site to a study's folder, and a link for each player.

use std::path::{Path, PathBuf};

use labyrinth_research::study::{Pass, Secret, SiteAddress, join_secret_in, passes_in};
use labyrinth_text::Source;

use crate::cli::output::{Output, unwritable};
use crate::cli::{Failure, Overwrite, Reply, serve};
use crate::store::{self, Site, StudyFolder};

/// Several times the browser build's largest file.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
#[group(id = "by_link")]
pub struct Args {
    /// Add a site to play in, and links to it. SITE is the folder that `scripts/web` wrote
    #[arg(long, value_name = "SITE")]
    web: Option<PathBuf>,

    /// Where players will find the site [default: the address given last time, or else that of `serve` on this computer]
    #[arg(long, value_name = "ADDRESS", requires = "web")]
    url: Option<SiteAddress>,
}

/// All that is needed to write a study's site and links. Nothing has been written yet.
pub(super) struct Prepared {
    folder: StudyFolder,
    /// Where each file of the site is, and where its copy goes.
    copies: Vec<(PathBuf, Output)>,
    study_copy: Output,
    address: SiteAddress,
    links: (Output, Vec<Pass>),
    everybody: (Output, Secret),
}

impl Args {
    /// Every secret that the folder has already is kept, so that links which have been handed out
    /// go on working. None comes from the study's seed, which is easily guessed.
    pub(super) fn prepare(
        &self,
        folder: &StudyFolder,
        codes: &[String],
        overwrite: Overwrite,
    ) -> Result<Option<Prepared>, Failure> {
        let Some(from) = &self.web else {
            return Ok(None);
        };
        let site = Site::open(from).map_err(|cause| Failure::file(from, cause))?;
        if store::real_path(&folder.0).starts_with(site.folder()) {
            let cause = "it lies inside SITE, where anybody could read the players' secrets; choose another folder";
            return Err(Failure::file(&folder.0, cause));
        }
        let links = read_if_there(&folder.links_file());
        let old_passes = passes_in(&links)?;
        let everybody = read_if_there(&folder.everybody_file());
        let old_join_secret = join_secret_in(&everybody)?;

        let is_own_site = !old_passes.is_empty() || old_join_secret.is_some();
        let place =
            |name: &str| overwrite.replace_if(&folder.site_folder().join(name), is_own_site);
        let files = site.files().map_err(|cause| Failure::file(from, cause))?;
        let files = (files.into_iter()).filter(|(name, _)| name != StudyFolder::STUDY_FILE);
        let pass = |code: &String| {
            let old = old_passes.iter().find(|pass| pass.code == *code);
            Ok(Pass {
                code: code.clone(),
                secret: old.map_or_else(|| new_secret(folder), |pass| Ok(pass.secret))?,
            })
        };
        let passes = codes.iter().map(pass).collect::<Result<_, Failure>>()?;
        let old_address = SiteAddress::of_links(&links);
        // A list with notes of the researcher's own, or with another study's links, is not replaced.
        let is_as_written = old_passes.iter().all(|pass| codes.contains(&pass.code))
            && (old_address.as_ref()).is_some_and(|old| old.links_csv(&old_passes) == links.text());
        Ok(Some(Prepared {
            copies: (files.map(|(name, path)| Ok((path, place(&name)?))))
                .collect::<Result<_, Failure>>()?,
            study_copy: place(StudyFolder::STUDY_FILE)?,
            address: (self.url.clone().or(old_address)).unwrap_or_else(serve::usual_address),
            links: (
                overwrite.replace_if(&folder.links_file(), is_as_written)?,
                passes,
            ),
            everybody: (
                overwrite.replace_if(&folder.everybody_file(), old_join_secret.is_some())?,
                old_join_secret.map_or_else(|| new_secret(folder), Ok)?,
            ),
            folder: folder.clone(),
        }))
    }
}

/// What is not there, or is no text, holds no links. The rule for writing then protects it.
fn read_if_there(path: &Path) -> Source {
    store::read_source(path).unwrap_or_else(|_| Source::new("", ""))
}

fn new_secret(folder: &StudyFolder) -> Result<Secret, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| {
        unwritable(&folder.links_file())(std::io::Error::other(error.to_string()))
    })?;
    Ok(Secret(u128::from_le_bytes(bytes)))
}

impl Prepared {
    /// Adds what is to be said of the links to `reply`.
    pub(super) fn write(self, study_file: &str, reply: &mut Reply) -> Result<(), Failure> {
        let ((links, passes), (everybody, join_secret)) = (self.links, self.everybody);
        links.write(self.address.links_csv(&passes))?;
        let link_for_everybody = self.address.link_for_everybody(join_secret);
        everybody.write(format!("{link_for_everybody}\n"))?;
        self.study_copy.write(study_file)?;
        for (path, copy) in &self.copies {
            let bytes = store::read_at_most(path, MAX_FILE_BYTES)
                .map_err(|error| Failure::file(path, format_args!("cannot be read: {error}")))?;
            copy.write(bytes)?;
        }
        let folder = &self.folder;
        let [dir, site, links, everybody] = [
            folder.0.clone(),
            folder.site_folder(),
            folder.links_file(),
            folder.everybody_file(),
        ]
        .map(|path| path.display().to_string());
        reply.text += &format!(
            "Give each player their own link from {links}, or all of them the one in {everybody}.\n\
             `labyrinth serve {dir}` serves the study and collects its recordings. For a static host, upload {site} and nothing else."
        );
        if self.address == serve::usual_address() {
            reply.text += "\nThese links work on this computer only. --url gives the address at which players will find the site.";
        }
        for (key, value) in [
            ("site", site),
            ("links", links),
            ("everybody", link_for_everybody),
        ] {
            reply.json[key] = value.into();
        }
        Ok(())
    }
}
