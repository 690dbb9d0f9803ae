//! The screens, driven without a terminal. `rig.rs` has the means, and says how keys are written.

mod coming_back;
mod faults;
mod learning;
mod looks;
mod prompt;
mod rig;
mod study;

use std::path::Path;
use std::sync::mpsc::channel;

use crossterm::event::KeyCode;
use insta::assert_snapshot;
use plyboard::{BoardSize, Checkers, CheckersRules, History, Kalah, Level, Side};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::board::Board;
use super::input::Input;
use super::style::Features;
use crate::app::{App, Interface};
use crate::control::tests::seeded;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::puzzle::series::Wanted;
use rig::app;
pub use rig::{MONO, Rig};

/// The start of checkers on a board of this `size`.
fn board(size: BoardSize) -> Checkers {
    Checkers::new(CheckersRules::new(size))
}

/// The position of 4x4 checkers that `fen` gives.
fn four(fen: &str) -> Checkers {
    Checkers::from_fen(Checkers::default().rules(), fen).unwrap()
}

/// The position of 8x8 checkers that `fen` gives.
pub fn eight(fen: &str) -> Checkers {
    Checkers::from_fen(CheckersRules::new(BoardSize::Eight), fen).unwrap()
}

/// A rig with a game of two players from `start`.
pub fn two_player<G: Board>(start: G) -> Rig {
    Rig::seated(start, Seating::TwoPlayer, Level::Medium)
}

/// A rig with a puzzle of 4x4 checkers.
fn puzzle() -> Rig {
    Rig::playing(app().puzzles(Checkers::default(), 1, Wanted::Mixed).unwrap(), MONO)
}

/// A rig with the list of a file of several games.
fn file(features: Features) -> Rig {
    Rig::open("quirks.pdn", include_str!("../../tests/data/quirks.pdn"), features)
}

/// The keys for a whole game of 4x4 checkers between two players.
const RED_WINS: &str = "b1a2\nc4b3\nd1c2\nb3d1\na2b3\na4c2\n";

#[test]
fn game_screens() {
    let mut rig = Rig::new(Checkers::default());

    assert_snapshot!("smallest", rig.screen(40, 12));
    assert_snapshot!("too_small", rig.screen(24, 5));
    assert_snapshot!("start", rig.text());
    assert_snapshot!("picked_with_coach", rig.play("d1-c2\n").play("coach\n\n").text());
    assert_snapshot!("help", rig.play("?").text());
    assert_snapshot!("new_game", rig.play("~~n\n").text());
    assert_snapshot!("game_over", two_player(Checkers::default()).play(RED_WINS).text());
    assert_snapshot!("six", Rig::new(board(BoardSize::Six)).text());
    let mut rig = two_player(board(BoardSize::Eight));
    assert_snapshot!("eight_compulsory", rig.play("11-15\n22-18\n").text());
    assert_snapshot!("kalah_largest", Rig::new(Kalah::new(8, 12).unwrap()).text());
    assert_snapshot!("kalah_smallest", Rig::new(Kalah::new(8, 12).unwrap()).screen(40, 12));
}

#[test]
fn screens_in_colour() {
    fn coloured<G: Board>(start: G) -> Rig {
        let settings = Settings { seating: Seating::TwoPlayer, ..Settings::default() };
        Rig::with(start, settings, Features { colour: true, ..MONO })
    }
    let mut small = coloured(Checkers::default());
    assert_snapshot!("colour_picked", small.play("d1-c2\n").play("coach\n\n").painted());
    assert_snapshot!("colour_eight", coloured(eight("B:WK14,22,30:B1,K9")).painted());
    assert_snapshot!("colour_kalah", coloured(Kalah::default()).play("2\n").painted());
}

#[test]
fn every_view_has_help_that_lists_its_own_keys() {
    for (keys, help) in [
        ("", "resign"),
        ("t\n", "switch pruning"),
        ("review\n", "play on from here"),
        ("n\n", "choose a row"),
    ] {
        let mut rig = Rig::new(Checkers::default());
        let before = rig.play(keys).expect("help").text();
        assert_eq!(rig.play("?").expect(help).play("?").text(), before);
    }
    file(MONO).play("?").expect("choose a game");
}

#[test]
fn the_whole_of_the_computers_turn_is_told() {
    let start: Kalah = "N:4,4,4,4,4,4,0:0,0,0,0,2,0,0".parse().unwrap();
    let mut rig = Rig::new(start);
    rig.play("").expect("North played holes 5 and 6.");

    let mut rig = Rig::new(four("B:Wc2,a4:Bb1"));
    rig.play("b1xd3\n").expect("You took a piece. Red played A4-B3.").expect("took ●");
    rig.expect("It searched ").lacks("thinks");
    rig.lacks("plies").play("coach\n").expect("at 3 plies");
    rig.expect("Looking 2 moves ahead, it thinks");
}

#[test]
fn the_end_of_a_game_names_its_reason_and_the_ways_on() {
    let from = |fen| Rig::new(four(fen));
    from("B:Wc2:Bb1").play("b1d3\n").expect("YOU WIN").expect("All Red's pieces are captured.");
    from("B:Wa2:Bb1,Kc2").play("c2d3\n").expect("All Red's pieces are blocked.");
    // On 4x4 `hard` cannot be beaten, so it is not the first offer to whoever beats `medium`.
    from("B:Wc2:Bb1").play("b1d3\n").expect("▸ Play as Red").expect("Next level: hard");
    Rig::seated(four("B:Wc2:Bb1"), Seating::Versus(Side::First), Level::Easy)
        .play("b1d3\n")
        .expect("▸ Next level: medium")
        .play("\n")
        .expect("4x4 checkers · medium");
    let mut rig = Rig::new(Checkers::default());
    rig.play("resign\n").expect("▸ Review the game").lacks("Next level");
    rig.play("↓↓")
        .expect("▸ Go down: easy")
        .play("↓")
        .expect("▸ Play as Red")
        .play("\n")
        .expect("Red   you");
    rig.play("resign\n\n").expect("Review");
}

#[test]
fn the_dialog_offers_the_rule_options_and_describes_the_level() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n\n↓↓→")
        .expect("a draw is the best result there is")
        .lacks("Captures")
        .play("↓↓↓↓→\nrules\n")
        .expect("Jumping is compulsory");
    rig.play("~n\n←↓↓↓↓↓↓←←↓←↓→\nrules\n").expect("even if there");
    assert_eq!(rig.play("~").text().matches('●').count(), 2 * 4 * 3);
}

#[test]
fn a_position_is_set_up_solved_and_played_by_the_side_to_move() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n\n↓↓↓↓←\ncp").expect("Green has no pieces.");
    rig.play("↓↓↓\n")
        .expect("Pieces stand on the dark squares.")
        .play("→3\n→↑1\np")
        .expect("would have been crowned");
    rig.play("←↓4\nw")
        .expect("W:WKb1:Bc2")
        .play("s")
        .expect("Solved for Red: wins in 1. Best is B1xD3.");
    rig.play("p").expect("Red   you").play("b1d3\n").expect("YOU WIN");

    let mut rig = Rig::new(Kalah::new(2, 1).unwrap());
    rig.play("n\n↓↓↓↓←\n\n→→\n↑x")
        .expect("S:2,1,1:0,1,0")
        .play("←xp")
        .expect("North's holes are empty");
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    let mut rig = Rig::new(Checkers::default());
    let before = rig.text();
    rig.play("a4-b3\n").expect("A4 is not your piece");
    assert_eq!(rig.play("~").text(), before);
    rig.play("\n↑\n").expect("B1-B2: pieces move diagonally");
    assert_eq!(rig.play("~").text(), before);
}

#[test]
fn undo_and_redo_step_over_the_computers_reply() {
    let mut rig = Rig::new(Checkers::default());
    rig.press("d1-c2\n").expect("You played D1-C2").play("").expect("move 2 of 20");
    rig.play("u\n").expect("move 1 of 20").play("redo\n").expect("move 2 of 20");
    rig.play("<b1-c2\n").play(">").expect("There is no move to redo");
    rig.play("resi\n~").expect("Your move").play("resign\n").expect("Red wins (you resigned)");
    rig.play("u\n").play("~").expect("Your move");
}

#[test]
fn a_multi_jump_is_entered_hop_by_hop_and_can_be_cancelled() {
    let mut rig = two_player(eight("B:W14,16,23,32:B9,11"));
    rig.play("→→→→→→→↓↓↓←↑↑\n←←↑↑\n").expect("Jump again");
    rig.play("←←↓↓\n").expect("Finish the jump");
    rig.play("~").expect("A capture is compulsory").expect("4 pieces");
    rig.play("\n←←↑↑\n←←↑↑\n").expect("Black played 9x18x27 and took 2 pieces.");
}

#[test]
fn the_computers_multi_jump_is_shown_hop_by_hop() {
    let mut rig =
        Rig::seated(eight("B:W14,23,30:B9"), Seating::Versus(Side::Second), Level::Medium);
    while !rig.tick().text().contains("Black played") {
        std::thread::yield_now();
    }
    let white_men = |rig: &mut Rig| rig.text().matches("|w |").count();
    assert_eq!(white_men(&mut rig), 2);
    assert_eq!(white_men(rig.play("")), 1);
}

#[test]
fn a_sowing_is_animated_and_a_key_skips_it_without_playing() {
    let mut rig = Rig::new(Kalah::default());
    assert_eq!(rig.press("3\n").text().matches('●').count(), 45);
    assert_eq!(rig.tick().text().matches('●').count(), 46);
    assert_eq!(rig.press("\n").text().matches('●').count(), 48);
    rig.expect("You earned an extra move.");
}

#[test]
fn the_dialog_starts_other_games_and_puzzles() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n\n←↓↓→↓→\n").expect("Kalah · hard").expect("North you");
    rig.play("n\n←↓←↑←←\n").lacks("move 1 of").expect("Puzzle 1").expect("Only one move wins");
}

#[test]
fn the_coach_can_label_every_move_of_a_crowded_position() {
    let mut rig = two_player("S:1,1,1,1,1,1,1,1,0:1,0,0,0,0,0,0,0,40".parse::<Kalah>().unwrap());
    assert_eq!(rig.play("coach\n").text().matches("loses by").count(), 8);
    // These do not fit the panel, so the piece under the cursor has its moves listed below.
    let mut rig = two_player(eight("B:W29:BK6,K8,K14,K16,K23"));
    rig.play("coach\n↓↓↓↓↓↓↓→→→→→→→←↑↑↑↑↑←").expect(" 23-");
    for mv in ["23-18", "23-19", "23-26", "23-27"] {
        rig.expect(mv);
    }
}

/// How many rigs [`awkward_rig`] can make.
const AWKWARD_RIGS: usize = 7;

/// The rig with this `number`, among some whose boards and lists are hard to fit on a screen.
fn awkward_rig(number: usize, features: Features) -> Rig {
    let settings = Settings { level: Level::Random, ..Settings::default() };
    match number {
        0 => Rig::with(Checkers::default(), settings, features),
        1 => Rig::with(board(BoardSize::Six), settings, features),
        2 => Rig::with(eight("B:W6,7,8,14,15,16,22,23,24:BK1,K9,K17,K25"), settings, features),
        3 => Rig::with(Kalah::new(1, 1).unwrap(), settings, features),
        4 => Rig::with(Kalah::new(8, 12).unwrap(), settings, features),
        5 => Rig::with("S:200,0,1:3,1,50".parse::<Kalah>().unwrap(), settings, features),
        _ => file(features),
    }
}

/// A pattern for a few keys, or for a whole word that changes the view.
const ANY_KEYS: &str = "[←→↑↓\n\n\n~ \t.,<>tvn?uropwx1-6b+é]{1,3}|\
    ~(review|tree|new|coach|hint|engine|setup|resign|swap|comment|level|tag|board)\n";

/// The width and the height of a window. Most are ordinary, and some are tiny or extreme.
fn any_window() -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![
        8 => (40..130u16, 12..45u16),
        1 => (1..45u16, 1..14u16),
        1 => select(&[(40, 12), (80, 24), (500, 12), (40, 200)]),
    ]
}

proptest! {
    #![proptest_config(seeded(45))]

    #[test]
    fn any_input_at_any_size_draws_what_the_terminal_can_show(
        number in 0..AWKWARD_RIGS,
        colour in any::<bool>(),
        ascii in any::<bool>(),
        steps in prop::collection::vec((ANY_KEYS, any::<Index>(), any_window()), 30),
    ) {
        let mut rig = awkward_rig(number, Features { colour, ascii, eighths: colour });
        for (keys, click, (width, height)) in steps {
            rig.click_any(click);
            let text = rig.press(&keys).tick().screen(width, height);
            if ascii {
                prop_assert!(text.is_ascii(), "{text}");
            }
        }
    }
}

#[test]
fn every_view_fits_the_largest_and_the_smallest_window() {
    for keys in ["", "t\n", "review\n", "?", "n\n"] {
        for mut rig in [
            Rig::new(Checkers::default()),
            Rig::new(board(BoardSize::Eight)),
            Rig::new(Kalah::default()),
        ] {
            assert_eq!(rig.play(keys).screen(1, 1), "E");
            for (width, height) in [(40, 12), (500, 200)] {
                let text = rig.screen(width, height);
                let ways_out = ["help  quit", "help  close", "esc "];
                assert!(ways_out.iter().any(|way| text.contains(way)), "{text}");
            }
        }
    }
}

#[cfg(unix)]
#[allow(dead_code)]
#[path = "../../tests/suite/common/pty.rs"]
mod pty;

/// Runs itself again on a pseudo-terminal, where it panics on another thread.
#[cfg(unix)]
#[test]
fn a_panic_restores_the_terminal() {
    const INSIDE: &str = "PLYBOARD_TEST_PANIC";
    if std::env::var_os(INSIDE).is_some() {
        let (events, _inbox) = channel();
        let _guard = super::terminal::Guard::enter(&events).unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
    }
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env(INSIDE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut pty = pty::Pty::spawn(command);
    assert_eq!(pty.end(), 101);
    assert!(String::from_utf8_lossy(&pty.raw).contains("\x1b[?1049h"));
    assert!(pty.is_restored() && pty.text().contains("on purpose"), "{}", pty.text());
}
