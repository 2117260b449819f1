//! Turns the project's SVG drawings into pixels, with the fonts that the binary carries.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, FontStyle};

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the drawing is not valid SVG: {0}")]
    Svg(#[from] usvg::Error),
    #[error("the drawing cannot be made into a picture: {0}")]
    Pixels(String),
}

/// Draws `svg` so that its longer side is `longer_side_px`. The pixels are premultiplied RGBA.
pub fn render(svg: &str, longer_side_px: u32) -> Result<Pixmap, PictureError> {
    paint(&parse(svg)?, longer_side_px as f32)
}

/// Encodes `svg` as a PNG at the drawing's own size, kept within what viewers show well.
pub(crate) fn png(svg: &str) -> Result<Vec<u8>, PictureError> {
    let tree = parse(svg)?;
    paint(&tree, longer_side(&tree).clamp(1000.0, 4096.0))?
        .encode_png()
        .map_err(|error| PictureError::Pixels(error.to_string()))
}

fn parse(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    let resolvers = usvg::Resolvers {
        font: &DejaVu,
        ..usvg::Resolvers::default()
    };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
}

fn longer_side(tree: &usvg::Tree) -> f32 {
    tree.size().width().max(tree.size().height())
}

fn paint(tree: &usvg::Tree, longer_side_px: f32) -> Result<Pixmap, PictureError> {
    let scale = longer_side_px / longer_side(tree);
    let pixels = |length: f32| ((length * scale).round() as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()))
        .ok_or_else(|| PictureError::Pixels("it is too large".into()))?;
    resvg::render(
        tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    Ok(pixmap)
}

/// Answers every font request with DejaVu, so that a drawing looks the same on every machine.
struct DejaVu;

const FACES: [fn() -> &'static [u8]; 5] = [
    dejavu::serif::regular,
    dejavu::serif::bold,
    dejavu::serif::italic,
    dejavu::sans::regular,
    dejavu::sans::bold,
];
const SANS: u64 = 3;

impl FontResolver for DejaVu {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let family = font.families().first().map(ToString::to_string);
        let sans = family.is_some_and(|name| name.to_lowercase().contains("sans"));
        let bold = font.weight() >= 600;
        Some(FontKey(match (sans, font.style()) {
            (true, _) => SANS + u64::from(bold),
            (false, FontStyle::Italic | FontStyle::Oblique) if !bold => 2,
            (false, _) => u64::from(bold),
        }))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        // DejaVu Sans covers the most characters.
        Some(FontKey(SANS))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face = FACES.get(key.0 as usize)?;
        Some(FontData::new(face(), 0))
    }
}
