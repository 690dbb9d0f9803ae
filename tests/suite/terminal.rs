//! The full-screen game, through the real binary on a pseudo-terminal.
#![cfg(unix)]

use std::time::Duration;

use crate::common::Home;
use crate::common::pty::Pty;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Green's moves in a game that perfect play wins for Red, with each reply.
const LOST_GAME: [(&str, &str); 3] = [("B1-A2", "A4-B3"), ("D1-C2", "B3xD1"), ("A2-B3", "C4xA2")];

fn lose_by(enter: impl Fn(&mut Pty, &str)) {
    let home = Home::new();
    let mut pty = home.terminal("--level expert --seed 1");
    pty.expect("Your move");
    for (mv, reply) in LOST_GAME {
        enter(&mut pty, mv);
        pty.expect(&format!("Red played {reply}"));
    }
    pty.expect("Red wins (all your pieces are captured)")
        .send(&format!("{DOWN}\r"))
        .expect("move 1 of 20")
        .send("q\r");
    assert_eq!(pty.end(), 0);
    assert!(pty.is_restored());
}

#[test]
fn a_whole_game_by_typing() {
    lose_by(|pty, mv| {
        pty.send(&format!("{mv}\r"));
    });
}

#[test]
fn a_whole_game_by_cursor() {
    lose_by(|pty, mv| {
        for square in [&mv[..2], &mv[3..]].map(str::as_bytes) {
            let to_corner = LEFT.repeat(3) + &DOWN.repeat(3);
            let onward =
                RIGHT.repeat((square[0] - b'A').into()) + &UP.repeat((square[1] - b'1').into());
            pty.send(&format!("{to_corner}{onward} "));
        }
    });
}

#[test]
fn a_whole_game_by_mouse() {
    lose_by(|pty, mv| {
        for square in [&mv[..2], &mv[3..]].map(str::as_bytes) {
            pty.click(7 + 9 * u16::from(square[0] - b'A'), 15 - 4 * u16::from(square[1] - b'1'));
        }
    });
}

#[test]
fn a_whole_game_of_kalah() {
    let home = Home::new();
    let mut pty = home.terminal("--game kalah --holes 2 --beans 2 --level expert");
    pty.expect("Hole 1 ends in the pot").send("\r").expect("You earned an extra move");
    pty.send("1\r")
        .expect("Hole 1 is empty")
        .send("2\r")
        .expect("North wins (6 beans to 2)")
        .expect("North sweeps");
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    for how in ["\x03", "INT", "TERM", "HUP"] {
        let home = Home::new();
        let mut pty = home.terminal("--size 8 --watch --depth 64");
        pty.expect("thinking");
        assert!(!pty.is_restored());
        if how.len() == 1 {
            pty.send(how);
        } else {
            pty.signal(how);
        }
        pty.end();
        assert!(pty.is_restored(), "{how:?}");
    }
}

#[test]
fn a_sequence_straight_after_escape_is_not_typed() {
    let home = Home::new();
    let mut pty = home.terminal("--two-player");
    pty.expect("Green to move").send("\x1b\x1b[<35;12;7Mb1-c2\r").expect("Red to move");
    pty.send("\x1b\x1b[D\x1b\x1b[C\x1b\x1b[200~quit\x1b[201~").expect("> quit_");
    assert!(!String::from_utf8_lossy(&pty.raw).contains("?1003h"));
}

#[test]
fn escape_hides_the_engine_before_it_leaves_a_study() {
    let home = Home::with_file("a.pdn", "[GameType \"21,B,4,4,A0,1\"] b1-c2 *");
    let mut pty = home.terminal("--open a.pdn");
    pty.expect("Game 1").send("engine\r").expect("Engine").send("\x1b");
    pty.until("no engine", |pty| !pty.text().contains("Engine")).send("fen\r").expect("W:Wa4");
}

#[test]
fn ctrl_l_repaints() {
    let home = Home::new();
    let mut pty = home.terminal("--no-save");
    pty.expect("help  quit").parser.process(b"\x1b[2J");
    pty.send("\x0c").expect("Your move");
}

#[test]
fn an_idle_game_writes_nothing_even_when_the_mouse_moves() {
    let home = Home::new();
    let mut pty = home.terminal("--no-save");
    pty.expect("help  quit");
    while pty.pump(Duration::from_millis(300)) {}
    assert!(!pty.send("\x1b[<35;10;10M").pump(Duration::from_secs(1)));
}

#[test]
fn keys_work_while_the_computer_thinks_and_one_makes_it_move() {
    let home = Home::new();
    let mut pty = home.terminal("--size 8 --depth 64");
    pty.expect("Your move")
        .send("11-15\r")
        .expect("White is thinking")
        .send("?")
        .expect("Help: 8x8");
    pty.send("?").expect("White is thinking").send("go\r").expect("White played");
}

#[test]
fn the_game_outlives_a_tiny_window() {
    let home = Home::new();
    let mut pty = home.terminal("--two-player");
    pty.expect("Green to move").send("b1-c2\r").expect("Red to move");
    pty.resize(30, 8).expect("40x12").resize(40, 12).expect("Green played B1-C2");
}

#[test]
fn no_color_and_ascii_are_kept_to() {
    let home = Home::new();
    let mut command = home.command("--ascii");
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command);
    pty.expect("Your move")
        .send("b1-c2\r")
        .expect("Red played")
        .send("t\r")
        .expect("takes the lowest score");
    let raw = String::from_utf8(pty.raw.clone()).unwrap();
    assert!(raw.is_ascii());
    assert!(!raw.contains("8;5;"));
}

#[test]
fn ctrl_c_stops_a_solve_with_what_it_proved() {
    let home = Home::new();
    let mut pty = home.terminal("solve --game kalah --holes 7 --beans 6");
    pty.expect("Solving:").send("\x03").expect("What is shown is proved");
    assert_eq!(pty.end(), 0);
}

#[test]
fn a_long_search_shows_its_progress() {
    Home::new().terminal("analyze --size 8 --depth 64").expect("Searching: ");
}
