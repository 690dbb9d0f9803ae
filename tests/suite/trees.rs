//! Typed trees, worksheets, keys and the additions to `analyze`.

use crate::common::{Home, assert_has, checkers, json, run, seeded};
use plyboard::{BoardSize, History, Limit, TreeSearch};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

const TEXTBOOK: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

/// Alpha-beta written again, over nested arrays: the value, with the nodes counted.
fn reference(tree: &Value, sign: i64, mut alpha: i64, beta: i64, nodes: &mut u64) -> i64 {
    *nodes += 1;
    let Some(children) = tree.as_array() else { return sign * tree.as_i64().unwrap() };
    let mut best = -99;
    for child in children {
        best = best.max(-reference(child, -sign, -beta, -alpha, nodes));
        alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
    }
    best
}

/// The children of a random tree's root, as nested arrays with small numbers for leaves.
fn subtrees() -> impl Strategy<Value = Vec<Value>> {
    let leaf = (-5..5).prop_map(Value::from);
    let subtree = leaf.prop_recursive(4, 40, 3, |inner| vec(inner, 1..4).prop_map(Value::from));
    vec(subtree, 1..4)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_typed_tree_is_searched_as_in_the_textbook(children in subtrees()) {
        let tree = Value::from(children);
        let mut nodes = 0;
        let score = reference(&tree, 1, -99, 99, &mut nodes);
        let found = json(&format!("tree {tree}"));
        prop_assert_eq!(&found["score"], &json!(score));
        prop_assert_eq!(&found["nodes"], &json!(nodes));
    }
}

#[test]
fn the_key_shows_the_windows_and_the_worksheet_only_leaves() {
    let found = json(&format!("tree {TEXTBOOK}"));
    let cut = &found["tree"]["children"][1];
    assert_eq!(cut["player"], "min");
    assert_eq!(cut["alpha"], 3);
    assert_eq!(cut["beta"], Value::Null);
    assert_eq!(cut["bound"], "upper");
    assert_eq!(cut["children"][0]["player"], Value::Null);
    assert_has(&run(&format!("tree {TEXTBOOK}"), "").out, "C ≤ 2  (α 3  β +∞)");
    assert_has(&run(&format!("tree {TEXTBOOK} --dot"), "").out, "▼ ≤ 2\\nα 3  β +∞");
    for (command, leaves) in [(format!("tree {TEXTBOOK}"), 9), ("analyze --depth 3".into(), 16)] {
        for format in ["", "--dot"] {
            let sheet = run(&format!("{command} --worksheet {format}"), "").out;
            assert_eq!(sheet.matches("= ").count(), leaves, "{sheet}");
            for hint in ["≤", "≥", "pruned", "Best", "*", "penwidth"] {
                assert!(!sheet.contains(hint), "{hint} in {sheet}");
            }
        }
    }
    assert_has(&run("analyze --depth 6 --no-pruning --dot", "").err, "too wide");
    assert_eq!(json("tree --seed 7"), json("tree --seed 7"));
    assert_ne!(json("tree --seed 7")["text"], json("tree --seed 8")["text"]);
}

#[test]
fn a_malformed_tree_is_pointed_at() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(json(&format!("tree {} --no-pruning", nested(30)))["nodes"], 31);
    assert_eq!(run(&format!("tree {}", nested(64)), "").status, 0);
    for (text, cause) in [
        (
            "((3 x)(2))",
            "character 5: a leaf is a whole number from -30000 to 30000\n  ((3 x)(2))\n      ^",
        ),
        ("((3 4)(2)", "character 1: this bracket is never closed"),
        ("(3 4]", "character 5: this bracket does not match"),
        ("(3 ())", "character 4: these brackets hold nothing"),
        ("(3)(4)", "character 4: the tree has already ended"),
        ("(left(3 4))", "character 2: a name ends with a colon"),
        ("(\"left:(3 4))", "character 2: a quoted name ends"),
        ("(left:)", "character 7: a leaf is"),
        ("", "starts with a bracket"),
        (&nested(65), "character 65: the tree is nested more than 64 deep"),
    ] {
        let ran = Home::new().run(&["tree", text], "");
        assert_eq!(ran.status, 2, "{text}");
        assert_has(&ran.err, cause);
    }
}

#[test]
fn the_quiz_marks_each_answer_with_its_reason() {
    let ran = run(&format!("tree {TEXTBOOK} --quiz"), "no\nwhat\nn\n3\nno\n<=2\nn\nn\n≥2\n3\n");
    assert_has(&ran.out, "Answer yes or no.");
    assert_has(&ran.out, "Wrong. MIN can get 2 here, so β = 2. MAX already has α = 3 by B.");
    assert_has(&ran.out, "Marks: 7 of 9 right.");
    assert_has(&run(&format!("tree {TEXTBOOK} --quiz --no-pruning"), "3\n2\n2\n3\n").out, "4 of 4");
}

#[test]
fn the_quiz_asks_for_windows_and_ends_with_its_marks_as_json() {
    let answers = "-inf inf\nno\nno\n3\nα = 3, β = +∞\nyes\n2\n3 2\nno\nno\n2\n3\n";
    let out = run(&format!("tree {TEXTBOOK} --quiz --json"), answers).out;
    assert_has(&out, "Wrong. D is entered with α = 3 and β = +∞");
    assert_eq!(out.lines().last().unwrap(), r#"{"right":11,"asked":12,"total":12}"#);
}

#[test]
fn a_seed_gives_one_tree_whether_or_not_the_defaults_are_typed() {
    for seed in 1..=10 {
        let bare = json(&format!("tree --seed {seed}"));
        for flags in ["--depth 3", "--root max"] {
            assert_eq!(json(&format!("tree --seed {seed} {flags}")), bare, "{seed} {flags}");
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_tree_and_a_sheet_does_not_show_it() {
    assert_eq!(json("tree --seed 7")["text"], "(((14 3)(6 13))((5 18)(16 8))((10 2)(12 9)))");
    assert!(!run("tree --seed 4321 --worksheet", "").out.contains("4321"));
}

#[test]
fn a_random_tree_has_the_shape_that_is_asked_for() {
    let found = json("tree --depth 4 --branching 3 --root min --seed 1 --no-pruning");
    assert_eq!(found["nodes"], 121);
    assert_eq!(found["tree"]["player"], "min");
    let again = Home::new().json(&["tree", found["text"].as_str().unwrap(), "--no-pruning"]);
    assert_eq!(again["tree"], found["tree"]);
    assert_eq!(json(&format!("tree {TEXTBOOK} --root min"))["score"], 6);
    assert_has(&run("tree --depth 16 --branching 200", "").err, "more than 20000 leaves");
}

#[test]
fn names_stay_text_and_label_the_side_to_move() {
    let tree = "\u{feff}(left:(3 12)\r\n \"a \\ b\":(x:2 4))";
    assert_has(&run("tree -", tree).out, "├─ MIN left = 3 *");
    assert_has(&run("tree - --dot", tree).out, r#"[label=" a \\ b"]"#);
    assert_has(&run("tree - --json", tree).out, r#""text":"(left:(3 12) \"a \\ b\":(x:2 4))""#);
    assert_has(&run("tree -", format!("({})", "1 ".repeat(200_001))).err, "more than 200000 nodes");
}

#[test]
fn any_tree_that_the_library_writes_is_searched_alike() {
    fn check<G: plyboard::Evaluate + plyboard::Notation>(game: History<G>, depth: u8) {
        let search = TreeSearch::new(depth).with_ordering(false);
        let whole = search.with_pruning(false).run(&game, &Limit::default()).unwrap();
        let pruned = search.with_pruning(true).run(&game, &Limit::default()).unwrap();
        let out = run("tree - --json", whole.to_text(G::write_move)).out;
        let found: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(found["best"], game.position().write_move(pruned.best_move().unwrap()));
        assert_eq!(found["score"], pruned.score().points());
        assert_eq!(found["nodes"], pruned.nodes_searched());
    }
    check(History::new(plyboard::Kalah::default()), 4);
    check(crate::common::played(plyboard::Checkers::default(), "B1-A2"), 6);
}

#[test]
#[cfg(unix)]
fn a_piped_tree_opens_in_the_explorer() {
    Home::new()
        .shell("echo '(left:(3 12) 2)' | $0 tree -")
        .expect("The search starts")
        .send("s")
        .expect("by left")
        .send("q")
        .end();
}

#[test]
fn analyze_gives_lines_weights_and_a_comparison() {
    let example = "analyze --position B:Wb3,a4:Bb1,c2 --depth 3";
    assert_eq!(json(example)["line"], json!(["C2-D3", "B3-C2", "D3-C4"]));
    assert_ne!(json(&format!("{example} --weights king=20"))["score"], json(example)["score"]);
    assert_has(&run("analyze --weights queen=9", "").err, "the names are man, king");
    let found = json("analyze --game kalah --time 50 --lines 3");
    let lines = found["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 3);
    assert!(lines.iter().all(|line| line["move"] == line["line"][0]));
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    assert_eq!(
        json("analyze --compare --depth 3")["compare"][2],
        json!({ "depth": 3, "minimax": 29, "alpha_beta": 24, "ordered": 20 })
    );
}

#[test]
fn deepening_ends_with_the_game() {
    let found = json("analyze --move-limit 1 --time 60000 --tree");
    assert_eq!(found["depth"], 2);
}

#[test]
fn a_seeded_search_tries_a_capture_first() {
    let game = History::new(checkers(BoardSize::Four, "W:Wb3,c4:Bb1,c2"));
    for seed in 0..20 {
        let tree = TreeSearch::new(3).with_seed(seed).run(&game, &Limit::default()).unwrap();
        assert_eq!(tree.root().children().next().unwrap().last_move().unwrap().jumps(), 1);
    }
}
