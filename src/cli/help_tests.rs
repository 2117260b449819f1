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
fn words_of(line: &str) -> Vec<String> {
    let call = &line[line.find("labyrinth").unwrap()..];
    let call = call.strip_suffix(')').unwrap_or(call);
    let words = shlex::split(call).unwrap_or_else(|| panic!("a quote is not closed in {line}"));
    let is_argument = |word: &String| !word.starts_with(['>', '|', '&', ';']);
    words.into_iter().take_while(is_argument).collect()
}

/// Every call in a page: a line of a code block, or a span of code in the text.
fn calls_in(page: &str) -> Vec<String> {
    let mut calls = Vec::new();
    for (index, part) in page.replace("\\\n", " ").split("```").enumerate() {
        let code: Vec<_> = match index % 2 {
            0 => part.split('`').skip(1).step_by(2).collect(),
            _ => part.lines().collect(),
        };
        // What may stand before the program's name: a prompt, a variable, or a virtual display.
        let runs_it = |before: &str| {
            let first = before.split_whitespace().next();
            first.is_none_or(|word| ["$", "xvfb-run"].contains(&word) || word.contains('='))
                && !before.contains('#')
        };
        for line in code {
            let spaced = format!(" {}", line.replace('\n', " "));
            if let Some((before, rest)) = spaced.split_once(" labyrinth ")
                && runs_it(before)
            {
                calls.push(format!("labyrinth {rest}"));
            }
        }
    }
    calls
}

#[test]
#[cfg_attr(
    not(feature = "window"),
    ignore = "the manual calls the window's commands too"
)]
fn every_call_in_the_manual_parses() {
    let docs = std::fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let (mut count, mut wrong) = (0, Vec::new());
    for page in pages.chain(["README.md".into(), "CHANGELOG.md".into()]) {
        for call in calls_in(&std::fs::read_to_string(&page).unwrap()) {
            count += 1;
            let words = words_of(&call);
            // A sentence may name a command without its arguments, or speak of every command.
            let is_name = |(name, _): &(String, Command)| *name == words.join(" ");
            let is_mention = commands(&Cli::command(), "labyrinth".into())
                .iter()
                .any(is_name)
                || call.contains("COMMAND")
                || call == "labyrinth FILE";
            match Cli::try_parse_from(&words) {
                Err(error) if error.use_stderr() && !is_mention => {
                    wrong.push(format!("{}: {call}\n{error}", page.display()));
                }
                _ => {}
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(count > 50, "only {count} calls were found");
}

#[test]
fn a_call_is_found_in_a_sentence_and_in_a_block() {
    let page = "See `labyrinth\nscores`, in the labyrinth of `x`.\n```sh\n$ labyrinth info  # a\nls # a labyrinth here\n```";
    assert_eq!(calls_in(page), ["labyrinth scores", "labyrinth info  # a"]);
    assert!(Cli::try_parse_from(words_of("labyrinth scores")).is_err());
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
        let reply = super::run(cli).unwrap();
        assert!(reply.text.contains("autoplay") && reply.text.contains("lever"));
        // Completions for the other two shells offer no values.
        if !["elvish", "powershell"].contains(&shell) {
            for name in ["nine-keys", "anti-ball", "division", "normal"] {
                assert!(reply.text.contains(name), "{shell}: {name}");
            }
        }
    }
}
