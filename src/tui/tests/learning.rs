//! The lessons on the full screen.

use super::*;

fn lesson<G: Board>(position: G, number: usize) -> Rig {
    Rig::playing(app().lessons(&position, Some(number), Settings::auto(1)).unwrap(), MONO)
}

#[test]
fn a_wrong_move_stays_on_the_board_until_enter_tries_again() {
    let mut rig = lesson(Checkers::default(), 3);
    assert_snapshot!("lesson", rig.text());
    rig.play("a2-b3\n").expect("Not yet.").expect("A4xC2").play("\n").lacks("Not yet.");
    rig.play("d3-c4\n").expect("Done!").play("\n").expect("Lesson 4 of 8");
}

#[test]
fn enter_leads_from_the_last_lesson_to_its_tree_and_then_to_a_game() {
    let mut rig = lesson(Checkers::default(), 8);
    rig.play("d1-c2\n").expect("Done!").play("\n").expect("behind").play("~").play("\n");
    rig.expect("strength ").expect("Your move.");
}

/// Checks that the whole task of each lesson is on a small screen.
fn check_tasks_fit<G: Board>(position: G) {
    let mut number = 1;
    while let Ok(game) = app().lessons(&position, Some(number), Settings::auto(1)) {
        let task = game.course.as_ref().unwrap().lesson().script.task.clone();
        let screen = Rig::playing(game, MONO).screen(60, 20);
        for word in task.split(' ') {
            assert!(screen.contains(word), "{word} is not in:\n{screen}");
        }
        number += 1;
    }
    assert!(number > 5);
}

#[test]
fn every_task_fits_a_small_window() {
    check_tasks_fit(Checkers::default());
    check_tasks_fit(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    check_tasks_fit(Kalah::default());
}

#[test]
fn enter_picks_the_king_in_the_lesson_on_the_draw() {
    let mut rig = lesson(Checkers::default(), 6);
    rig.expect("The draw").lacks("play on").play("\n").expect("marked square");
}

#[test]
fn a_jump_that_enter_has_completed_asks_only_for_enter() {
    let mut rig = lesson(board(BoardSize::Eight), 3);
    rig.play("11x18\n").expect("11x18x25").expect("Press Enter to play").play("\n").expect("Done!");
}
