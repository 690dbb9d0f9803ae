//! Every word in every mode: it is offered exactly when it works, and a refusal changes nothing.
//! A word costs the game its rating exactly when the player has been told that it will.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::*;
use crate::app::Interface;
use crate::app::friends::{Inviting, LOOPBACK};
use crate::app::open_files::OpenFiles;
use crate::app::overrides::Overrides;
use crate::control::commit::has_become_helped;
use crate::control::mode::Mode;
use crate::control::permit::costs_rating;
use crate::rules::any::Any;
use crate::storage::opened::Opened;

/// A lost 4x4 game with a mistake, a comment and a variation, as another program would write it.
const CLUB_GAME: &str = "[GameType \"21,B,4,4,A0,1\"]\n[Result \"0-1\"]\n\n\
    1. b1-a2 {Hm.} (1. d1-c2) c4-b3 2. d1-c2 b3xd1 3. a2-b3 a4xc2 0-1\n";
const LOST_GAME: [&str; 6] = ["b1-a2", "c4-b3", "d1-c2", "b3xd1", "a2-b3", "a4xc2"];

/// The name and the bytes of every file in `folder`.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// An app whose folder holds one unfinished game.
fn app_with_a_saved_game(folder: &Path, interface: Interface) -> App {
    fs::write(folder.join("old.pdn"), include_str!("../../../tests/data/format-1-more/undone.pdn"))
        .unwrap();
    App { interface, ..app_in(folder) }
}

/// `word` with an argument that is right for the game of `run`, if it needs one.
fn line_for<G: Playable>(word: Word, run: &Run<G>, folder: &Path) -> String {
    let position = run.controller.shown_position();
    let argument = match word {
        Word::Level => "easy".into(),
        Word::Strength => "2".into(),
        Word::Theme => "slate".into(),
        Word::Save => folder.join("new.txt").display().to_string(),
        Word::Diagram => folder.join("new.svg").display().to_string(),
        Word::Setup => position.fresh().to_string(),
        Word::Name => "Ann".into(),
        Word::Goto => "0".into(),
        Word::Open => "1".into(),
        Word::Try => position.written_moves().pop().unwrap_or("1".into()),
        Word::Replace => {
            let record = run.session().record();
            let other = record.parent_and_move(run.controller.shown()).and_then(|(before, _)| {
                let position = record.position(before);
                let mut moves = position.legal_moves().into_iter();
                Some(position.write_move(moves.find(|&mv| record.child(before, mv).is_none())?))
            });
            other.unwrap_or("1".into())
        }
        Word::Comment | Word::Preface | Word::Afterword => "Well.".into(),
        Word::Mark => "=".into(),
        Word::Join => include_str!("../../../tests/data/friends-1/message.txt").into(),
        _ => String::new(),
    };
    format!("{} {argument}", word.text())
}

/// Tries every word in the situation that `arrange` makes, in both front ends. Returns the words that work.
fn try_every_word<G: Playable>(mode: Mode, arrange: impl Fn(App, &Path) -> Run<G>) -> Vec<Word> {
    let mut working = Vec::new();
    for interface in [Interface::FullScreen, Interface::Lines] {
        let set_up = || {
            let home = tempfile::tempdir().unwrap();
            let mut run = arrange(app_with_a_saved_game(home.path(), interface), home.path());
            run.judge();
            run.controller.find_offer(&run.app);
            run.app.advice = None;
            assert_eq!(run.controller.mode(), mode);
            (home, run)
        };
        // A refused word is checked to change nothing, so the next word can have the same run.
        let mut unchanged = None;
        for word in Word::all() {
            let (home, mut run) = unchanged.take().unwrap_or_else(set_up);
            let folder = home.path();
            let is_offered = run.offered().contains(&word);
            let is_said_to_cost = costs_rating(word, &run.controller);
            let before = run.session().clone();
            let appearance = run.appearance();
            let files = files_in(folder);

            let line = line_for(word, &run, folder);
            let what = format!("{line} in {mode:?}, {interface:?}");
            match run.submit(&line) {
                Ok(events) => {
                    assert!(is_offered, "{what} works, but is not offered");
                    let has_done_something = !events.is_empty() || run.appearance() != appearance;
                    assert!(has_done_something, "{what} is offered, but does nothing");
                    let has_cost = has_become_helped(run.session(), &before)
                        && run.session().facts().id == before.facts().id
                        && run.app.saver.folder.is_some();
                    assert_eq!(has_cost, is_said_to_cost, "the cost of {what}");
                    working.push(word);
                }
                Err(refusal) => {
                    assert!(!is_offered, "{what} is offered, but refused: {refusal}");
                    assert_eq!(run.appearance(), appearance, "{what}");
                    assert!(files_in(folder) == files, "{what} is refused, but changes a file");
                    unchanged = Some((home, run));
                }
            }
        }
    }
    working
}

/// Checks that the words that work in a situation include all of `present` and none of `absent`.
#[track_caller]
fn assert_words(working: &[Word], present: &str, absent: &str) {
    let working: HashSet<&str> = working.iter().map(|word| word.text()).collect();
    for word in present.split(' ') {
        assert!(working.contains(word), "{word} should work");
    }
    for word in absent.split(' ') {
        assert!(Word::read(word).is_some() && !working.contains(word), "{word} should not work");
    }
}

/// A 4x4 game with this `seating`, after these `lines`.
fn game(seating: Seating, lines: &[&str], app: App) -> Run<Checkers> {
    let mut run = Run::start_in(new_game(Checkers::default(), seating), app);
    run.play(lines);
    run
}

/// The study of the club's game, which is in a file, after these `lines`.
fn opened(lines: &[&str], mut app: App, folder: &Path) -> Run<Checkers> {
    let path = folder.join("club.txt");
    fs::write(&path, CLUB_GAME).unwrap();
    let file = OpenFiles::new(vec![Opened::read(&path).unwrap()], Overrides::default());
    let Any::Checkers(game) = app.open(&file, 1, None).unwrap() else { panic!() };
    app.files = Some(Arc::new(file));
    let mut run = Run::open(game, app);
    run.play(lines);
    run
}

/// A puzzle of a small Kalah, after these `lines`.
fn puzzle(lines: &[&str], mut app: App) -> Run<Kalah> {
    let game = app.puzzles(Kalah::new(3, 2).unwrap(), 1, Wanted::Mixed).unwrap();
    let mut run = Run::open(game, app);
    run.play(lines);
    run
}

const YOU: Seating = Seating::Versus(Side::First);

#[test]
fn against_the_computer() {
    let at_start = try_every_word(Mode::AgainstComputer, |app, _| game(YOU, &[], app));
    assert_words(
        &at_start,
        "hint continue harder resign",
        "undo redo go next skip yes close easier",
    );
    let undone = try_every_word(Mode::AgainstComputer, |app, _| game(YOU, &["d1-c2", "undo"], app));
    assert_words(&undone, "redo draw", "undo return pause");
    let thinking = try_every_word(Mode::AgainstComputer, |app, _| {
        let mut run = game(YOU, &[], app);
        run.submit("d1-c2").unwrap();
        run
    });
    assert_words(&thinking, "go undo resign", "hint");
}

#[test]
fn in_a_drill() {
    let asking = try_every_word(Mode::Drill, |mut app, _| {
        let games = OpenFiles::of(Collection::of_text(String::new(), CLUB_GAME.into()).unwrap());
        let Any::Checkers(game) = app.drill(&games.games(), "first").unwrap() else { panic!() };
        Run::open(game, app)
    });
    assert_words(&asking, "hint solution list retry close", "next undo review tree save new");
}

#[test]
fn with_two_players_and_watching() {
    let two = Seating::TwoPlayer;
    let playing = try_every_word(Mode::TwoPlayers, |app, _| game(two, &["d1-c2"], app));
    assert_words(&playing, "undo draw rematch", "harder level strength swap yes no");
    let offer = try_every_word(Mode::TwoPlayers, |app, _| game(two, &["draw"], app));
    assert_words(&offer, "yes no resign hint", "add");
    let watching = try_every_word(Mode::Watching, |app, _| game(Seating::Watch, &[], app));
    assert_words(&watching, "pause go coach level", "hint resign draw swap");
}

#[test]
fn against_a_friend() {
    let after = |inviting, lines: &[&str], mut app: App| {
        let settings = Settings { seating: YOU, ..Settings::default() };
        let game = app.invite(&History::new(Checkers::default()), settings, inviting).unwrap();
        let mut run = Run::open(game, app);
        run.play(lines);
        run
    };
    let help = "hint coach tree review setup enter";
    let by_message = try_every_word(Mode::Friend, |app, _| after(Inviting::ByMessage, &[], app));
    assert_words(&by_message, "draw resign save join", &format!("{help} undo rematch level"));
    let live =
        try_every_word(Mode::Friend, |app, _| after(Inviting::Live(LOOPBACK), &["d1-c2"], app));
    assert_words(&live, "draw undo resign", &format!("{help} go redo swap"));
    let over =
        try_every_word(Mode::Finished, |app, _| after(Inviting::ByMessage, &["resign"], app));
    assert_words(&over, "review tree rematch", "undo harder swap");
}

#[test]
fn in_a_finished_game() {
    let working = try_every_word(Mode::Finished, |app, _| game(YOU, &["resign"], app));
    assert_words(&working, "rematch harder undo review", "resign draw hint moves redo");
}

#[test]
fn in_the_study_of_a_live_game() {
    let working = try_every_word(Mode::Study, |app, _| {
        game(Seating::TwoPlayer, &["b1-a2", "c4-b3", "review"], app)
    });
    assert_words(&working, "back close retry engine", "resign draw hint coach delete update next");
}

#[test]
fn in_the_study_of_a_file() {
    let at_end = try_every_word(Mode::Study, |app, folder| opened(&[], app, folder));
    assert_words(&at_end, "update delete open mistake", "resign try next moves continue");
    let at_start = try_every_word(Mode::Study, |app, folder| opened(&["first"], app, folder));
    assert_words(&at_start, "variation better why next", "back out promote delete preface");
    let in_variation =
        try_every_word(Mode::Study, |app, folder| opened(&["first", "variation"], app, folder));
    assert_words(&in_variation, "out main promote preface", "afterword variation");
}

#[test]
fn after_playing_on_from_a_file() {
    let working = try_every_word(Mode::AgainstComputer, |app, folder| {
        opened(&["goto 2", "play"], app, folder)
    });
    assert_words(&working, "return hint resign", "back close update");
}

#[test]
fn in_a_puzzle() {
    let unsolved = try_every_word(Mode::Puzzle, |app, _| puzzle(&[], app));
    assert_words(&unsolved, "skip solution resign", "swap rematch harder next draw level ballot");
    let over = try_every_word(Mode::Puzzle, |app, _| puzzle(&["solution"], app));
    assert_words(&over, "next skip", "swap rematch harder");
}

#[test]
fn in_a_lesson() {
    let after = |lines: &[&str], mut app: App| {
        let game = app.lessons(&Checkers::default(), Some(3), Settings::auto(1)).unwrap();
        let mut run = Run::open(game, app);
        run.play(lines);
        run
    };
    let asking = try_every_word(Mode::Lesson, |app, _| after(&[], app));
    assert_words(&asking, "fen moves hint solution skip", "next retry resign save harder");
    let failed = try_every_word(Mode::Lesson, |app, _| after(&["a2-b3"], app));
    assert_words(&failed, "retry undo skip", "next hint review");
    let done = try_every_word(Mode::Lesson, |app, _| after(&["d3-c4"], app));
    assert_words(&done, "next retry new", "moves solution");
}

#[test]
fn while_a_question_stands() {
    let replace = try_every_word(Mode::Question, |app, folder| {
        let path = folder.join("club.txt");
        fs::write(&path, CLUB_GAME).unwrap();
        game(YOU, &[&format!("save {}", path.display())], app)
    });
    assert_words(&replace, "add yes no quit help", "undo resign new save");
    let leave = try_every_word(Mode::Question, |mut app, _| {
        app.saver.folder = None;
        let mut run = game(Seating::TwoPlayer, &LOST_GAME, app);
        run.play(&["comment Oh.", "rematch"]);
        run
    });
    assert_words(&leave, "yes no", "add rematch");
}
