//! Themes, the ladder, dead draws and a puzzle's hints, on the screen.

use super::*;

#[test]
fn a_theme_shows_while_it_is_chosen_and_stays_only_on_enter() {
    let colour = Features { colour: true, ..MONO };
    let mut rig = Rig::with(Checkers::default(), Settings::default(), colour);
    // The colours of the dark squares in three of the themes.
    const WOOD: u8 = 137;
    const TOURNAMENT: u8 = 65;
    const SLATE: u8 = 67;
    let mut colours_after = |keys| {
        let painted = rig.play(keys).painted();
        let mut colours = vec![WOOD, TOURNAMENT, SLATE];
        colours.retain(|colour| painted.contains(&format!("on {colour} ")));
        colours
    };
    assert_eq!(colours_after("theme\n→→"), [TOURNAMENT]);
    assert_eq!(colours_after("~"), [WOOD]);
    assert_eq!(colours_after("theme sl\nflip\n"), [SLATE]);
    rig.play("theme pink\n").expect("wood, tournament, slate or contrast");
}

#[test]
fn the_dialog_shows_the_rungs_and_the_clock_only_when_asked() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("n\n").lacks("Strength").lacks("Clock").play("↓↓←←←↓→↓↓→↓→→→\n");
    rig.expect("strength 2 · ballot · 5+3").expect("5:00 you");
    rig.play("strength auto\n").expect("strength 1 (auto)");
    rig.lacks("helped").play("strength 11\n").expect("from 1 to 10");
}

#[test]
fn enter_agrees_a_dead_draw_unless_the_player_has_played_on() {
    let dead = || Rig::new(four("B:WKc4:BKb1"));
    dead().expect("dead draw").play("\n").expect("Draw (agreed)");
    dead().play("~").lacks("dead draw").play("\n").expect("Now pick");
    // Green wins this one.
    Rig::new(four("B:WKa4:BKd1")).lacks("dead");
}

#[test]
fn a_puzzles_first_hint_picks_up_the_piece_and_its_second_shows_the_move() {
    let mut rig = puzzle();
    rig.play("hint\n").expect("Hint: move the piece on").expect("›").lacks("◆");
    rig.play("hint\n").expect("wins in").expect("◆");
}
