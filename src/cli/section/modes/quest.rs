//! The option of a quest.

use labyrinth_rules::modes::quest::{Options, Quest};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct QuestArgs {
    /// Quest: the number of doors, each with its box, from 1 to 9 [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u8).range(1..=9))]
    quest_stages: Option<u8>,
}

impl QuestArgs {
    pub fn options(&self) -> Options {
        self.quest_stages
            .map_or_else(Options::default, |stages| Options { stages })
    }

    /// A notice if a quest got fewer stages than were asked for.
    pub fn shortfall(&self, quest: &Quest) -> Option<String> {
        let (laid, asked) = (quest.doors.len(), self.options().stages);
        (laid < asked.into())
            .then(|| format!("note: this maze has room for {laid} of the {asked} stages"))
    }
}
