//! Turns what an editor saves into plain text, and back.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// How a text was stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Encoding {
    units: &'static encoding_rs::Encoding,
    marked: bool,
    line_end: &'static str,
}

/// Bytes that stop being text at some point.
pub(crate) struct NotText {
    /// Everything before that point.
    pub readable: String,
    pub cause: &'static str,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), NotText> {
    let (raw, units, malformed) = UTF_8.decode(bytes);
    let not_text = |from: usize, cause| NotText {
        readable: raw[..from].to_owned(),
        cause,
    };
    if let Some(zero) = raw.find('\0') {
        let cause = "the file holds a zero byte, so it is UTF-16 with no byte-order mark, \
                     UTF-32, or not text at all; save it as UTF-8";
        return Err(not_text(zero, cause));
    }
    if malformed {
        let cause = match units == UTF_8 {
            true => "the text is not UTF-8 from here on; save the file as UTF-8",
            false => "the UTF-16 text is damaged here; save the file as UTF-8",
        };
        let replaced = raw.find(char::REPLACEMENT_CHARACTER);
        return Err(not_text(replaced.unwrap_or(0), cause));
    }
    let (text, Encoding { line_end, .. }) = normalise(&raw);
    let encoding = Encoding {
        units,
        marked: encoding_rs::Encoding::for_bom(bytes).is_some(),
        line_end,
    };
    Ok((text, encoding))
}

/// Takes off a byte-order mark and gives every line a Unix ending.
pub(crate) fn normalise(raw: &str) -> (String, Encoding) {
    let encoding = Encoding {
        units: UTF_8,
        marked: raw.starts_with(BYTE_ORDER_MARK),
        line_end: (["\r\n", "\r"].into_iter())
            .find(|end| raw.contains(end))
            .unwrap_or("\n"),
    };
    let mut text = String::with_capacity(raw.len());
    let pieces = raw.trim_start_matches(BYTE_ORDER_MARK).split('\r');
    for (number, piece) in pieces.enumerate() {
        if number > 0 && !piece.starts_with('\n') {
            text.push('\n');
        }
        text += piece;
    }
    (text, encoding)
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut raw = text.replace('\n', self.line_end);
        if self.marked {
            raw.insert(0, BYTE_ORDER_MARK);
        }
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.units == UTF_16LE {
            raw.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.units == UTF_16BE {
            raw.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            raw.into_bytes()
        }
    }
}
