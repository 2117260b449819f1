//! Turns what any common editor saves into plain text, and back.

use std::borrow::Cow;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, PartialEq)]
enum Units {
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// How a text was stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Encoding {
    units: Units,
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
    // Without a mark, UTF-16 shows by the zero half of its first character.
    let units = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            let cause = "the file is UTF-32; save it as UTF-8";
            return Err(NotText {
                readable: String::new(),
                cause,
            });
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Units::Utf16Little,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Units::Utf16Big,
        _ => Units::Utf8,
    };
    let raw = match units {
        Units::Utf8 => Cow::from(utf8(bytes)?),
        Units::Utf16Little => utf16(bytes, u16::from_le_bytes)?.into(),
        Units::Utf16Big => utf16(bytes, u16::from_be_bytes)?.into(),
    };
    if let Some((readable, _)) = raw.split_once('\0') {
        let cause = "this is not a text file: it holds a zero byte";
        return Err(NotText {
            readable: readable.to_owned(),
            cause,
        });
    }
    let (text, encoding) = normalise(&raw);
    Ok((text, Encoding { units, ..encoding }))
}

/// Takes off a byte-order mark and gives every line a Unix ending.
pub(crate) fn normalise(raw: &str) -> (String, Encoding) {
    let line_end = ["\r\n", "\r"]
        .into_iter()
        .find(|end| raw.contains(end))
        .unwrap_or("\n");
    let mut text = String::with_capacity(raw.len());
    for (number, piece) in raw
        .trim_start_matches(BYTE_ORDER_MARK)
        .split('\r')
        .enumerate()
    {
        if number > 0 && !piece.starts_with('\n') {
            text.push('\n');
        }
        text += piece;
    }
    (
        text,
        Encoding {
            units: Units::Utf8,
            marked: raw.starts_with(BYTE_ORDER_MARK),
            line_end,
        },
    )
}

fn utf8(bytes: &[u8]) -> Result<&str, NotText> {
    std::str::from_utf8(bytes).map_err(|error| NotText {
        readable: String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned(),
        cause: "the text is not UTF-8 from here on; save the file as UTF-8",
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let cause = "the UTF-16 text is damaged here; save the file as UTF-8";
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut readable = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => readable.push(character),
            Err(_) => return Err(NotText { readable, cause }),
        }
    }
    if odd_byte.is_empty() {
        Ok(readable)
    } else {
        Err(NotText { readable, cause })
    }
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut raw = text.replace('\n', self.line_end);
        if self.marked {
            raw.insert(0, BYTE_ORDER_MARK);
        }
        match self.units {
            Units::Utf8 => raw.into_bytes(),
            Units::Utf16Little => raw.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => raw.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
