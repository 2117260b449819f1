//! The views that a court's author chose, before and after its terminal is solved.

use bevy::prelude::*;
use labyrinth_rules::{
    campaign::Campaign,
    court::Vista,
    grid::Square,
    layout::{PlaceKind, PropKind},
    run::{Homecoming, KeyPlace},
};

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
    /// Every keepsake is found, and the home's door is open.
    at_home: bool,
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
                at_home: place.kind == PlaceKind::Ending,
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
        let home = campaign
            .home
            .as_ref()
            .filter(|_| place.kind == PlaceKind::Ending);
        if let Some(vista) = home.and_then(|home| home.reveal) {
            add("-last".into(), vista, solved);
        }
        let keepsake = campaign.layout.prop(place.area, PropKind::Keepsake);
        if let Some(keepsake) = keepsake.filter(|_| place.is_section()) {
            let point = |square: Square| (square.column as f32, square.row as f32);
            let vista = Vista {
                from: point(keepsake.square.step(keepsake.facing)),
                towards: point(keepsake.square),
                pitch_deg: -15.0,
            };
            add("-keepsake".into(), vista, solved);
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
        if self.at_home {
            view.keepsakes.extend(0..view.areas.len());
            (view.key, view.homecoming) = (KeyPlace::Pedestal, Some(Homecoming::OVER));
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
