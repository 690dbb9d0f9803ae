//! Searching collections, printing them as PDN, and studying line by line.

use crate::common::{Home, assert_has};

const ANNOTATED: &str = include_str!("../data/annotated.pdn");
const QUIRKS: &str = include_str!("../data/quirks.pdn");
const LOST: &str = "[GameType \"21,B,4,4,A0,1\"]\n1. b1-a2 {Mine.} c4-b3 2. d1-c2 b3xd1 *\n";

fn numbers(home: &Home, flags: &[&str]) -> Vec<u64> {
    let games = home.json(&[&["games", "in.pdn"], flags].concat());
    games.as_array().unwrap().iter().map(|game| game["number"].as_u64().unwrap()).collect()
}

#[test]
fn games_are_found_by_tags_and_by_position_and_keep_their_numbers() {
    let kalah = "[PlyboardGame \"kalah\"]\n[FEN \"S:2,2,0:2,2,0\"]\n1. 2 *\n";
    let home = Home::with_file("in.pdn", format!("{LOST}\n{ANNOTATED}\n{kalah}"));
    assert_eq!(numbers(&home, &["--find", "THIRD club"]), [2]);
    assert!(numbers(&home, &["--find", "third kalah"]).is_empty());
    assert!(numbers(&home, &["--find", "annotator"]).is_empty());
    assert!(numbers(&home, &["--find", "2,2,0"]).is_empty());
    assert_eq!(numbers(&home, &["--position", "B:Wa4,b3:Ba2,d1"]), [1]);
    assert!(numbers(&home, &["--position", "W:Wa4,b3:Ba2,d1"]).is_empty());
    assert_eq!(numbers(&home, &["--position", "W:W21-32:B1-10,12,15"]), [2]);
    assert_eq!(numbers(&home, &["--position", "N:2,0,1:3,2,0"]), [3]);
    assert_eq!(home.run(&["games", "in.pdn", "--position", "nonsense"], "").status, 2);
}

#[test]
fn printing_a_file_and_reading_it_again_loses_nothing() {
    let foreign = "[GameType \"20\"]\n1. 32-28 {Ten by ten.} *\n";
    let home = Home::with_file("in.pdn", format!("{ANNOTATED}\n{foreign}\n{QUIRKS}"));
    let printed = home.run(&["games", "in.pdn", "--pdn"], "").out;
    for part in ["[Annotator \"Third\"]", "{An exchange.}", "26x17?!", foreign] {
        assert_has(&printed.replace('\n', " "), &part.replace('\n', " "));
    }
    let again = Home::with_file("in.pdn", &printed);
    assert_eq!(again.run(&["games", "in.pdn", "--pdn"], "").out, printed);
    let [before, after] = [home, again].map(|home| home.run(&["games", "in.pdn"], "").out);
    assert_eq!(after, before);
}

#[test]
fn plain_play_shows_comments_and_enters_and_leaves_variations() {
    let input = "first\nnext\nvariation 1\nnext\nvariation 1\nmain\nplay\nreturn\nout\n";
    let ran = Home::with_file("in.pdn", ANNOTATED).run(&["--open", "in.pdn"], input);
    let mut rest = &*ran.out;
    for part in [
        "Comment: Before the first move.",
        "Black played 11-15.\nComment: The usual start.",
        "Variation 1: 22-18, 15x22, 25x18, 8-11",
        "White played 22-18.\nComment: An exchange.",
        "White played 26x17?!",
        "After ply 2 of 6",
        "Black to move",
        "White played 23-19.",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part} in {rest}")).1;
    }
    assert_has(&ran.err, "This is the main line.");
}
