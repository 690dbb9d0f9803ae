//! Following an author's lines: a drill of a repertoire, and the problems of a book.

use serde_json::json;

use crate::common::{Home, assert_has, between, fixture};

const DRILL: [&str; 4] = ["drill", "a.pdn", "--side", "second"];

fn with_repertoire() -> Home {
    Home::with_file("a.pdn", fixture("collections/repertoire.pdn"))
}

fn statuses(home: &Home, args: &[&str]) -> Vec<String> {
    let list = home.json(args);
    list.as_array()
        .unwrap()
        .iter()
        .map(|row| row["due"].as_str().or(row["status"].as_str()).unwrap().into())
        .collect()
}

#[test]
fn only_the_files_move_is_taken_and_then_its_comment_shows() {
    let home = with_repertoire();
    let refused = home.run(&DRILL, "24-20\n");
    assert_has(&refused.out, "3 lines: 0 due, 3 new");
    assert_has(&refused.err, "24-20 is not the file's move");
    assert!(!refused.out.contains("Keeps the centre") && !refused.out.contains("23-19"));
    assert_has(&home.run(&DRILL, "23-19\n").out, "White plays 23-19\nComment: Keeps the centre.");
}

#[test]
fn every_variation_is_played_and_a_missed_line_is_due_first_even_after_an_edit() {
    let home = with_repertoire();
    let ran =
        home.run(&DRILL, "23-19\n22-17\n23-19\nsolution\n27-23\n22-18\n24-19\n23-19\n27-23\n");
    assert_eq!(ran.err, "");
    assert_eq!(between(&ran.out, "drill, line ", " of 3"), ["1", "2", "3", "2"]);
    assert_has(&ran.out, "That is all for today. 3 lines: 0 due, 0 new, 3 learnt. Next: 1 line on");
    let days = statuses(&home, &DRILL);
    assert!(days[1] < days[0] && days[0] == days[2], "{days:?}");

    home.write("a.pdn", "10-14 24-19 *\n[Event \"Moved\"] 11-15 23-19 9-14 {New.} 27-23 *");
    assert_eq!(statuses(&home, &DRILL), ["new", &days[1]]);
}

#[test]
fn stored_progress_of_version_1_opens_whole() {
    let home = with_repertoire();
    home.store("drills.json", fixture("drills-1.json"));
    assert_eq!(statuses(&home, &DRILL), ["due", "2998-01-01", "new"]);
    home.run(&DRILL, "23-19\n22-17\n");
    assert_eq!(statuses(&home, &DRILL)[1..], ["2998-01-01", "new"]);
}

#[test]
fn damaged_progress_is_named_and_left_as_it_is() {
    let home = with_repertoire();
    let path = home.store("drills.json", "{");
    let ran = home.run(&DRILL, "23-19\n22-17\n");
    assert_has(&ran.err, "drills.json");
    assert_has(&ran.out, "Done!");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "{");
}

#[test]
fn a_study_is_drilled_as_the_side_that_is_named_and_close_goes_back_to_it() {
    let ran = with_repertoire().run(&["--open", "a.pdn"], "drill white\n23-19\nclose\nfirst\n");
    assert_has(ran.out.split("White plays").nth(1).unwrap(), "After ply 0 of 4");
    assert_has(&ran.out, "drill, line 1 of 3. You are White.");
    assert_eq!(ran.err, "");
}

/// Two problems. In the first the author's defence, 1... 28-24, gives the king away at once.
const BOOK: &str = "[Event \"Corner\"][FEN \"B:WK28:BK15,K18\"]\n\
    1. 15-19 {Closing in.} 28-24 {Despair.} 2. 19x28 1-0\n\
    [Event \"Gift\"][FEN \"B:W14:B1,9\"] 1. 9x18 1-0\n";
const PRACTISE: [&str; 3] = ["puzzle", "--open", "a.pdn"];

#[test]
fn the_defence_follows_the_author_with_their_comments() {
    let out = Home::with_file("a.pdn", BOOK).run(&PRACTISE, "15-19\n19x28\n").out;
    assert_has(&out, "Comment: Closing in.\nWhite plays 28-24\nComment: Despair.");
    assert_has(&out, "Solved!");
}

#[test]
fn another_winning_move_is_accepted_and_gets_the_best_defence() {
    let ran = Home::with_file("a.pdn", BOOK).run(&PRACTISE, "18-23\n");
    assert_eq!(ran.err, "");
    assert_has(&ran.out, "Black plays 18-23\nWhite plays");
    assert!(!ran.out.contains("Comment:"));
}

#[test]
fn the_solution_plays_out_and_can_be_reviewed() {
    let ran = Home::with_file("a.pdn", BOOK).run(&PRACTISE, "solution\nreview\ngoto 1.\n");
    let shown = ran.out.split("The solution is").nth(1).unwrap();
    assert_eq!(between(shown, " plays ", "\n")[..3], ["15-19", "28-24", "19x28"]);
    assert_has(shown.split("After ply 3 of 3").nth(1).unwrap(), "Comment: Closing in.");
    assert!(!ran.out.contains("Solved!"));
}

#[test]
fn saving_an_unsolved_problem_is_help() {
    let home = Home::with_file("a.pdn", BOOK);
    let out = home.run(&PRACTISE, "save b.pdn\n15-19\n19x28\n").out;
    assert_has(&out, "You had help, so this one does not count as solved.");
    assert_eq!(statuses(&home, &PRACTISE), ["failed", "new"]);
}

#[test]
fn problems_are_listed_and_counted_as_solved_failed_and_new() {
    let home = Home::with_file("a.pdn", BOOK);
    assert_eq!(statuses(&home, &PRACTISE), ["new", "new"]);
    let out = home.run(&PRACTISE, "skip\n9x18\nlist\n").out;
    assert_has(&out, "  1  failed  Corner\n  2  solved  Gift\n");
    let counts = |home: &Home| {
        let stats = &home.json(&["stats"])[2];
        json!([stats["problems_solved"], stats["problems_failed"]])
    };
    assert_eq!(counts(&home), json!([1, 1]));
    home.run(&[&PRACTISE[..], &["--number", "2"]].concat(), "list 1\n15-19\n19x28\n");
    assert_eq!(counts(&home), json!([2, 0]));
}
