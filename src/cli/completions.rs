//! `completions`: a script that teaches a shell the commands and their options.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{Cli, Reply};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(labyrinth completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Reply {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "labyrinth", &mut script);
    let script = String::from_utf8_lossy(&script);
    Reply::new(json!({ "script": script }), script)
}
