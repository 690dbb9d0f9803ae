//! One game, played line by line: each line goes to the controller, and its events are printed.

use std::io::{self, Write};
use std::time::Duration;

use super::console::Console;
use super::{lesson, position, study, views};
use crate::app::App;
use crate::app::open_game::AnyOpenGame;
use crate::control::command::Command;
use crate::control::controller::{AnyController, Controller};
use crate::control::event::{Answer, Event, Placement};
use crate::control::friend::INVITATION_ADVICE;
use crate::control::mode::Mode;
use crate::control::parse::{is_from_friend, parse};
use crate::control::permit::cost_warning;
use crate::control::word::Word;
use crate::drill::Drill;
use crate::friend;
use crate::game::exercise;
use crate::game::refusal::Refusal;
use crate::game::settings::Seating;
use crate::game::typed_moves::read_move;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::tutorial::Stage;

/// How long the next line of a pasted message may take to come.
const PASTING_TIME: Duration = Duration::from_millis(300);

/// Why a game was left.
pub enum Exit {
    Quit,
    /// For the game beneath, or the list of the opened file's games.
    Close,
    /// For another game.
    Open(Box<AnyOpenGame>, Placement),
}

/// A game with its input and output.
pub struct PlainGame<'a, 'b, G: Playable> {
    controller: &'a mut Controller<G>,
    /// The games that wait for this one to be closed.
    beneath: &'a mut [AnyController],
    app: &'a mut App,
    console: &'a mut Console<'b>,
    /// Whether the puzzle was solved when it was last printed.
    was_solved: bool,
    /// Why the game is being left, once it is.
    exit: Option<Exit>,
}

impl<'a, 'b, G: Playable> PlainGame<'a, 'b, G> {
    /// The game of `controller`, on top of the games `beneath` it.
    pub fn new(
        controller: &'a mut Controller<G>,
        beneath: &'a mut [AnyController],
        app: &'a mut App,
        console: &'a mut Console<'b>,
    ) -> Self {
        PlainGame { controller, beneath, app, console, was_solved: false, exit: None }
    }

    /// Plays until the player leaves, or a watched game ends.
    pub fn run(mut self) -> anyhow::Result<Exit> {
        self.console.out.warnings(&std::mem::take(&mut self.app.warnings));
        self.introduce()?;
        let events = self.controller.come_into_view(self.app);
        self.print_events(events)?;
        self.advance()?;
        self.controller.wake_with(self.console.waker());
        loop {
            if let Some(exit) = self.exit.take() {
                self.read_clock()?;
                return Ok(exit);
            }
            let Some(prompt) = self.prompt() else { return Ok(Exit::Quit) };
            self.console.prompt(prompt)?;
            let pondering =
                if self.console.has_person() { self.controller.ponder(self.app) } else { None };
            if !self.wait_for_input()? {
                continue;
            }
            let line = self.console.take_line()?;
            drop(pondering);
            match line {
                None => self.exit = Some(Exit::Quit),
                Some(line) if line.is_empty() => {}
                Some(line) if self.console.has_person() && is_from_friend(&line) => {
                    self.submit_paste(line)?
                }
                Some(line) if friend::is_cut_short(&line) => self.submit_wrapped(line)?,
                Some(line) => self.submit(&line)?,
            }
        }
    }

    /// What to prompt the player with. A watched game is played out at once, and takes no input.
    fn prompt(&self) -> Option<&'static str> {
        let session = self.controller.session();
        match self.controller.mode() {
            Mode::Question => Some("Answer"),
            Mode::Study => Some("Step"),
            _ if session.settings().seating == Seating::Watch => None,
            _ if session.outcome().is_some() => Some(""),
            _ if self.controller.open_offer().is_some() => Some("Answer"),
            Mode::Friend if !session.awaits_human() => Some(""),
            _ => Some(session.position().mover()),
        }
    }

    /// Waits for input, and says whether it came. If the player's time runs out first, or a friend sends
    /// something to show, it prints that instead.
    fn wait_for_input(&mut self) -> anyhow::Result<bool> {
        loop {
            while let Some(events) = self.controller.hear_friend(self.app) {
                if !events.is_empty() {
                    self.console.leave_prompt()?;
                    self.print_answer(Ok(events))?;
                    return Ok(false);
                }
            }
            let time_left = self.controller.time_to_move();
            if time_left.is_some_and(|left| left.is_zero()) {
                writeln!(self.console.out)?;
                self.read_clock()?;
                return Ok(false);
            }
            let has_only_input_to_wait_for = time_left.is_none() && !self.controller.has_link();
            if has_only_input_to_wait_for
                || self.console.wakes_within(time_left.unwrap_or(Duration::MAX))
            {
                return Ok(true);
            }
        }
    }

    /// Gives the controller a friend's message that a person has pasted, from the line `text` on. All that
    /// comes with it is the friend's words, and none of that is a command.
    fn submit_paste(&mut self, mut text: String) -> anyhow::Result<()> {
        while self.console.wakes_within(PASTING_TIME) {
            let Some(line) = self.console.take_line()? else { break };
            text += &format!(" {line}");
        }
        self.submit(&text)
    }

    /// Gives the controller a friend's message that starts in `text`, and that a chat has wrapped onto
    /// the next lines.
    fn submit_wrapped(&mut self, mut text: String) -> anyhow::Result<()> {
        while friend::is_cut_short(&text) && self.console.wakes_within(PASTING_TIME) {
            let Some(line) = self.console.take_line()? else { break };
            // The message really is cut short if a word or another message comes next. A letter or two
            // is more likely its end.
            if (line.len() > 2 && Word::read(&line).is_some()) || friend::has_marker(&line) {
                self.submit(&text)?;
                return self.submit_wrapped(line);
            }
            text += &line;
        }
        self.submit(&text)
    }

    /// Brings a running clock up to date, and prints the end of the game if it has run out.
    fn read_clock(&mut self) -> anyhow::Result<()> {
        let events = self.controller.read_clock(self.app);
        self.print_answer(Ok(events))
    }

    /// Gives the controller a typed `line`, and prints what came of it.
    fn submit(&mut self, line: &str) -> anyhow::Result<()> {
        let answer = parse(line, self.controller, self.app).and_then(|command| {
            self.prepare_for(command.word());
            self.controller.apply(command, self.app)
        });
        self.console.out.warnings(&std::mem::take(&mut self.app.warnings));
        self.print_answer(answer)
    }

    /// Does any slow work that `word` needs. The full screen does such work in the background.
    fn prepare_for(&mut self, word: Option<Word>) {
        use Word::*;
        if matches!(word, Some(Mistake | Retry | Better | Why | Help)) {
            study::judge(self.controller);
        }
        if word == Some(Help) {
            self.controller.find_offer(self.app);
        }
    }

    /// Prints a command's refusal or its events. If the board has changed, lets the game go on.
    fn print_answer(&mut self, answer: Answer<G>) -> anyhow::Result<()> {
        match answer {
            Err(Refusal(reason)) => self.console.out.warn(&reason),
            Ok(events) => {
                let has_changed = events.iter().any(Event::changes_board);
                self.print_events(events)?;
                if has_changed {
                    self.advance()?;
                }
            }
        }
        Ok(())
    }

    /// Prints `events` in order, and passes on any advice among them to the games that wait.
    fn print_events(&mut self, events: Vec<Event<G>>) -> anyhow::Result<()> {
        for event in events {
            self.print_event(event)?;
        }
        let Some(advice) = self.app.advice.take() else { return Ok(()) };
        let mut news = Vec::new();
        for waiting in self.beneath.iter_mut() {
            news.extend(each_game!(waiting, controller => controller.overhear(&advice, self.app)));
        }
        news.extend(self.app.help_left_games(&advice));
        for text in news {
            writeln!(self.console.out, "{text}")?;
        }
        Ok(())
    }

    /// Prints one `event`.
    fn print_event(&mut self, event: Event<G>) -> anyhow::Result<()> {
        let out = &mut *self.console.out;
        match event {
            Event::Moved((before, mv)) => {
                writeln!(out, "{} plays {}", before.mover(), before.write_move(mv))?;
                for effect in before.events(mv) {
                    writeln!(out, "{effect}")?;
                }
                let session = self.controller.session();
                if let Some(comment) = exercise::comment(session, session.facts().now.node) {
                    writeln!(out, "Comment: {comment}")?;
                }
            }
            Event::NewGame => self.introduce()?,
            Event::Reviewing => study::list_mistakes(self.controller, out)?,
            Event::Redraw | Event::Board => self.print_position()?,
            Event::Said(text) => writeln!(out, "{text}")?,
            Event::Declined(text) => out.warn(&text),
            Event::Warned(text) => out.warnings([&text]),
            Event::Asked(question) => writeln!(out, "{question} (yes or no)")?,
            Event::NeedsArgument(word) => self.ask_for_argument(word)?,
            Event::Help(groups) => views::print_help(&groups, out)?,
            Event::Rules(paragraphs, figures) => views::print_rules(&paragraphs, &figures, out)?,
            Event::Tags(tags) => {
                for (name, value) in tags {
                    writeln!(out, "{name}: {value}")?;
                }
            }
            Event::Hint => position::print_hint(self.controller, self.app, self.console)?,
            Event::Engine => {
                study::list_lines(&self.controller.shown_game(), &self.app.endings, out)?
            }
            Event::Openings => self.print_openings()?,
            Event::Show(show) => {
                let printed = views::print(show, self.app, out);
                self.report_failure(printed)?;
            }
            Event::Open(game, placement) => self.exit = Some(Exit::Open(game, placement)),
            Event::Close => self.exit = Some(Exit::Close),
            Event::Quit => self.exit = Some(Exit::Quit),
            // The board is printed after all of a command's events, and the computer never waits.
            Event::Changed | Event::Studied | Event::Hurry | Event::Pause => {}
        }
        Ok(())
    }

    /// Prints the moves that other games played in the position shown.
    fn print_openings(&mut self) -> anyhow::Result<()> {
        let printed = views::print_openings(self.controller, self.app, self.console.out);
        self.report_failure(printed)
    }

    /// Tells the player if something could not be `printed` because its games could not be read. A
    /// failure of the output itself ends the run.
    fn report_failure(&mut self, printed: anyhow::Result<()>) -> anyhow::Result<()> {
        let Err(error) = printed else { return Ok(()) };
        let is_output_failure = error.is::<io::Error>() && error.chain().count() == 1;
        if is_output_failure {
            return Err(error);
        }
        self.console.out.warn(&Refusal::from(error).0);
        Ok(())
    }

    /// Asks for the argument of `word`, and gives the word again with it. An empty line gives up.
    fn ask_for_argument(&mut self, word: Word) -> anyhow::Result<()> {
        self.console.out.warn(&word.question());
        let text = self.console.read_line(word.text())?.unwrap_or_default();
        if text.is_empty() {
            Ok(())
        } else if self.is_change_of_mind(word, &text) {
            self.submit(&text)
        } else {
            self.submit(&format!("{} {text}", word.text()))
        }
    }

    /// Whether `text` is a line of its own, and not the argument that `word` has asked for. `quit`
    /// always is. So is any word in place of a name or a number, and a move in place of a name.
    fn is_change_of_mind(&self, word: Word, text: &str) -> bool {
        let wants_name = matches!(word, Word::Save | Word::Diagram);
        let wants_number = matches!(word, Word::Goto | Word::Open);
        match Word::read(text) {
            Some((other, _)) => other == Word::Quit || wants_name || wants_number,
            None => wants_name && read_move(self.controller.shown_position(), text).is_ok(),
        }
    }

    /// Mentions any saved game that could be continued, and says what this game is.
    fn introduce(&mut self) -> io::Result<()> {
        if let Some(course) = self.controller.course() {
            return lesson::introduce(course, self.console.out);
        }
        if self.controller.would_announce_offer() {
            self.controller.find_offer(self.app);
        }
        let out = &mut *self.console.out;
        if let Some(offer) = self.controller.announced_offer() {
            writeln!(out, "{}: type continue to go on with it.", offer.text)?;
        }
        let session = self.controller.session();
        if let Some(source) = self.controller.source() {
            writeln!(out, "{}", source.title(session))?;
            out.warnings(&source.problems);
            return writeln!(out, "{}", study::first_help(self.controller));
        }
        write!(out, "plyboard: {}.", self.controller.heading())?;
        if let Some(side) = session.settings().you() {
            write!(out, " You are {}.", session.position().side_name(side))?;
        }
        writeln!(out, " Type help for help.")?;
        if let Some(warning) = cost_warning(&[Word::Hint, Word::Tree, Word::Undo], self.controller)
        {
            writeln!(out, "{warning}")?;
        }
        if let Some(invitation) = self.controller.invitation() {
            writeln!(out, "{INVITATION_ADVICE}\nInvitation: {invitation}")?;
        }
        if self.controller.is_friend_away()
            && let Some(waiting) = self.controller.wait_for_friend()
        {
            writeln!(out, "{waiting}")?;
        }
        position::print_standing(self.controller, out)?;
        if let Some(briefing) = self.controller.briefing() {
            writeln!(out, "{briefing}")?;
        }
        Ok(())
    }

    /// Lets the computer move until a person has to, and prints where things then stand.
    fn advance(&mut self) -> anyhow::Result<()> {
        if self.controller.session().needs_pairing() {
            let rules = self.controller.shown_position().game_rules();
            let (level, reason) = self.app.results()(&self.console.limit).pairing(rules);
            let events = self.controller.pair(level, Some(reason), self.app);
            self.print_events(events)?;
        }
        while let Some(think) = self.controller.thinker() {
            self.console.out.flush()?;
            let reply = match think(&self.console.limit) {
                Some(reply) if !self.console.limit.is_over() => reply,
                // Only a terminal that has closed stops the computer's thinking.
                _ => return Err(io::Error::from(io::ErrorKind::BrokenPipe).into()),
            };
            match self.controller.reply(reply, self.app) {
                Ok(events) => self.print_events(events)?,
                Err(Refusal(reason)) => {
                    self.console.out.warn(&reason);
                    break;
                }
            }
            if self.controller.mode() != Mode::Lesson {
                position::print_belief(self.controller, self.app, self.console.out)?;
            }
        }
        self.print_position()?;
        if self.controller.is_explorer() && self.controller.is_studying() {
            self.print_openings()?;
        }
        if self.controller.is_line_done() && self.controller.drill().is_some_and(Drill::has_more) {
            // The full screen waits for a key here, but printed lines stay in sight.
            writeln!(self.console.out)?;
            return self.give(Word::Next);
        }
        self.conclude_lesson()
    }

    /// Says how a try at a lesson has ended, if it has, and goes on to another try or another lesson.
    /// The full screen waits for a key there, but printed lines stay in sight.
    fn conclude_lesson(&mut self) -> anyhow::Result<()> {
        let stage = self.controller.lesson_stage();
        if self.controller.has_tree_to_open() {
            self.give(Word::Tree)?;
        }
        let Some(course) = self.controller.course() else { return Ok(()) };
        if stage == Some(Stage::Failed) {
            lesson::print_failure(course, self.console.out)?;
            self.give(Word::Retry)?;
        } else if stage == Some(Stage::Done) {
            lesson::print_success(course, self.console.out)?;
            if !course.is_at_last() {
                self.give(Word::Next)?;
            }
        }
        Ok(())
    }

    /// Gives the controller `word` on the player's behalf, and prints what came of it.
    fn give(&mut self, word: Word) -> anyhow::Result<()> {
        let answer = self.controller.apply(Command::Bare(word), self.app);
        self.print_answer(answer)
    }

    /// Prints the position shown, as the study or the game has it.
    fn print_position(&mut self) -> io::Result<()> {
        if let Some(study) = self.controller.study() {
            let diagram = self.app.diagram(study.position(), self.controller.near());
            return study::show(&study, &diagram, self.console.out);
        }
        if self.controller.mode() == Mode::Lesson {
            return lesson::print_position(self.controller, self.app, self.console.out);
        }
        let is_newly_solved = self.controller.is_solved() && !self.was_solved;
        self.was_solved = self.controller.is_solved();
        position::print(self.controller, is_newly_solved, self.app, self.console)
    }
}
