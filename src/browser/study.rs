//! The study that the page was opened for, as `web/study.js` gives it.

use std::path::Path;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::game::{
    notices::Notices,
    play::{Delivery, StudyPage},
    ui::join_by_link,
};
use crate::store;

/// It is fetched again at every visit, so it is among the files that are not stored.
const STUDY_FILE: &str = "/passing/study.ron";

#[wasm_bindgen]
extern "C" {
    pub type Study;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Study) -> String;
    #[wasm_bindgen(method, getter)]
    fn file(this: &Study) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn collects(this: &Study) -> bool;
    #[wasm_bindgen(method, getter)]
    fn delivery(this: &Study) -> String;
    #[wasm_bindgen(method)]
    fn offer(this: &Study, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = goTo)]
    fn go_to(this: &Study, address: &str);
}

pub(super) fn join(world: &mut World, study: Study) {
    let file = Path::new(STUDY_FILE);
    match store::write_atomically(file, &study.file()) {
        Ok(()) => join_by_link(world, file, &study.code(), Box::new(study)),
        Err(cause) => world.resource_mut::<Notices>().warn(cause),
    }
}

impl StudyPage for Study {
    fn collects(&self) -> bool {
        Study::collects(self)
    }

    fn offer(&self, name: &str, bytes: &[u8]) {
        Study::offer(self, name, bytes);
    }

    fn delivery(&self) -> Delivery {
        match Study::delivery(self).as_str() {
            "sent" => Delivery::Sent,
            "sending" => Delivery::Sending,
            "offline" => Delivery::Offline,
            _ => Delivery::Refused,
        }
    }

    fn go_to(&self, address: &str) {
        Study::go_to(self, address);
    }
}
