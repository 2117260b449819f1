//! `generate`: makes content from a seed.

use super::{Failure, Reply, campaign, court, section, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a checked radial maze
    Terminal(terminal::GenerateArgs),
    /// Make a floor section in any mode
    Section(section::GenerateArgs),
    /// Make a court for a terminal to stand in
    Court(court::GenerateArgs),
    /// Make a campaign, in one self-contained file
    Campaign(campaign::GenerateArgs),
}

pub fn run(command: &Command) -> Result<Reply, Failure> {
    match command {
        Command::Terminal(args) => terminal::generate(args),
        Command::Section(args) => section::generate(args),
        Command::Court(args) => court::generate(args),
        Command::Campaign(args) => campaign::generate(args),
    }
}
