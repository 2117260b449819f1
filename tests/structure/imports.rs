//! Finds the paths that a Rust file names. It knows just enough of the language for that.

use std::collections::BTreeSet;

type Path<'a> = Vec<&'a str>;

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The length of the comment or literal that the code begins with, if it begins with one.
fn unread_length(code: &str) -> Option<usize> {
    let through = |from: usize, end: &str| Some(from + code[from..].find(end)? + end.len());
    let hashes = code
        .strip_prefix('r')
        .map(|rest| rest.len() - rest.trim_start_matches('#').len());
    match code.as_bytes() {
        [b'/', b'/', ..] => through(0, "\n").or(Some(code.len())),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'\'', b'\\', ..] => through(3, "'"),
        [b'\'', _, b'\'', ..] => Some(3),
        [b'"', rest @ ..] => {
            let mut escaped = false;
            let is_end = |&byte: &u8| {
                let is_end = byte == b'"' && !escaped;
                escaped = byte == b'\\' && !escaped;
                is_end
            };
            Some(rest.iter().position(is_end)? + 2)
        }
        _ => {
            let hashes = hashes.filter(|hashes| code[1 + hashes..].starts_with('"'))?;
            through(2 + hashes, &format!("\"{}", "#".repeat(hashes)))
        }
    }
}

/// Words, `::` and single signs, without comments, literals and whatever is only for tests.
fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut depth_in_test = None;
    while let Some(first) = code.chars().next() {
        let unread = unread_length(code);
        let length = unread.unwrap_or_else(|| match first {
            _ if is_word(first) => code.find(|next| !is_word(next)).unwrap_or(code.len()),
            _ if code.starts_with("::") => 2,
            _ => first.len_utf8(),
        });
        if unread.is_none() && code.starts_with("#[cfg(test)]") {
            depth_in_test.get_or_insert(0);
        }
        let token;
        (token, code) = code.split_at(length);
        depth_in_test = match (depth_in_test, token) {
            (Some(0), ";") | (Some(1), "}") => None,
            (Some(depth), "{") => Some(depth + 1),
            (Some(depth), "}") => Some(depth - 1),
            (Some(depth), _) => Some(depth),
            (None, _) => {
                tokens.extend((unread.is_none() && !first.is_whitespace()).then_some(token));
                None
            }
        };
    }
    tokens
}

/// Reads `a::{b, c::d}` from the front of `tokens`, and adds each whole path to `paths`.
fn expand<'a>(tokens: &mut &[&'a str], mut path: Path<'a>, paths: &mut Vec<Path<'a>>) {
    loop {
        match **tokens {
            ["{", ..] => {
                while let ["{" | ",", rest @ ..] = *tokens {
                    *tokens = rest;
                    expand(tokens, path.clone(), paths);
                }
                *tokens = &tokens[1..];
                return;
            }
            ["}", ..] | [] => return,
            [step, "::", ..] => {
                path.push(step);
                *tokens = &tokens[2..];
            }
            [last, ..] => {
                path.push(last);
                let renamed = tokens.get(1) == Some(&"as");
                path.extend(renamed.then(|| tokens[2]));
                *tokens = &tokens[if renamed { 3 } else { 1 }..];
                return paths.push(path);
            }
        }
    }
}

/// The modules that a file declares.
pub fn modules(code: &str) -> BTreeSet<&str> {
    let tokens = tokens(code);
    let declared = tokens
        .windows(3)
        .filter(|words| words[0] == "mod" && words[2] == ";");
    declared.map(|words| words[1]).collect()
}

/// The paths in a file's `use` lines, as they are written.
pub fn uses(code: &str) -> Vec<Path<'_>> {
    let (tokens, mut paths) = (tokens(code), Vec::new());
    for at in (0..tokens.len()).filter(|&at| tokens[at] == "use") {
        expand(&mut &tokens[at + 1..], Vec::new(), &mut paths);
    }
    paths
}

/// Every path that begins with `crate` or `super` in the code of `module`, from the crate's root.
pub fn absolute_paths<'a>(code: &'a str, module: &[&'a str]) -> Vec<Path<'a>> {
    let (tokens, mut paths) = (tokens(code), Vec::new());
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        match rest {
            ["crate" | "super", "::", ..] => expand(&mut rest, Vec::new(), &mut paths),
            _ => rest = &rest[1..],
        }
    }
    let absolute = |path: Path<'a>| {
        let mut whole = module.to_vec();
        for step in path {
            match step {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                step => whole.push(step),
            }
        }
        whole
    };
    paths.into_iter().map(absolute).collect()
}
