//! Works the figures out from what each side measured.

use std::collections::BTreeMap;

use super::{Measured, World, flight::Frame, waits::Milestone};
use crate::jobs::SystemTime;
use crate::{
    bench::{Figure, figure},
    stderr::tell,
};

/// A median of fewer frames than this says little.
const FEWEST_FRAMES: usize = 10;

/// The least time that `share` of the frames keep within.
fn quantile_ms<'a>(frames: impl IntoIterator<Item = &'a Frame>, share: f64) -> f64 {
    let mut times: Vec<f64> = frames.into_iter().map(|frame| frame.ms).collect();
    times.sort_by(f64::total_cmp);
    let rank = (times.len() as f64 * share).ceil() as usize;
    times
        .get(rank.saturating_sub(1))
        .copied()
        .unwrap_or(f64::NAN)
}

fn medians_ms<K: Ord>(frames: &[Frame], key: impl Fn(&Frame) -> K) -> BTreeMap<K, f64> {
    let mut groups: BTreeMap<K, Vec<&Frame>> = BTreeMap::new();
    for frame in frames {
        groups.entry(key(frame)).or_default().push(frame);
    }
    groups
        .into_iter()
        .filter(|(_, group)| group.len() >= FEWEST_FRAMES)
        .map(|(key, group)| (key, quantile_ms(group, 0.5)))
        .collect()
}

fn slowest<K>(medians_ms: BTreeMap<K, f64>) -> Option<(K, f64)> {
    medians_ms.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The empty window is timed before and after, and the quicker counts, so that noise cannot flatter the game.
pub fn flight([before, game, after]: [Measured; 3]) -> Vec<Figure> {
    let empty_ms = quantile_ms(&before.frames, 0.5).min(quantile_ms(&after.frames, 0.5));
    let scenes = medians_ms(&game.frames, |frame| (frame.area + 1, frame.scene));
    for ((area, scene), ms) in &scenes {
        let (scene, ratio) = (format!("{scene:?}"), ms / empty_ms);
        tell(format_args!(
            "area {area:<3} {scene:<9} {ms:>6.1} ms  {ratio:>5.2}×"
        ));
    }
    let against = |name, place: String, ms: f64| {
        let meaning = format!(
            "median frame in {place}, the worst, {ms:.1} ms, against an empty window's {empty_ms:.1} ms"
        );
        figure(name, ms / empty_ms, meaning)
    };
    let (median_ms, rare_ms) = (
        quantile_ms(&game.frames, 0.5),
        quantile_ms(&game.frames, 0.999),
    );
    let count = game.frames.len();
    [
        slowest(medians_ms(&game.frames, |frame| frame.area + 1))
            .map(|(area, ms)| against("frame_vs_empty_window", format!("area {area}"), ms)),
        slowest(scenes).map(|((area, scene), ms)| {
            let place = format!("area {area}'s {scene:?}").to_lowercase();
            against("worst_scene_vs_empty_window", place, ms)
        }),
        Some(figure(
            "worst_frame_vs_median",
            rare_ms / median_ms,
            format!("99.9th percentile of {count} frames, {rare_ms:.1} ms, against their median, {median_ms:.1} ms"),
        )),
        (game.peak_memory_mb).map(|mb| figure("peak_memory_mb", mb, "most memory held through all areas")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn vistas(empty: &Measured, game: &Measured) -> Vec<Figure> {
    let empty_ms = quantile_ms(&empty.frames, 0.5);
    let views = medians_ms(&game.frames, |frame| (frame.leg, frame.area + 1));
    for ((_, area), ms) in &views {
        tell(format_args!(
            "area {area:<3} {ms:>6.1} ms  {:>5.2}×",
            ms / empty_ms
        ));
    }
    Vec::from_iter(slowest(views).map(|((_, area), ms)| {
        let meaning = format!("median frame at the worst vista, in area {area}, {ms:.1} ms, against an empty window's {empty_ms:.1} ms");
        figure("vista_vs_empty_window", ms / empty_ms, meaning)
    }))
}

pub fn scale(measured: &Measured) -> Vec<Figure> {
    let legs = medians_ms(&measured.frames, |frame| frame.leg);
    let quickest_ms = |world: World| {
        let rounds = world.legs().filter_map(|leg| legs.get(&leg).copied());
        rounds.fold(f64::NAN, f64::min)
    };
    let campaign = quickest_ms(World::TenCampaigns) / quickest_ms(World::Campaign);
    let section = quickest_ms(World::TenfoldSection) / quickest_ms(World::Section);
    let meaning = format!(
        "the worse of the areas repeated ten times, {campaign:.2}, and a section of ten times the squares, {section:.2}"
    );
    vec![figure(
        "frame_10x_world_vs_1x",
        campaign.max(section),
        meaning,
    )]
}

pub fn systems(empty: &Measured, game: &Measured) -> Vec<Figure> {
    let engine_ms = quantile_ms(&empty.frames, 0.5);
    let worst = slowest(medians_ms(&game.frames, |frame| frame.area + 1));
    Vec::from_iter(worst.map(|(area, ms)| {
        let meaning = format!("median of all systems in area {area}, the worst, {ms:.2} ms, less an empty window's {engine_ms:.2} ms");
        figure("own_systems_ms", ms - engine_ms, meaning)
    }))
}

pub fn waits(launched: SystemTime, measured: &Measured) -> Vec<Figure> {
    let since = |moment: SystemTime| {
        moment
            .duration_since(launched)
            .unwrap_or_default()
            .as_secs_f64()
    };
    let figures = measured
        .milestones
        .iter()
        .map(|&milestone| match milestone {
            Milestone::Menu(moment) => figure(
                "title_menu_s",
                since(moment),
                "from launch until the title's menu is on screen",
            ),
            Milestone::Title(moment) => {
                figure("title_s", since(moment), "until the scene behind it is too")
            }
            Milestone::Play(moment) => figure(
                "play_s",
                since(moment),
                "until a new game, begun at once, is",
            ),
            Milestone::Paused(share) => figure(
                "paused_cpu_percent",
                100.0 * share,
                "of one core, with the game paused",
            ),
        });
    figures.collect()
}

pub fn editor(measured: &Measured) -> Vec<Figure> {
    let Some(found) = &measured.editor else {
        return Vec::new();
    };
    let (quiet_ms, longest_ms) = (found.quiet_ms, found.longest_checking_ms);
    vec![
        figure(
            "editor_mark_lag_frames",
            found.mark_lag_frames.into(),
            "most frames by which the route marks were behind a click, at 12 rings",
        ),
        figure(
            "editor_check_stall_ms",
            (longest_ms - quiet_ms).max(0.0),
            format!(
                "longest of {} frames while checks ran, {longest_ms:.1} ms, less the median with none, {quiet_ms:.1} ms",
                found.frames_checking
            ),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::window::flight::Scene;

    #[test]
    fn the_rarest_frame_in_a_thousand_is_left_out_and_no_more() {
        let frame = |ms: u32| Frame {
            leg: 0,
            area: 0,
            scene: Scene::Court,
            ms: ms.into(),
        };
        let frames: Vec<Frame> = (1..=1000).rev().map(frame).collect();
        assert_eq!(quantile_ms(&frames, 0.999), 999.0);
        assert_eq!(quantile_ms(&frames, 0.5), 500.0);
    }
}
