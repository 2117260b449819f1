//! What a study's player is shown as they leave: their completion code, and how their recordings
//! reach the researcher.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use labyrinth_research::study::Handover;

use super::study::say;
use crate::game::{
    play::{Delivery, Files, Live, StudyLink},
    ui::theme,
};
use crate::store::StoreError;

/// A window at rest draws nothing, and would never learn that the recordings have arrived.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct Farewell {
    file: Result<Option<PathBuf>, StoreError>,
    /// The page has been given every byte, to send to the study's server.
    is_offered: bool,
    /// These two are there once the last question has been put.
    completion_code: Option<String>,
    completion_url: Option<String>,
    copied: Option<String>,
}

impl Farewell {
    /// Packs the recordings, if the run is a study's. One that is over is closed first.
    pub(super) fn of(world: &mut World) -> Option<Self> {
        let session = &mut world.get_resource_mut::<Live>()?.into_inner().session;
        let protocol = session.protocol()?;
        let [completion_code, completion_url] =
            [protocol.completion_code(), protocol.completion_url()]
                .map(|text| text.map(str::to_owned));
        if protocol.is_over() {
            session.close();
        }
        let file = session.pack_for_researcher();
        let offer = |link: &StudyLink| link.offer_recordings(world.resource::<Files>());
        Some(Self {
            file,
            is_offered: StudyLink::of_live(world).is_some_and(offer),
            completion_code,
            completion_url,
            copied: None,
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World) {
        if let Some(code) = &self.completion_code {
            say(ui, "Your completion code is:", theme::IVORY);
            ui.label(RichText::new(code).size(22.0).color(theme::BRASS));
        }
        let page = StudyLink::of_live(world).map(|link| &link.page);
        let is_sent = StudyLink::handover(world) == Handover::Sent && self.is_offered;
        let delivery = page.filter(|_| is_sent).map(|page| page.delivery());
        if delivery.is_some_and(|delivery| delivery != Delivery::Sent) {
            ui.ctx().request_repaint_after(POLL_INTERVAL);
        }
        match delivery {
            Some(Delivery::Sent) => {
                say(ui, "Your recordings have arrived. Thank you.", theme::IVORY)
            }
            Some(Delivery::Sending) => {
                return say(
                    ui,
                    "Your recordings are being sent. Please keep this page open.",
                    theme::IVORY,
                );
            }
            Some(Delivery::Offline) => {
                let words = "The study's server cannot be reached. Keep this page open, or open your link again \
                             later in this browser, and the rest is sent by itself.";
                say(ui, words, theme::EMBER);
                self.show_file(ui, "Or send this one file to whoever invited you:");
            }
            Some(Delivery::Refused) => {
                say(
                    ui,
                    "The study's server has refused your recordings.",
                    theme::EMBER,
                );
                self.show_file(ui, "Please send this one file to whoever invited you:");
            }
            None => self.show_file(
                ui,
                "Please send this one file to whoever gave you your code:",
            ),
        }
        match (self.completion_url.clone(), page) {
            (Some(address), Some(page)) if theme::choice(ui, "Finish the study") => {
                page.go_to(&address)
            }
            (Some(address), None) => {
                say(ui, "Then finish the study at this address:", theme::IVORY);
                self.show_to_copy(ui, address, "Copy the address");
            }
            _ => {}
        }
    }

    fn show_file(&mut self, ui: &mut Ui, request: &str) {
        match &self.file {
            Ok(Some(file)) => {
                say(ui, request, theme::IVORY);
                // Its button comes first, so that one Enter too many after the questions does not close the board.
                #[cfg(not(target_family = "wasm"))]
                self.show_to_copy(ui, file.display().to_string(), "Copy its path");
                #[cfg(target_family = "wasm")]
                if theme::choice(ui, "Download it")
                    && let Err(error) = crate::store::download(file, &[])
                {
                    self.file = Err(error);
                }
            }
            Ok(None) => say(
                ui,
                "No recording of this run is left. If you have not sent one, please tell whoever gave you your code.",
                theme::IVORY,
            ),
            Err(error) => say(
                ui,
                &format!("{error} Please tell whoever gave you your code."),
                theme::EMBER,
            ),
        }
    }

    fn show_to_copy(&mut self, ui: &mut Ui, text: String, button: &str) {
        say(ui, &text, theme::BRASS);
        let is_copied = self.copied.as_ref() == Some(&text);
        if theme::choice(ui, if is_copied { "Copied" } else { button }) {
            ui.ctx().copy_text(text.clone());
            self.copied = Some(text);
        }
    }
}
