//! Guesses which name a wrong word was meant to be.

/// The most characters of a wrong word that a message repeats.
const ECHO_LENGTH: usize = 40;

/// The choice that `typed` most likely is a slip for.
pub fn did_you_mean<'a>(
    typed: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = echo(typed).to_lowercase();
    let likeness = |choice: &str| {
        let choice = choice.to_lowercase();
        // A name that only lacks its unit, or has a word too many, is as good as a small slip.
        let part = typed.len().min(choice.len()) >= 3
            && (choice.contains(&typed) || typed.contains(&choice));
        strsim::normalized_damerau_levenshtein(&typed, &choice) + if part { 0.5 } else { 0.0 }
    };
    let best = choices
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= 0.5).then_some(best)
}

pub(crate) fn echo(word: &str) -> String {
    match word.char_indices().nth(ECHO_LENGTH) {
        Some((at, _)) => format!("{}...", &word[..at]),
        None => word.to_owned(),
    }
}

pub(crate) fn unknown(what: &str, found: &str, choices: &[&str]) -> String {
    let advice = match did_you_mean(found, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "none belongs here".to_owned(),
        None => format!("expected one of `{}`", choices.join("`, `")),
    };
    format!("unknown {what} `{}`; {advice}", echo(found))
}
