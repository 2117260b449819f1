//! Has a bot play, and stops it to take a picture at each moment that is worth one.

use std::{
    collections::{HashSet, VecDeque},
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use labyrinth_rules::{
    bot::{Actions, Bot},
    campaign::Campaign,
    grid::Heading,
    layout::{EYE_HEIGHT_M, PlaceKind, Prop, PropKind, Spot},
    run::{KeyPlace, Press, Run, RunView, Start},
    section::{BarrierKind, PursuerKind},
    study::{self, Brief, Primary, Usher},
};
use labyrinth_terminals::{Phase, TerminalView};

use crate::game::{
    art::easel::Easel,
    graphics::Graphics,
    play::{self, Driver, Hands, Live},
    scene::{Eye, camera::Viewpoint, terrain::on_floor},
    shell::{Menu, Menus, Screen, Unattended},
    stage::Stage,
    ui::{self, Notices},
};

/// Frames for the scene to be built, and for egui to find its sizes.
const SETTLING_FRAMES: u32 = 4;

/// Only so many of them are drawn, since a frame of `high` takes a software renderer seconds.
const DRAWN_FRAMES: u32 = 1;

/// The files written so far, or why one could not be.
pub type Album = Arc<Mutex<Vec<Result<PathBuf, (PathBuf, String)>>>>;

/// Only the pictures whose names contain one of `only` are taken, unless it is empty.
pub fn shoot(
    app: &mut App,
    campaign: Arc<Campaign>,
    start: Start,
    folder: PathBuf,
    only: Vec<String>,
    album: Album,
) {
    let menus = [
        ("pause", vec![Menu::Pause]),
        ("journal", vec![Menu::Pause, Menu::Journal]),
        ("ending", vec![Menu::Ending]),
        ("study-notice", vec![Menu::StudyNotice]),
        ("study-question", vec![Menu::StudyQuestion]),
        ("title", vec![Menu::Title]),
        ("slots", vec![Menu::Title, Menu::Slots]),
        ("endless", vec![Menu::Title, Menu::Endless]),
        ("free-play", vec![Menu::Title, Menu::FreePlay]),
        ("scores", vec![Menu::Title, Menu::Scores]),
        ("times", vec![Menu::Title, Menu::Times]),
        ("recordings", vec![Menu::Title, Menu::Recordings]),
        ("settings", vec![Menu::Title, Menu::Settings]),
        ("controls", vec![Menu::Title, Menu::Controls]),
        ("assists", vec![Menu::Title, Menu::Assists]),
    ];
    let shoot = Shoot {
        bot: Bot::perfect(),
        taken: HashSet::new(),
        menus: menus.into(),
        posed: None,
        developing: false,
        film: default(),
        folder,
        only,
        album,
    };
    app.insert_resource(shoot)
        .insert_resource(Unattended)
        .add_systems(First, direct)
        .add_systems(PostStartup, load_film)
        .add_systems(Startup, move |world: &mut World| {
            let mut live =
                Live::trial(Run::new(campaign.clone(), start)).driven_by(Driver::Outside);
            live.returns_to = Screen::Title;
            play::begin(world, live);
        });
}

#[derive(Resource)]
struct Shoot {
    bot: Bot,
    taken: HashSet<String>,
    menus: VecDeque<(&'static str, Vec<Menu>)>,
    /// The picture that is set up, and the frames left before it is taken.
    posed: Option<(String, u32)>,
    developing: bool,
    film: Handle<Image>,
    folder: PathBuf,
    only: Vec<String>,
    album: Album,
}

enum Angle {
    At(Vec3),
    Working,
    Overhead,
    Map,
}

/// The camera draws on an image like the window, since the engine can read back only a surface of its own.
fn load_film(
    mut shoot: ResMut<Shoot>,
    graphics: Res<Graphics>,
    window: Single<&Window>,
    mut images: ResMut<Assets<Image>>,
    mut target: Single<&mut RenderTarget, With<Eye>>,
) {
    let format = if graphics.software {
        wgpu::TextureFormat::Bgra8Unorm
    } else {
        wgpu::TextureFormat::Bgra8UnormSrgb
    };
    let size = window.physical_size();
    shoot.film = images.add(Image::new_target_texture(size.x, size.y, format, None));
    **target = shoot.film.clone().into();
}

fn is_wanted(only: &[String], name: &str) -> bool {
    only.is_empty() || only.iter().any(|part| name.contains(part))
}

fn direct(world: &mut World) {
    let drawing = world
        .resource::<Shoot>()
        .posed
        .as_ref()
        .is_some_and(|(_, frames)| *frames <= DRAWN_FRAMES);
    for mut camera in world.query::<&mut Camera>().iter_mut(world) {
        camera.is_active = drawing;
    }
    world.resource_scope(|world, mut shoot: Mut<Shoot>| match shoot.posed.take() {
        _ if shoot.developing => {}
        Some((name, 0)) => {
            shoot.developing = true;
            let path = shoot.folder.join(name).with_extension("png");
            world.spawn(Screenshot::image(shoot.film.clone())).observe(
                move |captured: On<ScreenshotCaptured>, mut shoot: ResMut<Shoot>| {
                    let picture = captured
                        .image
                        .clone()
                        .try_into_dynamic()
                        .map_err(|error| error.to_string());
                    let saved = picture.and_then(|picture| {
                        picture
                            .to_rgb8()
                            .save(&path)
                            .map_err(|error| error.to_string())
                    });
                    if let Ok(mut album) = shoot.album.lock() {
                        album.push(
                            saved
                                .map(|()| path.clone())
                                .map_err(|cause| (path.clone(), cause)),
                        );
                    }
                    shoot.developing = false;
                },
            );
        }
        Some((name, frames)) => {
            world.resource_mut::<Viewpoint>().cut = true;
            let painting = frames == DRAWN_FRAMES + 1 && world.resource::<Easel>().progress() < 1.0;
            shoot.posed = Some((name, frames - u32::from(!painting)));
        }
        None => match shoot.next_moment(world).or_else(|| shoot.next_menu(world)) {
            Some(name) => shoot.posed = Some((name, SETTLING_FRAMES)),
            None => drop(world.write_message(AppExit::Success)),
        },
    });
}

impl Shoot {
    fn next_moment(&mut self, world: &mut World) -> Option<String> {
        let mut live = world.get_resource_mut::<Live>()?;
        let (name, angle, view) = loop {
            let (run, view) = (live.run(), live.run().view());
            if let Some((name, angle)) = moments(run, &view)
                .into_iter()
                .find(|(name, _)| self.taken.insert(name.clone()))
            {
                if is_wanted(&self.only, &name) {
                    break (name, angle, view);
                }
                continue;
            }
            if self.bot.finished(run).is_some() {
                return None;
            }
            let actions = self.bot.act(run);
            let input = self.detour(run, actions).input_without_window(run);
            live.step(input);
        };
        let (mut hands, area) = (Hands::at(view.pose), live.run().place().area);
        match angle {
            Angle::At(subject) => {
                let way = subject - on_floor(view.pose.spot()).with_y(EYE_HEIGHT_M);
                hands.look_rad = Vec2::new((-way.x).atan2(-way.z), way.y.atan2(way.xz().length()));
            }
            Angle::Working => hands.working = Some(area),
            Angle::Overhead => hands.overhead = true,
            Angle::Map => hands.map_open = true,
        }
        if view.tick.0 > 0 {
            world.resource_mut::<Notices>().withdraw_announcement();
        }
        world.insert_resource(hands);
        world.resource_mut::<Stage>().cut_to(view);
        Some(name)
    }

    /// Changes the bot's actions, to bring about what a good player never sees.
    fn detour(&self, run: &Run, actions: Actions) -> Actions {
        let area = run.place().area;
        let seen = |moment: &str| self.taken.iter().any(|name| name.ends_with(moment));
        let phase = run
            .terminal_within_reach()
            .and_then(|area| run.terminal(area))
            .map(|view| view.phase);
        let inside = run
            .section_here()
            .is_some_and(|section| section.view().tally.moves > 3);
        let holding = if phase == Some(Phase::Held) {
            seen("-held")
        } else {
            seen("-showing") && !seen("-held")
        };
        let presses = [
            (
                area == 0 && seen("-rolling") && !seen("-failing"),
                Press::Reset(area),
            ),
            (area == 0 && holding, Press::Hold(area)),
            (inside && !seen("-hint"), Press::Hint),
            (inside && !seen("-guide-answers"), Press::AskGuide),
        ];
        let press = presses
            .into_iter()
            .find(|&(wanted, press)| wanted && run.accepts(press))
            .map(|(_, press)| press);
        let outrun = run.section_here().is_some_and(|section| {
            section
                .view()
                .pursuers
                .iter()
                .any(|pursuer| pursuer.kind == PursuerKind::Chaser)
        });
        let waiting = Actions {
            yaw_rad: run.pose().yaw_rad(),
            press,
            ..default()
        };
        match phase {
            _ if outrun && !seen(&format!("{:02}-pursuer", area + 1)) => waiting,
            // It stays to watch the whole clue.
            Some(Phase::Showing | Phase::Held | Phase::Closing) => waiting,
            _ => Actions {
                press: press.or(actions.press),
                ..actions
            },
        }
    }

    fn next_menu(&mut self, world: &mut World) -> Option<String> {
        self.menus
            .retain(|(name, _)| is_wanted(&self.only, &format!("menu-{name}")));
        let (name, menus) = self.menus.pop_front()?;
        if menus[0] == Menu::Title {
            ui::show_title(world);
        } else if let Some(view) = world.get_resource::<Live>().map(|live| live.run().view()) {
            world.insert_resource(Hands::at(view.pose));
            world.insert_resource(Viewpoint::default());
            world.resource_mut::<Stage>().cut_to(view);
        }
        if let (Menu::StudyQuestion, Some(mut live)) = (menus[0], world.get_resource_mut::<Live>())
        {
            live.usher = usher_of(live.run());
        }
        world.insert_resource(Menus(menus));
        Some(format!("menu-{name}"))
    }
}

/// A study's usher, who has the closing questions ready for a run that is over.
fn usher_of(run: &Run) -> Option<Usher> {
    let brief = Brief {
        players: 1,
        seed: 1,
        primary: Primary::PathEfficiency,
        margin: Primary::USUAL_MARGIN,
        own: None,
        terminals: &[crate::editor::draft::terminal::starter()],
    };
    let study = study::prepare(&brief).ok()?.study;
    Usher::of(&study.seat(study.spec().codes.first()?).ok()?.labels, run)
}

/// The name of the phase, once it is far enough along to show what it does.
fn telling_phase(view: &TerminalView, key: KeyPlace) -> Option<&'static str> {
    let between = |value: f32, low: f32, high: f32| (low..high).contains(&value);
    Some(match view.phase {
        Phase::Idle if view.key_on_tray => "06-key-returned",
        Phase::Idle if key == KeyPlace::Hand => "01-idle",
        Phase::Starting if between(view.tray_depth, 0.1, 0.5) => "02-starting",
        Phase::Rolling if view.timer_mark > 0.12 && view.lever.abs() > 0.5 => "03-rolling",
        Phase::Failing if between(view.swivel_turns, 0.36, 0.5) => "04-failing",
        Phase::Returning if view.tray_depth < 0.2 => "05-returning",
        Phase::Leaving if view.ball.is_some_and(|ball| matches!(ball.stage, labyrinth_terminals::BallStage::Leaving(share) if share > 0.6)) => "07-leaving",
        Phase::Opening if view.gate_open > 0.5 => "08-opening",
        Phase::Revealing if view.swivel_turns > 0.35 => "09-revealing",
        Phase::Showing if view.timer_mark < 0.93 => "10-showing",
        Phase::Held if view.swivel_turns == 0.0 => "11-held",
        Phase::Closing if view.swivel_turns < 0.15 => "12-closing",
        _ => return None,
    })
}

/// Everything that this tick could be a picture of.
fn moments(run: &Run, view: &RunView) -> Vec<(String, Angle)> {
    let (place, spot) = (run.place(), run.pose().spot());
    let area = format!("area-{:02}", place.area + 1);
    let mut found = Vec::new();
    let mut add = |name: &str, angle| found.push((format!("{area}-{name}"), angle));
    let near = |at: Spot, reach_m: f32| {
        at.distance(spot) < reach_m
            && place.grid.in_sight(
                place.own_square(spot.square()),
                place.own_square(at.square()),
            )
    };

    for prop in run.layout().props_in(run.place_index()) {
        if let Some((name, reach_m, height_m)) = subject(prop, view)
            .filter(|&(_, reach_m, _)| near(prop.at, reach_m) && is_before(prop, spot))
        {
            let aside = if prop.kind == PropKind::Terminal {
                reach_m * 0.2
            } else {
                0.0
            };
            add(
                name,
                Angle::At(on_floor(prop.at) + Vec3::new(aside, height_m, 0.0)),
            );
        }
    }
    if let Some(section) = view.section(place.area).filter(|_| place.is_section()) {
        let square = spot.square();
        let is_vista =
            |&way: &Heading| (1..=4).all(|steps| !run.layout().is_wall(square.stride(way, steps)));
        if section.tally.moves > 9
            && Spot::centre_of(square).distance(spot) < 0.4
            && let Some(way) = Heading::ALL.into_iter().find(is_vista)
        {
            add(
                "section",
                Angle::At(on_floor(spot.ahead(way, 5.0)).with_y(1.7)),
            );
        }
        if section.tally.moves > 25 && run.terminal(0).is_none() && !view.carried {
            add("map", Angle::Map);
        }
        if let Some(light) = section.lights.first() {
            let lit = on_floor(Spot::centre_of(place.world_square(light.square)));
            add(
                if section.guide_says.is_some() {
                    "guide-answers"
                } else {
                    "hint"
                },
                Angle::At(lit.with_y(1.0)),
            );
        }
        for pursuer in section
            .pursuers
            .iter()
            .filter(|pursuer| near(place.spot(pursuer.position), 7.0))
        {
            add(
                if pursuer.awake {
                    "pursuer"
                } else {
                    "pursuer-asleep"
                },
                Angle::At(on_floor(place.spot(pursuer.position)).with_y(1.4)),
            );
        }

        if let Some(hall) = section
            .maze_chase
            .as_ref()
            .filter(|hall| view.carried && hall.time.seconds() > 9.0 && hall.scores.is_empty())
        {
            let state = if hall.flash {
                "waking"
            } else if hall.fright > 0.0 {
                "fright"
            } else {
                "hunt"
            };
            add(&format!("hall-{state}-overhead"), Angle::Overhead);
            if let Some(ghost) = hall
                .ghosts
                .iter()
                .find(|ghost| near(place.spot(ghost.position), 7.0))
            {
                add(
                    &format!("hall-{state}"),
                    Angle::At(on_floor(place.spot(ghost.position)).with_y(1.2)),
                );
            }
        }
    }
    let stepped_up = run
        .layout()
        .prop(place.area, PropKind::Terminal)
        .is_some_and(|prop| prop.standing_spot().distance(spot) < 0.6);
    if let Some(phase) = view
        .terminal(place.area)
        .filter(|_| stepped_up && place.kind == PlaceKind::Court)
        .and_then(|terminal| telling_phase(terminal, view.key))
    {
        match phase {
            _ if place.area == 0 => found.push((format!("terminal-{phase}"), Angle::Working)),
            "03-rolling" => add("terminal", Angle::Working),
            "10-showing" => add("clue", Angle::Working),
            _ => {}
        }
    }
    found
}

/// Landmarks and doors are set into walls, so they show only from the front.
fn is_before(prop: &Prop, spot: Spot) -> bool {
    let offset = (on_floor(prop.at) - on_floor(spot)).abs();
    match prop.kind {
        PropKind::Landmark(_) => prop.at.ahead(prop.facing, 1.6).distance(spot) < 0.6,
        PropKind::Door { .. } => offset.x.min(offset.z) < 0.5,
        _ => true,
    }
}

/// A prop's name in a picture, how near to take it from, and the height to look at.
fn subject(prop: &Prop, view: &RunView) -> Option<(&'static str, f32, f32)> {
    Some(match prop.kind {
        PropKind::Terminal => ("court", 6.5, 2.0),
        PropKind::Pedestal if view.key == KeyPlace::Pedestal => ("pedestal", 3.0, 1.2),
        PropKind::Chute if view.key == KeyPlace::Chute(prop.area) => ("chute", 2.0, 1.1),
        PropKind::Plate(_) => ("plates", 2.2, 0.3),
        PropKind::Door { kind, .. }
            if kind != BarrierKind::CaveSeal && view.blocks(prop.barrier()?) =>
        {
            ("door", 4.2, 1.6)
        }
        PropKind::QuestBox(_) => ("box", 2.6, 0.7),
        PropKind::Guide => ("guide", 1.8, 1.4),
        PropKind::CaveKey => ("cave-key", 3.5, 1.1),
        PropKind::Collectible => ("collectible", 2.8, 1.1),
        PropKind::Landmark(_) => ("landmark", 2.4, 1.7),
        _ => return None,
    })
}
