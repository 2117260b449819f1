//! The looks, paints and props that courts name. They are data, in `assets/library`.

pub mod figure;
mod forms;
mod lettering;
pub mod part;
mod wrapping;

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use labyrinth_rules::court::LibraryName;
use labyrinth_text::{Diagnostic, Severity, Source};
use serde::Deserialize;

use super::{look::Look, paint::Paint};
use crate::content;
use figure::Figure;
use part::{Form, Part};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    pub paints: BTreeMap<String, Paint>,
    pub looks: BTreeMap<String, Look>,
    props: BTreeMap<String, Vec<Part>>,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let (library, faults) = Library::of(content::library_files());
    for fault in faults {
        eprintln!("{}", fault.render(Severity::Error));
    }
    library
});

static FIGURES: LazyLock<Mutex<HashMap<String, Arc<Figure>>>> = LazyLock::new(Mutex::default);

pub fn library() -> &'static Library {
    &LIBRARY
}

pub fn paint(name: Option<&LibraryName>) -> Option<Paint> {
    LIBRARY.paints.get(&name?.0).copied()
}

/// A prop in three dimensions. One that the library lacks is empty; `check` warns of those.
pub fn figure(name: &str) -> Arc<Figure> {
    let mut figures = FIGURES.lock().unwrap_or_else(PoisonError::into_inner);
    if !figures.contains_key(name) {
        figures.insert(name.to_owned(), Arc::new(Figure::of(&LIBRARY, name)));
    }
    figures[name].clone()
}

/// Whether a prop has room for an inscription. This is known without building it.
pub fn is_inscribed(name: &str) -> bool {
    fn any_of(parts: &[Part], depth: u32) -> bool {
        depth < figure::DEEPEST
            && parts.iter().any(|part| match &part.form {
                Form::Group(parts) => any_of(parts, depth + 1),
                Form::Use(name) => {
                    (LIBRARY.props.get(name)).is_some_and(|it| any_of(it, depth + 1))
                }
                form => matches!(form, Form::Inscription(..)),
            })
    }
    (LIBRARY.props.get(name)).is_some_and(|parts| any_of(parts, 0))
}

/// Frees the figures that nothing holds.
pub fn forget_unused() {
    let mut figures = FIGURES.lock().unwrap_or_else(PoisonError::into_inner);
    figures.retain(|_, figure| Arc::strong_count(figure) > 1);
}

impl Library {
    /// All that can be read from these files, and what is wrong with them.
    fn of(files: Vec<Result<Source, Diagnostic>>) -> (Self, Vec<Diagnostic>) {
        let (mut whole, mut faults, mut wanted) = (Self::default(), Vec::new(), Vec::new());
        for file in files {
            let (own, file) = match file.and_then(|file| Ok((file.parse::<Self>()?, file))) {
                Ok(read) => read,
                Err(fault) => {
                    faults.push(fault);
                    continue;
                }
            };
            let mut used: Vec<_> = own.looks.values().flat_map(Look::props).cloned().collect();
            own.props.values().for_each(|parts| uses(parts, &mut used));
            wanted.extend(used.into_iter().map(|name| (file.name().to_owned(), name)));
            let mut taken = gather(&mut whole.paints, own.paints);
            taken.extend(gather(&mut whole.looks, own.looks));
            taken.extend(gather(&mut whole.props, own.props));
            let twice = |name| {
                Diagnostic::about_file(file.name(), format!("an earlier file has `{name}` too"))
            };
            faults.extend(taken.into_iter().map(twice));
        }
        wanted.retain(|(_, name)| !whole.props.contains_key(name));
        let lacking =
            |(file, name)| Diagnostic::about_file(file, format!("there is no prop `{name}`"));
        faults.extend(wanted.into_iter().map(lacking));
        (whole, faults)
    }
}

/// Adds `more`, and gives the names that were there already.
fn gather<T>(all: &mut BTreeMap<String, T>, more: BTreeMap<String, T>) -> Vec<String> {
    let replaced = |(name, value): (String, T)| all.insert(name.clone(), value).map(|_| name);
    more.into_iter().filter_map(replaced).collect()
}

fn uses(parts: &[Part], names: &mut Vec<String>) {
    for part in parts {
        match &part.form {
            Form::Use(name) => names.push(name.clone()),
            Form::Group(parts) => uses(parts, names),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use labyrinth_rules::floor::LandmarkKind;

    use super::*;

    #[test]
    fn every_built_in_prop_has_a_sound_shape() {
        let (library, faults) = Library::of(content::library_files());
        assert!(faults.is_empty(), "{faults:?}");
        for name in library.props.keys() {
            let figure = Figure::of(&library, name);
            assert!(
                figure
                    .bounds
                    .is_some_and(|bounds| bounds.half_extents.is_finite()),
                "{name}"
            );
        }
        for kind in LandmarkKind::ALL {
            assert!(
                library.props.contains_key(&format!("landmark-{kind}")),
                "{kind}"
            );
        }
    }

    #[test]
    fn a_prop_that_uses_itself_or_an_absent_one_does_no_harm() {
        let text = r#"Library(props: {"a": [(form: Block(1, 1, 1)), (form: Use("a")), (form: Use("b"))]})"#;
        let (library, faults) = Library::of(vec![Ok(Source::new("own.ron", text))]);
        assert_eq!(faults.len(), 1);
        assert!(faults[0].to_string().contains("there is no prop `b`"));
        let height_m = Figure::of(&library, "a").bounds.unwrap().max().y;
        assert!((height_m - 1.0).abs() < 1e-4);
    }
}
