//! What the built program does with files that it must refuse.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::folder::Folder;

/// The first error of a command line that must end with `code`.
#[track_caller]
fn first_error(folder: &Folder, line: &str, code: i32) -> Value {
    folder.json(line, code)["errors"][0].clone()
}

fn says(error: &Value, words: &str) -> bool {
    error["message"].as_str().unwrap().contains(words)
}

/// A file of the project, by its path from the root.
fn bytes_of(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn text_of(name: &str) -> String {
    String::from_utf8(bytes_of(name)).unwrap()
}

#[test]
fn a_newer_file_of_any_format_is_refused_by_name_and_left_alone() {
    let newer = |name| text_of(name).replacen("version: ", "magnets: 2, version: 7", 1);
    let mut recording = bytes_of("tests/content/version-1/quest.labrec");
    recording[8] = 7;
    let section_commands = ["info F", "check F", "convert F -o F.ron", "autoplay F"];
    let cases: [(Vec<u8>, &[&str]); 7] = [
        (
            newer("assets/terminals/01-first-turn.ron").into(),
            &["check F", "solve F"],
        ),
        (
            newer("assets/sections/01-morning-court.ron").into(),
            &section_commands,
        ),
        (
            newer("tests/content/three-areas.ron").into(),
            &["check F", "draw F -o F.svg"],
        ),
        (
            newer("tests/samples/study-v1.ron").into(),
            &["check F", "autoplay F --study A"],
        ),
        (b"# py_maze save 7\n* *\n".into(), &section_commands),
        (br#"{"py_maze": 7}"#.into(), &section_commands),
        (
            recording,
            &["replay F", "replay F --verify", "report F -o R"],
        ),
    ];
    for (bytes, lines) in cases {
        let folder = Folder::new();
        fs::write(folder.path().join("F"), &bytes).unwrap();
        for line in lines {
            let error = first_error(&folder, line, 3);
            assert!(
                error["file"] == "F" && says(&error, "version") && says(&error, "7"),
                "{error}"
            );
        }
        assert_eq!(fs::read(folder.path().join("F")).unwrap(), bytes);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_file_past_the_largest_size_is_refused_unread() {
    let folder = Folder::new();
    let file = fs::File::create(folder.path().join("F")).unwrap();
    file.set_len(200 << 20).unwrap();
    for (line, limit) in [("info F", "24 MiB"), ("replay F", "128 MiB")] {
        assert!(says(&first_error(&folder, line, 3), limit));
    }
}

#[test]
fn a_campaign_names_nothing_outside_its_folder_on_any_platform() {
    let folder = Folder::new();
    let (here, inside) = (folder.path(), folder.path().join("in"));
    fs::create_dir_all(inside.join("deeper")).unwrap();
    let section = text_of("assets/sections/01-morning-court.ron");
    for path in [here.join("s.ron"), inside.join("deeper/s.ron")] {
        fs::write(path, &section).unwrap();
    }
    let absolute = inside.join("deeper/s.ron").display().to_string();
    let mut refused = vec![
        &absolute,
        "../s.ron",
        r"..\s.ron",
        "deeper/../../s.ron",
        r"C:\s.ron",
        "C:s.ron",
        r"\s.ron",
        r"deeper\s.ron:stream",
        "deeper",
        "",
    ];
    let mut allowed = vec!["deeper/s.ron", r".\deeper\s.ron"];
    #[cfg(unix)]
    for (link, target, stays) in [
        ("out.ron", "../s.ron", false),
        ("chain.ron", "out.ron", false),
        ("up", "..", false),
        ("near.ron", "deeper/s.ron", true),
    ] {
        std::os::unix::fs::symlink(target, inside.join(link)).unwrap();
        let name = if link == "up" { "up/s.ron" } else { link };
        if stays { &mut allowed } else { &mut refused }.push(name);
    }
    let terminal = text_of("assets/terminals/01-first-turn.ron");
    for name in refused.iter().chain(&allowed) {
        let area = format!("(name: \"A\", terminal: Inline({terminal}), section: File({name:?}))");
        fs::write(
            inside.join("c.ron"),
            format!("(title: \"T\", areas: [{area}])"),
        )
        .unwrap();
        let is_refused = refused.contains(name);
        let error = first_error(&folder, "info in/c.ron", if is_refused { 3 } else { 0 });
        assert!(!is_refused || says(&error, "own folder"), "{name}: {error}");
    }
}

#[test]
fn check_points_into_a_study() {
    let folder = Folder::new();
    let study = text_of("tests/samples/study-v1.ron");
    let check = |text: &str, code| {
        fs::write(folder.path().join("F"), text).unwrap();
        let error = first_error(&folder, "check F", code);
        let line = text
            .lines()
            .nth(error["line"].as_u64().unwrap() as usize - 1);
        line.unwrap().trim().to_owned()
    };
    assert_eq!(
        check(&study.replacen("margin: 0.1", "margin: 7", 1), 3),
        "margin: 7,"
    );

    // With no way out of the first ring, each terminal fails at once.
    let shut = |line: &str| match line.contains("// ring 1:") {
        true => "(gaps: []),\n".to_owned(),
        false => format!("{line}\n"),
    };
    let place = check(&study.lines().map(shut).collect::<String>(), 1);
    assert_eq!(place, "(gaps: []),");
}

#[test]
fn a_newer_version_is_refused_however_it_is_spelt() {
    let folder = Folder::new();
    let home = labyrinth::store::Home::at(folder.path());
    for (version, is_read) in [
        ("version: 1", true),
        ("version: 0x8", false),
        ("version: \u{2028}8", false),
        ("\u{2028}version: 8", false),
    ] {
        let respelt = |sample: &str| text_of(sample).replacen("version: 1", version, 1);
        fs::write(
            folder.path().join("times.ron"),
            respelt("tests/samples/times-v1.ron"),
        )
        .unwrap();
        assert_eq!(
            home.read::<labyrinth_rules::best_times::BestTimes>()
                .is_ok(),
            is_read,
            "{version}"
        );
        #[cfg(feature = "window")]
        {
            let text = respelt("tests/samples/settings-v1.ron");
            let source = labyrinth_text::Source::new("settings.ron", &text);
            let read = labyrinth::game::settings::Settings::read(&source);
            assert_eq!(read.is_ok(), is_read, "{version}");
        }
    }
}

#[test]
fn a_recording_given_as_content_is_called_a_recording() {
    let folder = Folder::with("F", bytes_of("tests/content/version-1/quest.labrec"));
    for line in ["check F", "info F"] {
        assert!(says(&first_error(&folder, line, 3), "this is a recording"));
    }
}
