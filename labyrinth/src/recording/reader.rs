//! Opens a recording: checks every record, and keeps the bytes packed until they are asked for.

use std::ops::Range;
use std::sync::Arc;

use labyrinth_terminals::Ticks;
use serde::Deserialize;

use super::chunk::{self, Chunk, Head, Sparse};
use super::frame::{self, Found, Packed, tag};
use super::recorder::CHUNKS_PER_FULL_VIEW;
use super::{FORMAT_VERSION, Flaw, Header, Note, RecordingError, Timed, limits};
use crate::campaign::Campaign;
use crate::run::{Event, Outcome, Pose};

/// Events stay in memory, so they have a limit of their own: ten a second for a day.
const MAX_EVENTS: usize = 1_000_000;

/// One sitting of a run, as far as its file is whole.
pub struct Recording {
    pub(super) bytes: Vec<u8>,
    header: Header,
    campaign: Arc<Campaign>,
    pub(super) chunks: Vec<Located>,
    /// Each holds the view after its tick. The first is the sitting's start.
    pub(super) full_views: Vec<Located>,
    events: Vec<Timed<Event>>,
    notes: Vec<Timed<Note>>,
    /// The last tick before each area that came on the way.
    pub(super) arrivals: Vec<Ticks>,
    last_tick: Ticks,
    complete: bool,
    damaged_at: Option<usize>,
}

/// A record's payload, and the last tick before it.
pub(super) struct Located {
    pub after: Ticks,
    pub payload: Range<usize>,
}

impl Recording {
    /// Reads a recording. One that is cut short or damaged gives all the records before that place.
    pub fn read(bytes: Vec<u8>) -> Result<Self, RecordingError> {
        let (header, payload) = read_header(&bytes)?;
        limits::check(&bytes, frame::after(&payload))?;
        let campaign = Campaign::of_stored_round(header.content.clone(), header.round.clone())
            .map_err(|cause| Flaw::content(cause).at(payload.start))?;
        let mut recording = Self {
            bytes,
            last_tick: header.state.tick(),
            header,
            campaign: Arc::new(campaign),
            chunks: Vec::new(),
            full_views: Vec::new(),
            events: Vec::new(),
            notes: Vec::new(),
            arrivals: Vec::new(),
            complete: false,
            damaged_at: None,
        };
        let mut at = frame::after(&payload);
        loop {
            match frame::decode(&recording.bytes, at) {
                Found::Record(tag, payload) => {
                    let next = frame::after(&payload);
                    recording
                        .take_in(tag, payload)
                        .map_err(|cause| cause.at(at))?;
                    at = next;
                }
                Found::End => break,
                Found::Damage => {
                    recording.damaged_at = Some(at);
                    break;
                }
            }
        }
        match (recording.full_views.is_empty(), recording.damaged_at) {
            (false, _) => Ok(recording),
            (true, None) => Err(RecordingError::CutInHeader),
            (true, Some(at)) => Err(Flaw::Checksum.at(at)),
        }
    }

    /// Reads only the header, from the first bytes of a file.
    pub fn read_header(bytes: &[u8]) -> Result<Header, RecordingError> {
        read_header(bytes).map(|(header, _)| header)
    }

    fn take_in(&mut self, tag: u8, payload: Range<usize>) -> Result<(), Flaw> {
        let (bytes, after) = (&self.bytes[payload.clone()], self.last_tick);
        match tag {
            tag::FULL_VIEW => self.full_views.push(Located { after, payload }),
            tag::CHUNK => {
                let head: Head = parse(bytes)?;
                if !(1..=chunk::MAX_TICKS).contains(&head.ticks.into()) || after.0 > u32::MAX / 2 {
                    return Err(Flaw::ChunkLength);
                }
                if self.full_views.len() * CHUNKS_PER_FULL_VIEW <= self.chunks.len() {
                    return Err(Flaw::NoFullView);
                }
                let events: Sparse<Event> = head.events.unpack()?;
                if self.events.len() + events.len() > MAX_EVENTS {
                    return Err(Flaw::TooManyEvents(MAX_EVENTS));
                }
                if !events.is_sorted_by_key(|(tick, _)| tick) {
                    return Err(Flaw::Order);
                }
                for (tick, event) in events {
                    if !self.knows_of(&event) || !(1..=head.ticks).contains(&tick) {
                        return Err(Flaw::Misfit);
                    }
                    self.events.push((after + Ticks(tick.into()), event));
                }
                self.last_tick += Ticks(head.ticks.into());
                self.chunks.push(Located { after, payload });
            }
            tag::NOTE => self.notes.push((after, parse::<Packed>(bytes)?.unpack()?)),
            tag::AREA => {
                let area = parse::<Packed>(bytes)?.unpack()?;
                self.campaign = Arc::new(self.campaign.with_area(area).map_err(Flaw::content)?);
                self.arrivals.push(after);
            }
            _ => {}
        }
        self.complete = tag == tag::END;
        Ok(())
    }

    /// Whether an event's area or place exists, so that readers can index by it.
    fn knows_of(&self, event: &Event) -> bool {
        match *event {
            Event::Entered { place } => place < self.campaign.layout.places.len(),
            _ => event
                .area()
                .is_none_or(|area| area < self.campaign.areas.len()),
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The content that was played, with every area that came on the way.
    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.campaign
    }

    /// Whether the sitting was closed in good order, and none of the file is lost.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Where the first damaged record begins. Nothing from that byte on is used.
    pub fn damaged_at(&self) -> Option<usize> {
        self.damaged_at
    }

    /// The run's tick when the sitting began. The first tick recorded is the next.
    pub fn start_tick(&self) -> Ticks {
        self.header.state.tick()
    }

    pub fn last_tick(&self) -> Ticks {
        self.last_tick
    }

    pub fn length(&self) -> Ticks {
        self.last_tick - self.start_tick()
    }

    /// In order of time.
    pub fn events(&self) -> &[Timed<Event>] {
        &self.events
    }

    /// The events later than `after`, up to and including `until`.
    pub fn events_between(&self, after: Ticks, until: Ticks) -> &[Timed<Event>] {
        let past = |tick: Ticks| self.events.partition_point(|(at, _)| *at <= tick);
        &self.events[past(after)..past(until.max(after))]
    }

    pub fn notes(&self) -> &[Timed<Note>] {
        &self.notes
    }

    /// How the run ended, if it did in this sitting. A maze chase played alone has no last level,
    /// so one that is left after a cleared level is finished.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_alone = self.campaign().areas[0].maze.is_none();
        self.events.iter().rev().find_map(|(_, event)| match event {
            Event::Ended(outcome) => Some(*outcome),
            _ if is_alone && event.meets_goal() => Some(Outcome::Finished),
            _ => None,
        })
    }

    /// The body's pose at the start and after every tick, unpacked a second at a time.
    pub fn poses(&self) -> impl Iterator<Item = Timed<Pose>> + '_ {
        let poses = (0..self.chunks.len())
            .map_while(|index| self.chunk(index).ok())
            .flat_map(|chunk| chunk.poses());
        (self.start_tick().0..=u32::MAX)
            .map(Ticks)
            .zip(std::iter::once(self.header.state.pose()).chain(poses))
    }

    /// A hash of the file, to tell when the same one is given twice.
    pub fn file_hash(&self) -> u64 {
        // Not a CRC: a file made of records that each end in their own would barely move one.
        crate::seed::fnv1a(&self.bytes)
    }

    pub(super) fn chunk(&self, index: usize) -> Result<Chunk<'_>, RecordingError> {
        let payload = self.chunks[index].payload.clone();
        parse(&self.bytes[payload.clone()]).map_err(|cause| cause.at(payload.start))
    }
}

fn read_header(bytes: &[u8]) -> Result<(Header, Range<usize>), RecordingError> {
    let Some(rest) = bytes.strip_prefix(frame::MAGIC) else {
        return Err(match frame::MAGIC.starts_with(bytes) {
            true => RecordingError::CutInHeader,
            false => RecordingError::NotARecording,
        });
    };
    let version = u16::from_le_bytes(*rest.first_chunk().ok_or(RecordingError::CutInHeader)?);
    if version > FORMAT_VERSION {
        return Err(RecordingError::Newer(version));
    }
    let at = frame::MAGIC.len() + size_of::<u16>();
    match frame::decode(bytes, at) {
        Found::Damage => Err(Flaw::Checksum.at(at)),
        Found::End => Err(RecordingError::CutInHeader),
        Found::Record(tag::HEADER, payload) if version > 0 => {
            let header = parse(&bytes[payload.clone()])
                .and_then(|packed| limits::check_header(&packed).and_then(|()| packed.unpack()));
            Ok((header.map_err(|cause| cause.at(at))?, payload))
        }
        Found::Record(..) => Err(Flaw::NoHeader.at(at)),
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Flaw> {
    postcard::from_bytes(bytes).map_err(|_| Flaw::Shape)
}
