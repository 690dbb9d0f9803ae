//! The explorer and the quiz, driven without a terminal.

use insta::assert_snapshot;
use plyboard::{Checkers, Kalah, Level, Side};

use super::typed_screen;
use crate::classroom::tree_position::TreePosition;
use crate::game::settings::Seating;
use crate::tui::style::Features;
use crate::tui::tests::{MONO, Rig, eight, two_player};

const TEXTBOOK: &str = "((3 12 8)(2 4 6)(14 5 2))";

fn typed(text: &str, is_quiz: bool, features: Features) -> Rig {
    Rig::showing(
        typed_screen(TreePosition::new(&text.parse().unwrap()), "Tree", true, is_quiz),
        features,
    )
}

/// The explorer of a 4x4 position whose whole tree fits on the screen.
fn small_game_tree() -> Rig {
    let mut rig = two_player(Checkers::default());
    rig.play("d1c2\nc4b3\n").play("t\n");
    rig
}

#[test]
fn screens() {
    assert_snapshot!("drawn", small_game_tree().text());
    assert_snapshot!("projector", small_game_tree().play("n").screen(64, 17));
    assert_snapshot!("outline", small_game_tree().play("v").text());
    assert_snapshot!(
        "typed",
        typed(TEXTBOOK, false, Features { colour: true, ..MONO }).play("").play("n").painted()
    );
    assert_snapshot!(
        "quiz",
        typed(TEXTBOOK, true, MONO).play("-inf inf\nn\nn\n3\n3 inf\nno\n").text()
    );
}

#[test]
fn a_cut_off_states_its_test_and_finished_subtrees_stay() {
    let mut rig = typed(TEXTBOOK, false, MONO);
    rig.play("").play(".").expect("goes down to B").play(".").expect("so β = 3");
    rig.play("n").expect("MIN can get 2 here, so β = 2. MAX already has α = 3 by B.");
    rig.expect("(3 ≥ 2)").expect("12").play("n").expect("The search is over.");
}

#[test]
fn a_typed_tree_opens_unsolved_and_asks_before_each_value() {
    let mut rig = typed("((3 12)((2 1)(15 16)))", false, MONO);
    rig.play("").expect("15").expect("alpha-beta ?").lacks("✗").lacks("=3");
    rig.play("...").expect("What does MIN return from B?").expect("B ▼?").lacks("=3");
    rig.play(".").expect("B ▼=3").play(".....").expect("Is the rest of C cut?").lacks("✗");
    rig.play("p").expect("D ▲=2").expect("C ▼?").play("p").play(".").expect("✗15");
    rig.play("p")
        .play("n")
        .expect("The search is over.")
        .play("p")
        .expect("The search starts")
        .lacks("✗");
}

#[test]
fn the_folds_of_an_unsolved_tree_do_not_follow_its_best_line() {
    let opened = |first: u8| {
        let branch = |leaf| format!("({})", format!("({leaf} 2 3)").repeat(3));
        let text = format!("({}{}{})", branch(first), branch(5).repeat(3), branch(7));
        typed(&text, false, MONO).play("").text().replace(|c: char| c.is_ascii_digit(), "0")
    };
    assert_eq!(opened(1), opened(9));
}

#[test]
fn an_edited_leaf_changes_the_cuts() {
    let mut rig = typed(TEXTBOOK, false, MONO);
    rig.play("").play("s").expect("✗4").play("↓→↓e").expect("Type the new score of c1");
    rig.play("x\n").expect("A leaf is a whole number").play("~9\n").expect("A ▲=4").lacks("✗4");
}

#[test]
fn a_playout_is_stepped_through_in_four_stages_and_back() {
    let mut rig = small_game_tree();
    rig.play("m").expect("0 playouts").play(".").expect("Playout 1: 1. Select");
    rig.play(".").expect("2. Expand").expect("new").play(".").expect("3. Simulate");
    let first = rig.play(".").expect("4. Back up").expect("1 playout").text();
    assert_eq!(rig.play("..,,").text(), first);
    rig.play("h").expect("101 playouts").expect("The solver proves it a best move.");
    assert_snapshot!("playouts", rig.play(".").text());
    for (width, height) in [(40, 12), (64, 17), (200, 60)] {
        assert!(rig.play("↓→↑.").screen(width, height).contains('×'));
    }
}

#[test]
fn plain_minimax_has_no_window() {
    let mut rig = typed(TEXTBOOK, false, MONO);
    rig.play("").play("p").play("..").expect("MIN's best so far is now 3");
    for _ in 0..15 {
        let text = rig.play(".").text();
        assert!(!text.contains(['α', 'β', '≤', '≥']), "{text}");
    }
    rig.expect("The search is over.");
}

#[test]
fn the_play_through_runs_to_the_end_and_pauses() {
    let mut rig = typed(TEXTBOOK, false, MONO);
    let paused = rig.play("").press("aa").text();
    assert_eq!(rig.tick().tick().tick().text(), paused);
    rig.press("a").expect("a pause");
    for _ in 0..40 {
        rig.tick();
    }
    rig.expect("The search is over.").expect("a play");
}

#[test]
fn changing_the_search_keeps_the_selected_node() {
    let mut rig = small_game_tree();
    rig.play("↓↓→↓→").expect("B1-C2: ").expect("Pruned");
    rig.play("p").expect("B1-C2: ").expect("men 0, kings 0").expect("[minimax 11]");
    rig.play("o").expect("B1-C2: ").play("-").expect("B3-A2: ").play("+").expect("B1-C2: ");
}

#[test]
fn the_tree_is_as_deep_as_the_level_and_knows_the_end() {
    Rig::seated(Checkers::default(), Seating::Versus(Side::First), Level::Depth(5))
        .play("t\n")
        .expect("depth 5");
    let mut rig = two_player(eight("B:WK32:BK1,K14"));
    rig.play("14-18\n32-28\n18-14\n28-32\n14-18\n32-28\n18-14\n").play("t\n").play("v").play("p");
    assert!((0..40).any(|_| rig.play("↓").text().contains("The game is over: it is a draw.")));
    assert!(!rig.text().contains("to move"));
}

#[test]
fn a_title_that_does_not_fit_makes_no_claim_about_the_tree() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("b1c2\n").play("t\n").expect("Tree behind Red's");
    rig.play("+").expect(", searched again");
    assert!(rig.screen(40, 12).starts_with("plyboard  Search tree"));
}

#[test]
fn a_move_that_kept_no_tree_gets_a_new_one_and_the_other_position_is_a_key_away() {
    let mut rig = Rig::seated(Checkers::default(), Seating::Versus(Side::First), Level::Random);
    rig.play("b1c2\n").play("t\n").expect("New tree (none was kept for Red's");
    rig.play("w").expect("Tree of this position").play("w").expect("New tree");
}

#[test]
fn expand_all_opens_what_did_not_fit() {
    let mut rig = two_player(Checkers::default());
    rig.play("t\n").play("+").play("v").expect("+ ");
    assert!(!rig.play("x").text().contains("├+"));
    rig.play("v").expect("more ←");
}

#[test]
fn no_sentence_is_cut_short_and_a_projector_has_the_board() {
    let mut rigs = [
        two_player(Checkers::default()),
        two_player(eight("B:W21-32:B1-12")),
        two_player(Kalah::default()),
    ];
    for (rig, board) in rigs.iter_mut().zip(["A   B", "░ b  ░", " 1 "]) {
        rig.play("t\n").play("n");
        for (width, height) in [(40, 12), (64, 17), (80, 24), (200, 60)] {
            let screen = rig.screen(width, height);
            let mut lines = screen.lines().skip_while(|line| !line.contains("Above,"));
            assert!(lines.any(|line| line.ends_with('.')), "{screen}");
        }
        let screen = rig.screen(64, 17);
        for part in [board, "✗", "minimax"] {
            assert!(screen.contains(part), "expected {part:?} in:\n{screen}");
        }
    }
}

#[test]
fn odd_trees_are_shown_at_any_size() {
    let deep = format!("{}1{}", "(".repeat(64), " 2)".repeat(64));
    let wide = format!("({})", "(1 -29000) 7 ".repeat(150));
    for (text, is_quiz) in
        [(&*deep, false), (&*deep, true), (&*wide, false), ("(5)", false), ("(5)", true)]
    {
        let mut rig = typed(text, is_quiz, Features { ascii: true, ..MONO });
        for keys in ["", "↓↓→\n", "n.,", "xv←", "5\n", "e7\n"] {
            assert!(rig.play(keys).screen(40, 12).is_ascii());
            // The title is "Tree" or "Edited tree".
            assert!(rig.screen(120, 40).contains("ree"));
        }
    }
}

#[test]
fn only_what_is_near_is_laid_out_of_a_huge_tree() {
    let leaves: Vec<_> = (1..=10_000).map(|score| score.to_string()).collect();
    let flat = format!("({})", leaves.join(" "));
    let tree = TreePosition::new(&flat.parse().unwrap()).searched(true);
    assert_eq!(super::folds::rows_near(&tree, &[5000], |_| true).len(), 101);
    typed(&flat, true, MONO).expect("A ▲?").play("10000\n").expect("Finished: 1 of 1 right");
    typed(&flat, false, MONO).play("").play(&format!("s↓{}", "←".repeat(150))).expect("9849");
    let mut rig = typed(&format!("({})", "((1 2)(3 4))".repeat(1000)), true, MONO);
    rig.play("-inf inf\n-inf inf\nn\n2\nn\n")
        .expect("5 of 5 right")
        .play("-inf 2\n")
        .expect("▲=2")
        .play("y\n")
        .expect("✗");
}
