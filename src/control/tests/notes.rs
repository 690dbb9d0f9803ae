//! Notes belong to the game that they were written on.

use std::fs;

use super::*;
use crate::app::Interface;
use crate::app::open_files::OpenFiles;
use crate::game::tags::TagEdit;
use crate::rules::any::Any;
use crate::storage::names;
use crate::storage::opened::Opened;

const GAME: &str = "[Event \"Match\"] [Round \"1\"] [Black \"Hale\"] [White \"Stone\"] \
                    [Result \"1-0\"] 1. 11-15 23-19";

/// A run with its saved games in `home`, which studies the game of the PDN `text`.
fn study(home: &Path, text: &str) -> Run<Checkers> {
    let app = app_in(home);
    let file = OpenFiles::of(Collection::of_text(String::new(), text.into()).unwrap());
    let Any::Checkers(game) = app.open(&file, 1, None).unwrap() else { panic!("not checkers") };
    Run::open(game, app)
}

fn has_notes(mut run: Run<Checkers>) -> bool {
    run.controller.find_offer(&run.app);
    run.controller.announced_offer().is_some()
}

/// Checks that the notes in `home` are offered on [`GAME`], and on no other game with its moves.
fn assert_only_that_game_has_notes(home: &Path) {
    assert!(has_notes(study(home, GAME)));
    assert!(has_notes(study(home, &format!("[Annotator \"Lee\"] {GAME} {{A later remark.}}"))));
    for other in [
        GAME.replace("Round \"1", "Round \"2"),
        GAME.replace("1-0", "0-1"),
        format!("[Date \"1994.08.15\"] {GAME}"),
        format!("[Site \"Leeds\"] {GAME}"),
    ] {
        assert!(!has_notes(study(home, &other)), "{other}");
    }
}

#[test]
fn games_with_the_same_moves_and_players_do_not_share_notes() {
    let home = tempfile::tempdir().unwrap();
    study(home.path(), GAME).play(&["comment Mine.", "tag Round 2", "tag Result 0-1"]);
    assert_only_that_game_has_notes(home.path());
}

/// This file and its name stand for what players have on disk. They must never be edited.
#[test]
fn notes_that_the_first_release_stored_are_found_for_their_own_game() {
    let home = tempfile::tempdir().unwrap();
    let notes = include_str!("../../../tests/data/format-1-more/notes.pdn");
    fs::write(home.path().join("2026-12-31T123838Z-61ac7a64-a40a8241-of-593a0cd6.pdn"), notes)
        .unwrap();
    assert_only_that_game_has_notes(home.path());
}

/// `update` writes stored notes back only if their name has the edition of the game in the file.
#[test]
fn a_game_has_the_edition_that_the_first_release_gave_it() {
    let home = tempfile::tempdir().unwrap();
    for (text, edition) in [
        ("1. 11-15 (1. 9-14 22-18 (1... 22-17)) 1... 23-19 *", "-a4c3efb8"),
        ("[Site \"Óbidos\"] 1. 11-15 {[a] \"b\" [c]} (1. 9-14 {(d)}) 1... 23-19 *", "-158e953b"),
        (
            "1. 11-15 {A remark that comes before its command, and fills the line: [%emt 0:00:02]} 1... 23-19 *",
            "-652936e6",
        ),
    ] {
        assert_eq!(names::edition(study(home.path(), text).session().record()), edition, "{text}");
    }
}

/// A run with its saved games in `home`, which studies the first game of the file at `path`.
fn study_file(home: &Path, path: &Path) -> Run<Checkers> {
    let app = app_in(home);
    let file = OpenFiles::new(vec![Opened::read(path).unwrap()], Default::default());
    let Any::Checkers(game) = app.open(&file, 1, None).unwrap() else { panic!("not checkers") };
    Run::open(game, app)
}

#[test]
fn notes_stay_with_a_game_whose_tags_were_changed_by_update() {
    for edit in ["tag Round 3", "tag Result 0-1", "tag White Stein"] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("match.txt");
        fs::write(&path, GAME).unwrap();
        study_file(home.path(), &path).play(&[edit, "update", "comment Later."]);

        let mut run = study_file(home.path(), &path);
        run.controller.find_offer(&run.app);
        let offer = run.controller.offer.expect(edit);
        assert!(offer.game.text.contains("Later.") && offer.is_current, "{edit}");
        assert!(!has_notes(study(home.path(), GAME)), "{edit}");
    }
}

#[test]
fn notes_on_a_set_up_are_found_when_it_is_set_up_on_another_day() {
    let home = tempfile::tempdir().unwrap();
    let set_up = |date: &str| {
        let mut session = new_game(Checkers::default(), Seating::TwoPlayer);
        session.edit_tag(&TagEdit::Set("Date".into(), date.into())).unwrap();
        let app = app_in(home.path());
        Run::open(app.study(session, Source::named("Your set-up")), app)
    };
    set_up("2026.12.24").play(&["comment Mine."]);
    assert!(has_notes(set_up("2026.12.25")));
}

#[test]
fn moves_that_are_typed_in_the_explorer_are_not_notes_until_one_is_written_on() {
    let home = tempfile::tempdir().unwrap();
    let mut run = study(home.path(), GAME);
    run.app.interface = Interface::FullScreen;
    let before = pdn(run.session());
    run.play(&["first", "openings", "9-13", "22-18 10-14"]);
    assert_eq!(run.controller.shown_game().moves().len(), 3);
    assert_eq!(pdn(run.play(&["first"]).session()), before);
    assert_eq!(run.controller.file.path(), None);

    // The second `openings` closes the explorer.
    run.play(&["9-14", "comment Mine.", "first", "openings", "10-15"]);
    let saved = fs::read_to_string(run.controller.file.path().unwrap()).unwrap();
    assert!(saved.contains("(1. 9-14 {Mine.}) (1. 10-15)"), "{saved}");
}

#[test]
fn unsaved_notes_are_asked_about_before_another_game_covers_them() {
    for line in ["open 1", "search", "enter"] {
        let home = tempfile::tempdir().unwrap();
        let mut app = App { interface: Interface::FullScreen, ..app_in(home.path()) };
        app.saver.folder = None;
        let mut run = Run::start_in(new_game(Checkers::default(), Seating::TwoPlayer), app);
        run.play(&["b1-c2", "comment Mine.", "review", line]);
        assert!(run.controller.question().is_some(), "{line}");
    }
}
