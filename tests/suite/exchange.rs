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
