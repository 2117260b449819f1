//! Puts a puzzle's link or code on the clipboard.

use bevy::prelude::*;
use bevy_egui::egui::Context;
use labyrinth_rules::{
    book::Win,
    share::{CodeError, Shared},
};
use labyrinth_terminals::TerminalSpec;

use super::theme;
use crate::{content, game::shell::Site};

/// Copies a link if a site is known, and else a code. Gives a sentence that says what was copied.
pub(crate) fn copy(
    context: &Context,
    world: &World,
    spec: &TerminalSpec,
    best: Option<&Win>,
) -> Result<String, CodeError> {
    let site = (world.get_resource::<Site>().map(|site| &site.0[..])).or(content::SITE);
    let shared = Shared::new(spec.clone(), best)?;
    context.copy_text(shared.write(site)?);
    let ghost = match (shared.rival().win(), best) {
        (Some(win), _) => format!("with a ghost of {}", theme::stopwatch(win.time())),
        (None, Some(_)) => "with no ghost: your best needs more than the usual time".into(),
        (None, None) => "with no ghost until you have won".into(),
    };
    Ok(match site {
        Some(_) => format!("A link is copied, {ghost}."),
        None => format!("A code is copied, {ghost}. A friend pastes it on the title screen."),
    })
}
