//! Every lesson is checked against the solver, under each set of rules that it can solve. A lesson on a
//! house rule is decided within two plies, so it is checked by trying every line.

use plyboard::{Exact, Game, History, Limit, Notation, Outcome, Solver};

use super::reading::lessons_for;
use super::{Lesson, Stage};
use crate::analysis::endings::Endings;
use crate::game::thinker::{self, Reply};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::options::{GameKind, Rules};

/// The rules of each board, with each value that the dialog offers for an option about captures,
/// apart from the house rule.
fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for kind in GameKind::ALL {
        for option in kind.game().options.iter().filter(|option| option.label == "Captures") {
            for offer in option.offers.iter().filter(|&&offer| offer != "longest") {
                let value = offer.split(':').next().unwrap();
                all.push(Rules::usual(kind).with(option.name, value).unwrap());
            }
        }
    }
    all
}

/// What a lesson goes by: the result, and in Kalah the margin. The length of a win does not matter.
fn result(value: Exact) -> impl PartialEq + std::fmt::Debug {
    (value.verdict(), value.margin())
}

/// The game in which the player has made `mv`, and the computer has shown what that leads to.
fn shown<G: Playable>(lesson: &Lesson<G>, mv: G::Move) -> History<G> {
    let computer = thinker::ComputerPlayer::of(&lesson.session(), &Endings::default()).thinker();
    let mut game = History::new(lesson.start);
    game.push(mv).unwrap();
    while lesson.stage(&game) == Stage::Showing {
        let Some(Reply::Computer(thought, _)) = computer(&game, &Limit::default()) else {
            panic!("the computer has no move")
        };
        game.push(thought.mv).unwrap();
    }
    game
}

/// Whether `mv` is as good as any move of `position`.
fn is_best<G: Playable>(position: &G, mv: G::Move, solver: &mut Solver<G>) -> bool {
    let best = solver.value(position, &Limit::default()).unwrap();
    result(solver.move_value(position, mv, &Limit::default()).unwrap()) == result(best)
}

fn check_against_solver<G: Playable>(lesson: &Lesson<G>, endings: &Endings) {
    let start = lesson.start;
    let mut solver = endings.quick_solver(&start);
    for mv in start.legal_moves() {
        let what =
            format!("{}, {}: {}", start.game_rules(), lesson.script.name, start.write_move(mv));
        let is_answer = lesson.answers.contains(&mv);
        assert_eq!(is_answer, is_best(&start, mv, &mut solver), "{what}");
        assert!(is_answer || !lesson.script.if_wrong.is_empty(), "{what}");
        let game = shown(lesson, mv);
        assert_eq!(lesson.stage(&game) == Stage::Done, is_answer, "{what}");
        // What the computer shows must be best play too, or it would prove nothing.
        for (position, &reply) in game.positions().iter().zip(game.moves()).skip(1) {
            assert!(is_best(position, reply, &mut solver), "{what}");
        }
    }
}

#[test]
fn the_answers_are_exactly_the_best_moves_and_the_computer_shows_best_play() {
    let endings = Endings::default();
    for rules in all_rules() {
        each_game!(rules.start(), start => {
            // The larger boards cannot be solved with optional captures.
            if start.unsolvable_rule().is_none() {
                for lesson in lessons_for(&start).unwrap() {
                    check_against_solver(&lesson, &endings);
                }
            }
        });
    }
}

#[test]
fn every_course_has_five_lessons_and_ends_with_a_small_tree() {
    for rules in all_rules() {
        each_game!(rules.start(), start => {
            let lessons = lessons_for(&start).unwrap();
            assert!(lessons.len() >= 5, "{rules}");
            let last = lessons.last().unwrap();
            assert!(last.script.opens_tree, "{rules}");
            let game = shown(last, last.answers[0]);
            let computers_turn = game.positions()[1];
            assert!(computers_turn.legal_moves().len() > 1, "{rules}");
            assert!(plyboard::perft(&computers_turn, 2) <= 12, "{rules}");
        });
    }
}

#[test]
fn a_short_move_limit_does_not_cut_a_lesson_short() {
    let rules = Rules::usual(GameKind::DEFAULT).with("move_limit", "1").unwrap();
    each_game!(rules.start(), start => {
        for lesson in lessons_for(&start).unwrap() {
            assert_eq!(lesson.start.game_rules(), Rules::usual(GameKind::DEFAULT));
        }
    });
}

/// Every set of rules that the dialog can make for a board of checkers.
fn every_combination(kind: GameKind) -> Vec<Rules> {
    let mut all = vec![Rules::usual(kind)];
    for option in kind.game().options.iter().filter(|option| !option.offers.is_empty()) {
        let values = option.offers.iter().map(|offer| offer.split(':').next().unwrap());
        let with_each_value = |&rules: &Rules| {
            values.clone().filter_map(move |value| rules.with(option.name, value).ok())
        };
        all = all.iter().flat_map(with_each_value).collect();
    }
    all
}

/// What is sure to come of `mv` within one reply: 1 for a win, -1 for a loss, and otherwise 0.
fn quick_result<G: Playable>(position: &G, mv: G::Move) -> i32 {
    let result_of = |reached: G| match reached.outcome() {
        Some(Outcome::Win(winner)) if winner == position.turn() => 1,
        Some(Outcome::Win(_)) => -1,
        _ => 0,
    };
    let next = position.play(mv);
    let after_replies = next.legal_moves().into_iter().map(|reply| result_of(next.play(reply)));
    after_replies.min().unwrap_or(result_of(next))
}

#[test]
fn every_house_rule_has_lessons_whose_answers_are_the_best_moves() {
    let boards = GameKind::DEFAULT.game().boards;
    let all = boards.iter().flat_map(|board| every_combination(board.kind));
    for rules in all.filter(|rules| rules.has_house_rules()) {
        each_game!(rules.start(), start => {
            let lessons = lessons_for(&start).unwrap();
            assert!(lessons.iter().all(|lesson| lesson.script.name != "step"), "{rules}");
            for lesson in lessons {
                let moves = lesson.start.legal_moves();
                let best = moves.iter().map(|&mv| quick_result(&lesson.start, mv)).max();
                for mv in moves {
                    let what = format!("{rules}, {}: {}", lesson.script.name, start.write_move(mv));
                    let is_answer = lesson.answers.contains(&mv);
                    assert_eq!(is_answer, Some(quick_result(&lesson.start, mv)) == best, "{what}");
                    assert!(is_answer || !lesson.script.if_wrong.is_empty(), "{what}");
                }
            }
        });
    }
}
