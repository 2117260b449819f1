//! The help and the manual, against the commands as they are.

use clap::{Command, CommandFactory, Parser};

use super::Cli;

/// Every command with the words that call it, from `labyrinth` itself down.
fn commands(command: &Command, words: String) -> Vec<(String, Command)> {
    let below = (command.get_subcommands())
        .flat_map(|inner| commands(inner, format!("{words} {}", inner.get_name())));
    below.chain([(words.clone(), command.clone())]).collect()
}

/// The words of the `labyrinth` command in a line for a shell.
fn words_of(line: &str) -> Vec<&str> {
    let call = &line[line.find("labyrinth").unwrap()..];
    let call = call.split([')', '>', '|']).next().unwrap();
    let pieces = call.split('"').enumerate();
    let words = pieces.flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    words.collect()
}

#[test]
fn every_command_has_an_example_and_every_example_parses() {
    for (call, command) in commands(&Cli::command(), "labyrinth".into()) {
        let help = command.get_after_help().map(ToString::to_string);
        let help = help.unwrap_or_default();
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  ")).collect();
        assert!(
            examples.iter().any(|example| example.contains(&call)),
            "`{call}` has no example"
        );
        for example in examples {
            if let Err(error) = Cli::try_parse_from(words_of(example)) {
                panic!("{example}\n{error}");
            }
        }
    }
}

#[test]
fn the_manual_names_every_command() {
    let manual = include_str!("../../docs/commands.md");
    for (call, _) in commands(&Cli::command(), String::new()) {
        assert!(manual.contains(&format!("`{}", call.trim())), "{call}");
    }
}

#[test]
fn every_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let cli = Cli::parse_from(["labyrinth", "completions", shell]);
        let reply = super::run(cli.command, cli.title_screen, false).unwrap();
        assert!(reply.text.contains("autoplay") && reply.text.contains("lever"));
        // Completions for the other two shells offer no values.
        if !["elvish", "powershell"].contains(&shell) {
            for name in ["nine-keys", "anti-ball", "division", "normal"] {
                assert!(reply.text.contains(name), "{shell}: {name}");
            }
        }
    }
}
