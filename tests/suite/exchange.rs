//! Exchanging files with other people and other programs: nothing is lost or misread.

use crate::common::{Home, assert_has, data};

/// A home in which `a.pdn` is a copy of the sample collection `name`.
fn home_with(name: &str) -> Home {
    Home::with_file("a.pdn", std::fs::read(data("collections").join(name)).unwrap())
}

#[test]
fn a_comment_is_rewritten_or_removed_around_the_commands_of_other_programs() {
    for (typed, written) in [
        ("comment Better.", "11-15 {[%clk 0:04:58] [%emt 0:00:02] Better.}"),
        ("comment -", "11-15 {[%clk 0:04:58] [%emt 0:00:02]}"),
    ] {
        let home = home_with("commands-in-comment.pdn");
        let ran = home.run(&["--open", "a.pdn"], format!("start\nnext\n{typed}\nupdate\n"));
        assert_has(&ran.out, "\"Usual.\"");
        assert_has(&home.text("a.pdn"), written);
    }
}

/// The numbers of the games that `plyboard games a.pdn` lists with these `flags`, in its order.
fn listed_numbers(home: &Home, flags: &[&str]) -> Vec<u64> {
    let games = home.json(&[&["games", "a.pdn"], flags].concat());
    games.as_array().unwrap().iter().map(|game| game["number"].as_u64().unwrap()).collect()
}

#[test]
fn a_search_ignores_accents() {
    let home = home_with("accents.pdn");
    for name in ["perez", "PÉREZ ines", "Pe\u{301}rez"] {
        assert_eq!(listed_numbers(&home, &["--find", name]), [1], "{name}");
    }
}
