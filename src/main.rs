// No console opens with the game. `cli` prints to the terminal that a command is typed in.
#![cfg_attr(feature = "window", windows_subsystem = "windows")]

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    labyrinth::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    labyrinth::browser::main()
}
