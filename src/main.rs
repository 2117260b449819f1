#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    labyrinth::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    labyrinth::browser::main()
}
