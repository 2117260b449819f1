//! The views that a court's author chose, before and after its terminal is solved.

use bevy::prelude::*;
use labyrinth_rules::{campaign::Campaign, layout::PlaceKind};

use crate::game::{
    notices::Notices,
    play::{Live, PlayerInput},
    stage::{Stage, Viewpoint, eye_at},
};

pub(super) struct Picture {
    pub name: String,
    eye: Transform,
    /// How many terminals are solved.
    solved: usize,
}

pub(super) fn of(campaign: &Campaign) -> Vec<Picture> {
    let mut pictures = Vec::new();
    for place in &campaign.layout.places {
        let (kind, solved) = match place.kind {
            PlaceKind::Court => ("court", place.area),
            PlaceKind::Section(_) => ("section", place.area + 1),
            PlaceKind::Ending => ("home", place.area + 1),
        };
        let mut add = |suffix: String, vista, solved| {
            let name = format!("area-{:02}-{kind}{suffix}", place.area + 1);
            pictures.push(Picture {
                name,
                eye: eye_at(place, vista),
                solved,
            });
        };
        for (index, &vista) in place
            .scenery
            .iter()
            .flat_map(|scenery| &scenery.spec.vistas)
            .enumerate()
        {
            add(
                if index == 0 {
                    String::new()
                } else {
                    format!("-{}", index + 1)
                },
                vista,
                solved,
            );
        }
        let court = campaign.areas[place.area]
            .court
            .as_ref()
            .filter(|_| place.kind == PlaceKind::Court);
        if let Some(vista) = court.and_then(|court| court.reveal) {
            add("-solved".into(), vista, solved + 1);
        }
    }
    pictures
}

impl Picture {
    /// Sets the stage for it, and gives its name.
    pub(super) fn pose(self, world: &mut World) -> String {
        let mut view = world.resource::<Live>().run().view();
        for terminal in view
            .areas
            .iter_mut()
            .take(self.solved)
            .filter_map(|area| area.terminal.as_mut())
        {
            terminal.gate_open = 1.0;
        }
        // A body that is carried is not drawn.
        view.carried = true;
        world.resource_mut::<Notices>().withdraw_announcement();
        world.insert_resource(PlayerInput::at(view.pose));
        world.resource_mut::<Viewpoint>().fixed = Some(self.eye);
        world.resource_mut::<Stage>().cut_to(view);
        self.name
    }
}
