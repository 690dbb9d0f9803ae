//! What has to hold of the controller, whatever it is told.

mod clocks;
mod ratings;

use std::cell::RefCell;
use std::rc::Rc;

use plyboard::{BoardSize, Checkers, CheckersRules, Game, History, Kalah, Level, Limit, Side};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::command::{Answer, Command};
use super::controller::Controller;
use super::record::MOST_NESTING;
use super::session::Session;
use super::settings::{Seating, Settings};
use super::store::{Exported, InTheWay, Store};
use super::study::Source;
use super::words::Word;
use crate::analysis::endings::Endings;
use crate::app::App;
use crate::pdn::collection::Collection;
use crate::pdn::write::pdn;
use crate::rules::Playable;
use crate::rules::any::each_game;

thread_local! {
    /// What came of each typed line on this thread.
    pub static JOURNAL: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn note<G: Playable>(is_typed: bool, answer: &Answer<G>) {
    if is_typed {
        JOURNAL.with_borrow_mut(|journal| journal.push(format!("{answer:?}")));
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Every text that was saved, in order.
#[derive(Clone, Default)]
pub struct Disk(pub Rc<RefCell<Vec<String>>>);

impl<G: Playable> Store<G> for Disk {
    fn save(&mut self, session: &Session<G>, _: &mut Vec<String>) -> bool {
        self.0.borrow_mut().push(pdn(session));
        true
    }

    fn next_game(&mut self) {}

    fn has_origin(&self) -> bool {
        false
    }

    fn update(&mut self, _: &Session<G>) -> anyhow::Result<String> {
        anyhow::bail!("there is no file")
    }

    fn export(
        &mut self,
        _: &Session<G>,
        _: bool,
        _: &str,
        _: InTheWay,
    ) -> anyhow::Result<Exported> {
        Ok(Exported::Blocked(2))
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
    let (choice, moves) = (usize::from(choice), controller.shown_game().position().written_moves());
    match (choice, moves.get(choice % moves.len().max(1))) {
        (0..40, _) => EDITS[choice % EDITS.len()].into(),
        (40..120, _) | (_, None) => OTHERS[choice % OTHERS.len()].into(),
        (_, Some(mv)) if controller.is_studying() => format!("try {mv}"),
        (_, Some(mv)) => mv.clone(),
    }
}

/// Lets the computer move for as long as it is its turn.
pub fn reply<G: Playable>(controller: &mut Controller<G>) {
    while let Some(think) = controller.thinker() {
        controller.apply(think(&Limit::default()).unwrap()).unwrap();
    }
}

fn start<G: Playable>(start: G, seating: Seating) -> Session<G> {
    Session::new(
        &History::new(start),
        Settings { level: Level::Random, seating, seed: 1, ..Settings::default() },
    )
}

/// Checks each line of `choices` against all that has to hold.
fn check<G: Playable>(session: Session<G>, is_copy: bool, choices: &[u8]) {
    let disk = Disk::default();
    let session = if is_copy { session.into_copy() } else { session };
    let mut controller =
        Controller::new(session, Box::new(disk.clone()), &Endings::default(), None);
    controller.stopwatch.now = std::time::Duration::default;
    if is_copy {
        controller = controller.studying(Source { any_side: true, ..Source::default() });
    }
    for &choice in choices {
        reply(&mut controller);
        let line = line(&controller, choice);
        let (before, saves) = (controller.session().clone(), disk.0.borrow().len());
        let state = format!("{:?}", controller.state);
        if controller.apply(Command::read(&line)).is_err() {
            assert_eq!(
                (format!("{:?}", controller.state), disk.0.borrow().len()),
                (state, saves),
                "{line}"
            );
        }
        let (after, facts) = (controller.session(), controller.session().facts());
        // Only a game that the computer did not play can be given a result.
        let states_result = line.starts_with("tag Result")
            && (before.facts().is_copy || before.settings().you().is_none());
        if (EDITS.contains(&&*line) && !states_result) || line.starts_with("try") {
            assert_eq!(after.result(), before.result(), "{line}");
        }
        // Only another game can have another finish, or another say in the record.
        if before.result().is_some()
            && !before.facts().is_copy
            && !states_result
            && !["undo", "swap", "level easy"].contains(&&*line)
        {
            let fixed = |it: &Session<G>| (it.facts().finish, it.facts().is_helped, it.settings());
            assert_eq!(fixed(after), fixed(&before), "{line}");
        }
        let text = pdn(after);
        let read = Collection::of_text(String::new(), text.clone()).unwrap().game(1).unwrap();
        assert_eq!((read.error, read.warnings), (None, vec![]), "{text}");
        each_game!(read.session.unwrap(), read => {
            let played = format!("{:?}", (read.history(), read.outcome(), read.result(), &read.facts().undone, read.facts().is_helped));
            assert_eq!(played, format!("{:?}", (after.history(), after.outcome(), after.result(), &facts.undone, facts.is_helped)), "{text}");
            assert_eq!((read.record().tags.clone(), pdn(&read)), (after.record().tags.clone(), text));
        });
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_refusal_changes_nothing_a_result_stands_and_all_reads_back(
        (game, is_copy) in (0..4, any::<bool>()),
        seating in prop::sample::select(&[Seating::TwoPlayer, Seating::Versus(Side::First), Seating::Versus(Side::Second)]),
        choices in vec(any::<u8>(), 0..90),
    ) {
        let rules = |size| CheckersRules::new(size).with_move_limit(4).unwrap();
        let (eight, settings) = (Checkers::new(CheckersRules::new(BoardSize::Eight)), start(Kalah::default(), seating).settings());
        let timed = Settings { clock: "5+3".parse().ok(), ..settings };
        match game {
            0 => check(start(Checkers::default(), seating), is_copy, &choices),
            1 => check(Session::new(&History::new(Checkers::new(rules(BoardSize::Six))), timed), is_copy, &choices),
            2 => check(Session::from_ballot(&eight, settings).unwrap(), is_copy, &choices),
            _ => check(start(Kalah::new(3, 2).unwrap(), seating), is_copy, &choices),
        }
    }

    #[test]
    fn a_refusal_in_a_puzzle_changes_nothing_but_its_count_of_tries(seed in 0..1000u64, choices in vec(any::<u8>(), 6)) {
        let mut puzzle = App::default().puzzles(Kalah::new(3, 2).unwrap(), seed, crate::puzzle::series::Wanted::Mixed).unwrap();
        for choice in choices {
            reply(&mut puzzle);
            let seen = |it: &Controller<Kalah>| format!("{:?} {}", it.state, it.heading());
            let (before, line) = (seen(&puzzle), line(&puzzle, choice));
            if puzzle.apply(Command::read(&line)).is_err() {
                prop_assert_eq!(seen(&puzzle), before);
            }
        }
    }
}

#[test]
fn variations_nest_as_deep_as_a_file_can_be_read_and_no_deeper() {
    let mut study = App::default().study(
        start(Kalah::new(8, 12).unwrap(), Seating::TwoPlayer),
        Source::default(),
        None,
    );
    let mut deepest = 0;
    let refusal = loop {
        // The second of two moves starts a variation. It pots the least, so that the game lasts.
        let position = *study.shown_game().position();
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| {
            (position.play(mv).legal_moves().len() < 2, position.play(mv).pot(position.turn()))
        });
        study.apply(Command::Try(vec![moves[1]])).unwrap();
        study.apply(Word::Back.into()).unwrap();
        match study.apply(Command::Try(vec![moves[0]])) {
            Ok(_) => deepest += 1,
            Err(why) => break why,
        }
    };
    assert_eq!((deepest, &*refusal.0), (MOST_NESTING, "A file holds variations at most 100 deep."));
    let read = Collection::of_text(String::new(), pdn(study.session())).unwrap().game(1).unwrap();
    assert_eq!(each_game!(read.session.unwrap(), read => pdn(&read)), pdn(study.session()));
}

#[test]
fn the_manual_has_every_word() {
    let manual = [
        include_str!("../../docs/playing.md"),
        include_str!("../../docs/studying.md"),
        include_str!("../../docs/puzzles.md"),
    ]
    .concat();
    for word in Word::all().map(Word::text) {
        assert!(
            manual.contains(&format!("`{word}`")) || manual.contains(&format!("`{word} ")),
            "{word}"
        );
    }
}
