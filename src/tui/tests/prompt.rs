//! The prompt: its text, its suggestions, and what entering a line does.

use super::*;
use crate::cli::output::Output;
use crate::cli::plain::{self, console::Console};
use crate::game::command::Command;
use crate::game::tests::{Disk, JOURNAL, line, reply};
use crate::game::words::Word;
use crate::rules::any::Any;

#[test]
fn no_letter_acts_until_enter_and_matches_show_with_their_help() {
    let mut rig = two_player(Checkers::default());
    rig.play("b1-c2\nu").expect("undo take back what you did").expect("Red to move");
    rig.play("\nre").expect("redo play the move again").expect("review").expect("rematch");
    rig.play("↓").expect("review go over the game").play("~fl\t").expect("> flip_");
    rig.play("~help").expect("> help_").play("\n").expect("Help: 4x4 checkers").lacks("promote");
    rig.play("~draw\n")
        .expect("Does Red accept?")
        .play("y")
        .lacks("agreed")
        .play("\n")
        .expect("Draw (agreed)");
}

#[test]
fn a_half_typed_move_shows_its_piece_and_where_it_can_go() {
    let mut rig = two_player(Checkers::default());
    let picked = rig.play("\n").text();
    let board = |text: &str| text.lines().take(19).collect::<String>();
    assert_eq!(board(&rig.play("~b1").expect("B1-A2   B1-C2").text()), board(&picked));
    rig.play("\n").expect("> B1-A2_").expect("move 1 of").play("\n").expect("Green played B1-A2");
}

#[test]
fn a_slip_or_a_sentence_gets_one_line() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("udno\n").expect("Did you mean undo?");
    rig.play("make it hard\n").expect("Did you mean level hard?");
    rig.play("kalah\n").expect("Type new for another game.");
    rig.play("how do I move b1?\n").expect("Sorry, I only know moves and commands.");
    rig.play("please resign\n")
        .expect("Did you mean resign?")
        .play("save my game\n")
        .expect("Name the file");
}

#[test]
fn an_argument_is_asked_for_and_a_file_name_completed() {
    let mut rig = Rig::new(Checkers::default());
    rig.play("level\n").expect("Which level").play("h\n").expect("4x4 checkers · hard");
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a-long-name.pdn", "b.pdn"].map(|name| folder.path().join(name));
    rig.play("save\n").expect("Name the file").pasted(first.to_str().unwrap()).play("\n");
    rig.play("save\n").pasted(second.to_str().unwrap()).play("\n");
    assert!(first.exists() && second.exists());
    rig.play("save ")
        .pasted(folder.path().join("a").to_str().unwrap())
        .play("\t\n")
        .expect("holds 1 game");
    rig.play("\n").expect("Added to");
}

#[test]
fn the_field_edits_by_words_and_shows_every_mark_with_the_cursor_at_the_caret() {
    let mut rig = two_player(Checkers::default());
    rig.play("bc2←←1\n").expect("B1-C2").play("comment one two three");
    rig.input(Input::Alt(KeyCode::Backspace)).input(Input::Alt(KeyCode::Char('b'))).play("x ");
    rig.input(Input::Alt(KeyCode::Left)).pasted("q\n\x1b").expect("> comment one q \u{fffd}x two");
    let thai = include_str!("../../../tests/data/reported/combining.txt").trim();
    rig.play("~comment ").play(thai).expect(&format!("> comment {thai}_"));
    let caret = rig.play("~undo←").shell.draw(&mut Buffer::empty(Rect::new(0, 0, 80, 24))).1;
    assert_eq!(caret, Some((6, 22).into()));
}

#[test]
fn no_other_word_changes_the_game() {
    let stems =
        Word::all().flat_map(|word| (1..word.text().len()).map(move |end| &word.text()[..end]));
    let listed = include_str!("../../../tests/data/words.txt").split_whitespace();
    let is_command = |text: &&str| Word::read(text).is_some() || ["u", "h", "t"].contains(text);
    let words: std::collections::BTreeSet<_> =
        stems.chain(listed).filter(|text| !is_command(text)).collect();
    for opening in ["b1-c2\na4-b3\n<", RED_WINS, &format!("{RED_WINS}review\n")] {
        for word in &words {
            let (disk, settings) =
                (Disk::default(), Settings { seating: Seating::TwoPlayer, ..Settings::default() });
            let session = Session::new(&History::new(Checkers::default()), settings);
            let mut rig = Rig::playing(
                Controller::new(session, Box::new(disk.clone()), &app().endings, None),
                MONO,
            );
            rig.play(opening);
            let (saves, _) = (disk.0.borrow().len(), JOURNAL.take());
            rig.press(word).press("\n").tick();
            let answers = JOURNAL.take().concat();
            assert!(
                disk.0.borrow().len() == saves
                    && !answers.contains("NewGame")
                    && !answers.contains("Asked"),
                "{word}"
            );
        }
    }
}

/// Checks that the journal holds what is `expected` of each line of the `script`.
fn assert_same(script: &[String], expected: &[String]) {
    let journal = JOURNAL.take();
    script
        .iter()
        .zip(journal.iter().zip(expected))
        .for_each(|(line, (got, expected))| assert_eq!(got, expected, "{line}"));
    assert_eq!(journal.len(), script.len());
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn one_script_gives_the_same_events_in_both_front_ends(
        seating in select(&[Seating::TwoPlayer, Seating::Versus(Side::Second)]),
        choices in prop::collection::vec(any::<u8>(), 40),
    ) {
        let (start, settings) = (Checkers::default(), Settings { seating, ..Settings::default() });
        let begin = || app().start(Session::new(&History::new(start), settings));
        let (mut model, mut script) = (begin(), Vec::new());
        for choice in choices {
            reply(&mut model);
            let line = match line(&model, choice) {
                _ if model.question().is_some() => ["yes", "no"][usize::from(choice % 2)].into(),
                line if model.ending().is_some() && !model.is_studying() && Word::read(&line).is_none() => "review".into(),
                line => line,
            };
            let _ = model.apply(Command::read(&line));
            script.push(line + "\n");
        }
        let expected = JOURNAL.take();

        let (input, mut out) = (script.concat(), Output::silent());
        plain::run(app(), Some(Any::Checkers(begin())), &mut Console::reading(input.as_bytes(), &mut out)).unwrap();
        assert_same(&script, &expected);

        let mut rig = Rig::with(start, settings, MONO);
        rig.play("");
        for line in &script {
            // Left alone, the full screen would go on from a review to its first mistake.
            rig.play(if line == "review\n" { "review\nx~" } else { line });
        }
        assert_same(&script, &expected);
    }
}
