//! Keeps a stream open while the browser lets the page sound: from the first click or key, and while
//! the tab is in sight.

use bevy::prelude::*;
use wasm_bindgen::closure::Closure;

use super::{mixer::Mixer, stream::open_stream};
use crate::page;

#[derive(Resource)]
pub struct Output;

impl Output {
    pub fn open(mixer: Mixer) -> Self {
        let mut stream = None;
        let switch = Closure::new(move |on: bool| {
            drop(stream.take());
            stream = on.then(|| open_stream(mixer.clone(), drop)).flatten();
        });
        page::follow_sound(&switch);
        // The page keeps it until it is closed.
        switch.forget();
        Self
    }

    /// The browser follows the devices itself.
    pub fn retry(&self) {}
}
