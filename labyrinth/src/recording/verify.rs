//! Plays a recording's inputs again, and compares the result with what it stored.

use std::sync::Arc;

use labyrinth_terminals::Ticks;

use super::{ALIKE_PLATFORMS, Flaw, Note, Recording, RecordingError, this_platform};
use crate::campaign::Campaign;
use crate::run::{RULES_VERSION, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every tick came out as it was recorded.
    Verified,
    /// `what` is the first thing that came out otherwise.
    Differs { tick: Ticks, what: &'static str },
}

impl Recording {
    /// Why an honest recording may fail to verify here, if there is a reason.
    pub fn foreign(&self) -> Option<String> {
        let (header, platform) = (self.header(), this_platform());
        if header.rules_version != RULES_VERSION {
            let made_with = header.rules_version;
            return Some(format!(
                "it was made with rules version {made_with}, and this is version {RULES_VERSION}"
            ));
        }
        let are_alike = [&header.platform, &platform]
            .iter()
            .all(|name| ALIKE_PLATFORMS.contains(&name.as_str()));
        (header.platform != platform && !are_alike)
            .then(|| format!("it was made on {}, and this is {platform}", header.platform))
    }

    pub fn verify(&self) -> Result<Verdict, RecordingError> {
        let header = self.header();
        let at_first = match self.arrivals.is_empty() {
            true => Arc::clone(self.campaign()),
            false => Campaign::of_stored_round(header.content.clone(), header.round.clone())
                .map_err(unplayable)?
                .into(),
        };
        let areas = self.campaign().spec().map_or(&[][..], |spec| &spec.areas);
        let later_areas = areas.iter().skip(at_first.areas.len());
        let mut arrivals = self.arrivals.iter().zip(later_areas).peekable();
        let mut run = Run::restore(at_first, &header.state).map_err(unplayable)?;
        let mut notes = self.notes().iter().peekable();
        let mut stored_events = self.events().iter().peekable();
        let mut events = Vec::new();
        for (index, located) in self.chunks.iter().enumerate() {
            while let Some((_, note)) = notes.next_if(|(tick, _)| *tick <= located.after) {
                if let Note::Assists(assists) = note {
                    run.set_assists(*assists);
                }
            }
            while let Some((_, area)) = arrivals.next_if(|(tick, _)| **tick <= located.after) {
                run.add_area(area.clone()).map_err(unplayable)?;
            }
            let chunk = self.chunk(index)?;
            let inputs = chunk
                .inputs()
                .map_err(|cause| cause.at(located.payload.start))?;
            let mut tick = located.after;
            for (number, (input, pose)) in inputs.into_iter().zip(chunk.poses()).enumerate() {
                tick += Ticks::ONE;
                events.clear();
                run.step(input, &mut events);
                let happened = std::iter::from_fn(|| stored_events.next_if(|(at, _)| *at == tick));
                let what = if run.pose() != pose {
                    "the player's pose"
                } else if !happened.map(|(_, event)| event).eq(&events) {
                    "what happened"
                } else if chunk.fingerprints.get(number) != Some(&(run.fingerprint() as u8)) {
                    "the ball, the panel or a pursuer"
                } else {
                    continue;
                };
                return Ok(Verdict::Differs { tick, what });
            }
            if run.checksum() != chunk.head.checksum {
                return Ok(Verdict::Differs {
                    tick,
                    what: "the state's checksum",
                });
            }
        }
        Ok(Verdict::Verified)
    }
}

fn unplayable(cause: impl ToString) -> RecordingError {
    Flaw::content(cause).at(0)
}
