//! Keeps the code in layers: no module imports, however indirectly, one that imports it.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each top-level module, the others that it imports, and one file that does so.
type Graph = BTreeMap<String, BTreeMap<String, PathBuf>>;

/// A `lib.rs` or `mod.rs`, and the files of all the modules inside it. Modules that are
/// only for tests may use whatever they like, and are left out.
fn sources(file: PathBuf) -> Vec<PathBuf> {
    let code = fs::read_to_string(&file).unwrap();
    let mut files = Vec::new();
    for module in imports::modules(&code) {
        let path = file.with_file_name(module);
        match path.is_dir() {
            true => files.extend(sources(path.join("mod.rs"))),
            false => files.push(path.with_extension("rs")),
        }
    }
    files.push(file);
    files
}

/// The imports between the modules directly inside `parent`, in the crate whose code is in `src`.
fn graph(src: &Path, parent: &[&str]) -> Graph {
    let folder = src.join(parent.join("/"));
    let root = folder.join(if parent.is_empty() {
        "lib.rs"
    } else {
        "mod.rs"
    });
    let (files, root) = (sources(root.clone()), fs::read_to_string(root).unwrap());
    let modules = imports::modules(&root);
    // A name that the parent passes on belongs to the module that it came from.
    let passed_on = imports::uses(&root)
        .into_iter()
        .filter(|path| modules.contains(&path[0]));
    let mut owners: BTreeMap<_, _> = passed_on
        .map(|path| (path[path.len() - 1], path[0]))
        .collect();
    owners.extend(modules.iter().map(|&module| (module, module)));

    let mut graph = Graph::new();
    for file in files {
        let inside = file.strip_prefix(src).unwrap().with_extension("");
        let steps = inside.iter().map(|step| step.to_str().unwrap());
        let module: Vec<_> = steps.filter(|&step| step != "mod").collect();
        let Some(&from) = module
            .get(parent.len())
            .filter(|from| modules.contains(*from))
        else {
            continue;
        };
        let code = fs::read_to_string(&file).unwrap();
        for path in imports::absolute_paths(&code, &module) {
            let name = path.strip_prefix(parent).and_then(|rest| rest.first());
            if let Some(&to) = name
                .and_then(|name| owners.get(name))
                .filter(|&&to| to != from)
            {
                let imported = graph.entry(from.to_owned()).or_default();
                imported.insert(to.to_owned(), file.clone());
            }
        }
    }
    graph
}

fn reaches(graph: &Graph, from: &str, to: &str) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
    while let Some(module) = waiting.pop() {
        if seen.insert(module) {
            let imported = graph.get(module).into_iter().flat_map(BTreeMap::keys);
            waiting.extend(imported.map(String::as_str));
        }
    }
    seen.contains(to)
}

/// Every import that is part of a cycle.
fn cyclic(graph: &Graph) -> Vec<String> {
    let mut found = Vec::new();
    for (from, imported) in graph {
        for (to, file) in imported.iter().filter(|(to, _)| reaches(graph, to, from)) {
            found.push(format!("{from} imports {to} in {}", file.display()));
        }
    }
    found
}

#[test]
fn no_crate_has_a_cycle_between_its_top_level_modules() {
    let manifest = fs::read_to_string("Cargo.toml").unwrap();
    let members = manifest
        .lines()
        .find(|line| line.starts_with("default-members"));
    let mut found = Vec::new();
    for member in members.unwrap().split('"').skip(1).step_by(2) {
        let graph = graph(&Path::new(member).join("src"), &[]);
        assert!(!graph.is_empty(), "no imports were found in {member}");
        found.extend(cyclic(&graph));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_window_has_no_cycle_between_its_modules() {
    let graph = graph(Path::new("src"), &["game"]);
    assert!(reaches(&graph, "ui", "play"));
    assert!(cyclic(&graph).is_empty(), "{:#?}", cyclic(&graph));
}

#[test]
fn a_planted_cycle_is_found_however_it_is_spelt() {
    for (back, is_cycle) in [
        ("use crate::a::Thing;", true),
        ("use crate::{c::{self, X}, a::{Thing, Y}};", true),
        ("use super::super::a;", true),
        ("fn f() -> crate::Thing {}", true),
        ("#[cfg(test)] fn t() {} use crate::a;", true),
        ("use super::a; use crate::c;", false),
        ("// crate::a\nconst A: &str = \"\\\" crate::a\";", false),
        ("#[cfg(test)] mod tests { use crate::a; }", false),
    ] {
        let src = tempfile::TempDir::new().unwrap();
        fs::create_dir(src.path().join("b")).unwrap();
        for (file, code) in [
            ("lib.rs", "mod a; pub mod b; mod c; pub use a::Thing;"),
            ("a.rs", "use super::b;"),
            ("b/mod.rs", "mod inner; #[cfg(test)] mod absent;"),
            ("b/inner.rs", back),
            ("c.rs", ""),
        ] {
            fs::write(src.path().join(file), code).unwrap();
        }
        assert_eq!(
            !cyclic(&graph(src.path(), &[])).is_empty(),
            is_cycle,
            "{back}"
        );
    }
}

#[test]
fn only_store_and_jobs_reach_files_clocks_and_threads() {
    const PATHS: [&[&str]; 5] = [
        &["std", "fs"],
        &["std", "thread"],
        &["std", "time", "Instant"],
        &["std", "time", "SystemTime"],
        &["rayon", "ThreadPoolBuilder"],
    ];
    const METHODS: [&str; 7] = [
        "exists",
        "is_file",
        "is_dir",
        "metadata",
        "canonicalize",
        "read_dir",
        "read_link",
    ];
    let reached = |file: &Path| -> Vec<String> {
        let code = fs::read_to_string(file).unwrap();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let used = imports::uses(code);
        let is_named = |path: &&[&str]| {
            code.contains(&path.join("::")) || used.iter().any(|used| used.starts_with(path))
        };
        let paths = PATHS
            .into_iter()
            .filter(is_named)
            .map(|path| path.join("::"));
        let calls = METHODS.map(|method| format!(".{method}()"));
        let calls = calls.into_iter().filter(|call| code.contains(call));
        (paths.chain(calls))
            .map(|what| format!("{what} in {}", file.display()))
            .collect()
    };
    let is_door = |file: &PathBuf| file.starts_with("src/store") || file.starts_with("src/jobs");
    let (door, others): (Vec<_>, Vec<_>) =
        sources("src/lib.rs".into()).into_iter().partition(is_door);
    assert!(door.iter().any(|file| !reached(file).is_empty()));
    let others = others
        .into_iter()
        .chain(sources("labyrinth/editing/src/lib.rs".into()));
    let found: Vec<_> = others.flat_map(|file| reached(&file)).collect();
    assert!(found.is_empty(), "{found:#?}");
}
