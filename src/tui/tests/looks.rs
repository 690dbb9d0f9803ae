//! How the screens look: nothing is cut short, left behind or out of date.

use super::*;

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
