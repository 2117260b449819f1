//! pack WASM FOLDER: writes the game's module, compressed, and the JavaScript that binds it to a page.
//!
//! Browsers can unzip only gzip by themselves, with which the download would be far larger.

use std::{env, fs, io::Write, path::PathBuf};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &Vec::from_iter(env::args_os().map(PathBuf::from))[..] else {
        return Err("usage: pack WASM FOLDER".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let bound = folder.join("labyrinth_bg.wasm");
    let bytes = fs::read(&bound)?;

    let mut options = LzmaOptions::with_preset(7);
    // WebAssembly's instructions are not aligned, so a byte's position tells nothing about it.
    (options.pb, options.lc) = (0, 4);
    let mut packed = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    packed.write_all(&bytes)?;
    fs::write(folder.join("labyrinth.wasm.lzma"), packed.finish()?)?;
    Ok(fs::remove_file(bound)?)
}
