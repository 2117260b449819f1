//! `labyrinth.com`, which `scripts/package` puts beside `labyrinth.exe`.
//!
//! Windows' shells do not wait for a program that has no console of its own, and so would print
//! their prompt over its output and lose its exit code. They prefer a `.com` to an `.exe` of the
//! same name, and this one waits.

use std::env;
use std::process::{Command, exit};

fn main() -> std::io::Result<()> {
    let game = env::current_exe()?.with_extension("exe");
    let status = Command::new(game).args(env::args_os().skip(1)).status()?;
    exit(status.code().unwrap_or(1))
}
