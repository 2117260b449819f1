//! The pages for a campaign: its words and its shape as a whole, and one area's story and clues.

mod area;
mod clues;
mod list;
mod plot;

use bevy_egui::egui::{ScrollArea, Ui};
use labyrinth_editing::judge::Findings;
use labyrinth_editing::project::PieceError;
use labyrinth_rules::campaign::{Campaign, CampaignSpec, Content};
use labyrinth_terminals::TerminalSpec;

use super::{Desk, widgets};
use crate::editor::checks::Standing;
use crate::game::ui::theme;
use crate::jobs::Latest;

#[derive(Default)]
pub(super) struct CampaignPages {
    face: clues::Face,
    /// What keeps the campaign as a whole from being built.
    errors: Latest<Result<Content, PieceError>, Findings>,
    whole: Option<(u64, Result<Content, PieceError>)>,
}

impl CampaignPages {
    pub fn overview(&mut self, ui: &mut Ui, desk: &mut Desk) {
        desk.hint = "Choose an area on the left; a double click opens it.".into();
        list::show(ui, desk);
        widgets::details(ui, "campaign words", |ui| {
            edit(desk, |campaign, _| {
                widgets::heading(ui, "Title");
                widgets::line(ui, &mut campaign.title, "");
                widgets::heading(ui, "Opening");
                widgets::paragraph(ui, &mut campaign.opening, "Shown as a new game begins.");
                widgets::heading(ui, "Ending");
                widgets::paragraph(
                    ui,
                    &mut campaign.ending,
                    "Shown once the Ball Key lies on the pedestal.",
                );
                ui.checkbox(&mut campaign.hold, "The Hold button works");
                theme::aside(
                    ui,
                    "Hold stops the clue timer, so that the player can come back for another look. An area can differ.",
                );
            });
            self.show_errors(ui, desk);
        });
        widgets::table(ui, |ui| plot::show(ui, desk));
        check_terminals(desk);
    }

    pub fn area(&mut self, ui: &mut Ui, desk: &mut Desk) {
        desk.hint =
            "The player sees the clue once, on the back of the panel, after solving the terminal."
                .into();
        list::show(ui, desk);
        if desk.project.areas().is_empty() {
            return;
        }
        widgets::details(ui, "clue face", |ui| self.face.show(ui, desk));
        widgets::table(ui, |ui| {
            ScrollArea::vertical()
                .id_salt(desk.area)
                .auto_shrink(false)
                .show(ui, |ui| area::show(ui, desk));
        });
        check_terminals(desk);
    }

    fn show_errors(&mut self, ui: &mut Ui, desk: &Desk) {
        let revision = desk.project.revision();
        self.whole.take_if(|(old, _)| *old != revision);
        let (_, whole) = self
            .whole
            .get_or_insert_with(|| (revision, desk.project.whole()));
        self.errors.follow(whole, |whole| match whole {
            Ok(Content::Campaign(spec)) => {
                let mut errors = Campaign::build(spec).err().unwrap_or_default();
                errors.retain(|problem| problem.path.0.len() <= 2);
                Findings::of(errors, Vec::new())
            }
            _ => Findings::default(),
        });
        self.errors
            .newest()
            .map(|errors| widgets::findings(ui, errors));
    }
}

/// Lets controls change the campaign, given the area on show.
fn edit(desk: &mut Desk, controls: impl FnOnce(&mut CampaignSpec, &Desk)) {
    if let Content::Campaign(campaign) = desk.project.content() {
        let mut campaign = campaign.clone();
        controls(&mut campaign, desk);
        desk.project.set_content(Content::Campaign(campaign));
    }
}

/// One after another, from the area on show.
fn check_terminals(desk: &mut Desk) {
    let areas = [desk.area].into_iter().chain(0..desk.project.areas().len());
    let mut terminals = areas.filter_map(|area| desk.project.piece::<TerminalSpec>(area).ok());
    let next = terminals.find(|spec| !matches!(desk.verdicts.standing(spec), Standing::Done(_)));
    desk.verdicts.pursue(next);
}
