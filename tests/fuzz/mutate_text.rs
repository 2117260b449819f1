//! Changes typed text a word, a value or a line at a time, and now and then a byte.

use std::ops::Range;

use crate::dice::Dice;

/// Repeating stops at this size; the files past the limits are made on purpose elsewhere.
const LARGEST_BYTES: usize = 200_000;

const SQUARES: &[u8] = b"####....   **$SX^>v<=@KW+123ABCoH";

const SYNTAX: [&str; 24] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "/*",
    "//",
    "#",
    "r#\"",
    "\r",
    "\n",
    "Some(",
    "None",
    "NaN",
    "inf",
    "-",
    "\\u{",
    "#![enable(unwrap_newtypes)]",
];

/// `donor` is another sound file, which lends words and values.
pub fn mutate(file: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
    if dice.one_in(12) {
        return mutate_bytes(file, dice);
    }
    let (place, new) = change(file, donor, dice).unwrap_or_else(|| {
        let at = dice.below(file.len() + 1);
        (at..at, dice.pick(&SYNTAX).as_bytes().to_vec())
    });
    [&file[..place.start], &new, &file[place.end..]].concat()
}

fn change(file: &[u8], donor: &[u8], dice: &mut Dice) -> Option<(Range<usize>, Vec<u8>)> {
    let is_digit = |byte: u8| byte.is_ascii_digit();
    let is_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    Some(match dice.below(16) {
        0..5 => {
            let digit = any(file, dice, is_digit)?;
            let place = around(file, digit, |byte| is_digit(byte) || b".-".contains(&byte));
            let old = str::from_utf8(&file[place.clone()]).ok()?.parse().ok()?;
            (place, dice.number(old).into())
        }
        5..8 => {
            let at = any(file, dice, |byte| b"#.*$".contains(&byte))? + dice.below(2);
            let is_square = SQUARES.contains(file.get(at)?);
            is_square.then(|| (at..at + 1, vec![*dice.pick(SQUARES)]))?
        }
        8 | 9 => {
            let capital = |byte: u8| byte.is_ascii_uppercase();
            let start: &dyn Fn(u8) -> bool = if dice.one_in(2) { &capital } else { &is_word };
            let word = around(donor, any(donor, dice, start)?, is_word);
            let place = around(file, any(file, dice, start)?, is_word);
            (place, donor[word].to_vec())
        }
        10 => {
            let at = any(file, dice, |byte| byte == b'"' || byte == b' ')? + 1;
            (at..at, dice.awkward_text().into())
        }
        11 => (piece(file, dice)?, Vec::new()),
        12 => {
            let place = piece(file, dice)?;
            let room = LARGEST_BYTES.saturating_sub(file.len()) / place.len().max(1);
            let copies = file[place.clone()].repeat(dice.size(12).min(room));
            (place.start..place.start, copies)
        }
        13 | 14 => {
            let (mut place, lent) = (piece(file, dice)?, piece(donor, dice)?);
            if dice.one_in(2) {
                place.end = place.start;
            }
            (place, donor[lent].to_vec())
        }
        _ => return None,
    })
}

pub fn mutate_bytes(file: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut file, at) = (file.to_vec(), dice.below(file.len()));
    match dice.below(8) {
        _ if file.is_empty() => file.push(dice.below(256) as u8),
        0 => file.truncate(at),
        1 => drop(file.drain(at..file.len().min(at + dice.size(6)))),
        2 => drop(file.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        3 if file.len() < LARGEST_BYTES => {
            let text = String::from_utf8_lossy(&file);
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        4 => file[at] = dice.below(256) as u8,
        _ => file[at] ^= 1 << dice.below(8),
    }
    file
}

/// The place of some byte of the wanted sort.
fn any(text: &[u8], dice: &mut Dice, wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let mut tries = std::iter::repeat_with(|| dice.below(text.len())).take(text.len().min(2000));
    tries.find(|&at| wanted(text[at]))
}

fn around(text: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> Range<usize> {
    let before = text[..at].iter().rev().take_while(|&&byte| belongs(byte));
    let after = text[at..].iter().take_while(|&&byte| belongs(byte));
    at - before.count()..at + after.count()
}

/// A whole line, or a whole field or list item with its comma.
fn piece(text: &[u8], dice: &mut Dice) -> Option<Range<usize>> {
    let item = any(text, dice, |byte| b",([{".contains(&byte)).filter(|_| !dice.one_in(4));
    let Some(start) = item.map(|at| at + 1) else {
        let line = around(text, any(text, dice, |_| true)?, |byte| byte != b'\n');
        return Some(line.start..text.len().min(line.end + 1));
    };
    let mut depth = 0;
    for (at, byte) in text.iter().enumerate().skip(start) {
        match byte {
            b',' if depth == 0 => return Some(start..at + 1),
            b')' | b']' | b'}' if depth == 0 => return Some(start..at),
            b')' | b']' | b'}' => depth -= 1,
            b'(' | b'[' | b'{' => depth += 1,
            _ => {}
        }
    }
    None
}
