//! From a key, a click or a paste to the line or the command that it gives.

use crossterm::event::KeyCode::{self, Char, Down, End, Enter, Esc, Home, Left, Right, Tab, Up};

use super::state::GameScreen;
use crate::control::command::Command;
use crate::control::parse::is_from_friend;
use crate::control::permit::permit_move;
use crate::control::word::Word;
use crate::game::refusal::Refusal;
use crate::game::study::Step;
use crate::game::tags::NOTHING;
use crate::game::typed_moves::play_moves;
use crate::pdn::find::SoughtPosition;
use crate::tui::board::Board;
use crate::tui::input::{Input, Spot, scrolled};

/// What an input gives the controller to do.
pub(super) enum Order<G: Board> {
    Nothing,
    /// A line of text, for the controller to read.
    Line(String),
    Command(Command<G>),
}

impl<G: Board> Order<G> {
    /// The order to give `word`, with nothing after it.
    fn word(word: Word) -> Self {
        Order::Command(Command::Bare(word))
    }

    /// The order to take `step` in the study.
    fn step(step: Step) -> Self {
        Order::Command(Command::Step(step))
    }
}

impl<G: Board> GameScreen<G> {
    /// Takes in `input`, and returns what it gives the controller to do.
    pub(super) fn read(&mut self, input: Input) -> Result<Order<G>, Refusal> {
        if self.offers_draw() {
            match input {
                Input::Key(Enter) => return Ok(Order::word(Word::Draw)),
                // Whoever reaches for the cursor needs Enter for that.
                Input::Key(Esc | Left | Right | Up | Down | Char(' ')) | Input::Spot(_) => {
                    self.plays_on = true;
                }
                _ => {}
            }
        }
        let is_typing = !self.prompt.text().is_empty();
        let has_menu = !self.prompt.suggestions.is_empty();
        let keys_are_free = !is_typing && !has_menu;
        match input {
            Input::Word(word) => Ok(Order::word(word)),
            Input::Numbered(word, number) => Ok(Order::Line(format!("{} {number}", word.text()))),
            Input::Step(step) => Ok(Order::step(step)),
            Input::Item(row) => Ok(self.click_row(row)),
            Input::Wheel(Up) if keys_are_free && self.is_stepping() => Ok(self.study_key(Left)),
            Input::Wheel(_) if keys_are_free && self.is_stepping() => Ok(self.study_key(Right)),
            Input::Wheel(_) => Ok(Order::Nothing),
            Input::Dropped(_) if self.picking.picked.is_empty() => Ok(Order::Nothing),
            Input::Spot(spot) | Input::Dropped(spot) => self.click_spot(spot),
            Input::Key(Esc) => Ok(self.escape()),
            Input::Key(Char('<')) if !is_typing => Ok(self.back_or_on(Left, Word::Undo)),
            Input::Key(Char('>')) if !is_typing => Ok(self.back_or_on(Right, Word::Redo)),
            Input::Key(Char(' ')) if !is_typing && has_menu => self.type_in(Input::Key(Enter)),
            Input::Key(key @ (Left | Right | Up | Down | Home | End | Tab | Enter | Char(' ')))
                if keys_are_free =>
            {
                if self.is_stepping() {
                    Ok(self.study_key(key))
                } else {
                    self.cursor_key(key)
                }
            }
            _ => self.type_in(input),
        }
    }

    /// Takes in pasted `text`. What a friend has sent is taken in at once. In a study with nothing
    /// typed, moves that go on from the position shown are tried, and any other position or game opens on
    /// top. All else is text for the prompt.
    pub(super) fn read_paste(&mut self, text: &str) -> Result<Order<G>, Refusal> {
        if is_from_friend(&format!("{}{text}", self.prompt.text())) {
            self.prompt.set("");
            return Ok(Order::Line(format!("{} {text}", Word::Join.text())));
        }
        let is_position = text.get(1..2) == Some(":") && text.starts_with(char::is_alphabetic);
        let is_game = text.contains(char::is_whitespace) && Word::read(text).is_none();
        let is_free = self.controller.is_studying() && self.prompt.text().is_empty();
        if !is_free || !(is_position || is_game) {
            self.prompt.field.paste(text).map_err(Refusal)?;
            return Ok(Order::Nothing);
        }
        let mut game = self.controller.shown_game();
        // Moves from the start are a game of their own, unless they are to fill an empty entry.
        let may_go_on = if game.moves().is_empty() {
            self.controller.is_entry()
        } else {
            !text.trim_start().starts_with("1. ")
        };
        let goes_on = may_go_on && play_moves(&mut game, text).is_ok();
        let word = if goes_on { Word::Try } else { Word::Setup };
        Ok(Order::Line(format!("{} {text}", word.text())))
    }

    /// Whether the arrows step through a study, and do not move a cursor.
    fn is_stepping(&self) -> bool {
        self.controller.is_studying() && !self.studying.has_cursor && self.picking.picked.is_empty()
    }

    /// What `<` or `>` does: in a study what the `arrow` does, and in a game what `word` does.
    fn back_or_on(&mut self, arrow: KeyCode, word: Word) -> Order<G> {
        if self.controller.is_studying() { self.study_key(arrow) } else { Order::word(word) }
    }

    /// What Esc does: it ends the latest thing that the player began.
    fn escape(&mut self) -> Order<G> {
        if !self.prompt.text().is_empty() || !self.picking.picked.is_empty() {
            self.picking.cancel();
            self.prompt.set("");
            Order::Nothing
        } else if self.words.contains(&Word::No) {
            Order::word(Word::No)
        } else if !self.is_stepping() {
            self.studying.has_cursor = false;
            Order::Nothing
        } else if self.studying.exploring.is_some() && !self.controller.is_explorer() {
            Order::word(Word::Openings)
        } else if self.studying.is_engine_on {
            Order::word(Word::Engine)
        } else {
            Order::word(Word::Close)
        }
    }

    /// Moves the cursor on the board, or picks what is under it.
    fn cursor_key(&mut self, key: KeyCode) -> Result<Order<G>, Refusal> {
        match key {
            Enter | Char(' ') => return self.pick(),
            Left | Right | Up | Down => {
                let position = self.controller.shown_position();
                let is_flipped = self.controller.is_flipped();
                self.picking.cursor = position.moved(self.picking.cursor, key, is_flipped);
            }
            _ => {}
        }
        Ok(Order::Nothing)
    }

    /// Picks the `spot` that was clicked. After a refused click the cursor stays where it was.
    fn click_spot(&mut self, spot: Spot) -> Result<Order<G>, Refusal> {
        // A click ends a half-typed move, but a half-typed comment is worth keeping.
        if Word::read(self.prompt.text()).is_none() {
            self.prompt.set("");
        }
        let before = self.picking.cursor;
        self.picking.cursor = spot;
        let order = self.pick();
        if order.is_err() {
            self.picking.cursor = before;
        }
        order
    }

    /// Picks the spot under the cursor. If that completes a move, a study tries it and a game plays it.
    fn pick(&mut self) -> Result<Order<G>, Refusal> {
        permit_move(&self.controller)?;
        let position = self.controller.shown_position();
        match self.picking.pick(position) {
            Err(error) => Err(Refusal::bad_move(&error, position)),
            Ok(None) => Ok(Order::Nothing),
            Ok(Some(mv)) if self.controller.is_studying() => {
                Ok(Order::Command(Command::Try(vec![mv])))
            }
            Ok(Some(mv)) => Ok(Order::Command(Command::Move(mv))),
        }
    }

    /// Gives `input` to the prompt, and returns any line that it enters.
    fn type_in(&mut self, input: Input) -> Result<Order<G>, Refusal> {
        self.picking.picked.clear();
        let is_whole = self.is_whole(self.prompt.text());
        let Some(line) = self.prompt.handle(input, is_whole).map_err(Refusal)? else {
            return Ok(Order::Nothing);
        };
        if line.trim().is_empty() {
            return Ok(Order::Nothing);
        }
        // An old comment was put in the prompt to be edited, and the player has emptied it.
        if let Some(word) = self.asked.take()
            && word.text_place().is_some()
            && Word::read(&line) == Some((word, ""))
        {
            return Ok(Order::Line(format!("{} {NOTHING}", word.text())));
        }
        Ok(Order::Line(line))
    }

    /// Whether `text` is a whole word or a whole move, and so not the start of another. One letter is
    /// a whole word only while that word is on offer: `n` is `no` or the start of `new`.
    fn is_whole(&self, text: &str) -> bool {
        match Word::read(text) {
            Some((word, "")) if !text.ends_with(' ') => {
                text.len() > 1 || self.words.contains(&word)
            }
            _ => self.controller.shown_position().parse_move(text).is_ok(),
        }
    }

    /// Steps into the `row` that was clicked, among the engine's lines or the openings.
    fn click_row(&mut self, row: usize) -> Order<G> {
        if let Some(analysing) = &mut self.studying.analysing {
            analysing.chosen = row;
        }
        if let Some(exploring) = &mut self.studying.exploring {
            exploring.chosen = row;
        }
        self.study_key(Enter)
    }

    /// What `key` does in a study while nothing is being entered. A step past either end does
    /// nothing, and so leaves the text below the board to be read.
    fn study_key(&mut self, key: KeyCode) -> Order<G> {
        let Some(study) = self.controller.study() else { return Order::Nothing };
        let is_at_start = study.plies == 0;
        let is_at_end = study.plies == study.length();
        let is_exploring = self.studying.exploring.is_some();
        let is_analysing = self.studying.analysing.is_some();
        match key {
            Up | Down | Tab | Enter if is_exploring => self.openings_key(key),
            Right if is_exploring && is_at_end => self.openings_key(Enter),
            Up | Down | Enter if is_analysing => self.engine_key(key),
            Left if is_at_start => Order::Nothing,
            Right if is_at_end => Order::Nothing,
            Left => Order::step(Step::Back),
            Right => Order::step(Step::Next),
            Home => Order::step(Step::To(0)),
            End => Order::step(Step::Last),
            Tab => Order::step(Step::Alternative),
            Up => Order::step(Step::PreviousMistake),
            Down => Order::step(Step::NextMistake),
            Enter => Order::word(Word::Play),
            _ => {
                self.studying.has_cursor = true;
                Order::Nothing
            }
        }
    }

    /// What `key` does among the openings: it chooses a move, lists its games, or steps into it.
    fn openings_key(&mut self, key: KeyCode) -> Order<G> {
        let Some(exploring) = &mut self.studying.exploring else { return Order::Nothing };
        let position = self.controller.shown_position();
        let moves = exploring.moves(position);
        let Some(chosen) = moves.get(exploring.chosen) else { return Order::Nothing };
        match key {
            Enter => Order::Command(Command::Visit(chosen.mv)),
            Tab => match SoughtPosition::before(position, &position.write_move(chosen.mv)) {
                Ok(sought) => Order::Command(Command::Search(sought)),
                Err(_) => Order::Nothing,
            },
            _ => {
                exploring.chosen = scrolled(key, exploring.chosen, moves.len() - 1);
                Order::Nothing
            }
        }
    }

    /// What `key` does among the engine's lines: it chooses one, or steps into it.
    fn engine_key(&mut self, key: KeyCode) -> Order<G> {
        if key == Enter {
            return match self.studying.chosen_line() {
                Some(moves) => Order::Command(Command::StepInto(moves.to_vec())),
                None => Order::Nothing,
            };
        }
        if let Some(analysing) = &mut self.studying.analysing {
            let count = analysing.latest.as_ref().map_or(0, |latest| latest.lines.len());
            analysing.chosen = scrolled(key, analysing.chosen, count.saturating_sub(1));
        }
        Order::Nothing
    }
}
