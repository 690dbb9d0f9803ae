//! What has to hold of the controller, whatever it is told.

mod clocks;
mod counting;
mod every_word;
mod faults;
mod files;
mod notes;
mod puzzles;
mod ratings;

use std::fmt::Debug;
use std::path::Path;

use plyboard::{BoardSize, Checkers, CheckersRules, Game, History, Kalah, Level, Limit, Side};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::command::Command;
use super::controller::Controller;
use super::event::{Answer, Event};
use super::permit::offered;
use super::word::Word;
use crate::app::App;
use crate::app::open_game::OpenGame;
use crate::game::record::MOST_NESTING;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::source::Source;
use crate::pdn::collection::Collection;
use crate::pdn::write::pdn;
use crate::puzzle::series::Wanted;
use crate::rules::Playable;
use crate::rules::any::each_game;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The PDN `text` without the tag of its game's identity, which is random.
pub fn without_identity(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with("[PlyboardId ")).collect()
}

/// An app that keeps all its files in `folder`.
pub fn app_in(folder: &Path) -> App {
    let mut app = App::default();
    app.saver.folder = Some(folder.into());
    app.home = Some(folder.into());
    app.progress_folder = Some(folder.into());
    app
}

/// A controller and its app, with no front end.
pub struct Run<G: Playable> {
    pub controller: Controller<G>,
    pub app: App,
}

impl<G: Playable> Run<G> {
    pub fn open(game: OpenGame<G>, mut app: App) -> Self {
        Run { controller: Controller::new(game, &mut app), app }
    }

    /// A new game that is saved nowhere.
    pub fn start(session: Session<G>) -> Self {
        Run::start_in(session, App::default())
    }

    pub fn start_in(session: Session<G>, app: App) -> Self {
        Run::open(app.start(session), app)
    }

    pub fn session(&self) -> &Session<G> {
        self.controller.session()
    }

    pub fn submit(&mut self, line: &str) -> Answer<G> {
        self.controller.submit(line, &mut self.app)
    }

    pub fn apply(&mut self, command: Command<G>) -> Answer<G> {
        self.controller.apply(command, &mut self.app)
    }

    /// Lets the computer move for as long as it is its turn.
    pub fn reply(&mut self) {
        while let Some(think) = self.controller.thinker() {
            self.controller.reply(think(&Limit::default()).unwrap(), &mut self.app).unwrap();
        }
    }

    /// Gives each of the `lines`, which must not be refused, and lets the computer answer it.
    #[track_caller]
    pub fn play(&mut self, lines: &[&str]) -> &mut Self {
        for line in lines {
            if let Err(refusal) = self.submit(line) {
                panic!("{line}: {refusal}");
            }
            self.reply();
        }
        self
    }

    /// Judges the moves of the study, as the full screen does in the background.
    pub fn judge(&mut self) {
        if let Some(judge) = self.controller.judge() {
            self.controller.add_judgements(judge(&Limit::default()));
        }
    }

    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        self.submit(line).err().unwrap_or_else(|| panic!("{line} was not refused")).0
    }

    pub fn offered(&self) -> Vec<Word> {
        offered(&self.controller, &self.app)
    }

    /// All that a front end could show of the game.
    pub fn appearance(&self) -> String {
        let controller = &self.controller;
        let state = &controller.state;
        let standing = controller.puzzles().and_then(|puzzles| puzzles.standing());
        let parts: &[&dyn Debug] = &[
            &state.session,
            &state.view,
            &state.near,
            &state.draw_offer,
            &state.visited,
            &state.has_unsaved_notes,
            &state.edits.len(),
            &state.is_second_hint,
            &controller.question().map(|question| question.text()),
            &controller.heading(),
            &standing.map(|standing| standing.sentences),
            &controller.thought().is_some(),
            &self.app.coach,
            &self.app.theme,
            &self.app.advice.is_some(),
            &self.offered(),
        ];
        format!("{parts:?}")
    }
}

const EDITS: [&str; 13] = [
    "promote",
    "promote",
    "delete",
    "mark ?!",
    "mark +-",
    "mark *",
    "mark -",
    "comment {a} % [Event \"b\"] (é",
    "comment -",
    "preface Or",
    "afterword Now; (50%",
    "tag Site [C:\\\"x\"] \\",
    "tag Result 1-0",
];
const OTHERS: [&str; 20] = [
    "undo",
    "undo",
    "redo",
    "review",
    "review",
    "back",
    "back",
    "first",
    "last",
    "variation",
    "out",
    "play",
    "return",
    "close",
    "resign",
    "draw",
    "goto 2",
    "level easy",
    "swap",
    "fen",
];

/// The line that `choice` stands for. In a study a move is tried, and not played.
pub fn line<G: Playable>(controller: &Controller<G>, choice: u8) -> String {
    let choice = usize::from(choice);
    let moves = controller.shown_game().position().written_moves();
    match (choice, moves.get(choice % moves.len().max(1))) {
        (0..40, _) => EDITS[choice % EDITS.len()].into(),
        (40..120, _) | (_, None) => OTHERS[choice % OTHERS.len()].into(),
        (_, Some(mv)) if controller.is_studying() => format!("try {mv}"),
        (_, Some(mv)) => mv.clone(),
    }
}

fn new_game<G: Playable>(start: G, seating: Seating) -> Session<G> {
    Session::new(
        &History::new(start),
        Settings { level: Level::Random, seating, seed: 1, ..Settings::default() },
    )
}

/// Checks each line of `choices` against all that has to hold.
fn check<G: Playable>(session: Session<G>, is_copy: bool, choices: &[u8]) {
    let app = App::default();
    let game =
        if is_copy { app.study(session, Source::named("A copy")) } else { app.start(session) };
    let mut run = Run::open(game, app);
    run.controller.stopwatch.now = std::time::Duration::default;
    for &choice in choices {
        run.reply();
        let line = line(&run.controller, choice);
        let before = run.session().clone();
        // Nothing is saved here, so leaving would ask about the notes first.
        run.controller.state.has_unsaved_notes = false;
        let appearance = run.appearance();
        if run.submit(&line).is_err() {
            assert_eq!(run.appearance(), appearance, "{line}");
        }
        let after = run.session();
        let was_own = before.facts().origin.is_players_own();
        // Only a game that the computer did not play can be given a result.
        let states_result =
            line.starts_with("tag Result") && (!was_own || before.settings().you().is_none());
        if (EDITS.contains(&&*line) && !states_result) || line.starts_with("try") {
            assert_eq!(after.result(), before.result(), "{line}");
        }
        // Only another game can have another finish, or another say in the record.
        if before.result().is_some()
            && was_own
            && !states_result
            && !["undo", "swap", "level easy"].contains(&&*line)
        {
            assert_eq!(after.facts().finish, before.facts().finish, "{line}");
            assert_eq!(after.facts().is_helped, before.facts().is_helped, "{line}");
            assert_eq!(after.settings(), before.settings(), "{line}");
        }
        check_reads_back(after);
    }
}

/// How `session` was played, as text, so that sessions of any two games can be compared.
fn as_played<G: Playable>(session: &Session<G>) -> String {
    let facts = session.facts();
    let parts: &[&dyn Debug] = &[
        session.history(),
        &session.outcome(),
        &session.result(),
        &facts.undone,
        &facts.is_helped,
    ];
    format!("{parts:?}")
}

/// Checks that `session` is the same after it is written as PDN and read again.
fn check_reads_back<G: Playable>(session: &Session<G>) {
    let text = pdn(session);
    let read = Collection::of_text(String::new(), text.clone()).unwrap().game(1).unwrap();
    assert_eq!(read.error, None, "{text}");
    assert!(read.warnings.is_empty(), "{:?} in {text}", read.warnings);
    each_game!(read.session.unwrap(), read => {
        assert_eq!(as_played(&read), as_played(session), "{text}");
        assert_eq!(read.record().tags, session.record().tags);
        assert_eq!(pdn(&read), text);
    });
}

const SEATINGS: &[Seating] =
    &[Seating::TwoPlayer, Seating::Versus(Side::First), Seating::Versus(Side::Second)];

/// Runs [`check`] on one of four games: 4x4, 6x6 with a clock, 8x8 from a ballot, or Kalah.
fn check_game(game: i32, seating: Seating, is_copy: bool, choices: &[u8]) {
    let settings = new_game(Kalah::default(), seating).settings();
    match game {
        0 => check(new_game(Checkers::default(), seating), is_copy, choices),
        1 => {
            let rules = CheckersRules::new(BoardSize::Six).with_move_limit(4).unwrap();
            let timed = Settings { clock: "5+3".parse().ok(), ..settings };
            check(Session::new(&History::new(Checkers::new(rules)), timed), is_copy, choices);
        }
        2 => {
            let start = Checkers::new(CheckersRules::new(BoardSize::Eight));
            check(Session::from_ballot(&start, settings).unwrap(), is_copy, choices);
        }
        _ => check(new_game(Kalah::new(3, 2).unwrap(), seating), is_copy, choices),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_refusal_changes_nothing_a_result_stands_and_all_reads_back(
        (game, is_copy) in (0..4, any::<bool>()),
        seating in prop::sample::select(SEATINGS),
        choices in vec(any::<u8>(), 0..90),
    ) {
        check_game(game, seating, is_copy, &choices);
    }

    #[test]
    fn a_refusal_in_a_puzzle_changes_nothing(seed in 0..1000u64, choices in vec(any::<u8>(), 6)) {
        let mut app = App::default();
        let puzzle = app.puzzles(Kalah::new(3, 2).unwrap(), seed, Wanted::Mixed).unwrap();
        let mut run = Run::open(puzzle, app);
        for choice in choices {
            run.reply();
            let before = run.appearance();
            if run.submit(&line(&run.controller, choice)).is_err() {
                prop_assert_eq!(run.appearance(), before);
            }
        }
    }
}

#[test]
fn variations_nest_as_deep_as_a_file_can_be_read_and_no_deeper() {
    let app = App::default();
    let session = new_game(Kalah::new(8, 12).unwrap(), Seating::TwoPlayer);
    let mut study = Run::open(app.study(session, Source::default()), app);
    let mut deepest = 0;
    let refusal = loop {
        // The second of two moves starts a variation. It pots the least, so that the game lasts.
        let position = *study.controller.shown_position();
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| {
            (position.play(mv).legal_moves().len() < 2, position.play(mv).pot(position.turn()))
        });
        study.apply(Command::Try(vec![moves[1]])).unwrap();
        study.submit("back").unwrap();
        match study.apply(Command::Try(vec![moves[0]])) {
            Ok(_) => deepest += 1,
            Err(why) => break why,
        }
    };
    assert_eq!(deepest, MOST_NESTING);
    assert_eq!(refusal.0, "A file holds variations at most 100 deep.");
    let read = Collection::of_text(String::new(), pdn(study.session())).unwrap().game(1).unwrap();
    assert_eq!(each_game!(read.session.unwrap(), read => pdn(&read)), pdn(study.session()));
}

#[test]
fn the_manual_has_every_word() {
    let manual = [
        include_str!("../../../docs/playing.md"),
        include_str!("../../../docs/studying.md"),
        include_str!("../../../docs/collections.md"),
        include_str!("../../../docs/practice.md"),
        include_str!("../../../docs/puzzles.md"),
    ]
    .concat();
    for word in Word::all().map(Word::text) {
        assert!(
            manual.contains(&format!("`{word}`")) || manual.contains(&format!("`{word} ")),
            "{word}"
        );
    }
}
