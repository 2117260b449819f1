//! The one rule for writing files.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::THREE_AREAS;
use crate::folder::Folder;

const TERMINAL: &str =
    "// Mine.\nTerminal(time_limit_s: 60, exit: 0, rings: [(gaps: [0]), (gaps: [3])])";
const SECTION: &str = "// Mine.\nSection(rows: [\"#S#\", \"#.#\", \"#X#\"])";
const SOMEBODYS: &str = "<html><title>Labyrinth fans</title>Somebody's work.</html>";

/// Each command that writes with no window, and a file that it writes.
const WRITERS: [(&str, &str); 11] = [
    ("try t.ron --lever R1 --trace t.ron", "t.ron"),
    ("autoplay s.ron --record s.ron", "s.ron"),
    ("autoplay s.ron --record run.labrec", "run.labrec"),
    ("convert s.ron -o s.ron", "s.ron"),
    ("draw t.ron -o mine.svg", "mine.svg"),
    (
        "generate terminal --rings 3 --seed 1 --quick -o t.ron",
        "t.ron",
    ),
    ("generate section --seed 1 -o s.ron", "s.ron"),
    (
        "generate campaign --areas 1 --seed 1 --quick -o c.ron",
        "c.ron",
    ),
    ("study --players 4 -o .", "codes.csv"),
    ("report run.labrec -o .", "index.html"),
    ("report run.labrec -o tables", "tables/runs.csv"),
];

fn folder() -> Folder {
    let folder = Folder::with("t.ron", TERMINAL);
    folder.write("s.ron", SECTION);
    folder.write("c.ron", THREE_AREAS);
    fs::create_dir(folder.path().join("tables")).unwrap();
    for name in ["mine.svg", "codes.csv", "index.html", "tables/runs.csv"] {
        folder.write(name, SOMEBODYS);
    }
    folder.json("autoplay s.ron --record run.labrec", 0);
    folder
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, file: &str) {
    let count = || fs::read_dir(folder.path()).unwrap().count();
    let before = (bytes(folder, file), count());
    let error = &folder.json(line, 3)["errors"][0];
    assert!(
        error["file"].as_str().unwrap().ends_with(file),
        "{line}: {error}"
    );
    assert!(
        error["message"].as_str().unwrap().contains("--force"),
        "{line}: {error}"
    );
    assert!(
        (bytes(folder, file), count()) == before,
        "{line} wrote something"
    );
}

#[test]
fn every_command_leaves_other_work_alone_until_it_is_forced() {
    for (line, file) in WRITERS {
        let folder = folder();
        assert_refused(&folder, line, file);
        let before = bytes(&folder, file);
        folder.json(&format!("{line} --force"), 0);
        assert!(bytes(&folder, file) != before, "{line}");
    }
}

#[test]
fn pictures_traces_and_reports_are_made_again() {
    let folder = folder();
    folder.json("autoplay s.ron --record other.labrec", 0);
    for (first, second, file) in [
        ("draw t.ron -o a.svg", "draw s.ron -o a.svg", "a.svg"),
        ("draw t.ron -o a.png", "draw s.ron -o a.png", "a.png"),
        (
            "try t.ron --lever R1 --trace a.csv",
            "try t.ron --lever L1 --trace a.csv",
            "a.csv",
        ),
        (
            "report run.labrec -o a",
            "report other.labrec -o a",
            "a/runs.csv",
        ),
    ] {
        folder.json(first, 0);
        let before = bytes(&folder, file);
        folder.json(second, 0);
        assert!(bytes(&folder, file) != before, "{second}");
    }
    let written = fs::read_dir(folder.path().join("a")).unwrap().count();
    assert_eq!(written, labyrinth_research::report::FILES.len());
}

#[test]
fn the_same_command_runs_again_until_its_file_is_edited() {
    for (line, file) in [
        (
            "generate terminal --rings 3 --seed 1 --quick -o new/t.ron",
            "new/t.ron",
        ),
        (
            "generate campaign --areas 1 --seed 1 --quick -o empty.ron",
            "empty.ron",
        ),
        ("generate section --seed 1 -o s.json", "s.json"),
        ("study --players 4 -o study", "study/codes.csv"),
    ] {
        let folder = Folder::with("empty.ron", "");
        folder.json(line, 0);
        folder.json(line, 0);
        folder.write(file, folder.read(file).replacen('\n', " \n", 1));
        assert_refused(&folder, line, file);
    }
}

#[test]
fn a_file_is_refused_before_the_work_begins() {
    let folder = folder();
    folder.json("generate campaign --areas 1 --seed 1 --quick -o one.ron", 0);
    folder.write("endless-round-2.labrec", "a recording");
    // Making these would take hours, or fail for another reason.
    assert_refused(
        &folder,
        "generate campaign --areas 200 --seed 1 -o one.ron",
        "one.ron",
    );
    assert_refused(
        &folder,
        "generate terminal --rings 99 --seed 1 -o t.ron",
        "t.ron",
    );
    assert_refused(
        &folder,
        "autoplay --endless --areas 200 --record endless.labrec",
        "endless-round-2.labrec",
    );
    assert_refused(&folder, "report missing.labrec -o .", "index.html");
    for output in ["tables", "t.ron/c.ron"] {
        let refusal = folder.json(
            &format!("generate campaign --areas 200 --force -o {output}"),
            3,
        );
        assert!(
            refusal.to_string().contains("cannot be written"),
            "{refusal}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for (line, file) in WRITERS {
        let folder = folder();
        let (link, real) = (folder.path().join(file), folder.path().join("real"));
        fs::rename(&link, &real).unwrap();
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        let before = bytes(&folder, "real");
        folder.json(&format!("{line} --force"), 0);
        assert!(
            link.is_symlink() && bytes(&folder, "real") != before,
            "{line}"
        );
        assert_eq!(
            real.metadata().unwrap().permissions().mode() & 0o777,
            0o640,
            "{line}"
        );
    }

    let folder = folder();
    symlink("../not-yet.ron", folder.path().join("tables/link.ron")).unwrap();
    folder.json("convert s.ron -o tables/link.ron", 0);
    assert!(folder.read("not-yet.ron").contains("Section("));
}

#[cfg(unix)]
#[test]
fn a_reader_that_stops_early_is_no_failure() {
    let folder = folder();
    for line in [
        "try t.ron --lever W50 --trace /dev/stdout",
        "autoplay c.ron --record /dev/stdout",
    ] {
        let mut command = folder.command(line);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 4])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}: {output:?}"
        );
    }
}
