//! The title screen, with the first terminal turning behind it.

use bevy::prelude::*;
use bevy_egui::egui::{Sense, Ui, vec2};
use labyrinth_rules::{
    layout::PropKind,
    run::{KeyPlace, Run, Start},
};

use super::{Shelf, link, option_links, saved_games};
use crate::{
    content,
    game::{
        play::{self, Files},
        scene::SceneSystems,
        settings::Settings,
        shell::{Menu, Menus, OFFERS_QUIT, OpenEditor, Screen},
        stage::{Stage, Viewpoint, frame_of},
        ui::theme,
    },
};

pub(super) const WIDTH: f32 = 316.0;

const LOGO: &str = "logo.svg";
const LOGO_ASPECT: f32 = 860.0 / 410.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        idle_terminal
            .before(SceneSystems::Aim)
            .run_if(resource_equals(Screen::Title)),
    );
}

pub fn show_title(world: &mut World) {
    let run = Run::new(content::built_in(), Start::default());
    let mut view = run.view();
    view.key = KeyPlace::Tray(0);
    view.areas
        .iter_mut()
        .filter_map(|area| area.terminal.as_mut())
        .take(1)
        .for_each(|terminal| terminal.key_on_tray = true);
    let shot = Transform::from_xyz(1.5, 1.55, 3.0).looking_at(Vec3::new(-1.25, 1.95, 0.2), Vec3::Y);
    let fixed = run
        .layout()
        .prop(0, PropKind::Terminal)
        .map(|terminal| frame_of(terminal) * shot);
    play::switch(
        world,
        Screen::Title,
        Stage::new(run.campaign().clone(), view),
    );
    world.insert_resource(Viewpoint { fixed, ..default() });
    world.insert_resource(Menus(vec![Menu::Title]));
}

fn idle_terminal(time: Res<Time<Real>>, settings: Res<Settings>, stage: Option<ResMut<Stage>>) {
    if let Some(mut stage) = stage.filter(|_| !settings.reduced_motion)
        && let Some(terminal) = &mut stage.view.areas[0].terminal
    {
        terminal.lever = 0.5 * (0.3 * time.elapsed_secs_wrapped()).sin();
        terminal.panel_angle_rad += terminal.lever * time.delta_secs();
    }
}

pub(super) fn board(ui: &mut Ui, world: &mut World, shelf: &mut Shelf) {
    let size = vec2(1.0, LOGO_ASPECT.recip()) * ui.available_width();
    let (logo, _) = ui.allocate_exact_size(size, Sense::hover());
    shelf.logo.svg(ui.painter(), logo, LOGO, || {
        String::from_utf8_lossy(content::built_in_bytes(LOGO).unwrap_or_default()).into()
    });
    ui.add_space(4.0);
    let to_continue = shelf.to_continue.get_or_insert_with(|| {
        let mut games = world.resource::<Files>().saved_games();
        games.find_map(|(name, game)| (!game.is_over()).then_some(name))
    });
    if let Some(name) = to_continue
        && theme::choice(ui, "Continue")
    {
        return saved_games::resume(world, name);
    }
    if theme::choice(ui, "New game") {
        let seed = content::chance_seed().number();
        return play::begin_fresh(world, content::built_in(), Start { seed, ..default() });
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    let links = [
        ("Saved games", Menu::SavedGames),
        ("Puzzle book", Menu::Book),
        ("Endless", Menu::Endless),
        ("Free play", Menu::FreePlay),
        ("Best times", Menu::Times),
        ("Recordings", Menu::Recordings),
        ("Join a study", Menu::JoinStudy),
        ("Open", Menu::Open),
    ];
    for pair in links.chunks(2) {
        ui.columns(pair.len(), |columns| {
            for (ui, &(words, menu)) in columns.iter_mut().zip(pair) {
                link(ui, world, words, menu);
            }
        });
    }
    if let Some(&OpenEditor(open)) = world.get_resource()
        && theme::choice(ui, "Editor")
    {
        return open(world);
    }
    option_links(ui, world);
    if OFFERS_QUIT && theme::choice(ui, "Quit") {
        world.write_message(AppExit::Success);
    }
    let recording = match world.resource::<Settings>().record {
        true => "Recording is on. Runs are kept on this computer only, with no name.",
        false => "Recording is off.",
    };
    theme::aside(ui, recording);
}
