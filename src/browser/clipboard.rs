//! Hands what egui copies to the browser's clipboard.

use bevy::prelude::*;
use bevy_egui::{EguiOutput, EguiPostUpdateSet, egui::OutputCommand};

use crate::page;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, copy.after(EguiPostUpdateSet::ProcessOutput));
}

fn copy(output: Single<&EguiOutput, Changed<EguiOutput>>) {
    for command in &output.platform_output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::copy(text);
        }
    }
}
