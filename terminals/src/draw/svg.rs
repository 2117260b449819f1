//! The strokes that a picture is made of. Points are in the panel's frame, with y up.

use std::fmt::{self, Display, Formatter};

use crate::{Figure, Finish};

pub(super) const INK: &str = "#3b2a16";

fn points(points: impl IntoIterator<Item = [f32; 2]>) -> String {
    let pairs: Vec<_> = points
        .into_iter()
        .map(|[x, y]| format!("{x:.3},{:.3}", -y))
        .collect();
    pairs.join(" ")
}

/// `style` is more attributes, each after a space.
pub(super) fn line(
    f: &mut Formatter<'_>,
    through: impl IntoIterator<Item = [f32; 2]>,
    colour: &str,
    width: f32,
    style: &str,
) -> fmt::Result {
    let points = points(through);
    writeln!(
        f,
        r#"<polyline points="{points}" stroke="{colour}" stroke-width="{width}"{style}/>"#
    )
}

/// Draws `mark`, which lies around the origin, at a point.
pub(super) fn place(f: &mut Formatter<'_>, [x, y]: [f32; 2], mark: impl Display) -> fmt::Result {
    writeln!(
        f,
        r#"<g transform="translate({x:.3} {:.3})">{mark}</g>"#,
        -y
    )
}

/// Figures as SVG elements, in ring widths with y down.
pub struct SvgFigures<'a>(pub &'a [Figure]);

impl Display for SvgFigures<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for figure in self.0 {
            let (outline, colour) = (points(figure.outline.iter().copied()), figure.colour);
            write!(f, r##"<polygon points="{outline}" fill="#{colour:06x}""##)?;
            match figure.finish {
                Finish::Glowing => writeln!(f, r#" stroke="{INK}" stroke-width="0.02"/>"#)?,
                Finish::Matte | Finish::Metal => writeln!(f, "/>")?,
            }
        }
        Ok(())
    }
}
