//! The editor's shortcuts.
//!
//! They are read from the key events in order. egui knows only which modifiers are down at the
//! end of a frame, and would miss a quick Ctrl+Z on a slow machine.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use labyrinth_editing::project::Direction;

use super::Opened;
use crate::editor::ui::Command;
use crate::game::play::Live;
use crate::game::shell::Screen;
use crate::game::ui::leave;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_keys);
}

#[derive(Default)]
struct Held {
    command: bool,
    shift: bool,
    /// With Ctrl this is AltGr on some systems, which types letters.
    alt: bool,
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut held: Local<Held>,
    screen: Res<Screen>,
    live: Option<Res<Live>>,
    mut opened: Option<ResMut<Opened>>,
    mut commands: Commands,
) {
    if focus_losses.read().count() > 0 {
        *held = Held::default();
    }
    let in_trial = live.is_some_and(|live| live.returns_to == Screen::Editing);
    for key in keys.read() {
        let (down, mut command) = (key.state.is_pressed(), None);
        match &key.logical_key {
            Key::Control if !cfg!(target_os = "macos") => held.command = down,
            Key::Super if cfg!(target_os = "macos") => held.command = down,
            Key::Shift => held.shift = down,
            Key::Alt => held.alt = down,
            Key::F5 if down && !key.repeat && in_trial => commands.queue(leave),
            Key::F5 if down && !key.repeat => command = Some(Command::Play),
            Key::Character(letter) if down && held.command && !held.alt => {
                command = shortcut(letter, key.key_code, held.shift)
                    .filter(|command| !key.repeat || matches!(command, Command::Travel(_)));
            }
            _ => {}
        }
        if let (Some(command), Some(opened), Screen::Editing) = (command, &mut opened, *screen) {
            opened.editor().command(command);
        }
    }
}

/// By the letter on the key, or by its place where the keyboard has no Latin letters.
fn shortcut(letter: &str, place: KeyCode, shift: bool) -> Option<Command> {
    let undo_or_redo = if shift {
        Direction::Redo
    } else {
        Direction::Undo
    };
    let all = [
        ("n", KeyCode::KeyN, Command::Welcome),
        ("o", KeyCode::KeyO, Command::Open),
        (
            "s",
            KeyCode::KeyS,
            if shift {
                Command::SaveAs
            } else {
                Command::Save
            },
        ),
        ("z", KeyCode::KeyZ, Command::Travel(undo_or_redo)),
        ("y", KeyCode::KeyY, Command::Travel(Direction::Redo)),
        ("w", KeyCode::KeyW, Command::Leave),
        ("q", KeyCode::KeyQ, Command::Quit),
    ];
    let is_it = |own_letter, own_place| {
        if letter.is_ascii() {
            letter.eq_ignore_ascii_case(own_letter)
        } else {
            place == own_place
        }
    };
    all.into_iter()
        .find(|&(letter, place, _)| is_it(letter, place))
        .map(|(_, _, command)| command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_is_the_key_marked_z_on_every_keyboard() {
        let undo = Some(Command::Travel(Direction::Undo));
        assert_eq!(shortcut("z", KeyCode::KeyW, false), undo, "AZERTY");
        assert_eq!(shortcut("я", KeyCode::KeyZ, false), undo, "Russian");
        assert_eq!(
            shortcut("Z", KeyCode::KeyZ, true),
            Some(Command::Travel(Direction::Redo))
        );
    }
}
