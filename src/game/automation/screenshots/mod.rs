//! Has a bot play, and stops it to take a picture at each moment that is worth one.

mod moments;
mod vistas;

use std::{
    collections::{HashSet, VecDeque},
    error::Error,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use labyrinth_research::study::{self, Primary, Protocol};
use labyrinth_rules::{
    bot::{Actions, Bot},
    campaign::{Campaign, Part},
    floor::PursuerKind,
    layout::EYE_HEIGHT_M,
    run::{Press, Run, Start},
};
use labyrinth_terminals::Phase;

use crate::game::{
    art::texture_jobs::TextureJobs,
    graphics::Graphics,
    notices::Notices,
    play::{self, Driver, Live, PlayerInput},
    shell::{Automated, Menu, Menus, Screen},
    stage::{Eye, Stage, Viewpoint, eye_at, on_floor},
    ui,
    window::{self, WindowError},
};
use moments::{Angle, film_frame, moments};

/// Frames for the scene to be built, and for egui to find its sizes.
const SETTLING_FRAMES: u32 = 4;

/// Only the last of those frames are drawn, since a frame of `high` takes a software renderer seconds.
const DRAWN_FRAMES: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ScreenshotError {
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("cannot be written: {cause}")]
    Unwritten {
        path: PathBuf,
        cause: Box<dyn Error + Send + Sync>,
    },
}

/// What to take pictures of.
#[derive(Clone)]
pub enum Subjects {
    /// The moments and menus whose names contain one of these, or all if there are none.
    Stills(Vec<String>),
    /// The first terminal being solved, frame by frame.
    Film,
    /// Only the views that the courts' authors chose, which needs no bot.
    Vistas(Vec<String>),
}

impl Subjects {
    fn wants(&self, name: &str) -> bool {
        match self {
            Self::Stills(only) | Self::Vistas(only) => {
                only.is_empty() || only.iter().any(|part| name.contains(part))
            }
            Self::Film => name.starts_with("film"),
        }
    }

    /// The number of the last area that a wanted picture can be from, if the names tell.
    fn last_area(&self) -> Option<usize> {
        let Self::Stills(only) = self else {
            return None;
        };
        let area = |part: &String| part.strip_prefix("area-")?.get(..2)?.parse().ok();
        let areas: Option<Vec<usize>> = only.iter().map(area).collect();
        areas?.into_iter().max()
    }
}

/// Runs `app` until all the pictures are in `folder`, and gives their paths.
pub fn shoot(
    mut app: App,
    campaign: Arc<Campaign>,
    start: Start,
    folder: PathBuf,
    subjects: Subjects,
) -> Result<Vec<PathBuf>, ScreenshotError> {
    let (written, files) = mpsc::channel();
    let menus = [
        ("pause", vec![Menu::Pause]),
        ("journal", vec![Menu::Pause, Menu::Journal]),
        ("epilogue", vec![Menu::Epilogue]),
        ("ending", vec![Menu::Ending]),
        ("study-notice", vec![Menu::StudyNotice]),
        ("study-question", vec![Menu::StudyQuestion]),
        ("title", vec![Menu::Title]),
        ("saved-games", vec![Menu::Title, Menu::SavedGames]),
        ("endless", vec![Menu::Title, Menu::Endless]),
        ("free-play", vec![Menu::Title, Menu::FreePlay]),
        ("fresh-terminal", vec![Menu::Title, Menu::FreshTerminal]),
        ("book", vec![Menu::Title, Menu::Book]),
        ("scores", vec![Menu::Title, Menu::Scores]),
        ("times", vec![Menu::Title, Menu::Times]),
        ("recordings", vec![Menu::Title, Menu::Recordings]),
        ("open", vec![Menu::Title, Menu::Open]),
        ("settings", vec![Menu::Title, Menu::Settings]),
        ("controls", vec![Menu::Title, Menu::Controls]),
        ("assists", vec![Menu::Title, Menu::Assists]),
    ];
    let mut vistas = vistas::of(&campaign);
    let taken = vistas.iter().map(|vista| vista.name.clone()).collect();
    vistas.retain(|vista| subjects.wants(&vista.name));
    let shoot = Shoot {
        bot: Bot::perfect().collecting(),
        taken,
        vistas: vistas.into(),
        menus: menus.into(),
        posed: None,
        reading_back: false,
        target: default(),
        folder,
        subjects,
        written,
    };
    app.insert_resource(shoot)
        .insert_resource(Automated)
        .add_systems(First, advance)
        .add_systems(PostStartup, draw_to_image)
        .add_systems(Startup, move |world: &mut World| {
            let mut live =
                Live::trial(Run::new(campaign.clone(), start)).driven_by(Driver::Outside);
            live.returns_to = Screen::Title;
            play::begin(world, live);
        });
    window::run(app)?;
    files.try_iter().collect()
}

fn save(image: &Image, path: &Path) -> Result<(), Box<dyn Error + Send + Sync>> {
    let format = (ImageFormat::Png.as_image_crate_format()).ok_or("PNG is not built in")?;
    let mut png = std::io::Cursor::new(Vec::new());
    image
        .clone()
        .try_into_dynamic()?
        .to_rgb8()
        .write_to(&mut png, format)?;
    Ok(crate::store::write_atomically(path, png.get_ref())?)
}

#[derive(Resource)]
struct Shoot {
    bot: Bot,
    taken: HashSet<String>,
    vistas: VecDeque<vistas::Picture>,
    menus: VecDeque<(&'static str, Vec<Menu>)>,
    /// The picture that is set up, and the frames left before it is taken.
    posed: Option<(String, u32)>,
    reading_back: bool,
    target: Handle<Image>,
    folder: PathBuf,
    subjects: Subjects,
    written: mpsc::Sender<Result<PathBuf, ScreenshotError>>,
}

/// The camera draws on an image with the window's size and format, because Bevy cannot take a
/// screenshot of the surface that the game opens on a software renderer.
fn draw_to_image(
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
    shoot.target = images.add(Image::new_target_texture(size.x, size.y, format, None));
    **target = shoot.target.clone().into();
}

fn advance(world: &mut World) {
    let drawing = world
        .resource::<Shoot>()
        .posed
        .as_ref()
        .is_some_and(|(_, frames)| *frames <= DRAWN_FRAMES);
    for mut camera in world.query::<&mut Camera>().iter_mut(world) {
        camera.is_active = drawing;
    }
    world.resource_scope(|world, mut shoot: Mut<Shoot>| match shoot.posed.take() {
        _ if shoot.reading_back => {}
        Some((name, 0)) => {
            shoot.reading_back = true;
            let path = shoot.folder.join(name).with_extension("png");
            world
                .spawn(Screenshot::image(shoot.target.clone()))
                .observe(
                    move |captured: On<ScreenshotCaptured>, mut shoot: ResMut<Shoot>| {
                        let path = path.clone();
                        let _ = shoot.written.send(match save(&captured.image, &path) {
                            Ok(()) => Ok(path),
                            Err(cause) => Err(ScreenshotError::Unwritten { path, cause }),
                        });
                        shoot.reading_back = false;
                    },
                );
        }
        Some((name, frames)) => {
            world.resource_mut::<Viewpoint>().cut = true;
            let painting =
                frames == DRAWN_FRAMES + 1 && world.resource::<TextureJobs>().progress() < 1.0;
            shoot.posed = Some((name, frames - u32::from(!painting)));
        }
        None => match shoot.next_picture(world) {
            Some(name) => shoot.posed = Some((name, SETTLING_FRAMES)),
            None => drop(world.write_message(AppExit::Success)),
        },
    });
}

impl Shoot {
    fn next_picture(&mut self, world: &mut World) -> Option<String> {
        if let Some(vista) = self.vistas.pop_front() {
            return Some(vista.pose(world));
        }
        if let Subjects::Vistas(_) = self.subjects {
            return None;
        }
        self.next_moment(world).or_else(|| self.next_menu(world))
    }

    fn next_moment(&mut self, world: &mut World) -> Option<String> {
        let mut live = world.get_resource_mut::<Live>()?;
        let (name, angle, mut view) = loop {
            let (run, view) = (live.run(), live.run().view());
            let found = match self.subjects {
                Subjects::Stills(_) | Subjects::Vistas(_) => moments(run, &view),
                Subjects::Film => film_frame(run, &view),
            };
            if let Some((name, angle)) = found
                .into_iter()
                .find(|(name, _)| self.taken.insert(name.clone()))
            {
                if self.subjects.wants(&name) {
                    break (name, angle, view);
                }
                continue;
            }
            // The index of an area is one less than its number.
            let is_past = |last| run.place().area >= last;
            if self.bot.finished(run).is_some() || self.subjects.last_area().is_some_and(is_past) {
                return None;
            }
            let actions = self.bot.act(run);
            let input = self.detour(run, actions).input_without_window(run);
            live.step(input);
        };
        if let Angle::From(spot, _) = angle {
            view.pose = view.pose.moved_to(spot);
        }
        let (mut player, area) = (PlayerInput::at(view.pose), live.run().place().area);
        match angle {
            Angle::At(subject) | Angle::From(_, subject) => {
                let way = subject - on_floor(view.pose.spot()).with_y(EYE_HEIGHT_M);
                player.look_rad = Vec2::new((-way.x).atan2(-way.z), way.y.atan2(way.xz().length()));
            }
            Angle::Working => player.working = Some(area),
            Angle::Overhead => player.overhead = true,
            Angle::Map => player.map_open = true,
        }
        if view.tick.0 > 0 {
            world.resource_mut::<Notices>().withdraw_announcement();
        }
        world.insert_resource(player);
        world.resource_mut::<Viewpoint>().fixed = None;
        world.resource_mut::<Stage>().cut_to(view);
        Some(name)
    }

    /// Changes the bot's actions so that it also fails, holds the clue and asks for hints, for their pictures.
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
            .retain(|(name, _)| self.subjects.wants(&format!("menu-{name}")));
        let (name, menus) = self.menus.pop_front()?;
        if menus[0] == Menu::Title {
            ui::show_title(world);
        } else if let Some(view) = world.get_resource::<Live>().map(|live| live.run().view()) {
            world.insert_resource(PlayerInput::at(view.pose));
            let run = world.resource::<Live>().run();
            let last_look = run.campaign().home.as_ref().and_then(|home| home.reveal);
            let fixed = last_look
                .filter(|_| run.outcome().is_some())
                .map(|vista| eye_at(run.place(), vista));
            world.insert_resource(Viewpoint { fixed, ..default() });
            world.resource_mut::<Stage>().cut_to(view);
        }
        if let (Menu::StudyNotice | Menu::StudyQuestion, Some(mut live)) =
            (menus[0], world.get_resource_mut::<Live>())
        {
            live.session.protocol = protocol_with_questions();
        }
        world.insert_resource(Menus(menus));
        Some(format!("menu-{name}"))
    }
}

/// A protocol has the closing questions ready for any run that is over, so a bot plays a short one.
fn protocol_with_questions() -> Option<Protocol> {
    let terminal = match &crate::content::built_in().spec()?.areas[0].terminal {
        Part::Inline(terminal) => terminal.clone(),
        Part::File(_) => return None,
    };
    let alone = Campaign::of_terminal(terminal.clone()).ok()?;
    let (mut run, mut bot) = (Run::new(Arc::new(alone), Start::default()), Bot::perfect());
    while bot.finished(&run).is_none() {
        let input = bot.act(&run).input_without_window(&run);
        run.step(input, &mut Vec::new());
    }
    let brief = study::Brief {
        compare: study::Compare::Hold,
        players: 1,
        seed: 1,
        primary: Primary::PathEfficiency,
        margin: Primary::USUAL_MARGIN,
        own: None,
        terminals: &[terminal],
    };
    let study = study::prepare(&brief).ok()?.study;
    Protocol::of(&study.seat(study.spec().codes.first()?).ok()?.labels, &run)
}
