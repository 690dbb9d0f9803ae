//! The owner of a game. It carries out a command whole or not at all, saves what that changed, and
//! says what happened.

mod commands;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plyboard::{Checkers, History, Kalah, Level, Limit, MoveError, Side, Weights};

use super::clock::Stopwatch;
use super::command::{Answer, Command, Event, Question, Refusal, read_move};
use super::contest::{Contest, Ordinary};
use super::draw::{self, DrawReason};
use super::facts::Kept;
use super::narration::{self, Ending};
use super::record::{MOST_NESTING, NodeId};
use super::scoresheet::scoresheet;
use super::session::Session;
use super::settings::{Opponent, Seating};
use super::store::Store;
use super::study::{Place, Source, Study};
use super::timing;
use super::words::{Effect, Scope, Word, not_understood};
use crate::analysis::analyst::Valued;
use crate::analysis::endings::Endings;
use crate::analysis::judgement::{Judgement, hint};
use crate::analysis::review::review;
use crate::analysis::thought::Thought;
use crate::rules::Playable;
use crate::rules::any::Any;

/// The controller of any game on offer.
pub type AnyController = Any<Controller<Checkers>, Controller<Kalah>>;

/// A node, and the analyst's judgement of the move to it.
pub type Judged<G> = (NodeId, Judgement<G>);

/// The work of answering a game with a move, for any thread. It gives nothing if it was stopped.
pub type Thinker<G> = Arc<dyn Fn(&History<G>, &Limit) -> Option<Command<G>> + Send + Sync>;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq)]
enum View {
    /// The game where it stands, with any place in the study that play went on from.
    Playing(Option<Place>),
    Studying(Place),
}

/// All that a command can change, and so all that a refusal puts back.
#[derive(Clone, Debug)]
pub(super) struct State<G: Playable> {
    session: Session<G>,
    view: View,
    question: Option<Question>,
    /// What was behind the computer's latest move, while that move stands.
    thought: Option<Thought<G>>,
    /// The hints that have been asked for at this node.
    hints: (Option<NodeId>, u8),
    /// Why the bot gave up, if it did in this run.
    forfeit: String,
    /// Whether something has been written that is not on disk.
    has_unsaved_notes: bool,
    /// The moves on the way to the position shown that are in the record only to be looked at.
    visited: Vec<NodeId>,
    /// How things stood before each of the open study's latest edits, the newest last.
    edits: Vec<Arc<(Session<G>, Place)>>,
}

/// A game, the computer that plays in it, its study and its file.
pub struct Controller<G: Playable> {
    pub(super) state: State<G>,
    contest: Box<dyn Contest<G>>,
    store: Box<dyn Store<G>>,
    source: Option<Source>,
    judgements: HashMap<NodeId, Judgement<G>>,
    endings: Endings,
    computer: Thinker<G>,
    bot: Option<Thinker<G>>,
    /// Runs with a person's clock, from when that was last brought up to date.
    pub(super) stopwatch: Stopwatch,
}

/// The computer of `session`, which keeps what it learns from move to move.
fn computer<G: Playable>(session: &Session<G>, endings: &Endings) -> Thinker<G> {
    let mut computer = endings.computer(session.settings().level, session.position());
    if let Opponent::Weighted(weights) = &session.facts().opponent {
        computer = computer.with_evaluator(weights.clone());
    }
    plyboard::Player::new_game(&mut computer, session.settings().seed);
    let computer = Mutex::new(computer);
    Arc::new(move |game, limit| {
        let mut computer = computer.lock().unwrap_or_else(PoisonError::into_inner);
        Thought::of(&mut computer, game, limit)
            .map(|thought| Command::Reply(thought, Duration::ZERO))
    })
}

impl<G: Playable> State<G> {
    /// `session` where it stands.
    fn new(session: Session<G>) -> Self {
        let (question, thought, hints, forfeit, has_unsaved_notes, visited, edits) =
            Default::default();
        let view = View::Playing(None);
        State {
            session,
            view,
            question,
            thought,
            hints,
            forfeit,
            has_unsaved_notes,
            visited,
            edits,
        }
    }

    /// The game without the moves that were only looked at, as it is to be written anywhere.
    fn written(&self) -> Session<G> {
        let mut session = self.session.clone();
        self.visited.iter().for_each(|&node| session.record.remove(node));
        session
    }

    /// Takes the moves that were only looked at out of the record, apart from those on the way to `node`.
    fn leave_visited(&mut self, node: NodeId) {
        let path = self.session.record().path(node);
        self.visited
            .extract_if(.., |it| !path.contains(it))
            .for_each(|it| self.session.record.remove(it));
    }
}

impl<G: Playable> Controller<G> {
    /// Takes charge of an ordinary game. The `bot` answers in it, if its opponent is one.
    pub fn new(
        session: Session<G>,
        store: Box<dyn Store<G>>,
        endings: &Endings,
        bot: Option<Thinker<G>>,
    ) -> Self {
        let (computer, endings, judgements) =
            (computer(&session, endings), endings.clone(), HashMap::new());
        let (state, contest) = (State::new(session), Box::new(Ordinary));
        let stopwatch = Stopwatch::new();
        let mut controller = Controller {
            state,
            contest,
            store,
            source: None,
            judgements,
            endings,
            computer,
            bot,
            stopwatch,
        };
        controller.stopwatch.reset(controller.time_to_move().is_some());
        controller
    }

    /// This game, played for `contest`.
    pub fn playing_for(self, contest: impl Contest<G> + 'static) -> Self {
        Controller { contest: Box::new(contest), ..self }
    }

    /// This game as a study of something from `source`. One that begins with a set-up is a problem,
    /// so it is shown at its start.
    pub fn studying(mut self, source: Source) -> Self {
        let record = self.session().record();
        let node = match self.shown() {
            _ if *record.start() != record.start().fresh() => NodeId::START,
            NodeId::START => record.line_end(NodeId::START),
            shown => shown,
        };
        self.state.view = View::Studying(Place::at(node));
        Controller { source: Some(source), ..self }
    }

    /// This study, at any `node`.
    pub fn showing(mut self, node: Option<NodeId>) -> Self {
        self.state.view = node.map_or(self.state.view, |node| View::Studying(Place::at(node)));
        self
    }

    /// The game, to be read but not changed.
    pub fn session(&self) -> &Session<G> {
        &self.state.session
    }

    /// What the game is played for.
    pub fn contest(&self) -> &dyn Contest<G> {
        &*self.contest
    }

    /// Where the game came from, if it was opened as a study.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// The question that waits for an answer.
    pub fn question(&self) -> Option<&Question> {
        self.state.question.as_ref()
    }

    /// What was behind the computer's latest move, while that move stands and is on show.
    pub fn thought(&self) -> Option<&Thought<G>> {
        if self.is_studying() { None } else { self.state.thought.as_ref() }
    }

    /// The level and the weights that the computer searches by.
    pub fn searching(&self) -> (Level, Weights<G>) {
        match &self.session().facts().opponent {
            Opponent::Weighted(weights) => (self.session().settings().level, weights.clone()),
            _ => (self.session().settings().level, Weights::default()),
        }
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
        if let View::Studying(place) = self.state.view {
            place.node
        } else {
            self.session().facts().now.node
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

    /// The game and how it is played, such as `4x4 checkers, medium`.
    pub fn heading(&self) -> String {
        format!("{}, {}", self.session().position().kind(), self.contest.manner(self.session()))
    }

    /// Whether a hint gives only a part of the move, as a puzzle's first one in a position does.
    pub fn hints_a_part(&self) -> bool {
        self.contest.scope() == Scope::Puzzle && self.state.hints.1 <= 1
    }

    /// The hint that has just been asked for, given the `best` move.
    pub fn hint(&self, best: Valued<G>) -> String {
        match self.hints_a_part() {
            true => format!(
                "Hint: {}. Type hint again for the move.",
                self.shown_position().clue(best.0)
            ),
            false => hint(self.shown_position(), best, &self.endings),
        }
    }

    /// Why the player might offer a draw. A bot would not agree to one.
    pub fn draw_reasons(&self) -> Vec<DrawReason> {
        let is_possible = self.session().facts().opponent != Opponent::Bot
            && self.offered().contains(&Word::Draw);
        if is_possible { draw::reasons(self.session().history()) } else { Vec::new() }
    }

    /// The words that are of use now, the commonest and the least harmful first.
    pub fn offered(&self) -> Vec<Word> {
        if let Some(question) = self.question() {
            return question.answers().into();
        }
        let (session, settings, study) = (self.session(), self.session().settings(), self.study());
        let (goes_on, is_watching) =
            (session.outcome().is_none(), settings.seating == Seating::Watch);
        let is_offered = |word: &Word| match (word.meaning().scope, &study, word) {
            (Scope::Study, Some(study), Word::Retry | Word::Better | Word::Why) => {
                study.mistake().is_ok()
            }
            (Scope::Study, Some(study), Word::Out | Word::Main | Word::Promote) => {
                !study.heads().is_empty()
            }
            (Scope::Study, Some(study), Word::Preface | Word::Afterword) => {
                super::editing::has_place(session.record(), study.node(), *word)
            }
            (Scope::Study, Some(study), Word::Variation) => !study.variations().is_empty(),
            (_, Some(_), Word::Undo) => !self.state.edits.is_empty(),
            (Scope::Study, Some(_), Word::Update) => self.store.has_origin(),
            (Scope::Study, Some(_), _) | (Scope::Anywhere, ..) => true,
            (scope, None, _) if scope == Scope::Play || scope == self.contest.scope() => match word
            {
                Word::Hint | Word::Draw | Word::Resign => goes_on && !is_watching,
                Word::Coach => goes_on,
                Word::Go => self.thinker().is_some() && session.facts().opponent != Opponent::Bot,
                Word::Pause => goes_on && is_watching,
                Word::Redo => !session.facts().undone.is_empty(),
                Word::Return => self.state.view != View::Playing(None),
                Word::Level | Word::Strength => settings.seating != Seating::TwoPlayer,
                Word::Swap => settings.you().is_some(),
                Word::Harder => {
                    settings.next_level().is_some() && session.facts().opponent != Opponent::Bot
                }
                _ => true,
            },
            _ => false,
        };
        Word::all().filter(is_offered).collect()
    }

    /// Reads a move in the position shown. Text that is nothing like one gets a friendly line.
    pub fn read_move(&self, text: &str) -> Result<G::Move, Refusal> {
        let game = self.shown_game();
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
        let is_prose = has_word || !text.contains(|c: char| c.is_ascii_digit());
        match game.position().parse_move(text) {
            Err(MoveError::Malformed(_)) if is_prose => {
                Err(Refusal(not_understood(text, &self.offered())))
            }
            _ if !self.is_studying()
                && self.session().outcome().is_some()
                && !self.session().may_pass_draw() =>
            {
                Err(Refusal::game_over())
            }
            _ => read_move(&game, text),
        }
    }

    /// The work of choosing the computer's move, for any thread, if it is the computer's turn.
    pub fn thinker(&self) -> Option<impl FnOnce(&Limit) -> Option<Command<G>> + Send + use<G>> {
        let session = self.session();
        if session.outcome().is_some()
            || session.awaits_human()
            || session.needs_pairing()
            || self.is_studying()
            || self.question().is_some()
        {
            return None;
        }
        let is_bot = session.facts().opponent == Opponent::Bot;
        let think = Arc::clone(if is_bot { self.bot.as_ref()? } else { &self.computer });
        let (game, now) = (session.history().clone(), self.stopwatch.now);
        let clock = if is_bot { None } else { timing::time_control(session) };
        let budget = clock.map(|clock| clock.budget(self.time_left(game.position().turn())));
        Some(move |limit: &Limit| {
            let Some(budget) = budget else { return think(&game, limit) };
            let began = now();
            Some(match think(&game, &limit.clone().with_time(budget))? {
                // What goes over is the machine's delay, and not the search's.
                Command::Reply(thought, _) => Command::Reply(thought, (now() - began).min(budget)),
                other => other,
            })
        })
    }

    /// What `side` has on its clock at this moment.
    pub fn time_left(&self, side: Side) -> Duration {
        let left = self.session().facts().time_left[side as usize];
        if timing::running_clock(self.session()) == Some(side) {
            left.saturating_sub(self.stopwatch.elapsed())
        } else {
            left
        }
    }

    /// What the person who is to move has on their clock, if it runs.
    pub fn time_to_move(&self) -> Option<Duration> {
        let side = timing::running_clock(self.session())?;
        self.session().settings().is_human(side).then(|| self.time_left(side))
    }

    /// Holds a person's clock for the `time` that it takes to show the last move.
    pub fn hold_clock(&mut self, time: Duration) {
        self.stopwatch.delay(time);
    }

    /// The work of judging the moves of the study's line that have not been, for any thread.
    pub fn judge(&self) -> Option<impl FnOnce(&Limit) -> Vec<Judged<G>> + Send + use<G>> {
        let study = self.study().filter(|study| !study.unjudged().is_empty())?;
        let (plies, endings) = (study.unjudged(), self.endings.clone());
        // A move's value rests on those after it, and only the game as it was played has a result.
        let finish =
            study.session.facts().finish.filter(|(end, _)| study.line.last() == Some(&end.node));
        let (game, line, result) = (study.game, study.line, finish.map(|(_, result)| result));
        Some(move |limit: &Limit| {
            // The turning point of a finished game may lie among moves that were judged before its end.
            let plies = if result.is_some() { 0..game.moves().len() } else { plies };
            let notes = review(&endings, &game, plies.start, result, limit);
            notes.into_iter().take(plies.len()).map(|note| (line[note.ply + 1], note)).collect()
        })
    }

    /// Takes in what the judge has reported.
    pub fn add_judgements(&mut self, judged: impl IntoIterator<Item = Judged<G>>) {
        self.judgements.extend(judged);
    }

    /// Takes the time since the last command off a person's clock, and then carries out `command`.
    /// If that time has run out, a command that would change the game comes too late.
    pub fn apply(&mut self, command: Command<G>) -> Answer<G> {
        let (time, mut events) = (self.stopwatch.elapsed(), Vec::new());
        let before = self.time_to_move().map(|_| self.session().clone());
        let has_run_out = before.is_some() && timing::spend(&mut self.state.session, time);
        if has_run_out {
            (self.state.question, self.state.edits) = (None, Vec::new());
            events.push(Event::Changed);
        }
        if let Some(before) = before
            && (has_run_out || matches!(command, Command::ReadClock))
        {
            events = self.commit(&before, events)?;
        }
        let is_harmless =
            matches!(command, Command::Word(word, _) if word.meaning().effect != Effect::Changes);
        let answer = match (has_run_out, is_harmless) {
            (false, _) => self.apply_whole(command),
            (true, true) => self.apply_whole(command).or(Ok(Vec::new())),
            (true, false) => Ok(Vec::new()),
        };
        self.stopwatch.reset(self.time_to_move().is_some());
        Ok(events.into_iter().chain(answer?).collect())
    }

    /// Carries out `command` or else nothing, and saves the game if that changed it.
    fn apply_whole(&mut self, command: Command<G>) -> Answer<G> {
        #[cfg(test)]
        let typed = matches!(command, Command::Word(..) | Command::Text(_));
        let before = self.state.clone();
        let answer =
            self.carry_out(command).and_then(|events| self.commit(&before.session, events));
        if answer.is_err() {
            self.state = before;
        }
        #[cfg(test)]
        super::tests::note(typed, &answer);
        answer
    }

    /// Checks and saves what has become of the game since `before`, and adds to the `events`.
    fn commit(&mut self, before: &Session<G>, mut events: Vec<Event<G>>) -> Answer<G> {
        // The study judges every move that it shows.
        if self.is_studying() && !self.session().record().children(NodeId::START).is_empty() {
            self.take_help();
        }
        let session = &self.state.session;
        if session == before || events.contains(&Event::NewGame) {
            return Ok(events);
        } else if scoresheet(session.record()).iter().any(|item| item.depth > MOST_NESTING) {
            return Err(Refusal(format!("A file holds variations at most {MOST_NESTING} deep.")));
        }
        if before.may_pass_draw() && events.iter().any(|it| matches!(it, Event::Moved(_))) {
            events.push(Event::Said("The draw is not claimed, and the game goes on.".into()));
        } else if before.result().is_some()
            && session.result().is_none()
            && !session.facts().is_copy
        {
            if before.facts().kept != Kept::No {
                self.store.next_game();
            }
            events.push(Event::Said(
                "The finished game stands, and this one counts as helped.".into(),
            ));
        } else if session.is_rated() && session.facts().is_helped && !before.facts().is_helped {
            events.push(Event::Said("This game now counts as helped.".into()));
        }
        let mut warnings = Vec::from_iter(self.contest.observe(session));
        self.state.has_unsaved_notes &= !self.store.save(&self.state.written(), &mut warnings);
        Ok(events.into_iter().chain(warnings.into_iter().map(Event::Warned)).collect())
    }
}
