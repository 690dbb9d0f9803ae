//! The owner of a game. This file makes one and answers questions about it; `apply.rs` changes it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use plyboard::{History, Side};

use super::mode::Mode;
use super::question::Question;
use super::state::{State, View};
use crate::analysis::analyst::Valued;
use crate::analysis::endings::Endings;
use crate::analysis::judgement::{Judgement, hint};
use crate::analysis::thought::Thought;
use crate::app::offer::Offer;
use crate::app::open_files::{Library, OpenFiles};
use crate::app::open_game::OpenGame;
use crate::app::{App, Interface};
use crate::bot::RunningBot;
use crate::drill::Drill;
use crate::friend::{Letter, Link};
use crate::game::clock::Stopwatch;
use crate::game::facts::{Kept, UNNAMED_PLAYER};
use crate::game::narration::{self, Ending};
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::game::settings::Seating;
use crate::game::source::Source;
use crate::game::study::{Place, Study};
use crate::game::thinker::{ComputerPlayer, Thinker};
use crate::puzzle::Puzzles;
use crate::rules::Playable;
use crate::rules::any::any_game;
use crate::storage::saver::GameFile;
use crate::tutorial::{Course, Lesson, Stage};

/// The controller of any game on offer.
pub type AnyController = any_game!(Controller);

/// A game with its study, its file, and the computer that plays in it. Only the controller changes
/// the game. It lends the game to the front ends to be read.
pub struct Controller<G: Playable> {
    pub(super) state: State<G>,
    /// Where the game is saved.
    pub(super) file: GameFile,
    /// The series of puzzles, if the game is one of them.
    pub(super) puzzles: Option<Puzzles<G>>,
    /// The drill, if the game is one of its lines.
    pub(super) drill: Option<Drill<G>>,
    /// The course of lessons, if the game is one of them.
    pub(super) course: Option<Course<G>>,
    /// Where the game came from, if it was opened as a study.
    pub(super) source: Option<Source>,
    /// The games whose openings are being explored, if the study is only for that.
    library: Option<Arc<OpenFiles>>,
    /// The saved game that `continue` would open, once it has been found.
    pub(super) offer: Option<Offer>,
    /// Whether the player is to be told of that game without asking.
    pub(super) announces_offer: bool,
    /// What the review has found about the move to each node.
    pub(super) judgements: HashMap<NodeId, Judgement<G>>,
    pub(super) endings: Endings,
    pub(super) computer: ComputerPlayer<G>,
    pub(super) bot: Option<Thinker<G>>,
    /// The link to the friend, if the game is a live one.
    pub(super) link: Option<Link>,
    /// A friend's letter that came with the game, until the game is in view.
    pub(super) letter: Option<Letter>,
    /// Runs with a person's clock, from when that clock was last brought up to date.
    pub(super) stopwatch: Stopwatch,
}

/// The side that is at the bottom of the board as `session` opens. The full screen puts the
/// player's side there. Line by line, it is always the first side.
pub(super) fn near_side<G: Playable>(session: &Session<G>, interface: Interface) -> Side {
    match interface {
        Interface::FullScreen => session.settings().you().unwrap_or(Side::First),
        Interface::Lines => Side::First,
    }
}

impl<G: Playable> Controller<G> {
    /// Takes charge of a `game` that `app` has opened.
    pub fn new(game: OpenGame<G>, app: &mut App) -> Self {
        let OpenGame {
            mut session,
            mut file,
            puzzles,
            drill,
            course,
            study,
            library,
            link,
            letter,
        } = game;
        file.catch_up_clocks(&mut session);
        if session.result().is_none() {
            session.rename_player(UNNAMED_PLAYER, app.player_name());
        }
        let computer = ComputerPlayer::of(&session, &app.endings);
        let near = near_side(&session, app.interface);
        let mut controller = Controller {
            state: State::new(session, near),
            file,
            puzzles,
            drill,
            course,
            source: None,
            library,
            offer: None,
            announces_offer: std::mem::take(&mut app.remind),
            judgements: HashMap::new(),
            endings: app.endings.clone(),
            computer,
            bot: app.bot.as_ref().map(RunningBot::thinker),
            link,
            letter,
            stopwatch: Stopwatch::new(),
        };
        if let Some((source, node)) = study {
            controller.source = Some(source);
            controller.state.view = View::Studying(Place::at(node));
            controller.announces_offer = true;
        }
        controller.restart_stopwatch();
        controller
    }

    /// The game, to be read but not changed.
    pub fn session(&self) -> &Session<G> {
        &self.state.session
    }

    /// What the player is doing.
    pub fn mode(&self) -> Mode {
        if self.question().is_some() {
            Mode::Question
        } else if self.is_studying() {
            Mode::Study
        } else if self.course.is_some() {
            Mode::Lesson
        } else if self.drill.is_some() {
            Mode::Drill
        } else if self.puzzles.is_some() {
            Mode::Puzzle
        } else if self.session().outcome().is_some() {
            Mode::Finished
        } else if self.session().is_friends_game_on() {
            Mode::Friend
        } else {
            match self.session().settings().seating {
                Seating::Versus(_) => Mode::AgainstComputer,
                Seating::TwoPlayer => Mode::TwoPlayers,
                Seating::Watch => Mode::Watching,
            }
        }
    }

    /// The series of puzzles, if the game is one of them.
    pub fn puzzles(&self) -> Option<&Puzzles<G>> {
        self.puzzles.as_ref()
    }

    /// The course of lessons, if the game is one of them.
    pub fn course(&self) -> Option<&Course<G>> {
        self.course.as_ref()
    }

    /// The lesson that the game is a try at, if it is one.
    pub fn lesson(&self) -> Option<&Lesson<G>> {
        Some(self.course()?.lesson())
    }

    /// How far the try at a lesson has come, if the game is one.
    pub fn lesson_stage(&self) -> Option<Stage> {
        Some(self.lesson()?.stage(self.session().history()))
    }

    /// Whether the game is a lesson that is done, apart from opening its tree.
    pub fn has_tree_to_open(&self) -> bool {
        let opens_tree = self.lesson().is_some_and(|lesson| lesson.script.opens_tree);
        let has_been_opened = self.state.tree_shown_at == Some(self.shown());
        opens_tree && self.lesson_stage() == Some(Stage::Done) && !has_been_opened
    }

    /// Whether the game is a puzzle that stands solved.
    pub fn is_solved(&self) -> bool {
        self.puzzles().is_some_and(|puzzles| puzzles.is_solved(self.session().history()))
    }

    /// Where the game came from, if it was opened as a study.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// Whether the game is one that is being entered by hand.
    pub fn is_entry(&self) -> bool {
        self.source().is_some_and(|source| source.is_entry)
    }

    /// Whether the study was opened only to explore the openings of some games.
    pub fn is_explorer(&self) -> bool {
        self.library.is_some() && self.source.is_some()
    }

    /// The games to explore and search: those that the study was opened for, or else the usual ones of `app`.
    pub fn library(&self, app: &App) -> Library {
        let mut library = app.library();
        if self.is_explorer() {
            library.files = self.library.clone();
        }
        library
    }

    /// Whether a move in the study is only looked at, and is not a note on the game.
    pub(super) fn only_visits(&self) -> bool {
        (self.state.is_exploring && !self.is_entry()) || self.is_explorer()
    }

    /// The question that waits for an answer, if there is one.
    pub fn question(&self) -> Option<&Question<G>> {
        self.state.question.as_ref()
    }

    /// The offer of a draw that the other person could accept now, as a question.
    pub fn draw_offer(&self) -> Option<String> {
        if self.mode() != Mode::TwoPlayers {
            return None;
        }
        let side = self.state.draw_offer?;
        let maker = self.session().position().side_name(side);
        let other = self.session().position().side_name(side.other());
        Some(format!("{maker} offers a draw. Does {other} accept?"))
    }

    /// The other player's offer that waits for a yes or a no, as a question. It never stops a move.
    pub fn open_offer(&self) -> Option<String> {
        self.draw_offer().or_else(|| self.friends_offer())
    }

    /// The saved game to tell the player of. It is mentioned until they do something in this game.
    pub fn announced_offer(&self) -> Option<&Offer> {
        if self.would_announce_offer() { self.offer.as_ref() } else { None }
    }

    /// Whether the player would be told of a saved game to continue, if one were found.
    pub fn would_announce_offer(&self) -> bool {
        self.announces_offer
            && self.session().facts().kept == Kept::No
            && self.course.is_none()
            && self.drill.is_none()
            && self.session().carrier().is_none()
    }

    /// The side at the bottom of the board.
    pub fn near(&self) -> Side {
        self.state.near
    }

    /// Whether the second side is at the bottom of the board.
    pub fn is_flipped(&self) -> bool {
        self.near() == Side::Second
    }

    /// What was behind the computer's latest move, while that move stands and is on show.
    pub fn thought(&self) -> Option<&Thought<G>> {
        if self.is_studying() { None } else { self.state.thought.as_ref() }
    }

    /// Whether the study is open.
    pub fn is_studying(&self) -> bool {
        matches!(self.state.view, View::Studying(_))
    }

    /// The study, while it is open.
    pub fn study(&self) -> Option<Study<'_, G>> {
        let View::Studying(place) = self.state.view else { return None };
        Some(Study::new(self.session(), &self.judgements, place))
    }

    /// The node that the player is looking at.
    pub fn shown(&self) -> NodeId {
        match self.state.view {
            View::Studying(place) => place.node,
            View::Playing { .. } => self.session().facts().now.node,
        }
    }

    /// The position that the player is looking at.
    pub fn shown_position(&self) -> &G {
        self.session().record().position(self.shown())
    }

    /// The game up to the position that the player is looking at.
    pub fn shown_game(&self) -> History<G> {
        self.session().record().history_to(self.shown())
    }

    /// How the game has ended in the position shown, if it has.
    pub fn ending(&self) -> Option<Ending> {
        narration::ending(self.session(), self.shown(), &self.state.forfeit)
    }

    /// Whether the game is waiting for the computer or a bot to move.
    pub fn is_computers_turn(&self) -> bool {
        if let Some(stage) = self.lesson_stage() {
            return stage == Stage::Showing;
        }
        let session = self.session();
        let is_in_play = !self.is_studying() && self.question().is_none();
        if let Some(end) = self.state.solution_end {
            return is_in_play && session.facts().now.node != end;
        }
        if let Some(drill) = &self.drill {
            let is_others_turn = !session.settings().is_human(session.position().turn());
            return is_others_turn && drill.next_move(session.history()).is_some();
        }
        is_in_play
            && session.outcome().is_none()
            && !session.awaits_human()
            && !session.needs_pairing()
            && !session.is_friends_game_on()
    }

    /// Whether a hint gives only a part of the move, as a puzzle's first hint in a position does.
    pub fn hints_a_part(&self) -> bool {
        self.puzzles.is_some() && !self.state.is_second_hint
    }

    /// The hint that has just been asked for, in words, given the `best` move.
    pub fn hint(&self, best: Valued<G>) -> String {
        if self.hints_a_part() {
            let (mv, _) = best;
            format!("Hint: {}. Type hint again for the move.", self.shown_position().clue(mv))
        } else {
            hint(self.shown_position(), best, &self.endings)
        }
    }

    /// What `side` has on its clock at this moment.
    pub fn time_left(&self, side: Side) -> Duration {
        let left = self.session().facts().time_left[side as usize];
        if self.session().running_clock() == Some(side) {
            left.saturating_sub(self.stopwatch.elapsed())
        } else {
            left
        }
    }

    /// The side of the person whose clock is running, whether they are here or are a connected friend.
    pub fn timed_person(&self) -> Option<Side> {
        let session = self.session();
        let side = session.running_clock()?;
        let is_person = session.settings().is_human(side) || session.carrier().is_some();
        if is_person && !self.is_friend_away() { Some(side) } else { None }
    }

    /// What the person at this keyboard who is to move has on their clock, if that clock is running.
    pub fn time_to_move(&self) -> Option<Duration> {
        let side = self.timed_person()?;
        if self.session().settings().is_human(side) { Some(self.time_left(side)) } else { None }
    }

    /// Holds a person's clock for the `time` that it takes to show the last move.
    pub fn hold_clock(&mut self, time: Duration) {
        self.stopwatch.delay(time);
    }

    /// Starts the stopwatch from zero if a person's clock is running, and otherwise stops it.
    pub(super) fn restart_stopwatch(&mut self) {
        self.stopwatch.reset(self.timed_person().is_some());
    }
}
