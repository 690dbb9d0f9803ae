//! The screens, driven without a terminal.

mod study;

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use insta::assert_snapshot;
use plyboard::{BoardSize, Checkers, CheckersRules, Kalah, Side};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::input::{Event, Input, Targets};
use super::shell::Shell;
use super::theme::Theme;
use crate::game::any::Offered;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::launch::{Launch, OpenFile, Opening, Overrides};
use crate::pdn::collection::Collection;
use crate::storage::saver::Saver;
use plyboard::Level;

/// Without colour, everything on a screen shows in its text.
pub const MONO: Theme = Theme { colour: false, ascii: false, eighths: true };

/// Shared, so that the tables are built once.
static ENDINGS: std::sync::LazyLock<crate::analysis::endings::Endings> =
    std::sync::LazyLock::new(Default::default);

pub struct Rig {
    shell: Shell,
    wakes: Receiver<Event>,
    /// The screens' clock, which the tests move.
    now: Instant,
    targets: Targets,
}

impl Rig {
    fn open(opening: Opening, theme: Theme) -> Rig {
        let (waker, wakes) = channel();
        let launch = Launch {
            opening,
            saver: Saver::default(),
            endings: ENDINGS.clone(),
            coach: false,
            remind: false,
            warnings: Vec::new(),
        };
        let mut rig = Rig {
            shell: Shell::new(launch, theme, waker),
            wakes,
            now: Instant::now(),
            targets: Vec::new(),
        };
        rig.screen(80, 24);
        rig
    }

    pub fn showing(screen: Box<dyn super::screen::Screen>, theme: Theme) -> Rig {
        let (waker, wakes) = channel();
        let shell = Shell::showing(screen, theme, waker);
        let mut rig = Rig { shell, wakes, now: Instant::now(), targets: Vec::new() };
        rig.screen(80, 24);
        rig
    }

    pub fn seated<G: Offered>(start: G, seating: Seating, level: Level) -> Rig {
        Rig::open(
            Opening::Play(Box::new(G::wrap(Session::new(
                start,
                Settings { seating, level, seed: 1 },
            )))),
            MONO,
        )
    }

    pub fn new<G: Offered>(start: G) -> Rig {
        Rig::seated(start, Seating::Versus(Side::First), Level::Medium)
    }

    /// Presses keys, with arrows written as such and Escape as `~`.
    pub fn press(&mut self, keys: &str) -> &mut Rig {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '\n' => KeyCode::Enter,
                '~' => KeyCode::Esc,
                letter => KeyCode::Char(letter),
            };
            let _ = self.shell.handle(Input::Key(code));
        }
        self
    }

    pub fn tick(&mut self) -> &mut Rig {
        self.now = self.now.max(Instant::now()) + Duration::from_secs(1);
        self.shell.advance(self.now);
        self
    }

    /// Presses keys, and waits for all that follows from them.
    pub fn play(&mut self, keys: &str) -> &mut Rig {
        self.press(keys);
        while self.tick().shell.is_busy() {
            let _ = self.wakes.recv_timeout(Duration::from_millis(2));
        }
        self
    }

    pub fn screen(&mut self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.targets = self.shell.draw(&mut buffer);
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    /// The 80x24 screen, then a letter for the style of each of its cells, then what those mean.
    pub fn painted(&mut self) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        self.shell.draw(&mut buffer);
        let letters: Vec<_> = ['.'].into_iter().chain('a'..='z').chain('A'..='Z').collect();
        let mut styles = vec!["Reset on Reset NONE".to_owned()];
        let mut letter = |cell: &ratatui::buffer::Cell| {
            let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
            styles.extend((!styles.contains(&style)).then(|| style.clone()));
            letters[styles.iter().position(|known| *known == style).unwrap()]
        };
        let rows = buffer.content.chunks(80).map(|row| row.iter().map(&mut letter).collect());
        let rows: Vec<String> = rows.collect();
        let key = letters.iter().zip(styles).map(|(letter, style)| format!("{letter} {style}"));
        [self.text()].into_iter().chain(rows).chain(key).collect::<Vec<_>>().join("\n")
    }

    pub fn text(&mut self) -> String {
        self.screen(80, 24)
    }

    #[track_caller]
    pub fn expect(&mut self, part: &str) -> &mut Rig {
        let text = self.text();
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
        self
    }
}

fn board(size: BoardSize) -> Checkers {
    Checkers::new(CheckersRules::new(size))
}

pub fn eight(fen: &str) -> Checkers {
    Checkers::from_fen(CheckersRules::new(BoardSize::Eight), fen).unwrap()
}

pub fn two_player<G: Offered>(start: G) -> Rig {
    Rig::seated(start, Seating::TwoPlayer, Level::Medium)
}

fn file() -> Opening {
    let text = include_str!("../../tests/data/quirks.pdn").into();
    Opening::Browse(
        OpenFile {
            collection: Collection::of_text(Path::new("quirks.pdn"), text).unwrap(),
            overrides: Overrides::default(),
        },
        None,
    )
}

const RED_WINS: &str = "b1a2\nc4b3\nd1c2\nb3d1\na2b3\na4c2\n";

#[test]
fn game_screens() {
    let mut rig = Rig::new(Checkers::default());

    assert_snapshot!("smallest", rig.screen(40, 12));
    assert_snapshot!("too_small", rig.screen(24, 5));
    assert_snapshot!("start", rig.text());
    assert_snapshot!("picked_with_coach", rig.play("d1-c2\n").play("o\n").text());
    assert_snapshot!("help", rig.play("?").text());
    assert_snapshot!("new_game", rig.play("~n").text());
    assert_snapshot!("game_over", two_player(Checkers::default()).play(RED_WINS).text());
    assert_snapshot!("six", Rig::new(board(BoardSize::Six)).text());
    assert_snapshot!(
        "eight_compulsory",
        two_player(board(BoardSize::Eight)).play("11-15\n22-18\n").text()
    );
    assert_snapshot!("kalah_largest", Rig::new(Kalah::new(8, 12).unwrap()).text());
    assert_snapshot!("kalah_smallest", Rig::new(Kalah::new(8, 12).unwrap()).screen(40, 12));
}

#[test]
fn screens_in_colour() {
    fn coloured<G: Offered>(start: G) -> Rig {
        let settings = Settings { seating: Seating::TwoPlayer, ..Settings::default() };
        Rig::open(
            Opening::Play(Box::new(G::wrap(Session::new(start, settings)))),
            Theme { colour: true, ..MONO },
        )
    }
    let small = || coloured(Checkers::default());
    assert_snapshot!("colour_picked", small().play("d1-c2\n").play("o\n").painted());
    assert_snapshot!("colour_eight", coloured(eight("B:WK14,22,30:B1,K9")).painted());
    assert_snapshot!("colour_kalah", coloured(Kalah::default()).play("2\n").painted());
}

#[test]
fn every_view_has_help_that_lists_its_own_keys() {
    for (keys, help) in
        [("", "resign"), ("t", "switch pruning"), ("v", "play on from here"), ("n", "choose a row")]
    {
        let mut rig = Rig::new(Checkers::default());
        let before = rig.play(keys).expect("? help").text();
        assert_eq!(rig.play("?").expect(help).play("?").text(), before);
    }
    Rig::open(file(), MONO).play("?").expect("choose a game");
}

#[test]
fn the_caret_moves_in_both_text_fields() {
    let mut rig = two_player(Checkers::default());
    rig.play("bc2←←1\n").expect("B1-C2").play("sab←/←x").expect("> ax/b");
    rig.shell.paste("q\n\x1b");
    rig.expect("> axq \u{fffd}/b");
}

#[test]
fn the_whole_of_the_computers_turn_is_told() {
    let start: Kalah = "N:4,4,4,4,4,4,0:0,0,0,0,2,0,0".parse().unwrap();
    let mut rig = Rig::new(start);
    rig.play("").expect("North played holes 5 and 6.");
    let mut rig =
        Rig::new(Checkers::from_fen(Checkers::default().rules(), "B:Wc2,a4:Bb1").unwrap());
    rig.play("b1xd3\n").expect("You took a piece. Red played A4-B3.").expect("took ●");
    rig.expect("Looking 2 moves ahead, it thinks");
    assert!(!rig.text().contains("plies") && rig.play("o").text().contains("at 3 plies"));
}

#[test]
fn once_the_move_box_holds_text_letters_go_into_it() {
    let mut rig = two_player(Checkers::default());
    rig.play("help").expect("> help_").play("\n").expect("Help: 4x4 checkers");
    rig.play("~draw\n").expect("Does Red accept?").play("y").expect("Draw (agreed)");
}

#[test]
fn the_end_of_a_game_names_its_reason_and_the_ways_on() {
    let from = |fen| Rig::new(Checkers::from_fen(Checkers::default().rules(), fen).unwrap());
    from("B:Wc2:Bb1").play("b1d3\n").expect("YOU WIN").expect("All Red's pieces are captured.");
    from("B:Wa2:Bb1,Kc2").play("c2d3\n").expect("All Red's pieces are blocked.");
    let mut rig = Rig::new(Checkers::default());
    rig.play("zy").expect("w rematch as Red").play("w").expect("Red   you");
    rig.play("zy").expect("+ next level: hard").play("+").expect("4x4 checkers · hard");
}

#[test]
fn the_dialog_offers_the_rule_options_and_describes_the_level() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n↓↓→")
        .expect("a draw is the best result there is")
        .play("↓↓→\n?")
        .expect("Jumping is compulsory");
    rig.play("~n←↓↓↓↓←←↓←↓→\n?").expect("even if there");
    assert_eq!(rig.play("~").text().matches('●').count(), 2 * 4 * 3);
}

#[test]
fn a_position_is_set_up_solved_and_played_by_the_side_to_move() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n↑→\ncp").expect("Green has no pieces.");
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
    rig.play("n↑→\n\n→→\n↑x").expect("S:2,1,1:0,1,0").play("←xp").expect("North's holes are empty");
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
    rig.play("u").expect("move 1 of 20").play("r").expect("move 2 of 20");
    rig.play("ub1-c2\n").play("r").expect("There is no move to redo");
    rig.play("zn")
        .expect("Your move")
        .play("zy")
        .expect("Red wins (you resigned)")
        .play("u")
        .expect("Your move");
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
    let letters = |rig: &mut Rig| rig.text().matches("|w |").count();
    assert_eq!((letters(&mut rig), letters(rig.play(""))), (2, 1));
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
    rig.play("n←↓↓→↓→\n").expect("Kalah · hard").expect("North you");
    rig.play("n←↓←↑←←\n").expect("Puzzle 1").expect("Only one move wins");
}

#[test]
fn a_word_that_opens_the_dialog_starts_no_game() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("undo\n").expect("New game").expect("Letters do nothing here");
    assert!(!rig.play("\n").text().contains("New game"));
}

#[test]
fn the_coach_can_label_every_move_of_a_crowded_position() {
    let mut rig = two_player("S:1,1,1,1,1,1,1,1,0:1,0,0,0,0,0,0,0,40".parse::<Kalah>().unwrap());
    assert_eq!(rig.play("o").text().matches("loses by").count(), 8);
    // These do not fit the panel, so the piece under the cursor has its moves listed below.
    let mut rig = two_player(eight("B:W29:BK6,K8,K14,K16,K23"));
    rig.play("o↓↓↓↓↓↓↓→→→→→→→←↑↑↑↑↑←").expect(" 23-");
    assert!(["23-18", "23-19", "23-26", "23-27"].iter().all(|mv| rig.text().contains(mv)));
}

proptest! {
    #![proptest_config(Config { cases: 120, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_input_at_any_size_draws_within_the_theme(
        (game, colour, ascii) in (0..7, any::<bool>(), any::<bool>()),
        steps in proptest::collection::vec((
            "[←→↑↓\n\n\n~ .,tvn?uroilpwzym1-6b+]{1,3}",
            any::<proptest::sample::Index>(),
            prop_oneof![8 => (40..130u16, 12..45u16), 1 => (1..45u16, 1..14u16), 1 => select(&[(40, 12), (80, 24), (500, 12), (40, 200)])],
        ), 30),
    ) {
        fn play<G: Offered>(start: G) -> Opening {
            Opening::Play(Box::new(G::wrap(Session::new(start, Settings { level: Level::Random, ..Settings::default() }))))
        }
        let opening = match game {
            0 => play(Checkers::default()),
            1 => play(board(BoardSize::Six)),
            2 => play(eight("B:W6,7,8,14,15,16,22,23,24:BK1,K9,K17,K25")),
            3 => play(Kalah::new(1, 1).unwrap()),
            4 => play(Kalah::new(8, 12).unwrap()),
            5 => play("S:200,0,1:3,1,50".parse::<Kalah>().unwrap()),
            _ => file(),
        };
        let mut rig = Rig::open(opening, Theme { colour, ascii, eighths: colour });
        for (keys, click, (width, height)) in steps {
            if !rig.targets.is_empty() {
                let _ = rig.shell.handle(click.get(&rig.targets).1);
            }
            let text = rig.press(&keys).tick().screen(width, height);
            prop_assert!(text.is_ascii() || !ascii, "{text}");
        }
    }
}

#[test]
fn every_view_fits_the_largest_and_the_smallest_window() {
    for keys in ["", "t", "v", "?", "n"] {
        for mut rig in [
            Rig::new(Checkers::default()),
            Rig::new(board(BoardSize::Eight)),
            Rig::new(Kalah::default()),
        ] {
            assert_eq!(rig.play(keys).screen(1, 1), "E");
            for (width, height) in [(40, 12), (500, 200)] {
                let text = rig.screen(width, height);
                assert!(text.contains("q quit") || text.contains("esc "), "{text}");
            }
        }
    }
}

#[cfg(unix)]
#[allow(dead_code)]
#[path = "../../tests/common/pty.rs"]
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
