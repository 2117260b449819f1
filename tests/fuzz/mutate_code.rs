//! Changes the bytes inside a share code, and then mends its checksum, so that the change is read.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::dice::Dice;
use crate::mutate_text;

fn inside(code: &[u8]) -> Option<Vec<u8>> {
    let sealed = URL_SAFE_NO_PAD.decode(code.strip_prefix(b"lab1-")?).ok()?;
    miniz_oxide::inflate::decompress_to_vec_with_limit(sealed.get(4..)?, 1 << 20).ok()
}

pub fn mutate(code: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
    let sound = inside(code).filter(|bytes| !bytes.is_empty() && !dice.one_in(8));
    let Some((mut bytes, donor)) = sound.zip(inside(donor)) else {
        return mutate_text::mutate(code, donor, dice);
    };
    let at = dice.below(bytes.len());
    let end = (at + dice.size(5)).min(bytes.len());
    match dice.below(8) {
        0 | 1 => bytes[at] ^= 1 << dice.below(8),
        2 => bytes[at] = *dice.pick(&[0, 1, 0x7f, 0x80, 0xff]),
        3 => bytes[at] = bytes[at].wrapping_add(2),
        // As a length or a whole number this is huge, and as a float it is not a number.
        4 => bytes[at..end].fill(0xff),
        5 => drop(bytes.drain(at..end)),
        6 => drop(bytes.splice(at..at, bytes[at..end].repeat(dice.size(12)))),
        _ => drop(bytes.splice(at.., donor.into_iter().skip(at))),
    }
    let mut sealed = crc32fast::hash(&bytes).to_le_bytes().to_vec();
    sealed.extend(miniz_oxide::deflate::compress_to_vec(&bytes, 1));
    format!("lab1-{}", URL_SAFE_NO_PAD.encode(sealed)).into_bytes()
}
