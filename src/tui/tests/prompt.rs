//! The prompt: its text, its suggestions, and what entering a line does.

use std::collections::BTreeSet;
use std::fs;

use ratatui::buffer::Buffer;

use super::rig::{USUAL_WINDOW, key_code};
use super::*;
use crate::cli::output::Output;
use crate::cli::plain::{self, console::Console};
use crate::control::tests::{Run, line, without_identity};
use crate::control::word::Word;
use crate::rules::any::Any;
use crate::tui::game::GameScreen;
use crate::tui::screen::{Screen, Shared};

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
    let first = folder.path().join("a-long-name.pdn");
    let second = folder.path().join("b.pdn");
    rig.play("save\n").expect("Name the file").pasted(first.to_str().unwrap()).play("\n");
    rig.play("save\n").pasted(second.to_str().unwrap()).play("\n");
    assert!(first.exists() && second.exists());
    rig.play("save ")
        .pasted(folder.path().join("a").to_str().unwrap())
        .play("\t\n")
        .expect("in the file already, as game 1 of 1");
    rig.play("add\n").expect("Added to");
}

#[test]
fn the_field_edits_by_words_and_shows_every_mark_with_the_cursor_at_the_caret() {
    let mut rig = two_player(Checkers::default());
    rig.play("bc2←←1\n").expect("B1-C2").play("comment one two three");
    rig.input(Input::Alt(KeyCode::Backspace)).input(Input::Alt(KeyCode::Char('b'))).play("x ");
    rig.input(Input::Alt(KeyCode::Left)).pasted("q\n\x1b").expect("> comment one q \u{fffd}x two");
    let thai = include_str!("../../../tests/data/reported/combining.txt").trim();
    rig.play("~comment ").play(thai).expect(&format!("> comment {thai}_"));
    rig.play("~undo←");
    let (_, caret) = rig.shell.draw(&mut Buffer::empty(USUAL_WINDOW));
    assert_eq!(caret, Some((6, 22).into()));
}

/// Words that are no command: everyday ones, and the start of each command.
fn other_words() -> BTreeSet<&'static str> {
    let everyday = include_str!("../../../tests/data/words.txt");
    let mut words: BTreeSet<&str> = everyday.split_whitespace().collect();
    for command in Word::all().map(Word::text) {
        for end in 1..command.len() {
            words.insert(&command[..end]);
        }
    }
    // These initials do run their commands.
    words.retain(|text| Word::read(text).is_none() && !["u", "h", "t"].contains(text));
    words
}

/// Presses `keys` on `screen`, as [`key_code`] reads them.
fn type_in(screen: &mut GameScreen<Checkers>, keys: &str, shared: &mut Shared) {
    for key in keys.chars() {
        screen.handle(Input::Key(key_code(key)), shared);
    }
}

#[test]
fn no_other_word_changes_the_game() {
    let words = other_words();
    for opening in ["b1-c2\na4-b3\n<", RED_WINS, &format!("{RED_WINS}review\n")] {
        let settings = Settings { seating: Seating::TwoPlayer, ..Settings::default() };
        let session = Session::new(&History::new(Checkers::default()), settings);
        for word in &words {
            let (waker, _) = channel();
            let mut shared = Shared { app: app(), waker, size: Default::default() };
            let mut screen = GameScreen::new(app().start(session.clone()), &mut shared);
            type_in(&mut screen, opening, &mut shared);
            let before = screen.controller().session().clone();
            assert!(!before.history().moves().is_empty());
            type_in(&mut screen, &format!("{word}\n"), &mut shared);
            let controller = screen.controller();
            assert!(*controller.session() == before, "{word}");
            assert!(controller.question().is_none() && controller.draw_offer().is_none(), "{word}");
        }
    }
}

/// Lines to type, some of which save the game, and the files that those should write.
struct Script {
    /// A line that saves has `FOLDER` in place of its folder.
    lines: Vec<String>,
    saved: Vec<String>,
}

impl Script {
    /// Makes up a line for each of the `choices`, by playing `session` with no front end at all.
    fn new(session: Session<Checkers>, choices: &[u8]) -> Script {
        let mut model = Run::start(session);
        let mut script = Script { lines: Vec::new(), saved: Vec::new() };
        for &choice in choices {
            model.reply();
            let line = if !model.offered().contains(&Word::No) {
                line(&model.controller, choice)
            } else if choice % 2 == 0 {
                "yes".into()
            } else {
                "no".into()
            };
            let _ = model.submit(&line);
            model.reply();
            script.lines.push(line);

            if choice % 4 == 0 && model.controller.question().is_none() {
                script.lines.push(format!("save FOLDER/{}.pdn", script.saved.len()));
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("game.pdn");
                model.play(&[&format!("save {}", path.display())]);
                script.saved.push(without_identity(&fs::read_to_string(path).unwrap()));
            }
        }
        script
    }

    /// The lines as they are typed, Enter included, to save in `folder`.
    fn typed_for(&self, folder: &Path) -> Vec<String> {
        let folder = folder.to_str().unwrap();
        self.lines.iter().map(|line| line.replace("FOLDER", folder) + "\n").collect()
    }

    /// The text of each file that the script has saved in `folder`.
    fn files_in(&self, folder: &Path) -> Vec<String> {
        let read = |index| fs::read_to_string(folder.join(format!("{index}.pdn"))).unwrap();
        (0..self.saved.len()).map(|index| without_identity(&read(index))).collect()
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn one_script_gives_the_same_games_in_both_front_ends(
        seating in select(&[Seating::TwoPlayer, Seating::Versus(Side::Second)]),
        choices in prop::collection::vec(any::<u8>(), 40),
    ) {
        let settings = Settings { seating, ..Settings::default() };
        let session = Session::new(&History::new(Checkers::default()), settings);
        let script = Script::new(session.clone(), &choices);

        let folder = tempfile::tempdir().unwrap();
        let input = script.typed_for(folder.path()).concat();
        let first = Any::Checkers(app().start(session));
        let mut output = Output::silent();
        let mut console = Console::reading(input.as_bytes(), &mut output);
        plain::run(App::default(), Some(first), &mut console).unwrap();
        prop_assert_eq!(&script.files_in(folder.path()), &script.saved);

        let folder = tempfile::tempdir().unwrap();
        let mut rig = Rig::with(Checkers::default(), settings, MONO);
        rig.play("");
        for line in script.typed_for(folder.path()) {
            // Left alone, the full screen would go on from a review to its first mistake.
            rig.play(if line == "review\n" { "review\nx~" } else { &line });
        }
        prop_assert_eq!(&script.files_in(folder.path()), &script.saved);
    }
}
