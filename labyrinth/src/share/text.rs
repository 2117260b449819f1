//! A code's characters: `lab1-`, then in URL-safe base64 a CRC-32 and the deflated bytes.
//!
//! A deflated stream marks its own end, so whatever a message has after the code does no harm.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::{CodeError, FORMAT_VERSION, MAX_CHARACTERS, MAX_UNPACKED_BYTES};

const LEAD: &str = "lab";
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// Whether a text begins with a code or with a link to one, however damaged it is further in.
pub fn is_code(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let fragment = word.rsplit('#').next().unwrap_or_default();
    version_and_rest(fragment.trim_start_matches(['"', '\'', '`', '<', '('])).is_some()
}

/// Whether there is a code anywhere in a text.
pub fn mentions_code(text: &str) -> bool {
    find(text).is_some()
}

fn version_and_rest(text: &str) -> Option<(u32, &str)> {
    let (lead, rest) = text.split_at_checked(LEAD.len())?;
    let digits = rest.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let found = (
        rest[..digits].parse().ok()?,
        rest[digits..].strip_prefix('-')?,
    );
    lead.eq_ignore_ascii_case(LEAD).then_some(found)
}

fn find(text: &str) -> Option<(u32, &str)> {
    text.match_indices(['l', 'L']).find_map(|(at, _)| {
        // A link's host or folder may be called `lab1-x` too. Some mail programs write `#` as `%23`.
        let before = &text[..at];
        let is_inside = before.ends_with(|c: char| c.is_alphanumeric() || "/.-_".contains(c));
        version_and_rest(&text[at..]).filter(|_| !is_inside || before.ends_with("%23"))
    })
}

pub(super) fn encode(bytes: &[u8]) -> Result<String, CodeError> {
    if bytes.len() > MAX_UNPACKED_BYTES {
        return Err(CodeError::TooLarge);
    }
    let mut sealed = crc32fast::hash(bytes).to_le_bytes().to_vec();
    sealed.extend(miniz_oxide::deflate::compress_to_vec(bytes, 9));
    let mut code = format!("{LEAD}{FORMAT_VERSION}-{}", BASE64.encode(sealed));
    // Chat programs take a last dash or underscore for punctuation, and leave it out of the link.
    if code.ends_with(['-', '_']) {
        code.push('A');
    }
    match code.len() <= MAX_CHARACTERS {
        true => Ok(code),
        false => Err(CodeError::TooLong),
    }
}

pub(super) fn decode(text: &str) -> Result<Vec<u8>, CodeError> {
    let rest = match find(text) {
        Some((FORMAT_VERSION, rest)) => rest,
        Some((1.., _)) => return Err(CodeError::Newer),
        _ => return Err(CodeError::NotACode),
    };
    // What mail and chat programs put into a long word to wrap it or quote it.
    let is_wrapping = |c: char| c.is_whitespace() || ">\u{ad}\u{200b}".contains(c);
    let mut digits: String = (rest.chars().filter(|&c| !is_wrapping(c)))
        .take_while(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        .take(MAX_CHARACTERS + 1)
        .collect();
    if digits.len() > MAX_CHARACTERS {
        return Err(CodeError::TooLong);
    }
    // One digit alone holds no whole byte.
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let sealed = BASE64.decode(digits).map_err(|_| CodeError::Damaged)?;
    let (checksum, deflated) = sealed.split_first_chunk().ok_or(CodeError::Damaged)?;
    match decompress_to_vec_with_limit(deflated, MAX_UNPACKED_BYTES) {
        Ok(bytes) if crc32fast::hash(&bytes) == u32::from_le_bytes(*checksum) => Ok(bytes),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(CodeError::TooLarge),
        _ => Err(CodeError::Damaged),
    }
}
