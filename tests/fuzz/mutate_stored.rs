//! Changes saves and recordings, and then mends their checksums, so that the change is read.
//!
//! The formats are written out again here from their description, and share no code with the game.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::dice::Dice;
use crate::{mutate_json, mutate_text};

pub fn mutate_save(file: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
    let read = |bytes| serde_json::from_slice::<Value>(bytes).ok();
    let sound = read(file).filter(|save| save["run"].is_object() && !dice.one_in(20));
    let Some((mut save, donor)) = sound.zip(read(donor)) else {
        return mutate_text::mutate(file, donor, dice);
    };
    // Content has fuzzers of its own, so the state gets the larger share.
    let part = *dice.pick(&["/run/state", "/run/state", "/run"]);
    if let Some((value, donor)) = save.pointer_mut(part).zip(donor.pointer(part)) {
        mutate_json::change(value, donor, dice);
    }
    sealed_save(save)
}

pub fn sealed_save(mut save: Value) -> Vec<u8> {
    save["checksum"] = checksum(&save["run"]).into();
    save.to_string().into()
}

fn checksum(value: &Value) -> u32 {
    let inner = |value| checksum(value).to_le_bytes();
    crc32fast::hash(&match value {
        Value::Null => b"null".to_vec(),
        Value::Bool(truth) => vec![u8::from(*truth)],
        Value::Number(number) => number.as_f64().unwrap().to_le_bytes().into(),
        Value::String(text) => text.clone().into(),
        Value::Array(items) => items.iter().flat_map(inner).collect(),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(name, _)| *name);
            (fields.into_iter())
                .flat_map(|(name, field)| name.bytes().chain(inner(field)))
                .collect()
        }
    })
}

/// The magic word and the version.
const START_BYTES: usize = 10;

/// A tag and its payload.
pub type Record = (u8, Vec<u8>);

/// The whole records of a recording, whatever their checksums.
pub fn records(file: &[u8]) -> Vec<Record> {
    let mut rest = file.get(START_BYTES..).unwrap_or_default();
    std::iter::from_fn(|| {
        let length = u32::from_le_bytes(*rest.get(1..)?.first_chunk()?) as usize;
        let record = (rest[0], rest.get(9..9 + length)?.to_vec());
        rest = rest.get(13 + length..)?;
        Some(record)
    })
    .collect()
}

pub fn sealed_recording(records: &[Record]) -> Vec<u8> {
    let mut file = b"LABYREC\n\x01\0".to_vec();
    for (tag, payload) in records {
        let head = [&[*tag][..], &(payload.len() as u32).to_le_bytes()].concat();
        for part in [&head, payload] {
            file.extend(part);
            file.extend(crc32fast::hash(part).to_le_bytes());
        }
    }
    file
}

/// JSON as a record holds it.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    inflated_bytes: u32,
    bytes: Vec<u8>,
}

impl Packed {
    pub fn deflated(json: &[u8]) -> Self {
        Self {
            inflated_bytes: json.len() as u32,
            bytes: miniz_oxide::deflate::compress_to_vec(json, 1),
        }
    }

    pub fn json(&self) -> Vec<u8> {
        let inflated = miniz_oxide::inflate::decompress_to_vec(&self.bytes).ok();
        (inflated.filter(|_| self.inflated_bytes > 0)).unwrap_or_else(|| self.bytes.clone())
    }

    fn mutate(&mut self, donor: &Self, dice: &mut Dice) {
        if dice.one_in(30) {
            self.inflated_bytes = dice.number(9.0).parse().unwrap_or(1);
            return;
        }
        self.bytes = mutate_json::mutate(&self.json(), &donor.json(), dice);
        self.inflated_bytes = 0;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Chunk {
    ticks: u8,
    checksum: u32,
    /// The events, the presses and the changes to the view.
    pub texts: [Packed; 3],
    /// The poses, and then the inputs.
    columns: [Vec<i32>; 11],
    fingerprints: Vec<u8>,
}

pub fn mutate_recording(file: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut own, lent) = (records(file), records(donor));
    if own.is_empty() || dice.one_in(30) {
        return mutate_text::mutate_bytes(file, dice);
    }
    let at = if dice.one_in(4) {
        0
    } else {
        dice.below(own.len())
    };
    let other = dice.below(own.len());
    match dice.below(20) {
        0 => own.truncate(at + 1),
        1 => drop(own.remove(at)),
        2 => own.swap(at, other),
        3 | 4 => own.insert(other, dice.pick(&lent).clone()),
        5 => own[at].1 = mutate_text::mutate_bytes(&own[at].1, dice),
        _ => {
            let (tag, payload) = &mut own[at];
            let alike: Vec<_> = lent.iter().filter(|(other, _)| other == tag).collect();
            let donor = if alike.is_empty() {
                &*payload
            } else {
                &dice.pick(&alike).1
            };
            *payload = mutate_payload(*tag, payload, donor, dice).unwrap_or_default();
        }
    }
    sealed_recording(&own)
}

fn mutate_payload(tag: u8, own: &[u8], donor: &[u8], dice: &mut Dice) -> postcard::Result<Vec<u8>> {
    if tag != b'C' {
        let mut packed: Packed = postcard::from_bytes(own)?;
        packed.mutate(&postcard::from_bytes(donor)?, dice);
        return postcard::to_stdvec(&packed);
    }
    let (mut chunk, donor): (Chunk, Chunk) =
        (postcard::from_bytes(own)?, postcard::from_bytes(donor)?);
    match dice.below(12) {
        0 => chunk.ticks = dice.below(130) as u8,
        1..4 => {
            let (column, at) = (&mut chunk.columns[dice.below(11)], dice.below(120));
            column.resize(column.len().max(at + 1), 0);
            column[at] = dice.number(1600.0).parse().unwrap_or(i32::MIN);
        }
        _ => {
            let text = *dice.pick(&[0, 0, 0, 1, 2, 2]);
            chunk.texts[text].mutate(&donor.texts[text], dice);
        }
    }
    postcard::to_stdvec(&chunk)
}
