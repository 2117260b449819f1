//! Which key and which gamepad button do what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Use,
    TakeKey,
    Reset,
    Hold,
    Hint,
    AskGuide,
    Map,
    Overhead,
    Pause,
}

/// Keys are physical, so that the walking keys keep their shape on any layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub key: Option<KeyCode>,
    pub(crate) second_key: Option<KeyCode>,
    pub(crate) button: Option<GamepadButton>,
}

impl Binding {
    pub(crate) fn keys(self) -> impl Iterator<Item = KeyCode> {
        self.key.into_iter().chain(self.second_key)
    }
}

impl Action {
    pub const ALL: [Self; 14] = [
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::Run,
        Self::Use,
        Self::TakeKey,
        Self::Reset,
        Self::Hold,
        Self::Hint,
        Self::AskGuide,
        Self::Map,
        Self::Overhead,
        Self::Pause,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Back => "Back; step away",
            Self::Left => "Left; lever left",
            Self::Right => "Right; lever right",
            Self::Run => "Run",
            Self::Use => "Use",
            Self::TakeKey => "Take the key back",
            Self::Reset => "Reset",
            Self::Hold => "Hold",
            Self::Hint => "Hint",
            Self::AskGuide => "Ask the guide",
            Self::Map => "Map",
            Self::Overhead => "Overhead view",
            Self::Pause => "Pause",
        }
    }

    fn usual(self) -> Binding {
        use {GamepadButton as Pad, KeyCode as Key};
        let (key, second_key, button) = match self {
            Self::Forward => (Key::KeyW, Some(Key::ArrowUp), Pad::DPadUp),
            Self::Back => (Key::KeyS, Some(Key::ArrowDown), Pad::DPadDown),
            Self::Left => (Key::KeyA, Some(Key::ArrowLeft), Pad::DPadLeft),
            Self::Right => (Key::KeyD, Some(Key::ArrowRight), Pad::DPadRight),
            Self::Run => (Key::ShiftLeft, Some(Key::ShiftRight), Pad::RightTrigger2),
            Self::Use => (Key::KeyE, Some(Key::Enter), Pad::South),
            Self::TakeKey => (Key::KeyQ, None, Pad::East),
            Self::Reset => (Key::KeyR, None, Pad::North),
            Self::Hold => (Key::Space, None, Pad::West),
            Self::Hint => (Key::KeyH, None, Pad::LeftTrigger),
            Self::AskGuide => (Key::KeyN, None, Pad::RightTrigger),
            Self::Map => (Key::KeyM, None, Pad::Select),
            Self::Overhead => (Key::KeyV, None, Pad::LeftTrigger2),
            Self::Pause => (Key::Escape, None, Pad::Start),
        };
        Binding {
            key: Some(key),
            second_key,
            button: Some(button),
        }
    }
}

/// Holds only what the player has changed, so that an action added later gets its usual keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Binding>);

impl Bindings {
    pub fn of(&self, action: Action) -> Binding {
        self.0
            .get(&action)
            .copied()
            .unwrap_or_else(|| action.usual())
    }

    pub(crate) fn set(&mut self, action: Action, binding: Binding) {
        self.0.insert(action, binding);
    }

    /// Another action that shares a key or button with this one.
    pub fn conflict(&self, action: Action) -> Option<Action> {
        let own = self.of(action);
        Action::ALL
            .into_iter()
            .filter(|&other| other != action)
            .find(|&other| {
                let theirs = self.of(other);
                own.keys()
                    .any(|key| theirs.keys().any(|their| their == key))
                    || (own.button.is_some() && own.button == theirs.button)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_key_is_a_conflict_and_the_usual_keys_have_none() {
        let mut bindings = Bindings::default();
        assert!(
            Action::ALL
                .into_iter()
                .all(|action| bindings.conflict(action).is_none())
        );
        bindings.set(
            Action::Hold,
            Binding {
                key: Some(KeyCode::ArrowUp),
                ..default()
            },
        );
        assert_eq!(bindings.conflict(Action::Hold), Some(Action::Forward));
        assert_eq!(bindings.conflict(Action::Forward), Some(Action::Hold));
    }
}
