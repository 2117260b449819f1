//! What the page around the game does for it in a browser. The other side is `web/page.js`.

use wasm_bindgen::prelude::*;

/// The element that the game draws on.
pub const CANVAS: &str = "#game";

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Whether WebGL is drawn by the processor.
    #[wasm_bindgen(js_name = isSoftware)]
    pub fn is_software() -> bool;
    /// Whether the main pointer is a finger.
    #[wasm_bindgen(js_name = isHandheld)]
    pub fn is_handheld() -> bool;
    /// The page's own address, without a fragment.
    pub fn site() -> String;

    /// What has happened since the last call, as a JSON list.
    #[wasm_bindgen(js_name = takeNews)]
    pub fn take_news() -> Option<String>;
    /// Says what the game is doing, as a JSON object.
    #[wasm_bindgen(js_name = showState)]
    pub fn show_state(state: &str);
    /// Says that the game cannot go on.
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);
    /// Says that the player has quit.
    #[wasm_bindgen(js_name = showQuit)]
    pub fn show_quit();
    /// Whether a script is waiting for [`tell_words`].
    #[wasm_bindgen(js_name = wantsWords)]
    pub fn wants_words() -> bool;
    /// Gives it each text on the screen with its place, as a JSON list.
    #[wasm_bindgen(js_name = tellWords)]
    pub fn tell_words(words: &str);

    /// Call every frame.
    #[wasm_bindgen(js_name = holdPointer)]
    pub fn hold_pointer(held: bool);
    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(full: bool);
    /// `switch` is called whenever sound becomes possible or stops being so.
    #[wasm_bindgen(js_name = followSound)]
    pub fn follow_sound(switch: &Closure<dyn FnMut(bool)>);

    pub fn copy(text: &str);
    /// Lets the player pick files, or a whole folder. They arrive as dropped ones do.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(folder: bool);
    pub fn download(name: &str, bytes: &[u8]);
}
