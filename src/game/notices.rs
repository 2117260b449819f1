//! Lines that stay on screen for a while: warnings, the names of places, and captions for sounds.

use bevy::prelude::*;

/// A slow reader's pace, and the time it takes to notice that there is something to read.
const CHARACTERS_PER_SECOND: f32 = 14.0;
const NOTICING_SECONDS: f32 = 2.5;

pub(super) fn reading_seconds(words: &str) -> f32 {
    NOTICING_SECONDS + words.chars().count() as f32 / CHARACTERS_PER_SECOND
}

pub(super) struct Notice {
    pub heading: String,
    pub words: String,
    pub left_s: f32,
}

impl Notice {
    fn new(heading: &str, words: &str) -> Self {
        Self {
            heading: heading.into(),
            words: words.into(),
            left_s: reading_seconds(&format!("{heading}{words}")),
        }
    }
}

#[derive(Resource, Default)]
pub struct Notices {
    pub(super) warnings: Vec<Notice>,
    pub(super) banner: Option<Notice>,
    pub(super) caption: Option<Notice>,
    pub(super) remark: Option<Notice>,
}

impl Notices {
    /// Says on screen and on stderr that something went wrong.
    pub fn warn(&mut self, words: impl std::fmt::Display) {
        let words = words.to_string();
        if self.warnings.iter().all(|warning| warning.words != words) {
            crate::stderr::tell(format_args!("warning: {words}"));
            self.warnings.push(Notice::new("", &words));
        }
    }

    pub fn announce(&mut self, heading: &str, words: &str) {
        self.banner = Some(Notice::new(heading, words));
    }

    pub fn withdraw_announcement(&mut self) {
        self.banner = None;
    }

    /// Says something that can be missed, in a corner.
    pub fn remark(&mut self, words: &str) {
        self.remark = Some(Notice::new("", words));
    }

    pub fn caption(&mut self, words: &str) {
        self.caption = Some(Notice::new("", &format!("[{words}]")));
    }
}
