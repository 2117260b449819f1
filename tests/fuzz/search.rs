//! A seeded mutation fuzzer.
//!
//! Cases run in a worker process, so that the search goes on after a hang, a stack overflow or a
//! huge allocation. A mutated file that gives a new kind of answer is kept and mutated further.

use std::collections::{BTreeMap, HashSet};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, panic, thread};

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::guard::{MEMORY_LIMIT_BYTES, cpu_seconds, with_peak_bytes};
use crate::readers::{READERS, Reader};

/// Reading one file, and playing a few seconds of it, never needs this much processor time.
const HANG_SECONDS: f64 = 5.0;

/// How many mutated files of each sort are kept, and how large they may be.
const KEPT_FILES: usize = 1000;
const KEPT_BYTES: usize = 100_000;

const ORDER_VARIABLE: &str = "LABYRINTH_FUZZ_ORDER";
const QUICK_TEST: &str = "search::a_few_mutated_files_break_no_reader";

#[test]
fn a_few_mutated_files_break_no_reader() {
    if let Ok(order) = env::var(ORDER_VARIABLE) {
        work(&serde_json::from_str(&order).unwrap());
    }
    let findings = READERS.iter().map(|reader| {
        let tally = fuzz(reader.name, 1, 300, f64::MAX);
        assert!(tally.accepted > 0, "no {} got past the reader", reader.name);
        tally.findings.len()
    });
    assert_eq!(findings.sum::<usize>(), 0);
}

/// `FUZZ_READERS`, `FUZZ_SECONDS` and `FUZZ_SEED` narrow or vary it.
#[test]
#[ignore = "long"]
fn five_minutes_of_mutated_files_break_no_reader() {
    let seconds = env::var("FUZZ_SECONDS").map_or(300.0, |typed| typed.parse().unwrap());
    let seed = env::var("FUZZ_SEED").map_or(2, |typed| typed.parse().unwrap());
    let names = match env::var("FUZZ_READERS") {
        Ok(typed) => typed.split(',').map(str::to_owned).collect(),
        Err(_) => Vec::from_iter(READERS.iter().map(|reader| reader.name.to_owned())),
    };
    let findings = (names.iter()).map(|name| fuzz(name, seed, u64::MAX, seconds).findings.len());
    assert_eq!(findings.sum::<usize>(), 0);
}

/// What a worker is to do. It stops at whichever limit it meets first.
#[derive(Serialize, Deserialize)]
struct Order {
    reader: String,
    seed: u64,
    cases: u64,
    seconds: f64,
    /// Where it keeps the file in hand, for when it dies.
    scratch: PathBuf,
}

/// A line from a worker.
#[derive(Serialize, Deserialize)]
enum News {
    /// Its totals so far.
    Progress {
        cases: u64,
        accepted: u64,
        seconds: f64,
    },
    Finding {
        what: String,
        file: Vec<u8>,
    },
}

#[derive(Default)]
struct Tally {
    cases: u64,
    accepted: u64,
    seconds: f64,
    /// The size of the smallest file that shows each.
    findings: BTreeMap<String, (PathBuf, usize)>,
}

impl Tally {
    fn note(&mut self, stem: &Path, what: &str, file: &[u8]) {
        let number = self.findings.len() + 1;
        let kind = what.lines().next().unwrap_or_default().to_owned();
        let (path, smallest) = self.findings.entry(kind).or_insert_with(|| {
            let path = stem.with_extension(format!("finding-{number}"));
            println!("{}: {what}", path.display());
            (path, usize::MAX)
        });
        if file.len() < *smallest {
            *smallest = file.len();
            fs::write(path, file).unwrap();
        }
    }
}

fn fuzz(reader: &str, seed: u64, cases: u64, seconds: f64) -> Tally {
    let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{reader}-{seed}"));
    let mut tally = Tally::default();
    while tally.cases < cases && tally.seconds < seconds {
        let order = Order {
            reader: reader.to_owned(),
            seed: (seed << 32) + tally.cases,
            cases: cases - tally.cases,
            seconds: seconds - tally.seconds,
            scratch: stem.with_extension("scratch"),
        };
        let before = (tally.cases, tally.accepted, tally.seconds);
        let mut worker = Command::new(env::current_exe().unwrap())
            .args(["--exact", QUICK_TEST, "--nocapture"])
            .env(ORDER_VARIABLE, serde_json::to_string(&order).unwrap())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        for line in BufReader::new(worker.stdout.take().unwrap()).lines() {
            match serde_json::from_str(&line.unwrap()) {
                Ok(News::Progress {
                    cases,
                    accepted,
                    seconds,
                }) => {
                    (tally.cases, tally.accepted) = (before.0 + cases, before.1 + accepted);
                    tally.seconds = before.2 + seconds;
                }
                Ok(News::Finding { what, file }) => tally.note(&stem, &what, &file),
                // The test harness prints too.
                Err(_) => {}
            }
        }
        let status = worker.wait().unwrap();
        assert!(tally.cases > before.0, "the {reader} worker did not start");
        if !status.success() {
            let what = match status.code() {
                Some(HANG_CODE) => "it hangs".to_owned(),
                _ => format!("it ends the process: {status}"),
            };
            tally.note(&stem, &what, &fs::read(&order.scratch).unwrap());
        }
    }
    let (cases, accepted, findings) = (tally.cases, tally.accepted, tally.findings.len());
    println!(
        "{reader}: {cases} cases in {:.0} s, {accepted} accepted, {findings} findings",
        tally.seconds
    );
    tally
}

const HANG_CODE: i32 = 9;

static CASES: AtomicU64 = AtomicU64::new(0);
static ACCEPTED: AtomicU64 = AtomicU64::new(0);
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

fn send(news: &News) {
    let line = serde_json::to_string(news).unwrap();
    if writeln!(std::io::stdout(), "\n{line}").is_err() {
        // Nobody is left to stop it.
        process::exit(0);
    }
}

fn send_progress() {
    send(&News::Progress {
        cases: CASES.load(Relaxed),
        accepted: ACCEPTED.load(Relaxed),
        seconds: cpu_seconds(),
    });
}

/// Ends the worker when its time is spent, or when one case takes too long.
fn watch(seconds: f64) -> ! {
    let (mut case, mut began) = (0, 0.0);
    loop {
        thread::sleep(Duration::from_millis(200));
        let (now, cases) = (cpu_seconds(), CASES.load(Relaxed));
        if cases != case {
            (case, began) = (cases, now);
        }
        send_progress();
        if now - began > HANG_SECONDS {
            process::exit(HANG_CODE);
        } else if now >= seconds {
            process::exit(0);
        }
    }
}

fn work(order: &Order) -> ! {
    let reader = Reader::named(&order.reader);
    let (mut dice, mut pool) = (Dice::new(order.seed), Pool::of(reader));
    let mut scratch = fs::File::create(&order.scratch).unwrap();
    let seconds = order.seconds;
    panic::set_hook(Box::new(|panic| {
        *LAST_PANIC.lock().unwrap() = panic.to_string().chars().take(500).collect();
    }));
    for case in 0..order.cases {
        let file = pool.mutant(reader, &mut dice);
        scratch.rewind().unwrap();
        scratch.write_all(&file).unwrap();
        scratch.set_len(file.len() as u64).unwrap();
        CASES.fetch_add(1, Relaxed);
        if case == 0 {
            send_progress();
            thread::spawn(move || watch(seconds));
        }
        let what = match with_peak_bytes(|| panic::catch_unwind(|| (reader.open)(&file))) {
            (Err(_), _) => LAST_PANIC.lock().unwrap().clone(),
            (_, bytes) if bytes > MEMORY_LIMIT_BYTES => format!("it takes memory\n{bytes} bytes"),
            (Ok(answer), _) => {
                ACCEPTED.fetch_add(answer.is_ok().into(), Relaxed);
                pool.offer(file, answer, &mut dice);
                continue;
            }
        };
        send(&News::Finding { what, file });
    }
    send_progress();
    process::exit(0)
}

/// The files that mutations start from.
struct Pool {
    samples: Vec<Vec<u8>>,
    accepted: Vec<Vec<u8>>,
    refused: Vec<Vec<u8>>,
    refusals: HashSet<String>,
}

impl Pool {
    fn of(reader: &Reader) -> Self {
        let samples = (reader.samples)();
        Self {
            accepted: samples.clone(),
            refused: samples.clone(),
            samples,
            refusals: HashSet::new(),
        }
    }

    fn mutant(&self, reader: &Reader, dice: &mut Dice) -> Vec<u8> {
        let parents = match dice.below(8) {
            0 => &self.refused,
            1..4 => &self.samples,
            _ => &self.accepted,
        };
        let mut file = dice.pick(parents).clone();
        for _ in 0..dice.size(3) {
            let donor = dice.pick(&self.samples);
            file = (reader.mutate)(&file, donor, dice);
        }
        file
    }

    fn offer(&mut self, file: Vec<u8>, answer: Result<(), String>, dice: &mut Dice) {
        let kept = match answer {
            _ if file.len() > KEPT_BYTES => return,
            Ok(()) => &mut self.accepted,
            Err(refusal) => {
                // What a message quotes or counts makes no new kind of answer.
                let unquoted = refusal.split(['`', '"', '\'']).step_by(2);
                let words = unquoted
                    .flat_map(str::chars)
                    .filter(char::is_ascii_lowercase);
                if !self.refusals.insert(words.collect()) {
                    return;
                }
                &mut self.refused
            }
        };
        if kept.len() == KEPT_FILES {
            kept.swap_remove(dice.below(KEPT_FILES));
        }
        kept.push(file);
    }
}
