//! Cuts a mesh into runs of triangles that are each drawn or left out as one.

use std::ops::Range;

use bevy::{camera::primitives::Aabb, prelude::*};

use super::detail::Shown;

/// A span is halved while it has more triangles than this and reaches further than [`WIDE_M`] from
/// its middle. Otherwise a whole hall would be drawn for a corner of it.
const MANY_TRIANGLES: usize = 240;
const WIDE_M: f32 = 2.5;

/// A landscape stays whole, since its far pieces would be taken to lie out of sight.
const LANDSCAPE_M: f32 = 30.0;

pub struct Span {
    pub indices: Range<u32>,
    pub bounds: Aabb,
    pub shown: Shown,
}

/// `ends` are positions in `indices`, rising to its length. Triangles change places between two ends.
pub(super) fn of(
    indices: &mut [u32],
    ends: &[(u32, Shown)],
    position: impl Fn(u32) -> Vec3,
) -> Vec<Span> {
    let starts = std::iter::once(0).chain(ends.iter().map(|&(end, _)| end));
    let mut waiting: Vec<_> = (starts.zip(ends))
        .map(|(start, &(end, shown))| (start..end, shown))
        .collect();
    let mut spans = Vec::new();
    while let Some((run, shown)) = waiting.pop() {
        let corners = &mut indices[run.start as usize..run.end as usize];
        let Some(bounds) = Aabb::enclosing(corners.iter().map(|&at| position(at))) else {
            continue;
        };
        let (triangles, _) = corners.as_chunks_mut::<3>();
        if triangles.len() > MANY_TRIANGLES
            && (WIDE_M..LANDSCAPE_M).contains(&bounds.half_extents.max_element())
        {
            let axis = bounds.half_extents.max_position();
            let is_beyond = |triangle: &[u32; 3]| position(triangle[0])[axis] > bounds.center[axis];
            // The sort is stable, so triangles that share vertices stay together.
            triangles.sort_by_cached_key(is_beyond);
            let near = triangles.partition_point(|triangle| !is_beyond(triangle));
            if (1..triangles.len()).contains(&near) {
                let cut = run.start + 3 * near as u32;
                waiting.extend([(run.start..cut, shown), (cut..run.end, shown)]);
                continue;
            }
        }
        spans.push(Span {
            indices: run,
            bounds,
            shown,
        });
    }
    spans.reverse();
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_mesh_is_cut_into_short_spans_that_keep_every_triangle() {
        // A thousand small triangles, shuffled along 50 m.
        let position =
            |at: u32| Vec3::new((at / 3 * 377 % 1000) as f32 / 20.0, (at % 3) as f32, 0.0);
        let mut indices: Vec<u32> = (0..3000).collect();
        let spans = of(&mut indices, &[(3000, Shown::Always)], position);

        assert!(spans.iter().all(|span| span.bounds.half_extents.x < 6.0));
        assert!(
            spans
                .windows(2)
                .all(|pair| pair[0].indices.end == pair[1].indices.start)
        );
        let drawn = spans.iter().flat_map(|span| span.indices.clone());
        let drawn: Vec<u32> = drawn.map(|at| indices[at as usize]).collect();
        let mut triangles = drawn.as_chunks::<3>().0.to_vec();
        triangles.sort();
        assert_eq!(triangles.as_flattened(), Vec::from_iter(0..3000));
    }
}
