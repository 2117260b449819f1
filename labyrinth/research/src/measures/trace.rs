//! Joins the sittings of a run into one line of steps and events.

use std::cmp::Reverse;
use std::sync::Arc;

use labyrinth_terminals::{Event as Machine, Ticks};

use super::path::{Path, Step};
use labyrinth_rules::campaign::Campaign;
use labyrinth_rules::modes::SectionEvent;
use labyrinth_rules::recording::{Note, Playback, Recording, Timed};
use labyrinth_rules::run::{Assists, Event, KeyPlace, Pose};

/// The part of a recording that belongs to the run as it went on.
pub(crate) struct Sitting {
    pub recording: Arc<Recording>,
    /// Short of the recording's end if the next sitting went back to an earlier save.
    until: Ticks,
    /// Sittings at the same tick in which nothing was played. Questions may have been answered in them.
    pub idle: Vec<Arc<Recording>>,
}

/// Puts the recordings of one run in order, and cuts off what a later one played again.
pub(crate) fn join(mut recordings: Vec<Arc<Recording>>) -> Vec<Sitting> {
    let starts: Vec<_> = recordings.iter().map(|one| one.start_tick()).collect();
    // Of those that begin alike, the run went on from one that another continues, or else from one
    // that was closed. That also drops a cut copy in favour of its original.
    recordings.sort_by_cached_key(|one| {
        let played = one.length() > Ticks::ZERO;
        let continued = played && starts.contains(&one.last_tick());
        let claim = (played, continued, one.is_complete(), one.length());
        (one.start_tick(), Reverse(claim), one.notes().len())
    });
    let mut idle = recordings.clone();
    idle.retain(|one| one.length() == Ticks::ZERO);
    recordings.dedup_by_key(|one| one.start_tick());
    let next_starts = recordings.iter().skip(1).map(|next| next.start_tick());
    let sitting = |(recording, next_start): (&Arc<Recording>, Ticks)| Sitting {
        recording: Arc::clone(recording),
        until: recording.last_tick().min(next_start),
        idle: (idle.iter())
            .filter(|one| one.start_tick() == recording.start_tick())
            .cloned()
            .collect(),
    };
    let next_starts = next_starts.chain([Ticks(u32::MAX)]);
    recordings.iter().zip(next_starts).map(sitting).collect()
}

impl Sitting {
    pub fn events(&self) -> &[Timed<Event>] {
        self.recording
            .events_between(self.recording.start_tick(), self.until)
    }

    pub fn poses(&self) -> impl Iterator<Item = Timed<Pose>> {
        self.recording
            .poses()
            .take_while(|(tick, _)| *tick <= self.until)
    }

    pub fn notes(&self) -> impl Iterator<Item = &Timed<Note>> {
        self.recording
            .notes()
            .iter()
            .take_while(|(tick, _)| *tick <= self.until)
    }
}

/// Where a sitting begins that is not the start of the run.
pub(super) struct Seam {
    pub tick: Ticks,
    /// Present if no recording covers the time just before.
    pub gap: Option<Gap>,
}

/// How things stood after a stretch that no recording covers.
#[derive(Default)]
pub(super) struct Gap {
    pub since: Ticks,
    /// The area that the Ball Key had been sent to.
    pub sought: Option<usize>,
}

pub(super) struct Trace {
    pub campaign: Arc<Campaign>,
    pub steps: Vec<Step>,
    /// A look or a showing that a sitting left open is closed at its end.
    pub events: Vec<Timed<Event>>,
    /// Each holds from the next tick on. Never empty.
    pub assists: Vec<Timed<Assists>>,
    pub seams: Vec<Seam>,
    /// Each pause, and each break between sittings, with its length.
    pub breaks: Vec<Timed<Ticks>>,
    pub start: Ticks,
    pub end: Ticks,
}

impl Trace {
    /// The sittings are of one content, and there is at least one.
    pub fn of(sittings: &[Sitting]) -> Self {
        let first = &sittings[0].recording;
        let campaigns = sittings.iter().map(|sitting| sitting.recording.campaign());
        let fullest = campaigns.max_by_key(|campaign| campaign.areas.len());
        let mut trace = Self {
            campaign: Arc::clone(fullest.unwrap_or(first.campaign())),
            steps: Vec::new(),
            events: Vec::new(),
            assists: Vec::new(),
            seams: Vec::new(),
            breaks: Vec::new(),
            start: first.start_tick(),
            end: Ticks::ZERO,
        };
        let mut path = Path::default();
        for sitting in sittings {
            trace.begin(&sitting.recording);
            trace.follow(sitting, &mut path);
            trace.end = sitting.until;
            trace.add_events(sitting);
        }
        trace.steps = path.steps;
        trace
    }

    fn begin(&mut self, recording: &Arc<Recording>) {
        let tick = recording.start_tick();
        self.assists
            .push((tick, recording.header().state.assists()));
        if tick == Ticks::ZERO {
            return;
        }
        let gap = (tick > self.end).then(|| {
            let view = Playback::new(Arc::clone(recording)).view_at(tick);
            let sought = match view.map(|view| view.key) {
                Ok(KeyPlace::InTransit(area) | KeyPlace::Chute(area)) => Some(area),
                _ => None,
            };
            Gap {
                since: self.end,
                sought,
            }
        });
        self.seams.push(Seam { tick, gap });
    }

    fn follow(&self, sitting: &Sitting, path: &mut Path) {
        let mut events = sitting.events().iter().peekable();
        for (tick, pose) in sitting.poses() {
            let (mut settled, mut relocated) = (false, false);
            while let Some((_, event)) = events.next_if(|(at, _)| *at <= tick) {
                settled |= is_done_on_a_square(event);
                relocated |= *event == Event::Relocated;
            }
            match relocated {
                true => path.arrive(tick, pose.spot().square(), true),
                false => path.follow(&self.campaign.layout, tick, pose.spot(), settled),
            }
        }
    }

    fn add_events(&mut self, sitting: &Sitting) {
        let mut closers = Vec::new();
        for (tick, event) in sitting
            .events()
            .iter()
            .filter(|(_, event)| is_measured(event))
        {
            match *event {
                Event::LookBegan { area } => closers.push(Event::LookEnded { area }),
                Event::Terminal {
                    area,
                    event: Machine::ClueShown,
                } => {
                    closers.push(Event::Terminal {
                        area,
                        event: Machine::ClueHidden,
                    });
                }
                _ => closers.retain(|closer| closer != event),
            }
            self.events.push((*tick, event.clone()));
        }
        let idle = sitting
            .idle
            .iter()
            .filter(|idle| !Arc::ptr_eq(idle, &sitting.recording));
        let notes = idle.flat_map(|idle| idle.notes()).chain(sitting.notes());
        self.breaks
            .extend(notes.filter_map(|(tick, note)| match note {
                Note::Break { seconds } => Some((*tick, Ticks::from_seconds(*seconds as f32))),
                _ => None,
            }));
        // What began at a tick lasted through it, so it is over at the next.
        let closed = sitting.until + Ticks::ONE;
        self.events
            .extend(closers.into_iter().map(|event| (closed, event)));
        self.assists
            .extend(sitting.notes().filter_map(|(tick, note)| match note {
                Note::Assists(assists) => Some((*tick, *assists)),
                _ => None,
            }));
    }

    /// The assists between two ticks, unless they changed there.
    pub fn assists_over(&self, from: Ticks, to: Ticks) -> Option<Assists> {
        let first = self.assists.partition_point(|(at, _)| *at < from).max(1) - 1;
        let mut later = self.assists[first..].iter().take_while(|(at, _)| *at < to);
        let assists = self.assists[first].1;
        later.all(|(_, other)| *other == assists).then_some(assists)
    }

    pub fn events_in(&self, area: usize) -> Vec<Timed<Event>> {
        let own = |(_, event): &&Timed<Event>| match *event {
            Event::Entered { place } => self.campaign.layout.places[place].area == area,
            _ => event.area() == Some(area),
        };
        self.events.iter().filter(own).cloned().collect()
    }
}

fn is_done_on_a_square(event: &Event) -> bool {
    use labyrinth_rules::floor::FloorEvent::{BoxOpened, Finished, KeyTaken, PlateStepped};
    matches!(
        event,
        Event::Section {
            event: PlateStepped(_) | BoxOpened { .. } | KeyTaken { .. } | Finished,
            ..
        }
    )
}

fn is_measured(event: &Event) -> bool {
    event.meets_goal()
        || event.is_catch()
        || !matches!(
            event,
            Event::PoseRefused
                | Event::Terminal {
                    event: Machine::Knock { .. },
                    ..
                }
                | Event::Section {
                    event: SectionEvent::Moved(_) | SectionEvent::Board(_),
                    ..
                }
        )
}
