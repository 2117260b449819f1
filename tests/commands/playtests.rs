//! `report` on recordings that are no study.

use std::fs;

use labyrinth_research::study::Study;
use labyrinth_rules::campaign::{CampaignSpec, Part};
use labyrinth_text::Source;
use serde_json::Value;

use crate::THREE_AREAS;
use crate::folder::Folder;

/// A long corridor, and then a crossing whose two wrong branches wind on for `folds` double rows.
fn crossing(folds: usize) -> String {
    let corridor = [
        "#S###################",
        "#...................#",
        "###################.#",
        "#...................#",
        "#.###################",
        "#.........###########",
        "#########.###########",
    ];
    let fold = [
        "#.#######.#########.#",
        "#.......#.#.........#",
        "#######.#.#.#########",
        "#.......#.#.........#",
    ];
    let fork = if folds == 0 {
        "########...##########"
    } else {
        "#...................#"
    };
    let end = [
        "#########.###########",
        "#########.>##########",
        "#########X###########",
    ];
    let rows = [&corridor[..], &[fork], &fold.repeat(folds), &end].concat();
    format!("Section(rows: {rows:?})")
}

/// Four areas of a study, without Hold. The faults go into the first, the second and the last.
fn campaign(planted: bool) -> CampaignSpec {
    let study = Study::read(&Source::new(
        "study",
        include_str!("../samples/study-v1.ron"),
    ));
    let mut spec = study
        .unwrap()
        .seat("CRV933")
        .unwrap()
        .campaign
        .spec()
        .unwrap()
        .clone();
    spec.title = "The Four Walks".into();
    spec.areas = [4, 1, 3, 2].map(|area| spec.areas[area].clone()).into();
    spec.areas
        .iter_mut()
        .for_each(|area| area.hold = Some(false));
    let section = crossing(if planted { 5 } else { 0 });
    spec.areas[0].section = Part::Inline(Source::new("section", &section).parse().unwrap());
    if planted && let Part::Inline(terminal) = &mut spec.areas[3].terminal {
        terminal.time_limit_s /= 4.0;
        spec.areas[1].clue_time_s = Some(2.0);
    }
    spec
}

/// Twenty bots play, and every fifth recording is cut short.
fn playtest(folder: &Folder, name: &str, planted: bool) -> Value {
    folder.write(&format!("{name}.ron"), campaign(planted).to_ron());
    for seed in 1..=20 {
        let file = format!("{name}/bot-{seed}.labrec");
        folder.json(
            &format!("autoplay {name}.ron --bot forgetful --seed {seed} --record {file}"),
            0,
        );
        if seed % 5 == 0 {
            let whole = fs::read(folder.path().join(&file)).unwrap();
            folder.write(&file, &whole[..whole.len() * seed / 25]);
        }
    }
    folder.json(&format!("report {name} -o {name}-report"), 0)["cohorts"][0].clone()
}

#[test]
#[ignore = "long"]
fn three_planted_faults_are_the_three_findings_and_none_is_invented() {
    let folder = Folder::new();
    let findings = playtest(&folder, "before", true)["findings"].clone();
    let mut found: Vec<_> = (findings.as_array().unwrap().iter())
        .map(|finding| {
            (
                finding["area"].as_u64().unwrap(),
                finding["kind"].as_str().unwrap(),
            )
        })
        .collect();
    found.sort();
    assert_eq!(
        found,
        [(1, "fork"), (2, "clue-time"), (4, "time-limit")],
        "{findings:#}"
    );
    assert_eq!(
        playtest(&folder, "after", false)["findings"],
        Value::Array(Vec::new())
    );
}

#[test]
fn an_edit_splits_only_its_own_area_and_the_funnel_counts_who_stopped() {
    let folder = Folder::with("old.ron", THREE_AREAS);
    let mut spec: CampaignSpec = Source::new("old", THREE_AREAS).parse().unwrap();
    spec.areas[1].clue_time_s = Some(44.0);
    folder.write("new.ron", spec.to_ron());
    folder.json("autoplay old.ron --record old/a.labrec", 0);
    folder.json("autoplay new.ron --record new/b.labrec", 0);
    folder.json("autoplay new.ron --record new/c.labrec", 0);
    let whole = fs::read(folder.path().join("new/c.labrec")).unwrap();
    folder.write("new/c.labrec", &whole[..whole.len() - 2000]);

    let cohorts = folder.json("report old new -o r", 0)["cohorts"].clone();
    assert_eq!(cohorts.as_array().unwrap().len(), 1);
    let funnel = cohorts[0]["funnel"].as_array().unwrap();
    let counts = |row: &Value| {
        ["area", "reached", "finished", "gave_up", "stopped"].map(|key| row[key].as_u64().unwrap())
    };
    assert_eq!(
        funnel.iter().map(counts).collect::<Vec<_>>(),
        [
            [1, 3, 3, 0, 0],
            [2, 1, 1, 0, 0],
            [2, 2, 2, 0, 0],
            [3, 3, 2, 0, 1]
        ]
    );
    assert!(funnel[0]["model_median_s"].as_f64() > Some(1.0));
    let page = folder.read("r/index.html");
    assert!(
        page.contains("<h1>Playtest report")
            && page.contains("s to 44.0 s")
            && !page.contains("Not enough data")
    );

    let run = folder.json("replay new/c.labrec --at 5", 0)["run"].clone();
    let line = format!(
        "report old new -o r --exclude {}=crashed",
        run.as_str().unwrap()
    );
    assert_eq!(
        counts(&folder.json(&line, 0)["cohorts"][0]["funnel"][3]),
        [3, 2, 2, 0, 0]
    );
    folder.json("report old -o r --exclude NOBODY=late", 2);
    folder.json("replay new/c.labrec --at 9999", 2);
}
