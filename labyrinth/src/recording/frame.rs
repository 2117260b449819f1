//! The bytes of a recording: a magic word and version, then tagged, length-prefixed records.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Flaw;

pub(super) const MAGIC: &[u8] = b"LABYREC\n";

/// A tag, a length, and a checksum of those two, which tells a damaged length from a cut file.
const HEAD_BYTES: usize = 9;
const CHECKSUM_BYTES: usize = 4;

/// Shorter text is not worth the time that unpacking takes.
const PACK_FROM_BYTES: usize = 400;

/// Shorter JSON cannot take much memory, whatever it holds.
const WEIGH_FROM_BYTES: usize = 64 << 10;

/// Readers skip a tag that they do not know, so that a later release can add one.
pub(super) mod tag {
    pub const HEADER: u8 = b'H';
    pub const FULL_VIEW: u8 = b'V';
    pub const CHUNK: u8 = b'C';
    pub const NOTE: u8 = b'N';
    /// An area joined the endless labyrinth.
    pub const AREA: u8 = b'A';
    /// The sitting was closed in good order.
    pub const END: u8 = b'E';
}

pub(super) fn encode(tag: u8, payload: &impl Serialize, out: &mut Vec<u8>) {
    let payload = postcard::to_stdvec(payload).expect("plain data always encodes");
    let start = out.len();
    out.push(tag);
    out.extend((payload.len() as u32).to_le_bytes());
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
    out.extend(&payload);
    out.extend(crc32fast::hash(&payload).to_le_bytes());
}

/// What lies at one place in a file.
pub(super) enum Found {
    /// Its tag, and where its payload lies.
    Record(u8, Range<usize>),
    /// The file stops here, or before the record's end.
    End,
    Damage,
}

pub(super) fn decode(bytes: &[u8], at: usize) -> Found {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let (Some(length), Some(head_sum)) = (word(at + 1), word(at + 5)) else {
        return Found::End;
    };
    // After a power cut, a file can end in zeros where its last writes should be.
    let mismatch = |sum_at: usize| match bytes[sum_at..].iter().all(|&byte| byte == 0) {
        true => Found::End,
        false => Found::Damage,
    };
    if crc32fast::hash(&bytes[at..at + 5]) != head_sum {
        return mismatch(at + 5);
    }
    let payload = at + HEAD_BYTES..(at + HEAD_BYTES).saturating_add(length as usize);
    match word(payload.end) {
        None => Found::End,
        Some(sum) if sum == crc32fast::hash(&bytes[payload.clone()]) => {
            Found::Record(bytes[at], payload)
        }
        Some(_) => mismatch(payload.end),
    }
}

/// Where the record after this payload begins.
pub(super) fn after(payload: &Range<usize>) -> usize {
    payload.end + CHECKSUM_BYTES
}

/// JSON, deflated if it is long. JSON names its fields, so what it holds can grow.
#[derive(Serialize, Deserialize)]
pub(super) struct Packed<'a> {
    /// The length of the JSON if it is deflated, else zero.
    inflated_bytes: u32,
    #[serde(borrow)]
    bytes: Cow<'a, [u8]>,
}

impl Packed<'_> {
    pub fn of(value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).expect("plain data always encodes");
        if json.len() < PACK_FROM_BYTES {
            return Self {
                inflated_bytes: 0,
                bytes: json.into(),
            };
        }
        let bytes = miniz_oxide::deflate::compress_to_vec(&json, 6).into();
        Self {
            inflated_bytes: json.len() as u32,
            bytes,
        }
    }

    /// The length of the JSON, known without unpacking it.
    pub fn size(&self) -> usize {
        self.bytes.len().max(self.inflated_bytes as usize)
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, Flaw> {
        let json = match self.inflated_bytes {
            0 => Cow::Borrowed(&*self.bytes),
            limit => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(&self.bytes, limit as usize)
                    .map_err(|_| Flaw::StatedSize)?
                    .into()
            }
        };
        if json.len() >= WEIGH_FROM_BYTES {
            crate::json_limits::check(&json).map_err(|(_, cause)| Flaw::content(cause))?;
        }
        serde_json::from_slice(&json).map_err(Flaw::content)
    }
}
