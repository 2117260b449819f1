//! A game with no renderer, its devices, and the words on its screen.

use std::{sync::Arc, time::Duration};

use bevy::{
    camera::RenderTargetInfo,
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
    winit::WinitSettings,
};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, egui};
use labyrinth_rules::{campaign::Campaign, run::Start};
use tempfile::TempDir;

use labyrinth::{
    game::{
        graphics::Graphics,
        play::{self, Files, Live},
        settings::Settings,
        shell::{Menu, Menus},
        stage::Eye,
        ui, viewer, window,
    },
    store::Home,
};

/// Each piece of text in the last frame, and the space that it takes.
#[derive(Resource, Default)]
struct Words(Vec<(String, egui::Rect)>);

/// What was last put on the clipboard.
#[derive(Resource, Default)]
struct Copied(String);

pub struct Rig {
    pub app: App,
    pub window: Entity,
    pad: Entity,
    _home: TempDir,
}

impl Rig {
    /// On the title screen.
    pub fn new() -> Self {
        let (mut app, home) = (App::new(), TempDir::new().unwrap());
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            InputPlugin,
            AssetPlugin::default(),
            WindowPlugin::default(),
        ))
        .init_asset::<Shader>()
        .init_asset::<Image>()
        .add_plugins((
            play::plugin,
            ui::plugin,
            viewer::plugin,
            window::cursor::plugin,
        ))
        .insert_resource(Files(Home::at(home.path())))
        .insert_resource(Graphics::new(None, true))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            25,
        )))
        .init_resource::<WinitSettings>()
        .init_resource::<Words>()
        .init_resource::<Copied>()
        .add_systems(
            PostUpdate,
            (read_words, read_copied)
                .after(EguiPostUpdateSet::EndPass)
                .before(EguiPostUpdateSet::ProcessOutput),
        )
        .finish();
        let world = app.world_mut();
        let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(world).unwrap();
        world.spawn((Camera::default(), Eye));
        let pad = world.spawn_empty().id();
        let plugged = GamepadConnection::Connected {
            name: "Pad".into(),
            vendor_id: None,
            product_id: None,
        };
        world.write_message(GamepadConnectionEvent::new(pad, plugged));
        ui::show_title(world);
        let mut rig = Self {
            app,
            window,
            pad,
            _home: home,
        };
        rig.resize(Vec2::new(960.0, 540.0));
        rig
    }

    pub fn resize(&mut self, size: Vec2) {
        let world = self.app.world_mut();
        let mut pane = world.get_mut::<Window>(self.window).unwrap();
        pane.resolution.set(size.x, size.y);
        let mut camera = world.query::<&mut Camera>().single_mut(world).unwrap();
        camera.computed.target_info = Some(RenderTargetInfo {
            physical_size: size.as_uvec2(),
            scale_factor: 1.0,
        });
        self.frames(5);
    }

    pub fn play(&mut self, campaign: Arc<Campaign>) {
        let world = self.app.world_mut();
        world.remove_resource::<Live>();
        play::begin_fresh(world, campaign, Start::default());
        self.frames(3);
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn settings(&mut self) -> Mut<'_, Settings> {
        self.app.world_mut().resource_mut()
    }

    pub fn menu(&self) -> Option<Menu> {
        self.get::<Menus>().0.last().copied()
    }

    pub fn open(&mut self, menu: Menu) {
        self.app.world_mut().resource_mut::<Menus>().0.push(menu);
        self.frames(3);
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    /// As the engine does, both by itself and among the window's events.
    pub fn send_from_window(&mut self, message: impl Message + Clone + Into<WindowEvent>) {
        self.send(message.clone().into());
        self.send(message);
        self.frames(1);
    }

    pub fn button(&mut self, button: GamepadButton, value: f32) {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            self.pad, button, value,
        )));
        self.frames(2);
    }

    pub fn tap(&mut self, button: GamepadButton) {
        self.button(button, 1.0);
        self.button(button, 0.0);
    }

    pub fn tilt(&mut self, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            self.pad, axis, value,
        )));
        self.frames(2);
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(letters) => Some(letters.clone()),
            _ => None,
        };
        let window = self.window;
        self.send_from_window(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window,
        });
    }

    pub fn strike(&mut self, key_code: KeyCode, logical_key: Key) {
        self.key(key_code, logical_key.clone(), ButtonState::Pressed);
        self.key(key_code, logical_key, ButtonState::Released);
        self.frames(2);
    }

    pub fn place_of(&self, words: &str) -> egui::Rect {
        let found = self.get::<Words>().0.iter().find(|(text, _)| text == words);
        found
            .unwrap_or_else(|| panic!("no “{words}” is on the screen"))
            .1
    }

    pub fn point_at(&mut self, words: &str) {
        let at = self.place_of(words).center();
        // A pointer that has just come in has not yet moved.
        for aside in [1.0, 0.0] {
            let (window, position) = (self.window, Vec2::new(at.x + aside, at.y));
            self.send_from_window(CursorMoved {
                window,
                position,
                delta: None,
            });
        }
        self.frames(2);
    }

    /// A click, and the pointer's going elsewhere, all within one slow frame.
    pub fn click_in_passing(&mut self, words: &str) {
        self.point_at(words);
        let (window, button) = (self.window, MouseButton::Left);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(WindowEvent::from(MouseButtonInput {
                button,
                state,
                window,
            }));
        }
        self.send_from_window(CursorMoved {
            window,
            position: Vec2::splat(2.0),
            delta: None,
        });
        self.frames(3);
    }

    pub fn click(&mut self, words: &str) {
        self.point_at(words);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let (window, button) = (self.window, MouseButton::Left);
            self.send_from_window(MouseButtonInput {
                button,
                state,
                window,
            });
        }
        self.frames(3);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.get::<Words>()
            .0
            .iter()
            .any(|(text, _)| text.contains(words))
    }

    pub fn shows_exactly(&self, words: &str) -> bool {
        self.get::<Words>().0.iter().any(|(text, _)| text == words)
    }

    pub fn copied(&self) -> &str {
        &self.get::<Copied>().0
    }

    pub fn context(&mut self) -> egui::Context {
        let world = self.app.world_mut();
        world
            .query::<&mut EguiContext>()
            .single_mut(world)
            .unwrap()
            .get_mut()
            .clone()
    }

    /// The words of the widget that has the highlight. One that is scrolled out of sight has none.
    pub fn highlighted(&mut self) -> String {
        let context = self.context();
        let focused = context.memory(|memory| memory.focused());
        let rect = context
            .read_response(focused.unwrap())
            .unwrap()
            .interact_rect;
        let inside = self
            .get::<Words>()
            .0
            .iter()
            .filter(|(_, at)| rect.contains(at.center()));
        inside.map(|(text, _)| text.as_str()).collect()
    }

    /// Presses `way` until the highlight is on `words`.
    pub fn go(&mut self, way: GamepadButton, words: &str) {
        for _ in 0..30 {
            if self.highlighted() == words {
                return;
            }
            self.tap(way);
        }
        panic!("{way:?} never reaches “{words}” in {:?}", self.menu());
    }
}

fn read_words(output: Single<&EguiFullOutput>, mut words: ResMut<Words>) {
    let shapes = output.0.iter().flat_map(|output| &output.shapes);
    let in_sight = shapes.filter(|clipped| {
        clipped
            .clip_rect
            .contains(clipped.shape.visual_bounding_rect().center())
    });
    let texts = in_sight.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.visual_bounding_rect()))
        }
        _ => None,
    });
    words.0 = texts.collect();
}

/// Takes the text away, so that a test leaves the machine's own clipboard alone.
fn read_copied(mut output: Single<&mut EguiFullOutput>, mut copied: ResMut<Copied>) {
    for output in output.0.iter_mut() {
        for command in output.platform_output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                copied.0 = text;
            }
        }
    }
}
