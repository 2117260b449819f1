//! A study that was opened by its link: hands the player's recordings to the page, which sends them.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use labyrinth_research::study::Handover;
use labyrinth_rules::{recording::MAX_BYTES, save::RunId};

use super::{Files, Live};
use crate::store::{self, Home};

/// The most play that the server lacks if the player never comes back.
const OFFER_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    let offer = |link: Res<StudyLink>, home: Res<Files>| _ = link.offer_recordings(&home);
    let is_due = resource_exists::<StudyLink>.and_then(on_real_timer(OFFER_INTERVAL));
    app.add_systems(Update, offer.run_if(is_due));
}

/// The page around the game, as `web/study.js` makes it.
pub trait StudyPage: Send + Sync {
    /// False on a static host, where the player downloads a file instead.
    fn collects(&self) -> bool;

    /// Takes a recording's file name, and all its bytes so far.
    fn offer(&self, name: &str, bytes: &[u8]);

    fn delivery(&self) -> Delivery;

    /// Leaves the game for another address.
    fn go_to(&self, address: &str);
}

/// How it stands with all that has been offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sent,
    Sending,
    /// The server cannot be reached, and the page keeps trying.
    Offline,
    Refused,
}

/// It outlasts the sitting, so that the recording's last bytes are sent too.
#[derive(Resource)]
pub struct StudyLink {
    pub(crate) page: Box<dyn StudyPage>,
    /// Nothing of any other run is ever offered. This one has no recording until its player consents.
    pub(crate) run: RunId,
}

impl StudyLink {
    /// The link, if it is that of the run which is being played.
    pub(crate) fn of_live(world: &World) -> Option<&Self> {
        let run = world.get_resource::<Live>()?.session.identity().run_id;
        world.get_resource::<Self>().filter(|link| link.run == run)
    }

    pub(crate) fn handover(world: &World) -> Handover {
        match Self::of_live(world) {
            Some(link) if link.page.collects() => Handover::Sent,
            _ => Handover::ByHand,
        }
    }

    /// Gives whether every one could be read, and there was one.
    pub(crate) fn offer_recordings(&self, home: &Home) -> bool {
        if !self.page.collects() {
            return false;
        }
        let files = home.recordings_of(self.run);
        let offered = files.iter().filter_map(|path| {
            let bytes = store::read_at_most(path, MAX_BYTES as u64).ok()?;
            self.page.offer(path.file_name()?.to_str()?, &bytes);
            Some(())
        });
        offered.count() == files.len() && !files.is_empty()
    }
}
