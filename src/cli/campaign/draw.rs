//! `draw` for a campaign: a sheet of its sections, its courts or its clues.

use std::fmt::Write;

use labyrinth_rules::campaign::Campaign;

use super::plan::{home_plan, plans};
use crate::cli::playable::area_index;
use crate::cli::section::section_svg;
use crate::cli::{Document, Failure, Kind, campaign_of};

/// The side of one area's picture on a sheet, and the space around it.
const TILE: usize = 1000;
const MARGIN: usize = 30;

const BRASS: &str = r##"<radialGradient id="brass" cx=".38" cy=".3" r=".85"><stop stop-color="#f2dc9b"/><stop offset="1" stop-color="#c39a48"/></radialGradient>"##;

pub fn draw(
    document: Option<&Document>,
    area: Option<usize>,
    solution: bool,
) -> Result<String, Failure> {
    let campaign = campaign_of(document)?;
    let sections = chosen(&campaign, area)?
        .into_iter()
        .filter_map(|area| campaign.areas[area].section.as_ref());
    Ok(sheet(
        sections
            .map(|section| section_svg(section, solution))
            .collect(),
        "",
    ))
}

pub fn draw_courts(
    document: Option<&Document>,
    area: Option<usize>,
    solution: bool,
) -> Result<String, Failure> {
    if let Some(kind @ (Kind::Terminal | Kind::Section)) = document.map(|it| it.kind) {
        let message = format!(
            "a {} alone has no court; --court needs a campaign",
            kind.name()
        );
        return Err(Failure::Usage(message));
    }
    let campaign = campaign_of(document)?;
    let areas = chosen(&campaign, area)?.into_iter();
    let mut pictures: Vec<_> = areas
        .flat_map(|area| plans(&campaign, area, solution))
        .collect();
    if let Some(home) = home_plan(&campaign, solution).filter(|_| area.is_none()) {
        // A home alone follows a stand-in area, which is no part of its file.
        pictures.retain(|_| document.is_none_or(|it| it.kind != Kind::Court));
        pictures.push(home);
    }
    Ok(match pictures.len() {
        1 => pictures.remove(0),
        _ => sheet(pictures, ""),
    })
}

pub fn draw_clues(document: Option<&Document>, area: Option<usize>) -> Result<String, Failure> {
    let campaign = match document {
        Some(document) if document.kind == Kind::Terminal => {
            return Err(Failure::Usage(
                "a terminal alone has a blank back; --clue needs a campaign or a section".into(),
            ));
        }
        Some(document) if document.kind == Kind::Court => {
            return Err(Failure::Usage(
                "a court alone has no clue; --clue needs a campaign or a section".into(),
            ));
        }
        document => campaign_of(document)?,
    };
    let clues = chosen(&campaign, area)?
        .into_iter()
        .map(|area| campaign.clue_svg(area));
    Ok(sheet(
        clues.collect(),
        r#"<circle cx="500" cy="500" r="500" fill="url(#brass)"/>"#,
    ))
}

fn chosen(campaign: &Campaign, number: Option<usize>) -> Result<Vec<usize>, Failure> {
    Ok(area_index(campaign, number)?
        .map_or_else(|| (0..campaign.areas.len()).collect(), |area| vec![area]))
}

/// Sets whole SVG documents side by side, each over `backing`.
fn sheet(pictures: Vec<String>, backing: &str) -> String {
    let across = (1..)
        .find(|across| across * across >= pictures.len())
        .unwrap_or(1);
    let extent = |tiles: usize| tiles * (TILE + MARGIN) + MARGIN;
    let (width, height) = (extent(across), extent(pictures.len().div_ceil(across)));
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{BRASS}<rect width="{width}" height="{height}" fill="#2b2620"/>"##
    );
    for (index, picture) in pictures.iter().enumerate() {
        // Each picture's ids must be its own, and its size the tile's.
        let picture = picture
            .replace(r#" id=""#, &format!(r#" id="p{index}-"#))
            .replace("url(#", &format!("url(#p{index}-"));
        let picture = picture.replace(r##"href="#"##, &format!(r##"href="#p{index}-"##));
        let Some((root, body)) = picture.split_once('>') else {
            continue;
        };
        let kept = root.split_inclusive("\" ").filter(|part| {
            !part.trim_start().starts_with("width=") && !part.starts_with("height=")
        });
        let (x, y) = (extent(index % across), extent(index / across));
        let _ = write!(
            svg,
            r#"<g transform="translate({x} {y})">{backing}{} width="{TILE}" height="{TILE}">{body}</g>"#,
            kept.collect::<String>()
        );
    }
    svg + "</svg>\n"
}
