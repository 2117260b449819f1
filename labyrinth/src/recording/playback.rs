//! Gives the view at any tick of a recording, from what is stored and with no simulation.

use std::sync::Arc;

use labyrinth_terminals::Ticks;
use serde::Deserialize;
use serde_json::Value;

use super::blend::blend_view;
use super::chunk::Patches;
use super::frame::Packed;
use super::reader::parse;
use super::recorder::{CHUNKS_PER_FULL_VIEW, SAMPLE_INTERVAL};
use super::{Flaw, Recording, RecordingError, Timed, patch};
use crate::run::{AreaView, Event, Pose, Run, RunView, Start};

/// A position in a recording. Playing on is cheapest, but any tick may be asked for.
pub struct Playback {
    recording: Arc<Recording>,
    loaded: Option<Loaded>,
    /// How each area looks before it has come, if any came on the way.
    untouched: Vec<AreaView>,
}

/// One chunk, unpacked.
struct Loaded {
    index: usize,
    /// The stored view after its last tick.
    end: Value,
    /// The first is the view before its first tick.
    samples: Vec<Timed<RunView>>,
    poses: Vec<Pose>,
}

impl Playback {
    pub fn new(recording: Arc<Recording>) -> Self {
        let untouched = match recording.arrivals.is_empty() {
            true => Vec::new(),
            false => {
                let run = Run::new(Arc::clone(recording.campaign()), Start::default());
                run.view().areas
            }
        };
        Self {
            recording,
            untouched,
            loaded: None,
        }
    }

    pub fn recording(&self) -> &Arc<Recording> {
        &self.recording
    }

    /// The view after `tick`, or at the nearer end of the recording.
    pub fn view_at(&mut self, tick: Ticks) -> Result<RunView, RecordingError> {
        let recording = Arc::clone(&self.recording);
        let tick = tick.clamp(recording.start_tick(), recording.last_tick());
        let Some(index) = recording
            .chunks
            .partition_point(|chunk| chunk.after < tick)
            .checked_sub(1)
        else {
            let view = self.typed(&self.full_view(0)?, recording.full_views[0].payload.start)?;
            return Ok(RunView {
                tick,
                pose: recording.header().state.pose(),
                ..view
            });
        };
        let loaded = match self.loaded.take() {
            Some(loaded) if loaded.index == index => loaded,
            // Patches can only add so much before a full view starts afresh.
            Some(loaded)
                if loaded.index + 1 == index && !index.is_multiple_of(CHUNKS_PER_FULL_VIEW) =>
            {
                self.load(index, loaded.end)?
            }
            _ => self.load(index, self.seek(index)?)?,
        };
        let loaded = self.loaded.insert(loaded);
        let next = loaded.samples.partition_point(|(at, _)| *at <= tick);
        let (since, mut view) = loaded.samples[next - 1].clone();
        if let Some((until, later)) = loaded.samples.get(next) {
            // Samples further apart than usual have stillness between them, not slow movement.
            let since = since.max(*until - SAMPLE_INTERVAL);
            blend_view(&mut view, later, (tick - since).share_of(*until - since));
        }
        let pose = loaded.poses[(tick - recording.chunks[index].after).0 as usize - 1];
        Ok(RunView { tick, pose, ..view })
    }

    /// The tick at which the viewer inside the game stops, so that the recording of a run that is
    /// still being played gives no second look at the clue in hand.
    pub fn spoiler_free_end(&self) -> Ticks {
        let recording = &self.recording;
        let showings = recording
            .events()
            .iter()
            .filter_map(|(tick, event)| match event {
                Event::Terminal {
                    area,
                    event: labyrinth_terminals::Event::ClueShown,
                } => Some((*area, *tick)),
                _ => None,
            });
        // The furthest area's clue counts even once its key is found: a plate door may follow.
        let current = showings.min_by_key(|&(area, tick)| (std::cmp::Reverse(area), tick));
        match current.filter(|_| recording.outcome().is_none()) {
            Some((_, tick)) => tick - Ticks::ONE,
            None => recording.last_tick(),
        }
    }

    fn full_view(&self, index: usize) -> Result<Value, RecordingError> {
        let payload = self.recording.full_views[index].payload.clone();
        let packed = parse::<Packed>(&self.recording.bytes[payload.clone()]);
        packed
            .and_then(|packed| packed.unpack())
            .map_err(|cause| cause.at(payload.start))
    }

    /// The stored view just before a chunk.
    fn seek(&self, index: usize) -> Result<Value, RecordingError> {
        let (chunks, full_views) = (&self.recording.chunks, &self.recording.full_views);
        let nearest = full_views.partition_point(|view| view.after <= chunks[index].after) - 1;
        let mut view = self.full_view(nearest)?;
        for earlier in
            chunks.partition_point(|chunk| chunk.after < full_views[nearest].after)..index
        {
            self.patch(earlier, &mut view, |_, _| Ok(()))?;
        }
        Ok(view)
    }

    fn load(&self, index: usize, mut view: Value) -> Result<Loaded, RecordingError> {
        let located = &self.recording.chunks[index];
        let mut samples = vec![(located.after, self.typed(&view, located.payload.start)?)];
        self.patch(index, &mut view, |tick, view| {
            samples.push((tick, self.typed(view, located.payload.start)?));
            Ok(())
        })?;
        Ok(Loaded {
            index,
            end: view,
            samples,
            poses: self.recording.chunk(index)?.poses(),
        })
    }

    /// Applies a chunk's patches, showing `each` the view after every one.
    fn patch(
        &self,
        index: usize,
        view: &mut Value,
        mut each: impl FnMut(Ticks, &Value) -> Result<(), RecordingError>,
    ) -> Result<(), RecordingError> {
        let located = &self.recording.chunks[index];
        let damaged = |cause: Flaw| cause.at(located.payload.start);
        let head = self.recording.chunk(index)?.head;
        let patches: Patches = head.views.unpack().map_err(damaged)?;
        if patches.len() > usize::from(head.ticks) + 1
            || !patches.is_sorted_by_key(|(tick, _)| tick)
        {
            return Err(damaged(Flaw::Order));
        }
        for (tick, change) in patches {
            patch::apply(view, change).ok_or_else(|| damaged(Flaw::Patch))?;
            each(located.after + Ticks(tick.into()), view)?;
        }
        Ok(())
    }

    fn typed(&self, view: &Value, at: usize) -> Result<RunView, RecordingError> {
        let mut view = RunView::deserialize(view).map_err(|cause| Flaw::content(cause).at(at))?;
        let to_come = self.untouched.iter().skip(view.areas.len());
        view.areas.extend(to_come.cloned());
        let campaign = self.recording.campaign();
        let mut sections = view.areas.iter().filter_map(|area| area.section.as_ref());
        match view.areas.len() == campaign.areas.len()
            && view.place < campaign.layout.places.len()
            && sections.all(|section| section.is_whole())
        {
            true => Ok(view),
            false => Err(Flaw::Misfit.at(at)),
        }
    }
}
