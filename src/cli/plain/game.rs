//! One game, played line by line.

use std::io::{self, Write};

use super::console::{Console, is_quit};
use super::study::{self, Meaning};
use crate::analysis::analyst::Analyst;
use crate::analysis::note::hint;
use crate::game::any::Offered;
use crate::game::controller::{Command, Controller, Event, StudyCommand};
use crate::game::draw::is_going_round;
use crate::game::refusal::Refusal;
use crate::game::settings::{Rematch, Seating};
use crate::game::store::Existing;
use crate::game::telling;
use crate::game::words::Word;
use crate::storage::folder;
use crate::storage::saver::Saver;
use crate::text::sentence;

/// Why the game was left.
#[derive(PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// For the unfinished saved game.
    Continue,
}

/// A game with its input and output.
pub struct PlainGame<'a, 'b, G: Offered> {
    pub controller: Controller<G>,
    pub saver: &'a mut Saver,
    pub coach: bool,
    /// Whether there is an unfinished saved game to leave for.
    pub can_continue: bool,
    pub console: &'a mut Console<'b>,
}

impl<G: Offered> PlainGame<'_, '_, G> {
    /// Plays until the player leaves, or a watched game ends.
    pub fn run(mut self) -> io::Result<Exit> {
        match self.controller.study() {
            Some(_) => study::begin(&mut self.controller, self.console)?,
            None => self.introduce()?,
        }
        self.advance()?;
        loop {
            let session = self.controller.session();
            let prompt = match session.settings().seating {
                _ if self.controller.study().is_some() => "Step",
                Seating::Watch => return Ok(Exit::Quit),
                _ if session.outcome().is_some() => "",
                _ => session.position().side_name(session.position().turn()),
            };
            let Some(line) = self.console.read(prompt)?.filter(|line| !is_quit(line)) else {
                return Ok(Exit::Quit);
            };
            if self.can_continue && Word::read(&line) == Some((Word::Continue, "")) {
                return Ok(Exit::Continue);
            }
            self.obey(&line)?;
        }
    }

    /// Says what the game is.
    fn introduce(&mut self) -> io::Result<()> {
        let (session, out) = (self.controller.session(), &mut *self.console.out);
        let seat = match session.settings().seating {
            Seating::Versus(side) => format!(" You are {}.", session.position().side_name(side)),
            _ => String::new(),
        };
        writeln!(out, "plyboard: {}.{seat} Type help for help.", session.heading())?;
        session.briefing().map_or(Ok(()), |text| writeln!(out, "{text}"))
    }

    /// Lets the computer move until a person has to, and shows where things stand.
    fn advance(&mut self) -> io::Result<()> {
        while let Some(think) = self.controller.thinker() {
            self.console.out.flush()?;
            let reply = think(&self.console.limit).filter(|_| !self.console.limit.is_over());
            let reply = reply.ok_or(io::ErrorKind::BrokenPipe)?;
            let events = self.controller.apply(reply, self.saver);
            self.announce(events.map_err(io::Error::other)?)?;
            if let Some(thought) = self.controller.thought() {
                let figures = thought
                    .figures()
                    .filter(|_| self.coach)
                    .map(|figures| format!(" {}.", figures.join(", ")));
                let belief = thought.belief(self.controller.session().settings().you());
                writeln!(self.console.out, "  ({belief}{})", figures.unwrap_or_default())?;
            }
        }
        match self.controller.study() {
            Some(_) => study::show(&self.controller, self.console),
            None => self.show(),
        }
    }

    /// Says what a command did.
    fn announce(&mut self, events: Vec<Event<G>>) -> io::Result<()> {
        for event in events {
            let out = &mut *self.console.out;
            match event {
                Event::Moved((before, mv)) => {
                    writeln!(
                        out,
                        "{} plays {}",
                        before.side_name(before.turn()),
                        before.write_move(mv)
                    )?;
                    before.events(mv).iter().try_for_each(|event| writeln!(out, "{event}"))?;
                }
                Event::Exported(name) => writeln!(out, "Saved to {name}.")?,
                Event::Unsaved(why) => out.warnings([&why]),
                Event::DrawOffered(side) => {
                    let names = [side, side.other()]
                        .map(|side| self.controller.session().position().side_name(side));
                    writeln!(
                        out,
                        "{} offers a draw. Does {} accept? (yes or no)",
                        names[0], names[1]
                    )?;
                }
                Event::TookBack(moves) => writeln!(out, "{}", telling::took_back(&moves))?,
                Event::Replayed(moves) => writeln!(out, "{}", telling::replayed(&moves))?,
                Event::DrawDeclined => writeln!(out, "The draw is declined.")?,
                Event::NewGame => self.introduce()?,
                Event::Changed | Event::Stepped => {}
            }
        }
        Ok(())
    }

    /// Sends a command to the controller, and says what came of it.
    fn send(&mut self, command: Command<G>) -> io::Result<()> {
        let was_playing = self.controller.study().is_none();
        match self.controller.apply(command, self.saver) {
            Ok(events) => self.announce(events)?,
            Err(why) => {
                self.console.out.warn(&why.to_string());
                return Ok(());
            }
        }
        if was_playing {
            study::begin(&mut self.controller, self.console)?;
        }
        if self.controller.offer().is_some() { Ok(()) } else { self.advance() }
    }

    /// Prints the board, and then the result or whose turn it is.
    fn show(&mut self) -> io::Result<()> {
        if self.coach {
            self.take_help()?;
        }
        let (session, out) = (self.controller.session(), &mut *self.console.out);
        let position = session.position();
        writeln!(out, "\n{}\n", position.diagram())?;
        if let Some(result) = session.result() {
            writeln!(out, "Result: {result}")?;
            if let Some(ending) = telling::ending(session).filter(|ending| ending.says_more) {
                writeln!(out, "{}", sentence(&ending.reason))?;
            }
            let is_counted = session.is_rated();
            if let Some(at) = self.saver.folder.as_deref().filter(|_| is_counted) {
                let results = folder::results(at, &self.console.limit);
                writeln!(
                    out,
                    "{}",
                    results.against(position.kind(), session.settings().level).join(" ")
                )?;
            }
            return match session.settings().seating {
                Seating::Watch => Ok(()),
                _ if session.is_solved() => {
                    writeln!(out, "Solved! Type new for the next puzzle, or quit.")
                }
                _ => writeln!(
                    out,
                    "Type new, review, undo or quit, or swap or harder for another kind of rematch."
                ),
            };
        }
        if session.is_solved() {
            writeln!(out, "Solved! Type new for the next problem, or play it out.")?;
        }
        let count = position
            .move_count()
            .map_or(String::new(), |(now, most)| format!(" (move {now} of {most})"));
        let notice = position.notice().map_or(String::new(), |notice| format!(" {notice}"));
        writeln!(out, "{} to move{count}.{notice}", position.side_name(position.turn()))?;
        if is_going_round(session) {
            writeln!(out, "This position has come up three times. Type draw to offer a draw.")?;
        }
        let advice = if self.coach {
            Analyst::new(&self.controller.endings, session.history(), &self.console.limit)
                .advise(session.history())
        } else {
            Vec::new()
        };
        if let Some((_, best)) = advice.first() {
            writeln!(out, "Coach ({}):", best.legend::<G>())?;
        }
        advice.iter().try_for_each(|&(mv, value)| {
            writeln!(out, "  {} {}", position.label_move(mv), value.label::<G>())
        })
    }

    /// Carries out one line: a word, or else a move.
    fn obey(&mut self, line: &str) -> io::Result<()> {
        match study::read(line, &mut self.controller, self.console)? {
            Meaning::Command(command) => return self.send(command),
            Meaning::Answered => return Ok(()),
            Meaning::AsInPlay => {}
        }
        let (session, out) = (self.controller.session(), &mut *self.console.out);
        let legal = session.legal_moves(self.controller.shown());
        let is_answer = |words: [&str; 3]| {
            self.controller.offer().is_some() && words.contains(&&*line.to_lowercase())
        };
        let command = match Word::read(line) {
            None if is_answer(["yes", "y", "accept"]) => Command::Draw,
            None if is_answer(["no", "n", "decline"]) => Command::DeclineDraw,
            Some((Word::Help, _)) => {
                let rules = session.position().rules_text().join("\n");
                return writeln!(
                    out,
                    "{rules}\n\nType a move, or one of these words:\n{}",
                    Word::list()
                );
            }
            Some((Word::Moves, _)) if !legal.is_empty() => {
                return writeln!(out, "Legal moves: {}", legal.join(" "));
            }
            Some((Word::Hint, _)) if !legal.is_empty() => {
                let advice =
                    Analyst::new(&self.controller.endings, session.history(), &self.console.limit)
                        .advise(session.history());
                writeln!(out, "{}", hint(session.position(), advice[0], &self.controller.endings))?;
                return self.take_help();
            }
            Some((word @ (Word::Board | Word::Coach), _)) => {
                self.coach ^= word == Word::Coach;
                return self.show();
            }
            Some((Word::Save, name)) => return self.export(name, Existing::Keep),
            Some((Word::Continue, _)) => {
                out.warn("There is no other unfinished game to continue.");
                return Ok(());
            }
            Some((Word::Review, _)) => Command::Study(StudyCommand::Open),
            Some((Word::Again, _)) => Command::Rematch(Rematch::Same),
            Some((Word::Swap, _)) => Command::Rematch(Rematch::Swapped),
            Some((Word::Harder, _)) => Command::Rematch(Rematch::Harder),
            Some((Word::Undo, _)) => Command::Undo,
            Some((Word::Redo, _)) => Command::Redo,
            Some((Word::Draw, _)) => Command::Draw,
            Some((Word::Resign, _)) => Command::Resign,
            None | Some((Word::Moves | Word::Hint | Word::Quit, _)) => Command::Type(line.into()),
        };
        self.send(command)
    }

    /// Tells the controller that the player has been helped.
    fn take_help(&mut self) -> io::Result<()> {
        let events = self.controller.apply(Command::TakeHelp, self.saver);
        self.announce(events.unwrap_or_default())
    }

    /// Writes the game to the file `name`, asking before it replaces one.
    fn export(&mut self, name: &str, existing: Existing) -> io::Result<()> {
        let why = match name {
            "" => "Name the file, as in: save game.pdn".into(),
            _ => match self.controller.apply(Command::Export(name.into(), existing), self.saver) {
                Ok(events) => return self.announce(events),
                Err(question @ Refusal::FileExists)
                    if self.console.confirm(&question.to_string())? =>
                {
                    return self.export(name, Existing::Replace);
                }
                Err(Refusal::FileExists) => "Not saved.".into(),
                Err(why) => why.to_string(),
            },
        };
        self.console.out.warn(&why);
        Ok(())
    }
}
