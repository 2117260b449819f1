//! Adds up what a recording would unpack to, and refuses too much before any of it is unpacked.

use super::chunk::Head;
use super::frame::{self, Found, Packed, tag};
use super::reader::parse;
use super::{Flaw, RecordingError};

/// A file may unpack to this much, plus [`UNPACK_RATIO`] times its own size.
const UNPACK_ALLOWANCE_BYTES: usize = 8 << 20;
const UNPACK_RATIO: usize = 100;

/// The most that one record may unpack to. Only the header's content can be larger.
const RECORD_BYTES: usize = 3 << 20;
const HEADER_BYTES: usize = 8 << 20;

/// A generated area takes a tenth of this.
const AREA_BYTES: usize = 64 << 10;

/// These two are unpacked as the file is opened, so they decide how long that takes.
const ALL_EVENTS_BYTES: usize = 64 << 20;
const ALL_NOTES_BYTES: usize = 4 << 20;

/// One a second for two days, with the full views and notes among them.
const MAX_RECORDS: usize = 200_000;

pub(super) fn check_header(header: &Packed) -> Result<(), Flaw> {
    spend(&mut { HEADER_BYTES }, header)
}

/// Goes through the records that begin at byte `at`.
pub(super) fn check(bytes: &[u8], mut at: usize) -> Result<(), RecordingError> {
    let mut left = Left {
        records: MAX_RECORDS,
        bytes: UNPACK_RATIO
            .saturating_mul(bytes.len())
            .saturating_add(UNPACK_ALLOWANCE_BYTES),
        event_bytes: ALL_EVENTS_BYTES,
        note_bytes: ALL_NOTES_BYTES,
    };
    while let Found::Record(tag, payload) = frame::decode(bytes, at) {
        left.take(tag, &bytes[payload.clone()])
            .map_err(|cause| cause.at(at))?;
        at = frame::after(&payload);
    }
    Ok(())
}

/// What the rest of the file may still hold.
struct Left {
    records: usize,
    bytes: usize,
    event_bytes: usize,
    note_bytes: usize,
}

impl Left {
    fn take(&mut self, tag: u8, payload: &[u8]) -> Result<(), Flaw> {
        self.records = (self.records.checked_sub(1)).ok_or(Flaw::TooManyRecords(MAX_RECORDS))?;
        match tag {
            tag::FULL_VIEW => self.take_text(&parse(payload)?),
            tag::NOTE => {
                let note = parse(payload)?;
                spend(&mut self.note_bytes, &note)?;
                self.take_text(&note)
            }
            tag::AREA => {
                let area = parse(payload)?;
                spend(&mut { AREA_BYTES }, &area)?;
                self.take_text(&area)
            }
            tag::CHUNK => {
                let head: Head = parse(payload)?;
                spend(&mut self.event_bytes, &head.events)?;
                [&head.events, &head.presses, &head.views]
                    .into_iter()
                    .try_for_each(|text| self.take_text(text))
            }
            _ => Ok(()),
        }
    }

    fn take_text(&mut self, text: &Packed) -> Result<(), Flaw> {
        spend(&mut { RECORD_BYTES }, text)?;
        spend(&mut self.bytes, text)
    }
}

fn spend(left_bytes: &mut usize, text: &Packed) -> Result<(), Flaw> {
    *left_bytes = left_bytes.checked_sub(text.size()).ok_or(Flaw::TooLarge)?;
    Ok(())
}
