//! The menus. Each draws one board, and acts on the world when something is chosen.

mod book;
mod controls;
mod ending;
mod endless;
mod epilogue;
mod farewell;
mod free_play;
mod fresh;
mod journal;
mod leaving;
mod maze_picture;
mod open;
mod pause;
mod recordings;
mod saved_games;
mod scores;
mod settings;
mod study;
mod times;
mod title;

use bevy::{ecs::system::SystemState, input::InputSystems, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};
use labyrinth_rules::seed::Seed;

use super::{UiSystems, focus, theme};
use crate::game::{
    graphics::Graphics,
    play::{Devices, Live},
    settings::{Action, Settings},
    shell::{Menu, Menus},
};
use crate::store::{SaveName, StoreError};
pub use controls::Rebinding;
pub use endless::await_first_area;
use leaving::leave_words;
pub use leaving::{leave, quit};
pub(crate) use open::begin;
pub use open::{open_file, open_link};
pub use study::join_by_link;
pub use title::show_title;

/// The width of the names in a board of rows.
const NAME_WIDTH: f32 = 170.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_plugins((
            title::plugin,
            ending::plugin,
            endless::plugin,
            book::plugin,
            fresh::plugin,
            open::plugin,
        ))
        .add_systems(PreUpdate, controls::capture.after(InputSystems))
        // After the frame's ticks, so that the button that closes a menu does nothing in the game.
        .add_systems(Update, open_and_close)
        .add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Menus));
}

/// What the boards have read from disk. It is read again whenever another board comes up.
#[derive(Default)]
struct Shelf {
    /// The newest game that is not over.
    to_continue: Option<Option<SaveName>>,
    saved_games: Option<saved_games::List>,
    recordings: Option<Vec<recordings::Entry>>,
    scores: Option<Result<labyrinth_rules::scores::HighScores, StoreError>>,
    times: Option<(Vec<times::Row>, Option<StoreError>)>,
    ending: Option<ending::Summary>,
    book: book::Spread,
    bookmark: journal::Bookmark,
    reading: epilogue::Reading,
    logo: super::pictures::Pictures,
    /// As typed on the endless labyrinth's board.
    seed: String,
    joining: study::Joining,
    /// As typed for a study's question.
    answer: String,
    farewell: Option<farewell::Farewell>,
    opening: open::Form,
    /// What was last said of sharing the puzzle.
    shared: Option<String>,
}

fn can_be_closed(menu: Menu) -> bool {
    !matches!(
        menu,
        Menu::Title
            | Menu::Epilogue
            | Menu::Ending
            | Menu::PuzzleSolved
            | Menu::StudyNotice
            | Menu::StudyQuestion
    )
}

fn open_and_close(
    devices: Devices,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    rebinding: Res<Rebinding>,
    live: Option<Res<Live>>,
    mut menus: ResMut<Menus>,
) {
    // Escape always works, so that no rebinding can lock the player out of the menus.
    let pause = devices.tapped(Action::Pause) || keys.just_pressed(KeyCode::Escape);
    let back = pause || pads.iter().any(|pad| pad.just_pressed(GamepadButton::East));
    match menus.0.last() {
        _ if rebinding.is_waiting() => {}
        None if pause && live.is_some() => menus.0.push(Menu::Pause),
        Some(&menu) if back && can_be_closed(menu) => drop(menus.0.pop()),
        _ => {}
    }
}

fn show(
    world: &mut World,
    contexts: &mut SystemState<EguiContexts>,
    mut shown: Local<(Option<Menu>, Shelf)>,
    mut form: Local<free_play::Form>,
) -> Result {
    let context = contexts.get_mut(world)?.ctx_mut()?.clone();
    if let Some(Menu::Title | Menu::Book | Menu::Open) = world.resource::<Menus>().0.last() {
        open::take_pasted_code(&context, world);
    }
    let menu = world.resource::<Menus>().0.last().copied();
    if shown.0 != menu {
        *shown = (menu, Shelf::default());
        context.memory_mut(|memory| memory.stop_text_input());
    }
    let (Some(menu), shelf) = (menu, &mut shown.1) else {
        return Ok(());
    };
    let (heading, width) = match menu {
        Menu::Title => ("Labyrinth", title::WIDTH),
        Menu::SavedGames => ("Saved games", 560.0),
        Menu::Endless => ("Endless", 480.0),
        Menu::FreePlay => ("Free play", 680.0),
        Menu::FreshTerminal => ("A fresh terminal", 580.0),
        Menu::Book => ("Puzzle book", book::WIDTH),
        Menu::PuzzleSolved => ("Solved", 230.0),
        Menu::Scores => ("High scores", 480.0),
        Menu::Times => ("Best times", 520.0),
        Menu::Recordings => ("Recordings", 620.0),
        Menu::Open => ("Open", 620.0),
        Menu::Pause => ("Paused", 280.0),
        Menu::ClueWaiting => ("Your clue is waiting", 360.0),
        Menu::Journal => ("Journal", journal::WIDTH),
        Menu::Settings => ("Settings", 520.0),
        Menu::Controls => ("Controls", 560.0),
        Menu::Assists => ("Assists", 540.0),
        Menu::JoinStudy => ("Join a study", 560.0),
        Menu::LeavingStudy(_) => ("Before you go", 560.0),
        Menu::StudyNotice => ("Before you begin", 640.0),
        Menu::StudyQuestion => ("A question", 520.0),
        Menu::NotSaved(_) => ("Not saved", 440.0),
        Menu::Epilogue => ("Epilogue", epilogue::WIDTH),
        Menu::Ending => (ending::heading(world), ending::width(world)),
    };
    let anchor = if matches!(
        menu,
        Menu::Title | Menu::Epilogue | Menu::Ending | Menu::PuzzleSolved
    ) {
        Align2::LEFT_CENTER
    } else {
        Align2::CENTER_CENTER
    };
    focus::steer(&context, !world.resource::<Rebinding>().is_waiting());
    let back = match menu {
        Menu::Pause => None,
        Menu::ClueWaiting => Some("Show the clue"),
        _ => can_be_closed(menu).then_some("Back"),
    };
    let contents = |ui: &mut Ui| match menu {
        Menu::Title => title::board(ui, world, shelf),
        Menu::Pause => pause::board(ui, world, shelf),
        Menu::ClueWaiting => drop(ui.label("Its timer runs as soon as it shows.")),
        Menu::NotSaved(departure) => leaving::board(ui, world, departure),
        Menu::Ending => ending::board(ui, world, shelf),
        Menu::StudyNotice => study::notice(ui, world),
        Menu::StudyQuestion => study::question(ui, world, &mut shelf.answer),
        Menu::JoinStudy => study::join(ui, world, &mut shelf.joining),
        Menu::LeavingStudy(departure) => study::leave_early(ui, world, shelf, departure),
        Menu::SavedGames => saved_games::board(ui, world, shelf),
        Menu::Endless => endless::board(ui, world, shelf),
        Menu::FreePlay => free_play::board(ui, world, &mut form),
        Menu::FreshTerminal => fresh::board(ui, world),
        Menu::Book => book::board(ui, world, &mut shelf.book),
        Menu::PuzzleSolved => book::solved::board(ui, world, shelf),
        Menu::Times => times::board(ui, world, shelf),
        Menu::Scores => scores::board(ui, world, shelf),
        Menu::Recordings => recordings::board(ui, world, shelf),
        Menu::Open => open::board(ui, world, &mut shelf.opening),
        Menu::Journal => journal::book(ui, world, &mut shelf.bookmark),
        Menu::Epilogue => epilogue::show(ui, world, &mut shelf.reading),
        Menu::Settings => world.resource_scope(|world, mut graphics: Mut<Graphics>| {
            settings::settings(ui, &mut world.resource_mut::<Settings>(), &mut graphics);
        }),
        Menu::Controls => world.resource_scope(|world, mut rebinding: Mut<Rebinding>| {
            controls::board(ui, &mut world.resource_mut::<Settings>(), &mut rebinding);
        }),
        Menu::Assists
            if world
                .get_resource::<Live>()
                .is_some_and(|live| live.protocol().is_some()) =>
        {
            theme::aside(
                ui,
                "A study fixes the assists, so that its players can be compared.",
            );
        }
        Menu::Assists => settings::assists(ui, &mut world.resource_mut::<Settings>()),
    };
    if matches!(menu, Menu::Title | Menu::Journal | Menu::Epilogue) {
        theme::bare(&context, heading, anchor, width, contents);
    } else if theme::board(&context, heading, anchor, width, back, contents) {
        world.resource_mut::<Menus>().0.pop();
    }
    Ok(())
}

/// A button that opens another board.
fn link(ui: &mut Ui, world: &mut World, words: &str, menu: Menu) {
    if theme::choice(ui, words) {
        world.resource_mut::<Menus>().0.push(menu);
    }
}

/// The three boards of options, side by side.
fn option_links(ui: &mut Ui, world: &mut World) {
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.spacing_mut().button_padding.x = 2.0;
    ui.columns(3, |columns| {
        for (ui, (words, menu)) in columns.iter_mut().zip([
            ("Settings", Menu::Settings),
            ("Controls", Menu::Controls),
            ("Assists", Menu::Assists),
        ]) {
            link(ui, world, words, menu);
        }
    });
}

fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) {
    ui.horizontal_wrapped(|ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(NAME_WIDTH, 26.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.label(name);
            },
        );
        ui.spacing_mut().item_spacing.x = 5.0;
        controls(ui);
    });
}

/// A field for a seed, which is left to chance while it is empty.
fn seed_row(ui: &mut Ui, typed: &mut String) {
    row(ui, "Seed", |ui| {
        let field = egui::TextEdit::singleline(typed);
        theme::followed_field(ui.add(field.hint_text("any").char_limit(40)))
    });
}

/// The seed in a [`seed_row`], or any if the row is empty.
fn typed_seed(typed: &str) -> Seed {
    match typed.trim() {
        "" => crate::content::chance_seed(),
        typed => Seed::new(typed),
    }
}
