//! Finding games in collections, and saving or exploring what was found.

use serde_json::{Value, json};

use crate::common::{Home, assert_has, fixture};

fn game(black: &str, white: &str, date: &str, moves: &str) -> String {
    format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{date}\"]\n\n{moves}\n\n")
}

/// A home with two files, in which Tinsley wins with each colour and loses with White.
fn home() -> Home {
    let first = [
        game("Tinsley", "Long", "1994.08.15", "1. 11-15 23-19 1-0"),
        game("Long", "Tinsley", "1985.03.01", "1. 11-15 22-18 0-1"),
        game("Long", "Tinsley", "1985.03.02", "1. 10-14 1-0"),
    ];
    let home = Home::with_file("a.pdn", first.concat());
    home.write("b.pdn", game("Oldbury", "Tinsley", "1958.??.??", "1. 9-14 22-18 0-1"));
    home
}

fn field(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn a_tag_is_searched_alone_in_several_files() {
    let home = home();
    let find = ["a.pdn", "b.pdn", "./a.pdn", "--find", "white:tinsley winner:tinsley"];
    let games = home.json(&[&["games"], &find[..]].concat());
    assert_eq!(field(&games, "file"), json!(["a.pdn", "b.pdn"]));
    assert_eq!(field(&games, "number"), json!([2, 1]));
    assert_eq!(
        games[1]["tags"],
        json!({"Black": "Oldbury", "White": "Tinsley", "Date": "1958.??.??"})
    );
    let openings = home.json(&[&["openings"], &find[..]].concat());
    assert_eq!(field(&openings, "move"), json!(["9-14", "11-15"]));
    assert_eq!(field(&openings, "second_wins"), json!([1, 1]));
    let games = home.json(&["games", "a.pdn", "--find", "black:long result:1-0 date:1985"]);
    assert_eq!(field(&games, "number"), json!([3]));
}

#[test]
fn a_result_that_only_the_board_gives_is_found() {
    let home = Home::with_file("a.pdn", "[Black \"Ann\"][FEN \"B:W14:B9\"] 1. 9x18 *");
    assert_eq!(
        field(&home.json(&["games", "a.pdn", "--find", "winner:ann"]), "result"),
        json!(["1-0"])
    );
}

#[test]
fn games_are_picked_by_number_from_one_file() {
    let home = home();
    let games = home.json(&["games", "a.pdn", "--number", "3,1-1"]);
    assert_eq!(field(&games, "number"), json!([1, 3]));
    assert_has(&home.run(&["games", "a.pdn", "--number", "2-4"], "").err, "there is no game 4");
    assert_eq!(home.run(&["games", "a.pdn", "b.pdn", "--number", "1"], "").status, 2);
}

#[test]
fn a_filtered_list_is_saved_and_replaces_no_collection() {
    let home = home();
    let before = home.read("b.pdn");
    let input = "find white:tinsley winner:tinsley\nsave b.pdn\nsave wins.pdn\nsave wins.html\n";
    let ran = home.run(&["--open", "a.pdn", "b.pdn"], input);
    assert_has(&ran.err, "b.pdn exists already");
    assert_eq!(home.read("b.pdn"), before);
    assert_eq!(
        field(&home.json(&["games", "wins.pdn"]), "title"),
        json!(["Long v Tinsley", "Oldbury v Tinsley"])
    );
    assert_eq!(home.text("wins.html").matches("<article>").count(), 2);
}

#[test]
fn a_game_of_the_second_file_is_written_back_there() {
    let home = home();
    let before = home.read("a.pdn");
    let ran = home.run(&["--open", "a.pdn", "b.pdn"], "4\ncomment Fine.\nupdate\n");
    assert_has(&ran.out, "Game 1 of b.pdn");
    assert_has(&home.text("b.pdn"), "22-18 {Fine.} 0-1");
    assert_eq!(home.read("a.pdn"), before);
}

#[test]
fn the_explorer_counts_the_filtered_games_and_gives_the_engines_view() {
    let small = |name, moves| format!("[Black \"{name}\"][GameType \"21,B,4,4,A0,1\"] {moves}\n");
    let games = [small("Ann", "b1-a2 c4-b3 0-1"), small("Bo", "b1-c2 1-0")];
    let home = Home::with_file("a.pdn", games.concat());
    let ran = home.run(&["--open", "a.pdn"], "find ann\nopenings\nb1-a2\nclose\n");
    assert_eq!(ran.err, "");
    let explored = ran.out.split("Openings of a.pdn (ann)").nth(1).unwrap();
    assert_has(explored, "After ply 0 of 0");
    assert_has(explored, "B1-A2    1 game: Green won 0, 0 drawn, Red won 1; engine: loses in 3");
    assert_has(explored, "not played, but the engine's choice; engine: draw");
    assert_has(explored, "C4-B3    1 game");
    assert!(!explored.contains("B1-C2    1 game"));
}

#[test]
fn a_friends_unfinished_game_is_not_among_the_openings() {
    let home = Home::with_file("a.pdn", fixture("friends-1/live.pdn"));
    assert_eq!(home.json(&["openings", "a.pdn"]), json!([]));
}

#[test]
fn a_tag_that_no_game_has_is_named() {
    let err = |find| home().run(&["games", "a.pdn", "--find", find], "").err;
    assert_has(&err("whit:long"), "none has the tag whit");
    assert!(!err("white:oldbury").contains("none has"));
}
