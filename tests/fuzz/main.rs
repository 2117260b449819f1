//! Every reader against mutated files, and against files past its limits.

mod dice;
mod guard;
mod limits;
mod mutate_code;
mod mutate_json;
mod mutate_stored;
mod mutate_text;
mod play;
mod readers;
mod samples;
mod search;
