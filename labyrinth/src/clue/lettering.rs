//! Measures and sets text in the face that clues are engraved in.

use std::sync::LazyLock;

use labyrinth_text::Escaped;
use ttf_parser::Face;

pub(super) const FONT: &str = r#"font-family="DejaVu Serif" font-weight="bold""#;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::serif::bold(), 0).expect("the built-in font is sound"));

/// The width of a line in ems. Kerning, which only narrows it, is left out.
pub(super) fn width_em(text: &str) -> f32 {
    let em = FACE.units_per_em();
    let advance = |letter| {
        FACE.glyph_index(letter)
            .and_then(|glyph| FACE.glyph_hor_advance(glyph))
    };
    text.chars()
        .map(|letter| f32::from(advance(letter).unwrap_or(em)))
        .sum::<f32>()
        / f32::from(em)
}

/// The first character that the face cannot draw.
pub(crate) fn missing_letter(text: &str) -> Option<char> {
    text.chars()
        .find(|&letter| !letter.is_whitespace() && FACE.glyph_index(letter).is_none())
}

/// Breaks text into the fewest lines of at most `limit_em`, as even as they can be made.
/// A line end in the text is kept.
pub(super) fn wrap(text: &str, limit_em: f32) -> Vec<String> {
    let paragraph = |paragraph: &str| {
        let words: Vec<_> = paragraph
            .split_whitespace()
            .map(|word| (word, width_em(word)))
            .collect();
        let fewest = fill(&words, limit_em);
        let narrower = (1..8).map(|step| fill(&words, limit_em * (1.0 - 0.05 * step as f32)));
        narrower
            .take_while(|lines| lines.len() == fewest.len())
            .last()
            .unwrap_or(fewest)
    };
    text.lines().flat_map(paragraph).collect()
}

fn fill(words: &[(&str, f32)], limit_em: f32) -> Vec<String> {
    let space = width_em(" ");
    let (mut lines, mut width) = (Vec::<String>::new(), 0.0);
    for &(word, word_width) in words {
        match lines
            .last_mut()
            .filter(|_| width + space + word_width <= limit_em)
        {
            Some(line) => {
                line.extend([" ", word]);
                width += space + word_width;
            }
            None => {
                lines.push(word.to_owned());
                width = word_width;
            }
        }
    }
    lines
}

/// A line of text centred on `x`, standing on the baseline `y`.
pub(super) fn centred(text: &str, x: f32, y: f32, size: f32) -> String {
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" text-anchor="middle">{}</text>"#,
        Escaped(text)
    )
}
