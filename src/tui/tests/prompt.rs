//! The prompt: its text, its suggestions, and what entering a line does.

use super::*;
use crate::cli::output::Output;
use crate::cli::plain::{self, console::Console};
use crate::control::tests::{Run, line};
use crate::control::word::Word;
use crate::rules::any::Any;
use crate::tui::game::GameScreen;
use crate::tui::screen::Shared;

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
        let settings = Settings { seating: Seating::TwoPlayer, ..Settings::default() };
        let session = Session::new(&History::new(Checkers::default()), settings);
        for word in &words {
            let mut shared = Shared { app: app(), waker: channel().0, size: Default::default() };
            let mut screen = GameScreen::new(app().start(session.clone()), &mut shared);
            let mut type_in = |screen: &mut GameScreen<Checkers>, keys: &str| {
                for key in keys.chars() {
                    screen.handle(Input::Key(key_code(key)), &mut shared);
                }
            };
            type_in(&mut screen, opening);
            let before = screen.controller().session().clone();
            assert!(!before.history().moves().is_empty());
            type_in(&mut screen, &format!("{word}\n"));
            let controller = screen.controller();
            assert!(*controller.session() == before, "{word}");
            assert!(controller.question().is_none() && controller.draw_offer().is_none(), "{word}");
        }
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
        let mut model = Run::start(session.clone());
        let mut script = Vec::new();
        let mut games = Vec::new();
        for choice in choices {
            model.reply();
            let mut line = line(&model.controller, choice);
            if model.offered().contains(&Word::No) {
                line = ["yes", "no"][usize::from(choice % 2)].into();
            }
            let _ = model.submit(&line);
            model.reply();
            script.push(line);
            if choice % 4 == 0 && model.controller.question().is_none() {
                script.push(format!("save FOLDER/{}.pdn", games.len()));
                let folder = tempfile::tempdir().unwrap();
                model.play(&[&format!("save {}", folder.path().join("game.pdn").display())]);
                games.push(std::fs::read_to_string(folder.path().join("game.pdn")).unwrap());
            }
        }
        let lines_for = |folder: &Path| -> Vec<String> {
            script.iter().map(|line| line.replace("FOLDER", folder.to_str().unwrap()) + "\n").collect()
        };
        let saved_in = |folder: &Path| -> Vec<String> {
            (0..games.len()).map(|index| std::fs::read_to_string(folder.join(format!("{index}.pdn"))).unwrap()).collect()
        };

        let folder = tempfile::tempdir().unwrap();
        let input = lines_for(folder.path()).concat();
        let first = Any::Checkers(app().start(session));
        plain::run(App::default(), Some(first), &mut Console::reading(input.as_bytes(), &mut Output::silent())).unwrap();
        prop_assert_eq!(&saved_in(folder.path()), &games);

        let folder = tempfile::tempdir().unwrap();
        let mut rig = Rig::with(Checkers::default(), settings, MONO);
        rig.play("");
        for line in lines_for(folder.path()) {
            // Left alone, the full screen would go on from a review to its first mistake.
            rig.play(if line == "review\n" { "review\nx~" } else { &line });
        }
        prop_assert_eq!(&saved_in(folder.path()), &games);
    }
}
