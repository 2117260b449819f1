//! A private X display with the real game on it, worked by real key and mouse events.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;

/// Only a guard against hanging. No test measures time.
const PATIENCE: Duration = Duration::from_secs(180);

/// A software renderer takes every core, so windows take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Desktop {
    server: Child,
    game: Option<Child>,
    display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed, as scripts/test sees to");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            server,
            game: None,
            display: format!(":{}", number.trim()),
            folder: TempDir::new().unwrap(),
            _turn: turn,
        }
    }

    /// An empty folder, which the game runs in.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn home(&self) -> PathBuf {
        self.folder().join("home")
    }

    /// The binary, with nothing of the checkout in its surroundings.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_labyrinth"));
        command
            .args(args)
            .current_dir(self.folder())
            .env("DISPLAY", &self.display)
            .env("LABYRINTH_HOME", self.home())
            .env("XDG_RUNTIME_DIR", self.folder())
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("CARGO_MANIFEST_DIR");
        command
    }

    /// Starts the game, and gives its window the focus as a window manager would.
    pub fn start(&mut self, args: &[&str]) {
        self.spawn(self.command(args));
    }

    /// The same, with Ctrl+C ignored as it is for a script's background job.
    pub fn start_in_background(&mut self, args: &[&str]) {
        let (game, mut shell) = (self.command(args), Command::new("sh"));
        shell
            .args(["-c", r#"trap "" INT; exec "$0" "$@""#])
            .arg(game.get_program())
            .args(args);
        for (name, value) in game.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell.current_dir(self.folder());
        self.spawn(shell);
    }

    fn spawn(&mut self, mut game: Command) {
        self.game = Some(game.spawn().unwrap());
        let mut window = String::new();
        self.until("the window opens", |desktop| {
            window = desktop.xdotool(&["search", "--onlyvisible", "--name", "Labyrinth"]);
            !window.is_empty()
        });
        self.xdotool(&["windowfocus", "--sync", &window, "mousemove", "480", "270"]);
    }

    /// Ends the game with no warning, as a crash would.
    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.kill().unwrap();
            game.wait().unwrap();
        }
    }

    /// Asks the game to stop, as a terminal or the system would, and waits until it has.
    pub fn signal(&mut self, name: &str) {
        let mut game = self.game.take().unwrap();
        let send = format!("kill -{name} {}", game.id());
        assert!(
            Command::new("sh")
                .args(["-c", &send])
                .status()
                .unwrap()
                .success()
        );
        let exit = game.wait().unwrap();
        assert!(exit.code().is_some(), "SIG{name} ended it at once");
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(args)
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Calls `done`, which may send input too, until it says so.
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            let exit = self.game.as_mut().and_then(|game| game.try_wait().unwrap());
            assert!(exit.is_none(), "the game ended with {exit:?} before {what}");
            assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
            sleep(Duration::from_millis(250));
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.game.iter_mut().chain([&mut self.server]) {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
