//! How the screens look: nothing is cut short, left behind or out of date.

use super::*;
use crate::control::tests::app_in;
use crate::control::word::Word;

/// The windows in which every screen has to look right.
const WINDOWS: [(u16, u16); 3] = [(60, 20), (80, 24), (120, 40)];

#[test]
fn a_dialog_shows_nothing_of_the_game_behind_it() {
    for keys in ["new\n", "tag\n"] {
        let mut rig = two_player(board(BoardSize::Eight));
        rig.play(keys);
        for (width, height) in WINDOWS {
            let screen = rig.screen(width, height);
            for row in screen.lines().map(str::trim).filter(|row| !row.is_empty()) {
                let is_boxed = row.starts_with(['╭', '│', '╰']) && row.ends_with(['╮', '│', '╯']);
                assert!(is_boxed, "{screen}");
            }
        }
    }
}

#[test]
fn a_refusal_goes_when_it_stops_being_true() {
    for keys in ["hint\n", "b1-a2\n"] {
        let mut rig = Rig::new(Checkers::default());
        rig.press("d1-c2\n").press(keys).expect("Wait for the computer");
        rig.play("").expect("Your move").lacks("Wait for the computer");
    }
    let mut rig = Rig::new(Checkers::default());
    rig.press("d1-c2\nredo\n").play("").expect("Your move").expect("There is no move to redo");
}

/// Checks that the menu at the end of a game from `start` is whole, on the card or else in the last row.
fn assert_menu_is_whole<G: Board>(start: G) {
    let mut rig = Rig::new(start);
    rig.play("resign\n");
    for (width, height) in WINDOWS {
        let screen = rig.screen(width, height);
        let is_on_card = screen.contains("position") && screen.contains("Start another game");
        let is_in_last_row = screen.ends_with("ballot   new");
        assert!(is_on_card || (is_in_last_row && width < 80), "{screen}");
        assert!(!screen.contains('…'), "{screen}");
    }
}

#[test]
fn the_menu_at_the_end_of_a_game_is_whole() {
    for size in [BoardSize::Four, BoardSize::Six, BoardSize::Eight] {
        assert_menu_is_whole(board(size));
    }
    assert_menu_is_whole(Kalah::default());
}

#[test]
fn a_long_title_in_a_list_ends_after_a_whole_word() {
    let screen = file(MONO).play("").screen(60, 20);
    assert!(screen.contains("no move numbers, prose in…"), "{screen}");
}

#[test]
fn the_sign_that_more_suggestions_follow_covers_no_letter() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("s");
    for width in 40..60 {
        let screen = rig.screen(width, 12);
        let row = screen.lines().last().unwrap();
        let last_word = row.trim_end_matches('›').split_whitespace().last().unwrap();
        assert!(Word::read(last_word).is_some(), "{row}");
    }
}

#[test]
fn a_square_of_8x8_has_two_rows_at_60x20_and_the_players_are_beside_it() {
    let screen = Rig::new(board(BoardSize::Eight)).screen(60, 20);
    assert_eq!(screen.lines().filter(|row| row.contains('░')).count(), 16, "{screen}");
    assert!(screen.contains("White computer"), "{screen}");
}

#[test]
fn numbers_come_and_go_and_the_choice_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let next_run = || {
        let app = App { interface: Interface::FullScreen, ..app_in(folder.path()) };
        let start = History::new(board(BoardSize::Eight));
        Rig::playing_in(app.start(Session::new(&start, Settings::default())), app, MONO)
    };
    next_run().expect("░ 19").play("numbers\n").expect("are now hidden.").lacks("░ 19");
    next_run().lacks("░ 19").play("numbers\n").expect("░ 19");
    next_run().expect("░ 19");
    Rig::new(Kalah::default()).play("numbers\n").expect("no square numbers");
}

#[test]
fn the_help_starts_with_the_five_commonest_words() {
    let mut rig = Rig::new(Checkers::default());
    let screen = rig.play("d1-c2\n").play("?").screen(60, 20);
    let rows = screen.lines().skip_while(|row| !row.contains("Start with these")).skip(1);
    let rows: Vec<&str> = rows.take_while(|row| row.contains(char::is_alphabetic)).collect();
    for word in Word::COMMONEST {
        assert!(rows.concat().contains(&format!(" {}  ", word.text())), "{screen}");
    }
}

#[test]
fn the_rules_of_4x4_and_their_pictures_fit_the_usual_window() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("rules\n").expect("Leave your opponent").expect("r . G .").lacks("scroll");
}

#[test]
fn a_long_briefing_covers_no_square_of_8x8() {
    let mut rig = two_player(board(BoardSize::Eight));
    let screen = rig.play("learn\n").screen(60, 20);
    assert_eq!(screen.lines().filter(|row| row.contains('░')).count(), 16, "{screen}");
}
