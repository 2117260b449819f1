//! Sharing a puzzle, racing a friend's, opening files, and a study that is opened by its link.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::{egui, input::EguiInputEvent};
use labyrinth::{
    content,
    game::{
        play::{self, AtPuzzle, Delivery, Driver, Files, Live, StudyPage, TrialWins},
        shell::{Menu, Screen, Site},
        stage::Stage,
        ui,
    },
};
use labyrinth_rules::{
    book::{Page, Progress, Win},
    bot::Bot,
    recording::Recording,
    run::{Run, Start},
    share::Shared,
};

use crate::book::{is_rolling, until, win};
use crate::rig::Rig;

const STUDY: &str = "tests/samples/study-v1.ron";

fn paste(rig: &mut Rig, text: &str) {
    let world = rig.app.world_mut();
    let mut contexts = world.query_filtered::<Entity, With<bevy_egui::EguiContext>>();
    let (context, event) = (
        contexts.single(world).unwrap(),
        egui::Event::Text(text.into()),
    );
    rig.send(EguiInputEvent { context, event });
    rig.frames(4);
}

fn drop_file(rig: &mut Rig, path: impl Into<PathBuf>) {
    let (window, path_buf) = (rig.window, path.into());
    rig.send(FileDragAndDrop::DroppedFile { window, path_buf });
    rig.frames(5);
}

#[test]
fn a_win_in_the_book_becomes_a_link_whose_ghost_a_friend_races() {
    let mut sender = Rig::new();
    sender
        .app
        .insert_resource(Site("https://example.org/".into()));
    play::begin_page(sender.app.world_mut(), Page::default());
    win(&mut sender);
    sender.click("Share");
    assert!(sender.shows("A link is copied, with a ghost of"));
    assert!(sender.copied().starts_with("https://example.org/#lab1-"));

    let mut friend = Rig::new();
    paste(&mut friend, &format!("Beat this! {}", sender.copied()));
    assert_eq!(
        friend.get::<AtPuzzle>().origin.rival(),
        sender.get::<AtPuzzle>().win()
    );
    assert!(friend.shows("A shared puzzle") && friend.shows("To beat"));
    friend.strike(KeyCode::KeyE, Key::Character("e".into()));
    until(&mut friend, is_rolling);
    friend.frames(2);
    assert!(friend.get::<Stage>().ghost_ball.is_some());
    friend.strike(KeyCode::KeyR, Key::Character("r".into()));
    win(&mut friend);
    assert!(friend.shows("your friend") || friend.shows("Your friend"));
    assert_eq!(
        friend.get::<Files>().read::<Progress>().unwrap(),
        Progress::default()
    );
}

#[test]
fn a_quicker_win_says_by_how_much() {
    let puzzle = content::book().puzzle(Page::default()).unwrap();
    let script = format!("W3 {}", puzzle.spec.solution.as_ref().unwrap());
    let script: labyrinth_terminals::Script = script.parse().unwrap();
    let slow = Win::by_playing(&puzzle.maze, script.levers()).unwrap();
    let code = Shared::new(puzzle.spec.clone(), Some(&slow))
        .unwrap()
        .write(None)
        .unwrap();
    let mut rig = Rig::new();
    rig.click("Open");
    paste(&mut rig, &code[..50]);
    assert!(rig.shows("cut short") && rig.menu() == Some(Menu::Open));
    paste(&mut rig, &code);
    win(&mut rig);
    let lead = slow.time() - rig.get::<AtPuzzle>().win().unwrap().time();
    assert!(rig.shows(&format!("You beat your friend by {:.2} s", lead.seconds())));
    rig.click("Leave");
    assert_eq!(rig.menu(), Some(Menu::Title));
}

#[test]
fn a_win_in_the_editors_trial_is_a_ghost_for_that_maze_only() {
    let (mut rig, puzzle) = (Rig::new(), content::book().puzzle(Page::default()).unwrap());
    let trial = Live::trial(Run::new(puzzle.campaign.clone(), Start::default()));
    play::begin(
        rig.app.world_mut(),
        trial.driven_by(Driver::Bot(Box::new(Bot::perfect()))),
    );
    until(&mut rig, |rig| {
        rig.get::<TrialWins>().best(&puzzle.spec).is_some()
    });
    let (wins, mut spec) = (rig.get::<TrialWins>(), puzzle.spec.clone());
    spec.name = "Renamed".into();
    let shared = Shared::new(spec.clone(), wins.best(&spec)).unwrap();
    assert!(shared.rival().win().is_some());
    spec.exit += 1;
    assert_eq!(wins.best(&spec), None);
}

#[test]
fn each_kind_of_file_opens_when_it_is_dropped_or_picked() {
    let mut rig = Rig::new();
    drop_file(&mut rig, "tests/content/three-areas.ron");
    assert_eq!(rig.get::<Live>().run().campaign().areas.len(), 3);
    drop_file(&mut rig, "LICENSE-MIT");
    assert!(rig.shows("LICENSE-MIT") && *rig.get::<Screen>() == Screen::Playing);
    drop_file(&mut rig, "assets/terminals/01-first-turn.ron");
    assert_eq!(rig.get::<Live>().run().campaign().title, "First Turn");
    assert_eq!(rig.get::<Files>().saved_games().count(), 1);
    drop_file(&mut rig, "tests/content/version-1/quest.labrec");
    assert_eq!(*rig.get::<Screen>(), Screen::Watching);
    drop_file(&mut rig, STUDY);
    assert!(rig.menu() == Some(Menu::JoinStudy) && rig.shows(STUDY));

    for words in ["Back", "Open", "▸ assets", "A name, or a whole path"] {
        rig.click(words);
    }
    paste(&mut rig, "campaign.ron");
    rig.click("Open this file");
    assert_eq!(
        rig.get::<Live>().run().campaign().title,
        content::built_in().title
    );
}

/// Stands in for the page, and keeps what the game gives it.
#[derive(Clone)]
struct FakePage(Arc<Mutex<Seen>>);

struct Seen {
    offered: BTreeMap<String, Vec<u8>>,
    delivery: Delivery,
    gone_to: Option<String>,
}

impl FakePage {
    fn seen(&self) -> std::sync::MutexGuard<'_, Seen> {
        self.0.lock().unwrap()
    }
}

impl StudyPage for FakePage {
    fn collects(&self) -> bool {
        true
    }

    fn offer(&self, name: &str, bytes: &[u8]) {
        self.seen().offered.insert(name.into(), bytes.into());
    }

    fn delivery(&self) -> Delivery {
        self.seen().delivery
    }

    fn go_to(&self, address: &str) {
        self.seen().gone_to = Some(address.into());
    }
}

fn join(rig: &mut Rig, folder: &Path) -> FakePage {
    let text = std::fs::read_to_string(STUDY).unwrap();
    let own = "completion_url: \"https://example.org/done\", codes: [\"A1\",";
    std::fs::write(folder.join("study.ron"), text.replacen("codes: [", own, 1)).unwrap();
    let page = FakePage(Arc::new(Mutex::new(Seen {
        offered: BTreeMap::new(),
        delivery: Delivery::Sending,
        gone_to: None,
    })));
    ui::join_by_link(
        rig.app.world_mut(),
        &folder.join("study.ron"),
        "A1",
        Box::new(page.clone()),
    );
    rig.frames(3);
    page
}

#[test]
fn a_linked_study_sends_nothing_before_consent_and_nothing_of_another_run() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    drop_file(&mut rig, "tests/content/three-areas.ron");
    let page = join(&mut rig, folder.path());
    rig.frames(100);
    assert!(rig.shows("sent to this study's server") && page.seen().offered.is_empty());
    rig.click("Begin");
    drop_file(&mut rig, "tests/content/three-areas.ron");
    assert!(rig.shows("leave the study"));
    rig.frames(100);
    assert_eq!(page.seen().offered.len(), 1);

    ui::show_title(rig.app.world_mut());
    drop_file(&mut rig, "assets/terminals/01-first-turn.ron");
    rig.frames(100);
    let offered = Vec::from_iter(page.seen().offered.values().cloned());
    let [bytes] = <[_; 1]>::try_from(offered).unwrap();
    assert!(Recording::read(bytes).unwrap().is_complete());
}

#[test]
fn a_linked_study_ends_at_its_address_once_all_has_arrived() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    let page = join(&mut rig, folder.path());
    rig.click("Begin");
    let (mut live, mut bot) = (rig.app.world_mut().resource_mut::<Live>(), Bot::perfect());
    let mut ahead = Run::new(live.run().campaign().clone(), Start::default());
    let Ok(_) = bot.play(&mut ahead, |_, input, _| {
        live.session.step(input, &mut Vec::new());
        Ok::<_, std::convert::Infallible>(())
    });
    while rig.menu() != Some(Menu::Ending) {
        until(&mut rig, |rig| rig.menu().is_some());
        rig.frames(3);
        if rig.shows("Skip this question") {
            rig.click("Skip this question");
        }
    }
    assert!(rig.shows("being sent") && !rig.shows("Finish the study"));
    let bytes = page.seen().offered.values().next().cloned().unwrap();
    assert!(Recording::read(bytes).unwrap().is_complete());
    page.seen().delivery = Delivery::Offline;
    rig.frames(3);
    assert!(rig.shows("cannot be reached") && rig.shows("labyrinth-A1.zip"));
    page.seen().delivery = Delivery::Sent;
    rig.frames(3);
    assert!(rig.shows("have arrived") && !rig.shows("labyrinth-A1.zip"));
    rig.click("Finish the study");
    assert_eq!(
        page.seen().gone_to.as_deref(),
        Some("https://example.org/done")
    );
}
