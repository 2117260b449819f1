//! A study by link: `study --web`, and `serve` with simulated players.

mod client;

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, LazyLock};
use std::thread;

use labyrinth_research::study::{Seat, Study};
use labyrinth_rules::recording::{Identity, Player, Recorder};
use labyrinth_rules::run::{Input, Run};
use labyrinth_rules::save::RunId;
use labyrinth_text::Source;

use crate::folder::Folder;
use client::{Client, Server};

const STUDY: &str = include_str!("../../samples/study-v1.ron");

/// A folder with a small site in `web`.
fn with_site() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path().join("web/game-1")).unwrap();
    folder.write("web/index.html", "<p>The page");
    folder.write("web/game-1/a.wasm.gz", "The game");
    folder.write("web/.hidden", "");
    folder
}

/// The same with a study in `s`, whose codes are P0, P1 and so on.
fn with_study(players: usize) -> Folder {
    let (folder, codes) = (with_site(), (0..players).map(|n| format!("P{n}")));
    let (before, rest) = STUDY.split_once("codes: [").unwrap();
    let (codes, after) = (Vec::from_iter(codes), rest.split_once(']').unwrap().1);
    fs::create_dir(folder.path().join("s")).unwrap();
    let consent = r#"consent: "Ask <b>us</b>.""#;
    folder.write(
        "s/study.ron",
        format!("{before}{consent}, codes: {codes:?}{after}"),
    );
    folder.json("study --web web -o s", 0);
    folder
}

fn passes(folder: &Folder) -> Vec<String> {
    let links = folder.column("s/links.csv", "link").into_iter();
    links
        .map(|link| link.split_once("#study=").unwrap().1.to_owned())
        .collect()
}

/// The name and the bytes of a recording in which a study's player stands still.
fn recording(player: usize, seconds: u32) -> (String, Vec<u8>) {
    static SEAT: LazyLock<Seat> = LazyLock::new(|| {
        let study = Study::read(&Source::new("study.ron", STUDY)).unwrap();
        study.seat(&study.spec().codes[0]).unwrap()
    });
    let (run_id, mut labels) = (RunId(0xa << 60 | player as u64), SEAT.labels.clone());
    labels.insert("study_code".into(), format!("P{player}"));
    let identity = Identity {
        run_id,
        player: Player::Bot("still".into()),
        labels,
    };
    let mut run = Run::new(SEAT.campaign.clone(), SEAT.start);
    let mut recorder = Recorder::new(Vec::new(), &run, identity).unwrap();
    for _ in 0..120 * seconds {
        let input = Input::at(run.pose());
        let mut events = Vec::new();
        run.step(input, &mut events);
        recorder.record(&run, input, &events).unwrap();
    }
    (format!("{run_id}-1.labrec"), recorder.finish(&run).unwrap())
}

fn stored(folder: &Folder, player: usize, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(format!("s/returned/P{player}/{name}"))).unwrap_or_default()
}

#[test]
fn a_study_gets_a_site_and_links_whose_secrets_owe_nothing_to_the_seed() {
    let folder = with_site();
    let make = "study --players 4 --web web -o";
    let made = folder.json(&format!("{make} s"), 0);
    assert_eq!(
        made["codes"],
        serde_json::json!(folder.column("s/links.csv", "code"))
    );
    assert_eq!(folder.read("s/site/game-1/a.wasm.gz"), "The game");
    assert_eq!(folder.read("s/site/study.ron"), folder.read("s/study.ron"));
    assert_eq!(
        fs::read_dir(folder.path().join("s/site")).unwrap().count(),
        3
    );
    let first = passes(&folder);
    folder.json(&format!("{make} other"), 0);
    assert!(
        first
            .iter()
            .all(|pass| !folder.read("other/links.csv").contains(pass))
    );

    // The site follows an edit and a move, and the links that are out keep their secrets.
    let edited = folder
        .read("s/study.ron")
        .replace("// consent:", "consent:");
    folder.write("s/study.ron", &edited);
    folder.json("study --web web -o s --url https://example.org/m", 0);
    let again = folder.json("study --web web -o s", 0);
    assert_eq!(
        (folder.read("s/site/study.ron"), passes(&folder)),
        (edited, first)
    );
    let secret = made["everybody"]
        .as_str()
        .unwrap()
        .rsplit('/')
        .next()
        .unwrap();
    assert_eq!(
        again["everybody"],
        format!("https://example.org/m/join/{secret}")
    );

    folder.write(
        "s/links.csv",
        folder.read("s/links.csv").replace('\n', ",sent\n"),
    );
    folder.json("study --web web -o s", 3);
    folder.json("study --web web -o empty", 2);
    folder.json(&format!("{make} web/inside"), 3);
    folder.json("study --players 4 --web web/game-1 -o none", 3);
    assert!(!folder.path().join("none").exists() && !folder.path().join("web/inside").exists());
}

#[test]
fn two_hundred_players_lose_no_acknowledged_byte_when_the_server_is_killed() {
    const PLAYERS: usize = 200;
    const PIECES: usize = 10;
    const PIECE_BYTES: usize = 3000;

    let folder = with_study(PLAYERS);
    let passes = passes(&folder);
    // The server reads no more than a header, so numbered bytes stand in for the play.
    let files = Vec::from_iter((0..PLAYERS).map(|player| {
        let (name, mut bytes) = recording(player, 0);
        let header_bytes = bytes.len();
        bytes.extend((0..PIECES * PIECE_BYTES).map(|at| (at * 31 / 7 + player) as u8));
        (name, bytes, header_bytes)
    }));
    let (answers, start) = (AtomicUsize::new(0), Barrier::new(PLAYERS));
    let upload = |client: &Client, player: usize, mut acknowledged: usize| {
        let (name, bytes, header_bytes) = &files[player];
        start.wait();
        while acknowledged < bytes.len() {
            let end = (acknowledged.max(*header_bytes) + PIECE_BYTES).min(bytes.len());
            let piece = &bytes[acknowledged..end];
            let Ok(answer) = client.put(&passes[player], name, acknowledged, piece) else {
                break;
            };
            assert_eq!(answer.status, 200, "{}", answer.body);
            acknowledged = answer.body.parse().unwrap_or(acknowledged);
            answers.fetch_add(1, SeqCst);
        }
        acknowledged
    };
    let all_upload = |from: Vec<usize>, killed_after: usize| -> Vec<usize> {
        let server = Server::start(&folder, "s");
        let (client, upload) = (&server.client.clone(), &upload);
        thread::scope(|scope| {
            let each = |(player, at)| scope.spawn(move || upload(client, player, at));
            let players = Vec::from_iter(from.into_iter().enumerate().map(each));
            while answers.load(SeqCst) < killed_after && !players.iter().all(|it| it.is_finished())
            {
                thread::sleep(std::time::Duration::from_millis(1));
            }
            drop(server);
            players
                .into_iter()
                .map(|player| player.join().unwrap())
                .collect()
        })
    };

    let acknowledged = all_upload(vec![0; PLAYERS], PLAYERS * PIECES / 3);
    let mut cut_off = 0;
    for (player, (name, bytes, _)) in files.iter().enumerate() {
        let kept = stored(&folder, player, name);
        assert!(kept.len() >= acknowledged[player] && bytes.starts_with(&kept));
        cut_off += usize::from(acknowledged[player] < bytes.len());
    }
    let bytes: usize = acknowledged.iter().sum();
    println!("killed with {bytes} bytes acknowledged, and {cut_off} players cut off");
    assert!(bytes > 0 && cut_off > 0);
    all_upload(acknowledged, usize::MAX);
    for (player, (name, bytes, _)) in files.iter().enumerate() {
        assert!(stored(&folder, player, name) == *bytes, "player {player}");
    }
}

#[test]
fn a_recording_can_only_grow_and_reaches_the_report() {
    let folder = with_study(4);
    let (server, pass) = (Server::start(&folder, "s"), &passes(&folder)[0]);
    let (name, bytes) = recording(0, 3);
    let put = |at, piece: &[u8]| {
        let answer = server.client.put(pass, &name, at, piece).unwrap();
        (answer.status, answer.body.parse().unwrap_or(0))
    };
    let (end, cut) = (bytes.len(), bytes.len() - 100);
    assert_eq!(put(0, &bytes[..cut]), (200, cut));
    assert_eq!(put(cut + 1, &bytes[cut + 1..]), (409, cut));
    assert_eq!(put(cut - 20, &[7; 40]), (412, 0));
    assert_eq!(put(cut - 20, &bytes[cut - 20..]), (200, end));
    assert_eq!(put(0, &bytes[..cut]), (200, end));
    assert_eq!(stored(&folder, 0, &name), bytes);
    let report = folder.json("report s/returned -o report", 0);
    assert_eq!(
        (&report["runs"], &report["skipped"]),
        (&1.into(), &serde_json::json!([]))
    );
    assert!(
        folder
            .notices("serve s --port 0")
            .contains("another `labyrinth serve`")
    );
}

#[test]
fn a_refused_upload_stores_nothing() {
    let folder = with_study(4);
    let (server, passes) = (Server::start(&folder, "s"), passes(&folder));
    let (own, (name, bytes)) = (&passes[0][..], recording(0, 0));
    let (others_name, others_bytes) = recording(1, 0);
    let others_secret = passes[1].replacen("P1", "P0", 1);
    for (pass, name, at, piece, status) in [
        ("", &name[..], 0, &bytes[..], 403),
        (&own[..own.len() - 1], &name, 0, &bytes, 403),
        (&others_secret, &name, 0, &bytes, 403),
        (&own.replacen("P0", "../P0", 1), &name, 0, &bytes, 403),
        (own, &others_name, 0, &others_bytes, 403),
        (own, &others_name, 0, &bytes, 403),
        (own, &name, 0, b"no recording", 403),
        (own, &name, 0, &bytes[..100], 403),
        (own, &name, 5, &bytes, 409),
        (own, "..", 0, &bytes, 400),
        (own, &format!("..%2FP1%2F{name}"), 0, &bytes, 400),
        (own, &format!("../P1/{name}"), 0, &bytes, 405),
        (own, "study.ron", 0, &bytes, 400),
    ] {
        assert_eq!(
            server.client.put(pass, name, at, piece).unwrap().status,
            status,
            "{pass} {name}"
        );
    }
    // The first two get their answers with no byte of the body sent.
    let endless = [b"200000\r\n", &bytes[..], &vec![0; 1 << 20]].concat();
    for (pass, header, body, status) in [
        (own, "Content-Length: 1048577", &[][..], 413),
        (&others_secret, "Content-Length: 1000", &[], 403),
        (own, "Transfer-Encoding: chunked", &endless, 413),
    ] {
        let headers = format!("Authorization: Bearer {pass}\r\n{header}\r\n");
        let answer = server
            .client
            .send(&format!("PUT /recordings/{name}?at=0"), &headers, body);
        assert_eq!(answer.unwrap().status, status, "{header}");
    }
    assert!(!folder.path().join("s/returned").exists());
}

#[test]
fn one_player_cannot_fill_the_disk_or_slow_the_others() {
    let folder = with_study(4);
    let (server, passes) = (Server::start(&folder, "s"), passes(&folder));
    let put = |player: usize, at| {
        let (name, bytes) = recording(player, 0);
        server
            .client
            .put(&passes[player], &name, at, &bytes)
            .unwrap()
            .status
    };
    let hammer = || server.client.put(&passes[0], "x", 0, &[]).unwrap().status;
    assert!((0..2000).any(|_| hammer() == 429));
    assert_eq!(put(1, 0), 200);

    let file = folder.path().join("s/returned/P1").join(recording(1, 0).0);
    let grown = fs::File::options().write(true).open(&file).unwrap();
    grown.set_len((64 << 20) - 1).unwrap();
    assert_eq!(put(1, (64 << 20) - 1), 413);
    fs::create_dir(folder.path().join("s/returned/P2")).unwrap();
    (0..100).for_each(|number| folder.write(&format!("s/returned/P2/{number}"), ""));
    assert_eq!((put(2, 0), put(3, 0)), (413, 200));
}

#[test]
fn only_the_site_and_the_study_file_are_served() {
    let folder = with_study(4);
    folder.write(
        "s/study.ron",
        folder.read("s/study.ron") + "// Edited since.",
    );
    folder.write("s/site/stray.labrec", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../links.csv", folder.path().join("s/site/out")).unwrap();
    let server = Server::start(&folder, "s");
    let (client, (name, bytes)) = (&server.client, recording(0, 0));
    client.put(&passes(&folder)[0], &name, 0, &bytes).unwrap();
    client.post(
        &format!("{}?PROLIFIC_PID=a", server.everybody),
        &"1".repeat(32),
    );

    let (page, game, study) = (
        client.get("/"),
        client.get("/game-1/a.wasm.gz"),
        client.get("/study.ron"),
    );
    assert!(page.body == "<p>The page" && page.head.contains("no-cache"));
    assert!(game.head.contains("immutable") && !game.head.contains("content-encoding"));
    assert!(study.body.ends_with("since.") && study.head.contains("labyrinth-collects"));
    let returned = format!("returned/P0/{name}");
    let private = ["links.csv", "dealt.csv", "everybody.txt", &returned];
    let root = format!("/{}/s/", folder.path().display());
    for file in private {
        assert!(folder.path().join("s").join(file).exists());
        for way in [
            "/",
            "/../",
            "/%2e%2e/",
            "/..%2f",
            "/game-1/../../",
            "/..\\",
            &root,
        ] {
            assert_eq!(
                client.get(&format!("{way}{file}")).status,
                404,
                "{way}{file}"
            );
        }
    }
    for path in [
        "/out",
        "/stray.labrec",
        "/game-1",
        "/%00",
        &format!("/recordings/{name}"),
    ] {
        assert!([404, 405].contains(&client.get(path).status), "{path}");
    }

    // A plain site keeps a study private that lies inside it, and collects nothing.
    folder.write("index.html", "");
    let plain = Server::start(&folder, ".");
    assert_eq!(plain.client.get("/web/").body, "<p>The page");
    for file in private {
        assert_eq!(plain.client.get(&format!("/s/{file}")).status, 404);
    }
    assert_eq!(
        plain
            .client
            .put(&passes(&folder)[0], &name, 0, &bytes)
            .unwrap()
            .status,
        405
    );
    folder.json("serve web/game-1", 3);
}

#[test]
fn the_link_for_everybody_deals_codes_in_order_and_only_after_consent() {
    let folder = with_study(4);
    let server = Server::start(&folder, "s");
    let secret = |number: u8| format!("{number:032x}");
    let join = |server: &Server, id: &str, number| {
        let path = format!("{}?PROLIFIC_PID={id}&STUDY_ID=1", server.everybody);
        let answer = server.client.post(&path, &secret(number));
        match answer.status {
            200 => answer.body,
            status => status.to_string(),
        }
    };
    let page = server
        .client
        .get(&format!("{}?PROLIFIC_PID=5f1a", server.everybody))
        .body;
    assert!(
        page.contains("Ask &lt;b&gt;us") && page.contains("are sent") && !page.contains("5f1a")
    );
    assert_eq!(
        server
            .client
            .post(&format!("/join/{}", secret(0)), &secret(1))
            .status,
        403
    );
    assert_eq!(join(&server, "%3Dcmd", 1), "400");
    assert!(!folder.path().join("s/dealt.csv").exists());

    // P1 comes by their own link.
    let (name, bytes) = recording(1, 0);
    server
        .client
        .put(&passes(&folder)[1], &name, 0, &bytes)
        .unwrap();
    assert_eq!(
        [join(&server, "5f1a", 1), join(&server, "", 2)],
        ["P0", "P2"]
    );
    drop(server);
    let server = Server::start(&folder, "s");
    let later = [("5f1a", 3), ("", 2), ("77b", 4), ("88c", 5)]
        .map(|(id, number)| join(&server, id, number));
    assert_eq!(later, ["P0", "P2", "P3", "410"]);
    assert_eq!(
        folder.column("s/dealt.csv", "recruiter_id"),
        ["5f1a", "", "5f1a", "77b"]
    );
    let (name, bytes) = recording(0, 0);
    for (number, status) in [(1, 200), (3, 200), (2, 403)] {
        let answer = server
            .client
            .put(&format!("P0.{}", secret(number)), &name, 0, &bytes);
        assert_eq!(answer.unwrap().status, status);
    }
}
