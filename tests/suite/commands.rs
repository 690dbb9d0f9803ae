//! The printing commands and the command line, through the binary.

use crate::common::{Home, assert_has, json, run};
use serde_json::{Value, json};

fn count(node: &Value, bound: &str) -> u64 {
    u64::from(node["bound"] == bound)
        + node["children"].as_array().unwrap().iter().map(|child| count(child, bound)).sum::<u64>()
}

#[test]
fn analyze_gives_the_tree_as_json() {
    let whole = json("analyze --depth 4 --no-pruning --tree");
    assert_eq!(whole["nodes"], 1 + 3 + 9 + 16 + 29);
    assert_eq!(count(&whole["tree"], "exact"), 58);
    let pruned = json("analyze --depth 4 --tree");
    assert_eq!(pruned["score"], whole["score"]);
    assert_eq!(pruned["depth"], 4);
    assert_eq!(pruned["tree"]["move"], Value::Null);
    assert!(count(&pruned["tree"], "pruned") > 0);
    assert_eq!(
        pruned["nodes"],
        ["exact", "lower", "upper"].map(|bound| count(&pruned["tree"], bound)).iter().sum::<u64>()
    );
    let over = json("analyze --position W:Wa2:Bb1");
    assert_eq!(over["best"], Value::Null);
    assert_eq!(over["outcome"], "green");
}

#[test]
fn the_search_page_shows_what_the_program_prints() {
    let page = include_str!("../../docs/search.md");
    let command = page.lines().find_map(|line| line.strip_prefix("$ plyboard ")).unwrap();
    let printed = run(command, "").out;
    assert_has(page, &printed[printed.find("root").unwrap()..]);
}

#[test]
fn analyze_writes_graphviz_and_ascii() {
    let dot = run("analyze --depth 2 --no-pruning --dot", "").out;
    assert!(dot.starts_with("digraph"));
    assert!(dot.ends_with("}\n"));
    assert_eq!(dot.matches(" -> ").count(), 3 + 9);
    let ascii = run("analyze --tree --ascii", "").out;
    assert!(ascii.is_ascii(), "{ascii}");
    assert!(ascii.contains(" <= "), "{ascii}");
}

#[test]
fn ascii_may_stand_anywhere_and_holds_for_json() {
    assert_eq!(run("--ascii analyze --tree", "").out, run("analyze --tree --ascii", "").out);
    let home = Home::with_file("a.pdn", "[Event \"Café 🏆\"] *");
    assert!(home.run(&["--ascii", "games", "a.pdn", "--json"], "").out.is_ascii());
    assert_eq!(home.json(&["--ascii", "games", "a.pdn"])[0]["title"], "Café 🏆");
}

#[test]
fn solve_values_every_move() {
    let found = json("solve");
    assert_eq!(found["moves"][0], json!({ "move": "B1-A2", "result": "loss", "plies": 6 }));
    assert_eq!(found["result"], "draw");
    assert_eq!(found["plies"], 0);
    assert_eq!(json("solve --moves B1-A2 --move-limit 2")["result"], "draw");
}

#[test]
fn a_stopped_solve_says_what_it_proved() {
    let line = "solve --game kalah --holes 8 --beans 12 --time 50";
    let found = json(line);
    assert_eq!(found["complete"], false);
    assert_eq!(found["margin"], Value::Null);
    let [at_least, at_most] = ["at_least", "at_most"].map(|name| found[name].as_i64().unwrap());
    assert!(at_least < at_most);
    assert_has(&run(line, "").out, "Stopped before the end");
}

#[test]
fn what_is_too_large_is_refused() {
    for line in [
        "solve --size 6 --captures optional",
        "solve --size 8",
        "puzzle --size 8 --captures optional",
    ] {
        let ran = run(line, "");
        assert_eq!(ran.status, 1);
        assert_has(&ran.err, "too large to solve");
    }
}

fn percent(line: &str) -> f64 {
    let found = json(&format!("match {line} --seed 1"));
    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|name| found[name].as_f64().unwrap());
    100.0 * (wins + draws / 2.0) / (wins + draws + losses)
}

#[test]
fn each_level_beats_the_one_below() {
    for (pair, least) in [("easy random", 55.0), ("medium easy", 65.0), ("hard medium", 65.0)] {
        assert!(percent(&format!("{pair} --games 400")) >= least, "{pair}");
    }
    for pair in ["easy random", "medium easy"] {
        assert!(percent(&format!("{pair} --games 100 --game kalah")) >= 60.0, "{pair}");
        assert!(percent(&format!("{pair} --games 60 --size 8")) >= 65.0, "{pair}");
    }
}

#[test]
fn expert_beats_random_almost_always() {
    let found = json("match expert random --games 1000 --seed 1");
    assert!(found["wins"].as_u64().unwrap() >= 990, "{found}");
    assert_eq!(found["losses"], 0, "{found}");
}

#[test]
fn medium_kalah_is_the_search_to_depth_6() {
    let game = |flags| {
        run(&format!("--game kalah --watch --seed 3 {flags}"), "")
            .out
            .lines()
            .skip(1)
            .collect::<String>()
    };
    assert_eq!(game("--level medium"), game("--depth 6"));
    // After 3 and 6, South has 4+4+5+5 in holes and 2 in the pot, against North's 28.
    let found = json("analyze --game kalah --depth 1 --moves 3 --tree --no-ordering");
    assert_eq!(found["tree"]["children"][4]["score"], -8);
}

#[test]
fn a_wrong_command_line_exits_with_2_and_names_the_cause() {
    for (line, cause) in [
        ("--size 5", "4, 6, 8"),
        ("--holes 4", "--holes does not apply to checkers"),
        ("perft 1 --game kalah --size 8", "--size does not apply to Kalah"),
        ("--game kalah --holes 3 --position S:1,0:1,0", "does not fit"),
        ("--side south", "choose first, second, green or red"),
        ("--depth 65", "1..=64"),
        ("--level easy --time 5", "only expert is timed"),
        ("--moves B1-C2,B1-A2", "ply 2: B1-A2: there is no piece on B1"),
        ("analyze --position B:Wa1:Bb1", "--position: A1 is a light square"),
        ("analyze --position W:W27:BK31", "would fit with --size 8"),
        ("--moves 11-15", "would fit with --size 8"),
        ("--position S:1,0:1,0", "would fit with --game kalah"),
        ("--size 8 analyze", "a command's flags go after it"),
        ("match easy best", "\"best\" is not a level: use random"),
        ("--resume --size 8", "cannot be used with"),
        ("--number 2", "--open"),
        ("--level \x07\x1b[2J\u{9b}", "invalid value"),
    ] {
        let ran = run(line, "");
        assert_eq!(ran.status, 2, "{line}");
        assert_eq!(ran.out, "", "{line}");
        assert_has(&ran.err, cause);
        assert!(!ran.err.contains(|c: char| c.is_control() && c != '\n'), "{:?}", ran.err);
    }
}

#[test]
fn moves_may_have_numbers_and_commas() {
    let found = Home::new().json(&["analyze", "--moves", "1. B1-C2, A4-B3 2.C2xA4 2... C4-D3"]);
    assert_eq!(found["position"], "B:Wd3:Bd1,Ka4");
}

#[test]
fn completions_cover_the_commands() {
    assert_has(&run("completions bash", "").out, "--empty-capture");
}

#[test]
fn a_shorter_defence_is_not_marked_best() {
    let moves = "C5-B4,C3-D2,B4-A3,D2-C1,A3-B4,C1-D2,B4-A3";
    let out = run(&format!("solve --size 6 --position B:WKc3:BKa5,Kc5 --moves {moves}"), "").out;
    assert_has(&out, "loss in 6 plies\n");
    assert_has(&out, "D2-C3  loss in 26 plies  (best)\n");
}
