//! The difference between two views, as JSON. It knows nothing of their fields, so views can grow.
//!
//! A patch is one of:
//! - a number, string, boolean or null, or any value wrapped as `[value]`, which replaces the old;
//! - `[start, count, [items]]`, which replaces `count` items of a list;
//! - an object, which patches the fields, or list items, that it names.

use std::mem;

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::floor::Taken;
use crate::run::RunView;

/// Views keep three decimals: a millimetre, or a hundredth of a ring at the largest panel's rim.
const STEPS_PER_UNIT: f64 = 1000.0;

/// A view as it is stored. The tick and the pose are kept elsewhere, for every tick.
pub(super) fn stored(view: &RunView) -> Value {
    let mut value = serde_json::to_value(view).expect("plain data always encodes");
    if let Value::Object(fields) = &mut value {
        fields.retain(|name, _| name != "tick" && name != "pose");
    }
    round(&mut value);
    value
}

fn round(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            let exact = number.as_f64().unwrap_or(0.0);
            *value = ((exact * STEPS_PER_UNIT).round() / STEPS_PER_UNIT).into();
        }
        Value::Array(items) => items.iter_mut().for_each(round),
        Value::Object(fields) => fields.values_mut().for_each(round),
        _ => {}
    }
}

/// The patch that turns `old` into `new`, unless they are equal.
fn between(old: &Value, new: &Value) -> Option<Value> {
    let changes: Map<String, Value> = match (old, new) {
        _ if old == new => return None,
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => (old
            .iter()
            .zip(new.values()))
        .filter_map(|((name, old), new)| between(old, new).map(|patch| (name.clone(), patch)))
        .collect(),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (old
            .iter()
            .zip(new)
            .enumerate())
        .filter_map(|(index, (old, new))| between(old, new).map(|patch| (index.to_string(), patch)))
        .collect(),
        (Value::Array(old), Value::Array(new)) => return Some(splice(old, new)),
        (_, Value::Array(_) | Value::Object(_)) => return Some(json!([new])),
        _ => return Some(new.clone()),
    };
    Some(Value::Object(changes))
}

/// The patch that replaces all of a list but the ends that it shares with `new`.
fn splice<T: PartialEq + Serialize>(old: &[T], new: &[T]) -> Value {
    let same = |(old, new): &(&T, &T)| old == new;
    let start = old.iter().zip(new).take_while(same).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = (old.iter().rev().zip(new.iter().rev()))
        .take_while(same)
        .count();
    json!([start, old.len() - end, new[..new.len() - end]])
}

/// Makes the patch from each view of a run to the next.
///
/// The lists of taken squares grow all through a walk, so turning them into JSON for every sample
/// would make a long walk slower and slower. They are compared as they are.
pub(super) struct Sampler {
    view: RunView,
    /// That view as it is stored, but with nothing taken.
    lean: Value,
}

impl Sampler {
    pub fn new(mut view: RunView) -> Self {
        let sections = view.areas.iter_mut().flat_map(|area| &mut area.section);
        let taken: Vec<Taken> = sections.map(|it| mem::take(&mut it.taken)).collect();
        let lean = stored(&view);
        let sections = view.areas.iter_mut().flat_map(|area| &mut area.section);
        sections
            .zip(taken)
            .for_each(|(section, taken)| section.taken = taken);
        Self { view, lean }
    }

    /// The last view, as it is stored.
    pub fn whole(&self) -> Value {
        stored(&self.view)
    }

    /// Moves on to `view`, and gives the patch that leads there unless nothing has changed.
    pub fn advance(&mut self, view: RunView) -> Option<Value> {
        let before = mem::replace(self, Self::new(view));
        if before.view.areas.len() != self.view.areas.len() {
            return between(&before.whole(), &self.whole());
        }
        let mut patch = between(&before.lean, &self.lean);
        for (area, (old, new)) in before.view.areas.iter().zip(&self.view.areas).enumerate() {
            if let (Some(old), Some(new)) = (&old.section, &new.section)
                && old.taken != new.taken
            {
                patch.get_or_insert_default()["areas"][area.to_string()]["section"]["taken"] =
                    splice(&old.taken, &new.taken);
            }
        }
        patch
    }
}

/// Gives `None` if the patch was not made for this value.
pub(super) fn apply(value: &mut Value, patch: Value) -> Option<()> {
    match patch {
        Value::Object(changes) => {
            for (name, patch) in changes {
                let inner = match &mut *value {
                    Value::Array(items) => items.get_mut(name.parse::<usize>().ok()?)?,
                    other => other.get_mut(name)?,
                };
                apply(inner, patch)?;
            }
        }
        Value::Array(mut parts) => match parts.as_mut_slice() {
            [whole] => *value = whole.take(),
            [start, count, Value::Array(items)] => {
                let (list, start) = (
                    value.as_array_mut()?,
                    usize::try_from(start.as_u64()?).ok()?,
                );
                let end = start.checked_add(usize::try_from(count.as_u64()?).ok()?)?;
                list.get(start..end)?;
                list.splice(start..end, items.drain(..));
            }
            _ => return None,
        },
        simple => *value = simple,
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::bot::Bot;
    use crate::campaign::Campaign;
    use crate::modes::SectionOptions;
    use crate::run::{Run, Start};
    use crate::section;
    use crate::seed::Seed;

    fn any_value() -> impl Strategy<Value = Value> {
        let simple = prop_oneof![
            Just(Value::Null),
            (0..3).prop_map(Value::from),
            "[ab]".prop_map(Value::from)
        ];
        simple.prop_recursive(3, 24, 5, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
                prop::collection::vec(("[ab]", inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            cases: 2000,
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_patch_turns_the_old_value_into_the_new(mut old in any_value(), new in any_value()) {
            if let Some(patch) = between(&old, &new) {
                prop_assert!(apply(&mut old, patch).is_some());
            }
            prop_assert_eq!(old, new);
        }
    }

    #[test]
    fn a_sample_does_not_grow_with_what_has_been_taken_and_its_patch_is_exact() {
        let options = SectionOptions {
            collectibles: 1000,
            ..SectionOptions::default()
        };
        let section = section::generate(&options, &Seed::from(1)).unwrap();
        let mut run = Run::new(Arc::new(Campaign::of_section(section)), Start::default());
        let mut sampler = Sampler::new(run.view());
        let (mut read, at_first) = (sampler.whole(), sampler.lean.to_string().len());
        let finished = Bot::perfect().play(&mut run, |run, _, _| {
            let patch = sampler.advance(run.view());
            patch
                .map_or(Some(()), |patch| apply(&mut read, patch))
                .ok_or(())?;
            assert_eq!(read, stored(&run.view()));
            assert!(sampler.lean.to_string().len() < at_first + 20);
            Ok::<_, ()>(())
        });
        assert_eq!(finished, Ok(true));
        assert!(run.view().section(0).unwrap().taken.len() > 30);
    }

    #[test]
    fn a_patch_for_another_value_is_refused() {
        for patch in [
            json!({"7": 1}),
            json!({"x": 1}),
            json!([1, 5, []]),
            json!([1, 2]),
        ] {
            assert_eq!(apply(&mut json!([1, 2]), patch), None);
        }
    }
}
