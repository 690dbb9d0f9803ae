//! Times a move of a live game between two processes on the loopback address. It runs from typing the
//! move to its announcement by the other program, and so includes both programs' saving of the game.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

/// How many games are played.
const GAMES: usize = 30;
/// The moves of each game.
const MOVES: [&str; 6] = ["B1-A2", "C4-B3", "D1-C2", "B3xD1", "A2-B3", "A4xC2"];

/// One player's running program.
struct Player {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Player {
    /// Starts plyboard with these `arguments`, and has it keep its games under `home`.
    fn start(arguments: &[&str], home: &Path) -> Player {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyboard"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home)));
        let mut child = command.spawn().expect("plyboard starts");
        let output = BufReader::new(child.stdout.take().expect("its output is a pipe"));
        Player { child, output }
    }

    /// Types `line`.
    fn say(&mut self, line: &str) {
        let input = self.child.stdin.as_mut().expect("its input is a pipe");
        writeln!(input, "{line}").expect("plyboard is running");
    }

    /// Reads up to a line with `text` in it, and returns what follows that on the line.
    fn hear(&mut self, text: &str) -> String {
        for line in (&mut self.output).lines().map_while(Result::ok) {
            if let Some((_, rest)) = line.split_once(text) {
                return rest.into();
            }
        }
        panic!("plyboard ended without saying {text}");
    }
}

/// Plays one game, and returns the time that each move took.
fn time_a_game() -> Vec<Duration> {
    let folder = tempfile::tempdir().expect("there is room for a folder");
    let mut host = Player::start(&["host", "--listen", "127.0.0.1:0"], &folder.path().join("host"));
    let invitation = host.hear("Invitation: ");
    let guest = Player::start(&["join", &invitation], &folder.path().join("guest"));
    let mut players = [host, guest];
    for player in &mut players {
        player.hear("is connected");
    }
    let mut times = Vec::new();
    for (ply, mv) in MOVES.into_iter().enumerate() {
        let start = Instant::now();
        players[ply % 2].say(mv);
        players[(ply + 1) % 2].hear(mv);
        times.push(start.elapsed());
    }
    for mut player in players {
        player.say("quit");
        player.child.wait().expect("plyboard ends");
    }
    times
}

/// Prints the median and the longest time of a move.
///
/// The standard sort finds both: O(n log n) time and O(n) space for n moves.
fn main() {
    let mut times: Vec<Duration> = (0..GAMES).flat_map(|_| time_a_game()).collect();
    times.sort();
    let count = times.len();
    println!("{count} moves: median {:.1?}, longest {:.1?}", times[count / 2], times[count - 1]);
}
