//! The puzzle book's rules: what is open, medals, hints, retries and ghosts.

use labyrinth_rules::book::*;
use labyrinth_rules::bot::Bot;
use labyrinth_rules::run::{Event, Input, Press, Run, Start};
use labyrinth_terminals::{Failure, Lever, Phase, Ticks};
use labyrinth_text::Source;

/// A terminal that differs from the others in its starting angle.
fn terminal(name: &str, angle_deg: usize) -> Source {
    let text = format!(
        r#"Terminal(version: 2, name: "{name}", time_limit_s: 40, start_angle_deg: {angle_deg},
            rings: [(gaps: [1], walls: [0]), (gaps: [5], walls: [3]), (gaps: [2], walls: [7])],
            exit: 5, idea: "Turn it over.", medals_s: (gold: 5, silver: 8, bronze: 12))"#
    );
    Source::new(format!("book/1-{name}.ron"), &text)
}

fn puzzle(name: &str, angle_deg: usize) -> Puzzle {
    Puzzle::read(&terminal(name, angle_deg)).unwrap()
}

/// Three chapters of eight.
fn book() -> Book {
    let chapter = |folder| format!(r#"(folder: "{folder}", title: "T", blurb: "B"),"#);
    let list = format!(
        "Book(version: 1, chapters: [{}])",
        String::from_iter([0, 1, 2].map(chapter))
    );
    let files = |folder: &str| {
        let first = 8 * folder.parse::<usize>().unwrap();
        (first..first + 8)
            .map(|number| terminal(&format!("p{number}"), number))
            .collect()
    };
    Book::read(&Source::new("book.ron", &list), files).unwrap()
}

fn page(typed: &str) -> Page {
    typed.parse().unwrap()
}

fn won(seconds: u32) -> Ending {
    let ticks = 120 * seconds;
    Ending::Won(ron::from_str(&format!("(ticks: {ticks}, lever: [(0, {ticks})])")).unwrap())
}

fn open(book: &Book, progress: &Progress) -> String {
    let pages = book.pages().map(|(page, _)| page);
    let open = pages.filter(|&page| progress.standing(book, page) == Standing::Open);
    Vec::from_iter(open.map(|page| page.to_string())).join(" ")
}

/// Plays a puzzle through a run, as the window does.
struct Player {
    run: Run,
    attempts: Attempts,
}

impl Player {
    fn at(puzzle: &Puzzle) -> Self {
        Self {
            run: Run::new(puzzle.campaign.clone(), Start::default()),
            attempts: Attempts::default(),
        }
    }

    fn step(&mut self, input: Input) -> Option<Ending> {
        let mut events: Vec<Event> = Vec::new();
        self.run.step(input, &mut events);
        self.attempts.follow(input.lever, &events)
    }

    fn press(&mut self, press: Option<Press>) -> Option<Ending> {
        let lever = Lever(20);
        self.step(Input {
            press,
            lever,
            ..Input::at(self.run.pose())
        })
    }

    /// Gives the ticks until the ball rolls.
    fn await_drop(&mut self) -> u32 {
        let mut ticks = 0;
        while self.attempts.elapsed().is_none() {
            self.press(None);
            ticks += 1;
        }
        ticks
    }

    /// The win, and where the ball was after each tick of it.
    fn win(&mut self) -> (Win, Vec<[f32; 2]>) {
        let (mut bot, mut path) = (Bot::perfect(), Vec::new());
        loop {
            assert!(bot.finished(&self.run).is_none(), "the bot has lost");
            let input = bot.act(&self.run).input_without_window(&self.run);
            match self.step(input) {
                Some(Ending::Won(win)) => return (win, path),
                Some(Ending::Lost(_)) => path.clear(),
                None => {
                    let view = self
                        .run
                        .terminal(0)
                        .filter(|view| view.phase == Phase::Rolling);
                    path.extend(view.and_then(|view| Some(view.ball?.position)));
                }
            }
        }
    }
}

#[test]
fn three_puzzles_of_a_chapter_are_open_and_half_of_it_opens_the_next() {
    let (book, mut progress) = (book(), Progress::default());
    assert_eq!(open(&book, &progress), "1.1 1.2 1.3");
    for (solved, now_open) in [
        ("1.2", "1.1 1.3 1.4"),
        ("1.4", "1.1 1.3 1.5"),
        ("1.5", "1.1 1.3 1.6"),
        ("1.6", "1.1 1.3 1.7 2.1 2.2 2.3"),
        ("3.8", "1.1 1.3 1.7 2.1 2.2 2.3 3.1 3.2 3.3"),
    ] {
        progress.enter(book.puzzle(page(solved)).unwrap(), &won(6));
        assert_eq!(open(&book, &progress), now_open);
    }
    assert_eq!(progress.next(&book, None), Some(page("1.1")));
    assert_eq!(progress.next(&book, Some(page("1.7"))), Some(page("2.1")));
    assert_eq!(progress.next(&book, Some(page("3.8"))), Some(page("1.1")));
}

#[test]
fn a_player_who_can_solve_all_but_two_puzzles_of_each_chapter_reaches_all_the_rest() {
    let book = book();
    for hard in [[0, 1], [2, 5], [6, 7]] {
        let mut progress = Progress::default();
        let can_solve = |progress: &Progress, page: Page| {
            !hard.contains(&page.puzzle) && progress.standing(&book, page) == Standing::Open
        };
        while let Some((_, puzzle)) = book.pages().find(|&(page, _)| can_solve(&progress, page)) {
            progress.enter(puzzle, &won(6));
        }
        assert!(
            book.chapters
                .iter()
                .all(|chapter| progress.solved_in(chapter) == 6)
        );
    }
}

#[test]
fn a_time_earns_a_medal_and_points_to_the_next() {
    let medals = puzzle("a", 0).medals.unwrap();
    for (ticks, earned, next) in [
        (600, Some(Medal::Gold), None),
        (601, Some(Medal::Silver), Some(Medal::Gold)),
        (1440, Some(Medal::Bronze), Some(Medal::Silver)),
        (1441, None, Some(Medal::Bronze)),
    ] {
        assert_eq!(
            (medals.earned(Ticks(ticks)), medals.next(Ticks(ticks))),
            (earned, next)
        );
    }
}

#[test]
fn the_hint_is_offered_after_three_losses_and_only_the_best_win_is_kept() {
    let (puzzle, mut progress) = (puzzle("a", 0), Progress::default());
    for _ in 0..3 {
        assert!(!progress.offers_hint(&puzzle));
        progress.enter(&puzzle, &Ending::Lost(Failure::Hole));
    }
    assert!(progress.offers_hint(&puzzle) && !progress.is_solved(&puzzle));
    for seconds in [9, 7, 8] {
        progress.enter(&puzzle, &won(seconds));
    }
    assert_eq!(progress.best(&puzzle).unwrap().time(), Ticks(840));
}

#[test]
fn a_changed_puzzle_stays_solved_and_loses_its_time_and_a_renamed_one_keeps_both() {
    let (book, mut progress) = (book(), Progress::default());
    progress.enter(&puzzle("p0", 90), &won(4));
    progress.enter(&puzzle("old-name", 1), &won(6));
    assert_eq!(progress.standing(&book, page("1.1")), Standing::Changed);
    assert_eq!(
        progress.standing(&book, page("1.2")),
        Standing::Solved(Ticks(720), Some(Medal::Silver))
    );
    progress.enter(&puzzle("p0", 0), &Ending::Lost(Failure::Timeout));
    assert_eq!(progress.standing(&book, page("1.1")), Standing::Changed);
    progress.enter(&puzzle("p0", 0), &won(20));
    assert_eq!(
        progress.standing(&book, page("1.1")),
        Standing::Solved(Ticks(2400), None)
    );
}

#[test]
fn a_retry_drops_the_next_ball_within_half_a_second_and_a_false_start_is_no_loss() {
    let mut player = Player::at(&puzzle("a", 0));
    player.press(Some(Press::PlaceKey(0)));
    player.await_drop();
    assert_eq!(player.press(Some(Press::Retry(0))), None);
    assert!(player.await_drop() < 60);
    (0..300).for_each(|_| drop(player.press(None)));
    assert_eq!(
        player.press(Some(Press::Retry(0))),
        Some(Ending::Lost(Failure::Reset))
    );
    assert!(player.await_drop() < 60);
    // The panel is still spinning from this loss.
    player.press(Some(Press::Reset(0)));
    player.press(Some(Press::Retry(0)));
    assert!(player.await_drop() < 60);
}

#[test]
fn the_ghost_of_a_stored_win_rolls_exactly_as_the_ball_did_and_only_in_that_maze() {
    let (same, mut progress) = (puzzle("a", 0), Progress::default());
    let (win, path) = Player::at(&same).win();
    progress.enter(&same, &Ending::Won(win));
    let stored = Progress::read(&Source::new("book.ron", &progress.to_ron())).unwrap();
    let win = stored.best(&same).unwrap();
    let ghost = Ghost::of(&same.maze, win).unwrap();
    let balls = (0..).map_while(|tick| ghost.ball(Ticks(tick)));
    assert_eq!(Vec::from_iter(balls.map(|ball| ball.position)), path);
    assert_eq!(Ghost::of(&puzzle("a", 170).maze, win), None);
}

#[test]
fn format_1_reads_and_is_written_back_the_same() {
    let sample = include_str!("../../tests/samples/book-v1.ron");
    let progress = Progress::read(&Source::new("book.ron", sample)).unwrap();
    assert_eq!(
        progress.best(&puzzle("a", 0)).map(Win::time),
        Some(Ticks(700))
    );
    assert!(progress.offers_hint(&puzzle("b", 1)));
    assert_eq!(progress.to_ron(), sample);
}

#[test]
fn a_page_is_typed_from_1() {
    assert_eq!(
        page("3.2"),
        Page {
            chapter: 2,
            puzzle: 1
        }
    );
    for typed in ["", "3", "0.1", "1.0", "1.x", "1.2.3"] {
        assert_eq!(typed.parse::<Page>(), Err(NotAPage), "{typed}");
    }
}
