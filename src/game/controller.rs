//! The owner of a game. It carries out a command whole or not at all, saves what that changed, and
//! says what happened.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use plyboard::{Checkers, History, Kalah, Level, Limit, MoveError, Weights};

use super::command::{Answer, Command, Event, Question, Refusal, play_moves, read_move};
use super::contest::{Contest, Exported, InTheWay, Ordinary, Store};
use super::draw;
use super::editing::{edit, try_line};
use super::record::{MOST_NESTING, NodeId};
use super::session::{Conclusion, Kept, Session};
use super::settings::{Opponent, Seating, Settings};
use super::sheet::sheet;
use super::study::{Place, Source, Step, Study};
use super::telling::{self, Ending};
use super::words::{Effect, Scope, Word, not_understood};
use crate::analysis::analyst::Analyst;
use crate::analysis::endings::Endings;
use crate::analysis::note::Note;
use crate::analysis::thought::Thought;
use crate::rules::Playable;
use crate::rules::any::Any;

/// The controller of any game on offer.
pub type AnyController = Any<Controller<Checkers>, Controller<Kalah>>;

/// A node, and the analyst's note on the move to it.
pub type Judged<G> = (NodeId, Note<G>);

/// What the judge reports each of those to.
pub type Reporter<'a, G> = &'a dyn Fn(Judged<G>);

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
    /// Why the bot gave up, if it did in this run.
    forfeit: String,
    /// Whether something has been written that is not on disk.
    has_unsaved_notes: bool,
}

/// A game, the computer that plays in it, its study and its file.
pub struct Controller<G: Playable> {
    pub(super) state: State<G>,
    contest: Box<dyn Contest<G>>,
    store: Box<dyn Store<G>>,
    source: Option<Source>,
    notes: HashMap<NodeId, Note<G>>,
    endings: Endings,
    computer: Thinker<G>,
    bot: Option<Thinker<G>>,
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
        Thought::of(&mut computer, game, limit).map(Command::Reply)
    })
}

impl<G: Playable> State<G> {
    /// `session` where it stands.
    fn new(session: Session<G>) -> Self {
        let (question, thought, forfeit, has_unsaved_notes) = Default::default();
        State { session, view: View::Playing(None), question, thought, forfeit, has_unsaved_notes }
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
        let (computer, endings, notes) =
            (computer(&session, endings), endings.clone(), HashMap::new());
        let (state, contest) = (State::new(session), Box::new(Ordinary));
        Controller { state, contest, store, source: None, notes, endings, computer, bot }
    }

    /// This game, played for `contest`.
    pub fn playing_for(self, contest: impl Contest<G> + 'static) -> Self {
        Controller { contest: Box::new(contest), ..self }
    }

    /// This game as a study of something from `source`. One that begins with a set-up is a problem,
    /// so it is shown at its start.
    pub fn studying(mut self, source: Source) -> Self {
        let start = self.session().record().start();
        let node = if *start == start.fresh() { self.shown() } else { NodeId::START };
        self.state.view = View::Studying(Place::at(node));
        Controller { source: Some(source), ..self }
    }

    /// The game.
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
        self.state.thought.as_ref().filter(|_| !self.is_studying())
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
        Some(Study::new(self.session(), &self.notes, place))
    }

    /// The node that the player is looking at.
    pub fn shown(&self) -> NodeId {
        if let View::Studying(place) = self.state.view {
            place.node
        } else {
            self.session().facts().now.node
        }
    }

    /// The game up to the position that the player is looking at.
    pub fn shown_game(&self) -> History<G> {
        self.session().record().history_to(self.shown())
    }

    /// How the game has ended in the position shown, if it has.
    pub fn ending(&self) -> Option<Ending> {
        telling::ending(self.session(), self.shown(), &self.state.forfeit)
    }

    /// The game and how it is played, such as `4x4 checkers, medium`.
    pub fn heading(&self) -> String {
        format!("{}, {}", self.session().position().kind(), self.contest.manner(self.session()))
    }

    /// Whether a draw is worth suggesting, as the game is going round.
    pub fn suggests_draw(&self) -> bool {
        self.offered().contains(&Word::Draw) && draw::is_going_round(self.session().history())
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
            (Scope::Study, Some(study), Word::Preface) => {
                session.record().is_variation(study.node())
            }
            (Scope::Study, Some(study), Word::Variation) => !study.variations().is_empty(),
            (Scope::Study, Some(_), Word::Search) => self.source.is_some(),
            (Scope::Study, Some(_), _) | (Scope::Anywhere, ..) => true,
            (scope, None, _) if scope == Scope::Play || scope == self.contest.scope() => match word
            {
                Word::Hint | Word::Draw | Word::Resign => goes_on && !is_watching,
                Word::Coach => goes_on,
                Word::Go => self.thinker().is_some() && session.facts().opponent != Opponent::Bot,
                Word::Pause => goes_on && is_watching,
                Word::Redo => !session.facts().undone.is_empty(),
                Word::Return => self.state.view != View::Playing(None),
                Word::Level => settings.seating != Seating::TwoPlayer,
                Word::Swap => settings.you().is_some(),
                Word::Harder => settings.next_level().is_some(),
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
            _ if !self.is_studying() && self.session().outcome().is_some() => {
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
            || self.is_studying()
            || self.question().is_some()
        {
            return None;
        }
        let is_bot = session.facts().opponent == Opponent::Bot;
        let think = Arc::clone(if is_bot { self.bot.as_ref()? } else { &self.computer });
        let game = session.history().clone();
        Some(move |limit: &Limit| think(&game, limit))
    }

    /// The work of judging the moves of the study's line that have not been, for any thread. It
    /// reports each, from the last backward.
    pub fn judge(&self) -> Option<impl FnOnce(&Limit, Reporter<G>) + Send + use<G>> {
        let study = self.study().filter(|study| !study.unjudged().is_empty())?;
        let (plies, endings) = (study.unjudged(), self.endings.clone());
        let (game, line) = (study.session.record().history_to(study.line[plies.end]), study.line);
        Some(move |limit: &Limit, report: Reporter<G>| {
            let notes = Analyst::new(&endings, &game, limit).review(game).take(plies.len());
            notes.for_each(|note| report((line[note.ply + 1], note)));
        })
    }

    /// Takes in what the judge has reported.
    pub fn add_notes(&mut self, judged: impl IntoIterator<Item = Judged<G>>) {
        self.notes.extend(judged);
    }

    /// Carries out `command`, and saves the game if that changed it.
    pub fn apply(&mut self, command: Command<G>) -> Answer<G> {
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
        } else if sheet(session.record()).iter().any(|item| item.depth > MOST_NESTING) {
            return Err(Refusal(format!("A file holds variations at most {MOST_NESTING} deep.")));
        }
        if before.result().is_some() && session.result().is_none() {
            self.store.next_game();
            events.push(Event::Said(
                "The finished game stands, and this one counts as helped.".into(),
            ));
        } else if session.is_rated() && session.facts().is_helped && !before.facts().is_helped {
            events.push(Event::Said("This game now counts as helped.".into()));
        }
        let mut warnings = Vec::from_iter(self.contest.observe(session));
        self.state.has_unsaved_notes &= !self.store.save(session, &mut warnings);
        Ok(events.into_iter().chain(warnings.into_iter().map(Event::Warned)).collect())
    }

    /// Changes the state as `command` says. After a refusal it may be half changed.
    fn carry_out(&mut self, command: Command<G>) -> Answer<G> {
        let question =
            if let Command::TakeHelp = command { None } else { self.state.question.take() };
        let word = if let Command::Word(word, _) = command { Some(word) } else { None };
        match (question, word, command) {
            (Some(Question::Draw(_)), Some(Word::Yes | Word::Draw), _) => {
                self.conclude(Conclusion::DrawAgreed)
            }
            (Some(Question::Draw(_)), Some(Word::No), _) => {
                Ok(vec![Event::Said("The draw is declined.".into()), Event::Changed])
            }
            (Some(Question::Replace(name, _)), Some(Word::Yes), _) => {
                self.export(name, InTheWay::Replace)
            }
            (Some(Question::Replace(name, 1..)), Some(Word::Add), _) => {
                self.export(name, InTheWay::AddTo)
            }
            (Some(Question::Replace(..)), ..) => Ok(vec![Event::Dropped("Not saved.".into())]),
            (Some(Question::Leave(word, text)), Some(Word::Yes), _) => self.obey(word, text),
            (Some(Question::Leave(..)), Some(Word::No), _) => Ok(Vec::new()),
            (.., Command::Word(word, text)) => {
                let leaves = word.meaning().effect == Effect::Leaves
                    || (word == Word::Close && self.source.is_some());
                if leaves && self.state.has_unsaved_notes {
                    self.ask(Question::Leave(word, text))
                } else {
                    self.obey(word, text)
                }
            }
            (.., Command::Text(text)) => self.play(self.read_move(&text)?),
            (.., Command::Play(mv)) => self.play(mv),
            (.., Command::Try(moves)) => {
                self.write(|session, node| try_line(&mut session.record, node, &moves))
            }
            (.., Command::Step(step)) => self.step(step),
            (.., Command::Reply(thought)) => {
                let mv = self.state.thought.insert(thought).mv;
                self.make_move(mv)
            }
            (.., Command::BotReply(Ok(mv))) => self.make_move(mv),
            (.., Command::BotReply(Err(why))) => {
                self.state.forfeit = why.to_string();
                self.state.session.conclude(Conclusion::Resigned(self.session().position().turn()));
                Ok(vec![Event::Changed])
            }
            (.., Command::TakeHelp) => {
                self.take_help();
                Ok(Vec::new())
            }
        }
    }

    /// Carries out a `word`, with the `text` that follows it.
    fn obey(&mut self, word: Word, text: String) -> Answer<G> {
        if let Some(answer) = self.contest.answer(word, &self.state.session) {
            return answer;
        }
        let (meaning, settings) = (word.meaning(), self.session().settings());
        let said = |text| Ok(vec![Event::Said(text)]);
        let is_note = matches!(word, Word::Comment | Word::Mark);
        match word {
            Word::Add | Word::Yes | Word::No => {
                return Err("There is no question to answer.".into());
            }
            _ if meaning.scope == Scope::Study && !self.is_studying() && !is_note => {
                return Err(Refusal(format!(
                    "Type review first: {} is for studying a game.",
                    word.text()
                )));
            }
            _ if text.is_empty() && meaning.argument.starts_with(char::is_alphabetic) => {
                return Ok(vec![Event::Needs(word)]);
            }
            Word::Undo | Word::Redo | Word::Resign | Word::Draw => return self.act_in_play(word),
            Word::Rematch if self.session().ballot().is_none() => return self.rematch(settings),
            Word::Skip if self.contest.scope() == Scope::Puzzle => return self.rematch(settings),
            Word::Skip | Word::Solution => {
                return Err("This is not a puzzle. Type puzzle for one.".into());
            }
            // A ballot is played again with the sides swapped.
            Word::Swap | Word::Rematch => {
                return self
                    .rematch(settings.you().map_or(settings, |you| settings.playing(you.other())));
            }
            Word::Harder => {
                let level = settings.next_level().ok_or("There is no level above this one.")?;
                return self.rematch(Settings { level, ..settings });
            }
            Word::Level => return self.set_level(text.parse().map_err(anyhow::Error::from)?),
            Word::Save => return self.export(text, InTheWay::Ask),
            Word::Fen => return said(self.shown_game().position().to_string()),
            Word::Moves if self.ending().is_some() => return Err(Refusal::game_over()),
            Word::Moves => {
                return said(format!(
                    "Legal moves: {}",
                    self.shown_game().position().written_moves().join(" ")
                ));
            }
            Word::Review if self.is_studying() => return Ok(vec![Event::Reviewing]),
            Word::Review => {
                self.state.view = View::Studying(Place::at(self.shown()));
                return Ok(vec![Event::Reviewing, Event::Studied]);
            }
            Word::Return => {
                let View::Playing(Some(place)) = self.state.view else {
                    return Err("Play did not go on from a study.".into());
                };
                self.state.view = View::Studying(place.within(self.session().record()));
                return Ok(vec![Event::Studied]);
            }
            Word::Tag if text.is_empty() => {}
            Word::Comment
            | Word::Preface
            | Word::Mark
            | Word::Promote
            | Word::Delete
            | Word::Tag => {
                return self.write(|session, node| edit(session, node, word, &text));
            }
            Word::Hint | Word::Coach if self.is_studying() => {
                return Err("Type play first, to play on from here.".into());
            }
            Word::Hint
                if self.session().acting_side().is_ok() && !self.session().awaits_human() =>
            {
                return Err("Wait for the computer's move.".into());
            }
            Word::Hint => self.session().acting_side().map(|_| self.take_help())?,
            Word::Tree | Word::Engine => self.take_help(),
            Word::Go | Word::Pause if !self.offered().contains(&word) => {
                return Err(if word == Word::Go {
                    "The computer is not thinking."
                } else {
                    "Only a watched game pauses."
                }
                .into());
            }
            Word::Search => {}
            Word::Close if self.source.is_some() => {}
            _ if meaning.scope == Scope::Study => return self.act_in_study(word, &text),
            _ => {}
        }
        Ok(vec![Event::Wants(word, text)])
    }

    /// Takes back, replays or ends the game where it stands.
    fn act_in_play(&mut self, word: Word) -> Answer<G> {
        self.play_on(self.session().facts().now.node);
        self.keep_as_played();
        let State { session, thought, .. } = &mut self.state;
        let (thought, is_two_player) =
            (thought.take(), session.settings().seating == Seating::TwoPlayer);
        let told = match word {
            Word::Undo => telling::took_back(&session.undo()?),
            Word::Redo => telling::replayed(&session.redo()?),
            Word::Resign => {
                return self.conclude(Conclusion::Resigned(self.session().acting_side()?));
            }
            _ if is_two_player => return self.ask(Question::Draw(self.session().acting_side()?)),
            _ => {
                draw::consider(
                    session,
                    thought.as_ref(),
                    session.acting_side()?.other(),
                    &self.endings,
                )?;
                return self.conclude(Conclusion::DrawAgreed);
            }
        };
        Ok(vec![Event::Said(told), Event::Changed])
    }

    /// Steps through the study, tries a line in it, or leaves it.
    fn act_in_study(&mut self, word: Word, text: &str) -> Answer<G> {
        let Some(study) = self.study() else { return Ok(Vec::new()) };
        let (node, number) = (study.node(), text.parse().unwrap_or(usize::MAX));
        let step = match word {
            Word::Back => Step::Back,
            Word::Next => Step::Next,
            Word::First => Step::To(0),
            Word::Last => Step::Last,
            Word::Goto => Step::To(number),
            Word::Mistake => Step::NextMistake,
            Word::Variation => Step::Variation(if text.is_empty() { 1 } else { number }),
            Word::Out => Step::Out,
            Word::Main => Step::MainLine,
            Word::Try => {
                let mut game = self.shown_game();
                let plies = study.plies;
                play_moves(&mut game, text)?;
                return self
                    .write(|session, _| Ok(session.record.extend(node, &game.moves()[plies..])));
            }
            Word::Better | Word::Why => {
                let note = study.mistake()?;
                let (before, moves) = (
                    study.line[note.ply],
                    if word == Word::Why { &note.punished } else { &note.better }.clone(),
                );
                // The punishment starts with the reply.
                let shown = moves[..moves.len().min(1 + usize::from(word == Word::Why))].to_vec();
                return self.write(|session, _| {
                    try_line(&mut session.record, before, &moves)
                        .map(|_| session.record.extend(before, &shown))
                });
            }
            _ => {
                let from = match word {
                    Word::Retry => study.line[study.mistake()?.ply],
                    Word::Close => self.session().facts().now.node,
                    _ => node,
                };
                self.play_on(from);
                return Ok(vec![Event::Changed]);
            }
        };
        self.step(step)
    }

    /// Shows another position of the study.
    fn step(&mut self, step: Step) -> Answer<G> {
        self.state.view = View::Studying(self.study().ok_or("Type review first.")?.step(step)?);
        Ok(vec![Event::Studied])
    }

    /// Makes a `change` at the node shown, and in a study shows the node that it returns.
    fn write(
        &mut self,
        change: impl FnOnce(&mut Session<G>, NodeId) -> Result<NodeId, Refusal>,
    ) -> Answer<G> {
        let (before, shown) = (self.session().record().clone(), self.shown());
        let State { session, view, has_unsaved_notes, .. } = &mut self.state;
        let node = change(session, shown)?;
        if session.record != before {
            (session.facts.kept, *has_unsaved_notes) =
                (session.facts.kept.max(Kept::ForNotes), true);
        }
        match view {
            View::Studying(place) if node != shown => *place = Place::at(node),
            View::Studying(_) => {}
            View::Playing(_) => return Ok(vec![Event::Said("Noted.".into())]),
        }
        Ok(vec![Event::Studied])
    }

    /// Closes any study, and seats the player to go on from `node`.
    fn play_on(&mut self, node: NodeId) {
        let State { session, view, thought, .. } = &mut self.state;
        let View::Studying(_) = view else { return };
        let is_elsewhere = node != session.facts.now.node;
        *view = View::Playing((is_elsewhere || self.source.is_some()).then_some(Place::at(node)));
        thought.take_if(|_| is_elsewhere);
        session.go_to(node);
        if self.source.as_ref().is_some_and(|source| source.any_side) {
            (session.facts.settings.seating, session.facts.is_copy) =
                (Seating::Versus(session.position().turn()), true);
        }
    }

    /// Plays a person's move in the position shown.
    fn play(&mut self, mv: G::Move) -> Answer<G> {
        self.play_on(self.shown());
        self.keep_as_played();
        if self.session().awaits_human() {
            self.contest.vet(self.state.session.history(), mv)?;
        }
        self.make_move(mv)
    }

    /// Plays anyone's move where play stands.
    fn make_move(&mut self, mv: G::Move) -> Answer<G> {
        let before = *self.session().position();
        self.state.session.play(mv).map(|()| vec![Event::Moved((before, mv))])
    }

    /// Ends the game by a person's word.
    fn conclude(&mut self, conclusion: Conclusion) -> Answer<G> {
        self.keep_as_played();
        self.state.session.conclude(conclusion);
        Ok(vec![Event::Changed])
    }

    /// Makes the game one of the player's saved games, unless it is a puzzle or only watched.
    fn keep_as_played(&mut self) {
        if self.contest.scope() == Scope::Game
            && self.session().settings().seating != Seating::Watch
        {
            self.state.session.facts.kept = Kept::AsPlayed;
        }
    }

    /// Counts the game as helped, if it is one that a person plays.
    fn take_help(&mut self) {
        if self.source.is_none() && self.session().settings().seating != Seating::Watch {
            self.state.session.take_help();
        }
    }

    /// Puts a question to the player.
    fn ask(&mut self, question: Question) -> Answer<G> {
        self.state.question = Some(question);
        Ok(vec![Event::Asked])
    }

    /// Starts the next game or puzzle, at any time: this one stays as it is saved.
    fn rematch(&mut self, settings: Settings) -> Answer<G> {
        let next = self.contest.next(&self.state.session, settings.reseeded())?;
        let warning = self.contest.observe(&next).map(Event::Warned);
        self.store.next_game();
        (self.computer, self.source) = (computer(&next, &self.endings), None);
        (self.state, self.notes) = (State::new(next), HashMap::new());
        Ok([Event::NewGame].into_iter().chain(warning).collect())
    }

    /// Lets the computer play at `level`: from now on, or in a rematch if the game has finished.
    fn set_level(&mut self, level: Level) -> Answer<G> {
        let (session, settings) = (self.session(), Settings { level, ..self.session().settings() });
        let opponent = match &session.facts().opponent {
            _ if settings.seating == Seating::TwoPlayer => {
                return Err("The computer is not playing: new starts a game with it.".into());
            }
            _ if session.outcome().is_some()
                || (session.result().is_some() && !session.facts().is_copy) =>
            {
                return match self.state.has_unsaved_notes {
                    true => Err(
                        "Your notes are not saved: save FILE keeps them, and rematch leaves them."
                            .into(),
                    ),
                    false => self.rematch(settings),
                };
            }
            Opponent::Bot => Opponent::Level,
            other => other.clone(),
        };
        self.state.session.seat(settings, opponent);
        self.computer = computer(self.session(), &self.endings);
        Ok(vec![Event::Said(format!("The level is now {level}.")), Event::Changed])
    }

    /// Writes the game to the file `name`, or asks what to do about one that is there.
    fn export(&mut self, name: String, how: InTheWay) -> Answer<G> {
        match self.store.export(&self.state.session, &name, how)? {
            Exported::Blocked(games) => self.ask(Question::Replace(name, games)),
            Exported::Done(told) => {
                self.state.has_unsaved_notes = false;
                Ok(vec![Event::Said(told)])
            }
        }
    }
}
