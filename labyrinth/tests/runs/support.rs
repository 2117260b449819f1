//! Content and shorthand that the tests share.

use std::convert::Infallible;
use std::sync::Arc;

use labyrinth_rules::bot::Bot;
use labyrinth_rules::campaign::{Campaign, CampaignFile};
use labyrinth_rules::run::{Event, Run, Start};
use labyrinth_terminals::source::{Diagnostic, Source};

pub const THREE_AREAS: &str = include_str!("../../../tests/content/three-areas.ron");

pub fn read(text: &str) -> Result<CampaignFile, Vec<Diagnostic>> {
    CampaignFile::read(&Source::new("campaign.ron", text), |_| {
        Err("no such file".into())
    })
}

pub fn three_areas() -> Arc<Campaign> {
    read(THREE_AREAS).unwrap().campaign
}

pub fn new_run(campaign: &Arc<Campaign>) -> Run {
    Run::new(Arc::clone(campaign), Start::default())
}

/// Has a bot play to its end. Gives whether it finished, and all that happened.
pub fn play_out(run: &mut Run, mut bot: Bot) -> (bool, Vec<Event>) {
    let mut all = Vec::new();
    let Ok(finished) = bot.play(run, |_, _, events| {
        all.extend_from_slice(events);
        Ok::<_, Infallible>(())
    });
    (finished, all)
}
