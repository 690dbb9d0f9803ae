//! Themes, the ladder, dead draws and a puzzle's hints, on the screen.

use super::*;
use crate::puzzle::series::Wanted;

#[test]
fn a_theme_shows_while_it_is_chosen_and_stays_only_on_enter() {
    let colour = Features { colour: true, ..MONO };
    let mut rig = Rig::with(Checkers::default(), Settings::default(), colour);
    let mut squares = |keys| {
        let painted = rig.play(keys).painted();
        [137, 65, 67].map(|dark| painted.contains(&format!("on {dark} ")))
    };
    assert_eq!(squares("theme\n→→"), [false, true, false]);
    assert_eq!(squares("~"), [true, false, false]);
    assert_eq!(squares("theme sl\nflip\n"), [false, false, true]);
    rig.play("theme pink\n").expect("wood, tournament, slate or contrast");
}

#[test]
fn the_dialog_shows_the_rungs_and_the_clock_only_when_asked() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n\n").lacks("Strength").lacks("Clock").play("↓↓←←←↓→↓↓→↓→→→\n");
    rig.expect("strength 4 · ballot · 5+3").expect("5:00 you");
    rig.play("strength auto\n")
        .expect("You have no rating yet, so you play strength 3.")
        .expect("(auto)");
    rig.lacks("helped").play("strength 11\n").expect("from 1 to 10");
}

#[test]
fn enter_agrees_a_dead_draw_unless_the_player_has_played_on() {
    let dead = || Rig::new(Checkers::from_fen(Checkers::default().rules(), "B:WKc4:BKb1").unwrap());
    dead().expect("dead draw").play("\n").expect("Draw (agreed)");
    dead().play("~").lacks("dead draw").play("\n").expect("Now pick");
    // Green wins this one.
    Rig::new(Checkers::from_fen(Checkers::default().rules(), "B:WKa4:BKd1").unwrap()).lacks("dead");
}

#[test]
fn a_puzzles_first_hint_picks_up_the_piece_and_its_second_shows_the_move() {
    let puzzle = app().puzzles(Checkers::default(), 1, Wanted::Mixed).unwrap();
    let mut rig = Rig::playing(puzzle, MONO);
    rig.play("hint\n").expect("Hint: move the piece on").expect("›").lacks("◆");
    rig.play("hint\n").expect("wins in").expect("◆");
}
