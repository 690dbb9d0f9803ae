//! Helpers shared by the integration tests.

#[cfg(unix)]
pub mod pty;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use plyboard::{BoardSize, Captures, Checkers, CheckersRules, Game, History, Kalah, Notation};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_plyboard");

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(data(name)).unwrap()
}

/// The rows of a table, without its heading.
pub fn table(path: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    let rows: Vec<_> =
        text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub fn checkers(size: BoardSize, fen: &str) -> Checkers {
    Checkers::from_fen(CheckersRules::new(size), fen).unwrap()
}

/// Every size under both capture rules.
pub fn checkers_starts() -> Vec<Checkers> {
    let mut starts = Vec::new();
    for size in [BoardSize::Four, BoardSize::Six, BoardSize::Eight] {
        for captures in [Captures::Optional, Captures::Forced] {
            starts.push(Checkers::new(CheckersRules::new(size).with_captures(captures)));
        }
    }
    starts
}

pub fn kalah_starts() -> Vec<Kalah> {
    let mut starts = Vec::new();
    for (holes, beans) in [(1, 3), (3, 2), (6, 4), (8, 12)] {
        for empty_capture in [false, true] {
            starts.push(Kalah::new(holes, beans).unwrap().with_empty_capture(empty_capture));
        }
    }
    starts
}

/// The game in which each of `choices` picks one of the legal moves.
pub fn playout<G: Game>(start: G, choices: &[u8]) -> History<G> {
    let mut game = History::new(start);
    for &choice in choices {
        if game.outcome().is_none() {
            let moves = game.position().legal_moves();
            game.push(moves[usize::from(choice) % moves.len()]).unwrap();
        }
    }
    game
}

pub fn played<G: Notation>(start: G, moves: &str) -> History<G> {
    let mut game = History::new(start);
    for text in moves.split_whitespace() {
        game.push(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

/// What a run of the program printed.
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A scratch home, so that no test touches real saved games.
pub struct Home {
    folder: TempDir,
    cache: PathBuf,
}

impl Home {
    /// One that shares its table cache with the other tests, as building a table takes seconds.
    pub fn new() -> Home {
        Home { folder: TempDir::new().unwrap(), cache: env!("CARGO_TARGET_TMPDIR").into() }
    }

    pub fn with_own_cache() -> Home {
        let folder = TempDir::new().unwrap();
        let cache = folder.path().into();
        Home { folder, cache }
    }

    /// One with `bytes` in the file `name`.
    pub fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> Home {
        let home = Home::new();
        home.write(name, bytes);
        home
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Puts `bytes` among the saved games as `name`, and returns its path.
    pub fn store(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.saves().join(name);
        fs::create_dir_all(self.saves()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// One whose only saved game is the fixture `name`.
    pub fn with_saved(name: &str) -> Home {
        let home = Home::new();
        home.store("game.pdn", fixture(name));
        home
    }

    pub fn variables(&self) -> [(&str, &Path); 6] {
        ["HOME", "USERPROFILE", "XDG_DATA_HOME", "APPDATA", "XDG_CACHE_HOME", "LOCALAPPDATA"]
            .map(|name| (name, if name == "XDG_CACHE_HOME" { &self.cache } else { self.path() }))
    }

    pub fn saves(&self) -> PathBuf {
        self.path().join(if cfg!(target_os = "macos") {
            "Library/Application Support/plyboard"
        } else {
            "plyboard"
        })
    }

    /// Makes the program available here as `name`.
    pub fn install(&self, name: &str) {
        #[cfg(unix)]
        std::os::unix::fs::symlink(PROGRAM, self.path().join(name)).unwrap();
        #[cfg(windows)]
        fs::copy(PROGRAM, self.path().join(name)).unwrap();
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = assert_cmd::Command::new(PROGRAM);
        let output = command
            .args(args)
            .envs(self.variables())
            .current_dir(self.path())
            .write_stdin(input.as_ref())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Starts the program, with its output piped.
    pub fn spawn(&self, args: &[&str]) -> Child {
        let mut command = Command::new(PROGRAM);
        command.args(args).envs(self.variables()).current_dir(self.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        let ran = self.run(&[args, &["--json"]].concat(), "");
        assert_eq!(ran.status, 0, "{args:?}: {}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }
}

/// Each part of `text` between `from` and `to`.
pub fn between(text: &str, from: &str, to: &str) -> Vec<String> {
    text.split(from).skip(1).map(|rest| rest.split(to).next().unwrap().into()).collect()
}

pub fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

pub fn run(line: &str, input: impl AsRef<[u8]>) -> Ran {
    Home::new().run(&words(line), input)
}

pub fn json(line: &str) -> Value {
    Home::new().json(&words(line))
}

/// Waits for `what`. Only a failing test waits to the end.
#[track_caller]
pub fn until(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..3000 {
        std::thread::sleep(std::time::Duration::from_millis(10));
        if has_happened() {
            return;
        }
    }
    panic!("never saw {what}");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[cfg(unix)]
impl Home {
    /// Starts the program on a pseudo-terminal.
    pub fn terminal(&self, line: &str) -> pty::Pty {
        pty::Pty::spawn(self.command(line))
    }

    /// Runs `script` in a shell on a pseudo-terminal, with the program as `$0`.
    pub fn shell(&self, script: &str) -> pty::Pty {
        pty::Pty::spawn(self.shell_command(script))
    }

    pub fn shell_command(&self, script: &str) -> portable_pty::CommandBuilder {
        let mut command = self.command("");
        *command.get_argv_mut() = ["sh", "-c", script, PROGRAM].map(Into::into).into();
        command
    }

    pub fn command(&self, line: &str) -> portable_pty::CommandBuilder {
        let mut command = portable_pty::CommandBuilder::new(PROGRAM);
        command.args(words(line));
        command.cwd(self.path());
        command.env_remove("NO_COLOR");
        command.env_remove("CLICOLOR");
        for (name, value) in self.variables() {
            command.env(name, value);
        }
        command
    }
}
