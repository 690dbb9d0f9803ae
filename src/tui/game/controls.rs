//! From a key, a click or an entered line to the command that it gives.

use crossterm::event::KeyCode::{self, Char, Down, End, Enter, Esc, Home, Left, Right, Tab, Up};

use super::GameScreen;
use crate::game::command::{Command, Refusal};
use crate::game::editing::NOTHING;
use crate::game::settings::Seating;
use crate::game::study::Step;
use crate::game::words::{Word, not_understood};
use crate::tui::board::Board;
use crate::tui::input::{Input, scrolled};

impl<G: Board> GameScreen<G> {
    /// The command that the player's move `mv` is: in a study it is only tried.
    fn moved(&self, mv: G::Move) -> Command<G> {
        if self.controller.is_studying() { Command::Try(vec![mv]) } else { Command::Play(mv) }
    }

    /// Why no move can be made now.
    fn out_of_turn(&self) -> Refusal {
        match self.controller.session().settings().seating {
            _ if self.controller.question().is_some() => "Answer first, or press Esc.".into(),
            _ if self.controller.ending().is_some() => Refusal::game_over(),
            Seating::Watch => "You are only watching. Type new for a game of your own.".into(),
            _ => "Wait for the computer, or type go to make it move now.".into(),
        }
    }

    /// The command of an entered `line`.
    fn entered(&mut self, line: &str) -> Result<Command<G>, Refusal> {
        let asked = self.asked.take();
        match Command::read(line) {
            Command::Word(word @ (Word::Comment | Word::Preface | Word::Afterword), text)
                if text.is_empty() && asked == Some(word) =>
            {
                Ok(Command::Word(word, NOTHING.into()))
            }
            // `save my game` is a sentence, and no file's name.
            Command::Word(word @ (Word::Save | Word::Diagram), name)
                if name.contains(' ') && !name.contains(['.', '/']) =>
            {
                Err(Refusal(word.question()))
            }
            Command::Word(word, _)
                if self.controller.question().is_some() && !self.words().contains(&word) =>
            {
                Err(self.out_of_turn())
            }
            Command::Text(text)
                if !self.may_move() && !text.contains(|c: char| c.is_ascii_digit()) =>
            {
                Err(Refusal(not_understood(&text, &self.words())))
            }
            Command::Text(_) if !self.may_move() => Err(self.out_of_turn()),
            Command::Text(text) if self.controller.is_studying() => {
                Ok(Command::Word(Word::Try, text))
            }
            command => Ok(command),
        }
    }

    /// Picks the spot under the cursor, and returns the command if that completes a move.
    fn pick(&mut self) -> Result<Option<Command<G>>, Refusal> {
        if !self.may_move() {
            return Err(self.out_of_turn());
        }
        let position = *self.controller.shown_position();
        let mv = self.picking.pick(&position).map_err(|why| Refusal::bad_move(&why, &position))?;
        Ok(mv.map(|mv| self.moved(mv)))
    }

    /// Takes in `input`, and returns the command that it gives, if any.
    pub(super) fn read(&mut self, input: Input) -> Result<Option<Command<G>>, Refusal> {
        let (is_typing, has_menu) =
            (!self.prompt.text().is_empty(), !self.prompt.suggestions.is_empty());
        let is_stepping = self.controller.is_studying()
            && !self.studying.has_cursor
            && self.picking.picked.is_empty();
        match input {
            Input::Word(word) => Ok(Some(word.into())),
            Input::Step(step) => Ok(Some(Command::Step(step))),
            Input::Wheel(key) if is_stepping && !is_typing && !has_menu => {
                Ok(self.step_key(if key == Up { Left } else { Right }))
            }
            Input::Wheel(_) => Ok(None),
            Input::Item(line) => {
                self.studying.analysing.iter_mut().for_each(|analysing| analysing.chosen = line);
                self.studying.exploring.iter_mut().for_each(|exploring| exploring.chosen = line);
                Ok(self.step_key(Enter))
            }
            Input::Dropped(_) if self.picking.picked.is_empty() => Ok(None),
            Input::Spot(at) | Input::Dropped(at) => {
                // The cursor stays on the mover's part of the board after a refused click.
                let before = std::mem::replace(&mut self.picking.cursor, at);
                if Word::read(self.prompt.text()).is_none() {
                    self.prompt.set("");
                }
                self.pick().inspect_err(|_| self.picking.cursor = before)
            }
            Input::Key(Esc) if is_typing || !self.picking.picked.is_empty() => {
                self.picking.cursor =
                    self.picking.picked.drain(..).next().unwrap_or(self.picking.cursor);
                self.prompt.set("");
                Ok(None)
            }
            Input::Key(Esc) if self.controller.question().is_some() => Ok(Some(Word::No.into())),
            Input::Key(Esc) if is_stepping && self.studying.exploring.is_some() => {
                Ok(Some(Word::Openings.into()))
            }
            Input::Key(Esc) if is_stepping && self.studying.is_engine_on => {
                Ok(Some(Word::Engine.into()))
            }
            Input::Key(Esc) => Ok((!std::mem::take(&mut self.studying.has_cursor) && is_stepping)
                .then(|| Word::Close.into())),
            Input::Key(Char(sign @ ('<' | '>')))
                if !is_typing && self.controller.question().is_none() =>
            {
                Ok(match (self.controller.is_studying(), sign) {
                    (true, _) => self.step_key(if sign == '<' { Left } else { Right }),
                    (false, '<') => Some(Word::Undo.into()),
                    (false, _) => Some(Word::Redo.into()),
                })
            }
            Input::Key(Char(' ')) if !is_typing && has_menu => self.read(Input::Key(Enter)),
            Input::Key(key @ (Left | Right | Up | Down | Home | End | Tab | Enter | Char(' ')))
                if !is_typing && !has_menu =>
            {
                match key {
                    _ if is_stepping => Ok(self.step_key(key)),
                    Enter | Char(' ') => self.pick(),
                    Left | Right | Up | Down => {
                        self.picking.cursor = self.controller.shown_position().moved(
                            self.picking.cursor,
                            key,
                            self.flipped,
                        );
                        Ok(None)
                    }
                    _ => Ok(None),
                }
            }
            _ => {
                let text = self.prompt.text();
                let is_word = Word::read(text).is_some_and(|(word, rest)| {
                    !text.ends_with(' ')
                        && rest.is_empty()
                        && (text.len() > 1 || self.words().contains(&word))
                });
                let is_whole = is_word || self.controller.shown_position().parse_move(text).is_ok();
                self.picking.picked.clear();
                let line = self.prompt.handle(input, is_whole).map_err(Refusal)?;
                line.filter(|line| !line.trim().is_empty())
                    .map(|line| self.entered(&line))
                    .transpose()
            }
        }
    }

    /// What `key` does in a study while nothing is being entered. A step past either end just
    /// stays there, and leaves the text to be read.
    fn step_key(&mut self, key: KeyCode) -> Option<Command<G>> {
        let study = self.controller.study()?;
        if let Some(exploring) = &mut self.studying.exploring {
            let moves = exploring.moves(study.position());
            let chosen = moves.get(exploring.chosen).map(|it| it.mv);
            match key {
                Up | Down => {
                    exploring.chosen =
                        scrolled(key, exploring.chosen, moves.len().saturating_sub(1))
                }
                Tab => {
                    return chosen
                        .map(|mv| Command::Word(Word::Search, study.position().write_move(mv)));
                }
                Enter => return chosen.map(Command::Visit),
                Right if study.plies == study.length() => return chosen.map(Command::Visit),
                _ => {}
            }
            (!matches!(key, Up | Down)).then_some(())?;
        }
        let step = match (key, &mut self.studying.analysing) {
            (Left, _) => (study.plies > 0).then_some(Step::Back)?,
            (Right, _) => (study.plies < study.length()).then_some(Step::Next)?,
            (Home, _) => Step::To(0),
            (End, _) => Step::Last,
            (Tab, _) => Step::Alternative,
            (Up | Down, Some(analysing)) => {
                let count = analysing.latest.as_ref().map_or(0, |latest| latest.lines.len());
                analysing.chosen = scrolled(key, analysing.chosen, count.saturating_sub(1));
                return None;
            }
            (Up, None) => Step::PreviousMistake,
            (Down, None) => Step::NextMistake,
            (Enter, Some(_)) => {
                return self.studying.chosen_line().map(|moves| Command::Try(moves.into()));
            }
            (Enter, None) => return Some(Word::Play.into()),
            _ => {
                self.studying.has_cursor = true;
                return None;
            }
        };
        Some(Command::Step(step))
    }
}
