//! Reads a touch screen. A finger presses a button, or else pushes a stick whose middle is where it
//! landed. While walking, one that lands on the right of the screen looks about.

use bevy::{input::touch::TouchPhase, prelude::*, window::PrimaryWindow};

use crate::game::{settings::Action, shell::Menus, stage::Viewpoint};

/// A drag this long pushes the stick all the way.
const FULL_STICK_PX: f32 = 70.0;

/// The share of the screen's width, from the left, in which a finger walks.
const WALKING_SHARE: f32 = 0.45;

#[derive(Resource, Default)]
pub struct Fingers {
    /// The buttons that were last drawn, in the window's pixels.
    pub buttons: Vec<(Rect, Action)>,
    /// In this frame.
    pub(super) tapped: Vec<Action>,
    /// A finger has come down beside the buttons in this frame.
    pub(super) landed: bool,
    /// How far the looking finger has moved in this frame.
    pub(super) look_px: Vec2,
    stick: Option<Drag>,
    look: Option<Drag>,
}

#[derive(Clone, Copy)]
struct Drag {
    finger: u64,
    from_px: Vec2,
    to_px: Vec2,
}

impl Fingers {
    /// Rightwards and forwards. It reaches past 1, which means running.
    pub fn stick(&self) -> Vec2 {
        let pushed_px = (self.stick).map_or(Vec2::ZERO, |drag| drag.to_px - drag.from_px);
        pushed_px * Vec2::new(1.0, -1.0) / FULL_STICK_PX
    }

    fn land(&mut self, finger: u64, at_px: Vec2, looks: bool) {
        if let Some(&(_, action)) = self.buttons.iter().find(|(rect, _)| rect.contains(at_px)) {
            return self.tapped.push(action);
        }
        self.landed = true;
        // The newest finger takes over, so that two thumbs can take turns.
        *(if looks {
            &mut self.look
        } else {
            &mut self.stick
        }) = Some(Drag {
            finger,
            from_px: at_px,
            to_px: at_px,
        });
    }

    fn slide(&mut self, finger: u64, to_px: Vec2) {
        if let Some(drag) = self.stick.as_mut().filter(|drag| drag.finger == finger) {
            drag.to_px = to_px;
        }
        if let Some(drag) = self.look.as_mut().filter(|drag| drag.finger == finger) {
            self.look_px += to_px - std::mem::replace(&mut drag.to_px, to_px);
        }
    }

    fn lift(&mut self, finger: u64) {
        self.stick.take_if(|drag| drag.finger == finger);
        self.look.take_if(|drag| drag.finger == finger);
    }
}

pub(super) fn follow(
    mut touches: MessageReader<TouchInput>,
    window: Single<&Window, With<PrimaryWindow>>,
    (menus, viewpoint): (Res<Menus>, Res<Viewpoint>),
    mut fingers: ResMut<Fingers>,
) {
    fingers.tapped.clear();
    (fingers.landed, fingers.look_px) = (false, Vec2::ZERO);
    let may_look = viewpoint.working.is_none() && !viewpoint.overhead;
    for touch in touches.read() {
        let looks = may_look && touch.position.x > WALKING_SHARE * window.width();
        match touch.phase {
            TouchPhase::Started if menus.is_open() => {}
            TouchPhase::Started => fingers.land(touch.id, touch.position, looks),
            TouchPhase::Moved => fingers.slide(touch.id, touch.position),
            TouchPhase::Ended | TouchPhase::Canceled => fingers.lift(touch.id),
        }
    }
    // Whoever draws a button puts it back in every frame.
    fingers.buttons.clear();
}
