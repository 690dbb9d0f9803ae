//! What each command does to the controller's state.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Controller, State, View, computer};
use crate::game::command::{Answer, Command, Event, Question, Refusal, play_moves};
use crate::game::editing::{edit, loss, try_line};
use crate::game::facts::{Conclusion, Kept};
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Pairing, Seating, Settings};
use crate::game::store::{Exported, InTheWay};
use crate::game::study::{Place, Step};
use crate::game::words::{Effect, Scope, Word};
use crate::game::{draw, narration, timing};
use crate::rules::Playable;
use crate::rules::ballots::Ballots;

/// How many edits `undo` can take back. Each holds a copy of the game.
const MOST_EDITS: usize = 50;

impl<G: Playable> Controller<G> {
    /// Changes the state as `command` says. After a refusal it may be half changed.
    pub(super) fn carry_out(&mut self, command: Command<G>) -> Answer<G> {
        let word = if let Command::Word(word, _) = command { Some(word) } else { None };
        // An offer of a draw stands while its answerer only looks.
        let is_look =
            word.is_some_and(|word| word != Word::No && word.meaning().effect == Effect::Shows);
        let stands = matches!(command, Command::TakeHelp | Command::Pair(_) | Command::ReadClock)
            || (is_look && matches!(self.question(), Some(Question::Draw(_))));
        let question = if stands { None } else { self.state.question.take() };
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
            (.., Command::Text(text))
                if self.is_studying() && self.source.as_ref().is_some_and(|it| it.is_entry) =>
            {
                self.try_text(&text)
            }
            (.., Command::Text(text)) => self.play(self.read_move(&text)?),
            (.., Command::Play(mv)) => self.play(mv),
            (.., Command::Try(moves)) => {
                self.write(|session, node| try_line(&mut session.record, node, &moves))
            }
            (.., Command::Visit(mv)) => {
                let (node, record) = (self.shown(), &mut self.state.session.record);
                let next = record.child(node, mv).unwrap_or_else(|| {
                    let new = record.add(node, mv);
                    self.state.visited.push(new);
                    new
                });
                self.step(Step::Node(next))
            }
            (.., Command::Step(step)) => self.step(step),
            (.., Command::Reply(thought, time)) => {
                timing::spend(&mut self.state.session, time);
                let mv = self.state.thought.insert(thought).mv;
                self.make_move(mv)
            }
            (.., Command::BotReply(Ok(mv))) => self.make_move(mv),
            (.., Command::BotReply(Err(why))) => {
                self.state.forfeit = why.to_string();
                self.state.session.conclude(Conclusion::Resigned(self.session().position().turn()));
                Ok(vec![Event::Changed])
            }
            (.., Command::Pair((level, told))) => {
                self.state.session.pair(level);
                self.computer = computer(self.session(), &self.endings);
                Ok(vec![Event::Said(told)])
            }
            (.., Command::ReadClock) => Ok(Vec::new()),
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
            Word::Next if self.offered().contains(&Word::Skip) => {
                return Err("Type skip for the next puzzle.".into());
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
            Word::Skip | Word::Harder if self.contest.scope() == Scope::Puzzle => {
                return self.rematch(settings);
            }
            Word::Skip | Word::Solution => {
                return Err("This is not a puzzle. Type puzzle for one.".into());
            }
            // A ballot is played again with the sides swapped.
            Word::Swap | Word::Rematch => {
                return self
                    .rematch(settings.you().map_or(settings, |you| settings.playing(you.other())));
            }
            Word::Ballot => {
                let (position, settings) = (self.session().position(), settings.reseeded());
                let mut next = match text.is_empty() {
                    true => Session::from_ballot(position, settings)?,
                    false => Session::after_ballot(&Ballots::of(position)?.find(&text)?, settings),
                };
                next.seat(next.settings(), self.session().facts().opponent.clone());
                return Ok(self.begin(next));
            }
            Word::Harder => {
                let level = settings.next_level().ok_or("There is no level above this one.")?;
                return self.rematch(settings.paired(Pairing::At(level)));
            }
            Word::Level => return self.set_level(text.parse().map_err(anyhow::Error::from)?),
            Word::Strength => return self.set_level(Pairing::strength(&text)?),
            Word::Save => return self.export(text, InTheWay::Ask),
            Word::Update => {
                if self.session().facts().is_standard && self.session().is_past_finish() {
                    return Err("You have played on past the end of this game. Delete those moves, or give tag Result again to make them a part of it.".into());
                }
                let told = self.store.update(&self.state.written())?;
                self.state.has_unsaved_notes = false;
                return said(told);
            }
            Word::Fen => return said(self.shown_position().to_string()),
            Word::Moves if self.ending().is_some() => return Err(Refusal::game_over()),
            Word::Moves => {
                return said(format!(
                    "Legal moves: {}",
                    self.shown_position().written_moves().join(" ")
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
            | Word::Afterword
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
            Word::Hint => {
                self.session().acting_side()?;
                let (here, (node, count)) = (Some(self.shown()), self.state.hints);
                self.state.hints = (here, if node == here { count.saturating_add(1) } else { 1 });
                self.take_help();
            }
            Word::Tree | Word::Engine => self.take_help(),
            // The position can be solved or studied there.
            Word::Setup if !self.session().history().moves().is_empty() => self.take_help(),
            Word::Go | Word::Pause if !self.offered().contains(&word) => {
                return Err(if word == Word::Go {
                    "The computer is not thinking."
                } else {
                    "Only a watched game pauses."
                }
                .into());
            }
            Word::Close if self.source.is_some() => {}
            _ if meaning.scope == Scope::Study => return self.act_in_study(word, &text),
            _ => {}
        }
        Ok(vec![Event::Wants(word, text)])
    }

    /// Takes back, replays or ends the game where it stands. A study's edits are taken back first.
    fn act_in_play(&mut self, word: Word) -> Answer<G> {
        if let Some(edit) = self.state.edits.pop_if(|_| word == Word::Undo) {
            let (before, place) = Arc::unwrap_or_clone(edit);
            self.state.session.revert(before);
            self.state.visited.clear();
            (self.state.view, self.state.has_unsaved_notes) = (View::Studying(place), true);
            return Ok(vec![Event::Said("Took back the edit.".into()), Event::Studied]);
        }
        self.play_on(self.session().facts().now.node);
        let State { session, thought, .. } = &mut self.state;
        let (thought, is_two_player) =
            (thought.take(), session.settings().seating == Seating::TwoPlayer);
        let told = match word {
            Word::Undo => narration::took_back(&session.undo()?),
            Word::Redo => narration::replayed(&session.redo()?),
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
            Word::Try => return self.try_text(text),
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
            Word::Play | Word::Retry | Word::Close => {
                let from = match word {
                    Word::Retry => study.line[study.mistake()?.ply],
                    Word::Close => self.session().facts().now.node,
                    _ => node,
                };
                let facts = self.session().facts();
                let is_open = facts.finish.is_none() && !facts.is_copy && from != facts.now.node;
                if is_open && self.session().record().history_to(from).outcome().is_some() {
                    return Err("This line is over. Step back to play on.".into());
                }
                self.play_on(from);
                return Ok(vec![Event::Changed]);
            }
            _ => return Ok(vec![Event::Wants(word, text.into())]),
        };
        self.step(step)
    }

    /// Adds the one or more moves of `text` to the study, and shows the position after them.
    fn try_text(&mut self, text: &str) -> Answer<G> {
        let mut game = self.shown_game();
        let plies = game.moves().len();
        match self.read_move(text) {
            Ok(mv) => game.push(mv).map_err(anyhow::Error::from)?,
            Err(why) if !text.contains(|c: char| c.is_ascii_digit()) => return Err(why),
            Err(_) => play_moves(&mut game, text)?,
        }
        self.write(|session, node| Ok(session.record.extend(node, &game.moves()[plies..])))
    }

    /// Shows another position of the study.
    fn step(&mut self, step: Step) -> Answer<G> {
        self.state.view = View::Studying(self.study().ok_or("Type review first.")?.step(step)?);
        self.state.leave_visited(self.shown());
        Ok(vec![Event::Studied])
    }

    /// Makes a `change` at the node shown. A study shows the node that it returns, and can undo it.
    fn write(
        &mut self,
        change: impl FnOnce(&mut Session<G>, NodeId) -> Result<NodeId, Refusal>,
    ) -> Answer<G> {
        let (before, lasting, shown) = (self.session().clone(), self.state.written(), self.shown());
        let State { session, view, has_unsaved_notes, edits, visited, .. } = &mut self.state;
        let node = change(session, shown)?;
        let (has_changed, loss) =
            (*session != before, loss(&before.record, &session.record, shown));
        if has_changed {
            // Writing on a move or after it keeps the way there. A tag is about no move.
            let record = &session.record;
            let is_elsewhere = record.surviving(shown) != shown
                || record.tags != before.record.tags
                || session.facts != before.facts;
            visited.retain(|&it| is_elsewhere && record.surviving(it) == it);
            (session.facts.kept, *has_unsaved_notes) =
                (session.facts.kept.max(Kept::ForNotes), true);
        }
        let View::Studying(place) = view else {
            return Ok(vec![Event::Said(loss.unwrap_or("Noted.".into()))]);
        };
        if has_changed {
            edits.drain(..edits.len().saturating_sub(MOST_EDITS - 1));
            let place = place.within(&lasting.record);
            edits.push(Arc::new((lasting, place)));
        }
        if node != shown {
            *place = Place::at(node);
        }
        let told = loss.map(|loss| Event::Said(format!("{loss} Type undo to get it back.")));
        Ok(told.into_iter().chain([Event::Studied]).collect())
    }

    /// Closes any study, and seats the player to go on from `node`.
    fn play_on(&mut self, node: NodeId) {
        self.state.leave_visited(node);
        self.state.visited.clear();
        let State { session, view, thought, edits, .. } = &mut self.state;
        let View::Studying(_) = view else { return };
        edits.clear();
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
    pub(super) fn take_help(&mut self) {
        if self.source.is_none() && self.session().settings().seating != Seating::Watch {
            self.state.session.take_help();
        }
    }

    /// Puts a question to the player.
    fn ask(&mut self, question: Question) -> Answer<G> {
        self.state.question = Some(question);
        Ok(vec![Event::Asked])
    }

    /// Starts the contest's next game or puzzle.
    fn rematch(&mut self, settings: Settings) -> Answer<G> {
        let next = self.contest.next(&self.state.session, settings.reseeded())?;
        Ok(self.begin(next))
    }

    /// Goes on to the `next` game, at any time: this one stays as it is saved.
    fn begin(&mut self, next: Session<G>) -> Vec<Event<G>> {
        let warning = self.contest.observe(&next).map(Event::Warned);
        self.store.next_game();
        (self.computer, self.source) = (computer(&next, &self.endings), None);
        (self.state, self.judgements) = (State::new(next), HashMap::new());
        [Event::NewGame].into_iter().chain(warning).collect()
    }

    /// Lets the computer play at `level`: from now on, or in a rematch if the game has finished.
    fn set_level(&mut self, level: Pairing) -> Answer<G> {
        let (session, settings) = (self.session(), self.session().settings().paired(level));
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
        let earlier = self.state.edits.iter_mut().map(|edit| &mut Arc::make_mut(edit).0);
        earlier.chain([&mut self.state.session]).for_each(|it| it.seat(settings, opponent.clone()));
        self.computer = computer(self.session(), &self.endings);
        Ok(vec![Event::Said(format!("The level is now {level}.")), Event::Changed])
    }

    /// Writes the game to the file `name`, or asks what to do about one that is there.
    fn export(&mut self, name: String, how: InTheWay) -> Answer<G> {
        let is_studied = self.is_studying();
        match self.store.export(&self.state.written(), is_studied, &name, how)? {
            Exported::Blocked(games) => self.ask(Question::Replace(name, games)),
            Exported::Done(told) => {
                self.state.has_unsaved_notes = false;
                Ok(vec![Event::Said(told)])
            }
        }
    }
}
