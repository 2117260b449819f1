//! `serve`: puts a site or a study on the web, and collects the study's recordings.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use labyrinth_research::study::SiteAddress;
use serde_json::json;

use super::{Failure, Reply};
use crate::server::{self, HostedStudy};
use crate::store::{self, Site, StudyFolder};

const USUAL_PORT: u16 = 8080;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  labyrinth serve my-study\n  labyrinth serve target/site --port 0"
)]
pub struct Args {
    /// A study's folder, made with `study --web`, or a site that `scripts/web` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,

    /// The address to listen on. With the default, only this computer can connect
    #[arg(long, value_name = "H", default_value_t = Ipv4Addr::LOCALHOST.to_string())]
    host: String,
}

/// Where `serve` is found when it is given no options.
pub(super) fn usual_address() -> SiteAddress {
    let address = format!("http://{}:{USUAL_PORT}/", Ipv4Addr::LOCALHOST);
    address.parse().expect("it is a folder's address")
}

pub fn run(args: &Args, as_json: bool) -> Result<Reply, Failure> {
    let (site, study) = open(&args.folder)?;
    let Args { host, port, .. } = args;
    let cannot_listen =
        |error| Failure::Usage(format!("cannot listen on port {port} of {host}: {error}"));
    let listener =
        TcpListener::bind((host.trim_matches(['[', ']']), *port)).map_err(cannot_listen)?;
    let url = format!("http://{}/", listener.local_addr().map_err(cannot_listen)?);

    let join_secret = study.as_ref().and_then(|study| study.join_secret);
    let everybody = (url.parse::<SiteAddress>().ok().zip(join_secret))
        .map(|(site, secret)| site.link_for_everybody(secret));
    let mut text = format!("Serving {} at {url}", args.folder.display());
    if let Some(link) = &everybody {
        text += &format!("\nAt this address, the link for everybody is {link}");
    }
    if study.is_some() {
        let returned = StudyFolder(args.folder.clone()).returned_folder();
        text += &format!("\nRecordings go to {}.", returned.display());
    }
    let json = json!({ "url": url, "everybody": everybody });
    Reply::new(json, text + "\nCtrl+C stops it.").print(as_json);
    server::run(listener, site, study).map_err(cannot_listen)?;
    Ok(Reply::given())
}

fn open(folder: &Path) -> Result<(Site, Option<HostedStudy>), Failure> {
    let site = |folder: &Path| Site::open(folder).map_err(|cause| Failure::file(folder, cause));
    let study = StudyFolder(folder.to_owned());
    if !study.is_one() {
        return Ok((site(folder)?, None));
    }
    if !store::is_folder(&study.site_folder()) {
        let cause = "this study has no site; `labyrinth study --web SITE -o DIR` adds one";
        return Err(Failure::file(folder, cause));
    }
    Ok((site(&study.site_folder())?, Some(HostedStudy::open(study)?)))
}
