//! The right answers in tests/data, which separate programs computed, checked through the binary.

use crate::common::{Home, data, json, run, table, words};
use serde_json::json;

fn check_perft(wanted: impl Fn(u64) -> bool) {
    let mut checked = 0;
    for row in table(&data("perft.tsv")) {
        for (count, depth) in words(&row[1]).into_iter().zip(1..) {
            if !wanted(count.parse().unwrap()) {
                continue;
            }
            let out = run(&format!("perft {depth} {}", row[0]), "").out;
            assert_eq!(out, format!("{count}\n"), "{} at {depth}", row[0]);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn perft() {
    check_perft(|count| count < 5_000_000);
}

#[test]
#[ignore = "slow"]
fn deepest_perft() {
    check_perft(|count| count >= 5_000_000);
}

#[test]
fn rule_cases() {
    for row in table(&data("rule-cases.tsv")) {
        let [case, options, mv, position, legal, outcome] = &row[..] else { panic!("{row:?}") };
        let found = Home::new().json(&[&["analyze", "--moves", mv], &words(options)[..]].concat());
        assert_eq!(found["position"], *position, "{case}");
        assert_eq!(found["legal"], json!(words(legal)), "{case}");
        assert_eq!(found["outcome"].as_str().unwrap_or(""), outcome, "{case}");
    }
}

#[test]
fn solved_4x4_positions() {
    for row in table(&data("checkers-4x4.tsv")) {
        let found = Home::new().json(&["solve", "--captures", &row[0], "--moves", &row[1]]);
        assert_eq!(found["position"], row[2], "{row:?}");
        assert_eq!(found["result"], row[3], "{row:?}");
        assert_eq!(found["plies"].to_string(), row[4], "{row:?}");
        let moves = found["moves"].as_array().unwrap();
        let best = moves.iter().find(|mv| mv["move"] == found["best"]).unwrap();
        assert_eq!(best["result"], found["result"], "{row:?}");
        assert_eq!(best["plies"], found["plies"], "{row:?}");
    }
}

fn check_kalah_values(slow: bool) {
    let is_slow =
        |row: &Vec<String>| row[0].parse::<u8>().unwrap() * row[1].parse::<u8>().unwrap() > 18;
    for row in table(&data("kalah-values.tsv")).iter().filter(|row| is_slow(row) == slow) {
        let rule = if row[2] == "yes" { "--empty-capture" } else { "" };
        let found = json(&format!(
            "solve --game kalah --best-only --holes {} --beans {} {rule}",
            row[0], row[1]
        ));
        assert_eq!(found["margin"].to_string(), row[3], "{row:?}");
    }
}

#[test]
fn kalah_values() {
    check_kalah_values(false);
}

#[test]
#[ignore = "slow"]
fn largest_kalah_values() {
    check_kalah_values(true);
}
