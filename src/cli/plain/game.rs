//! One game, played line by line.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use plyboard::Limit;

use super::browse::{Left, browse};
use super::console::{Console, is_quit};
use crate::cli::review;
use crate::launch::Caption;
use crate::play::advice::{advise, hint};
use crate::play::review::Note;
use crate::play::session::{Seating, Session};
use crate::play::thought::Thought;
use crate::record::file::Existing;
use crate::record::saver::{NotSaved, Saver};
use crate::record::write::Recordable;

const WORDS: &str = "\
Type a move, or one of these words:
  moves      list the legal moves
  board      show the board again
  hint       suggest a move
  coach      show or hide the value of every move
  undo       take back your last move
  redo       play it again
  review     list the mistakes so far, and step through the game
  save FILE  write the game to a PDN file
  resign     give up
  new        start a rematch, or the next puzzle
  help       show this
  quit       leave";

/// Whether to go on reading lines.
type Next = io::Result<ControlFlow<()>>;

/// A session with its input and output.
pub struct PlainGame<'a, G: Recordable> {
    session: Session<G>,
    saver: Saver,
    coach: bool,
    console: Console<'a>,
}

impl<'a, G: Recordable> PlainGame<'a, G> {
    /// Gets ready to play `session`.
    pub fn new(session: Session<G>, saver: Saver, coach: bool, console: Console<'a>) -> Self {
        PlainGame { session, saver, coach, console }
    }

    /// Plays until the player leaves. A game from a file, with its `caption`, is stepped through first.
    pub fn run(mut self, caption: Option<Caption>) -> io::Result<()> {
        let mut next = match caption {
            Some(caption) => {
                writeln!(self.console.out, "{}", caption.title)?;
                self.console.out.warnings(&caption.problems);
                self.step_through(&caption, Vec::new())?
            }
            None => self.begin()?,
        };
        while next.is_continue() {
            let position = self.session.position();
            let prompt = if self.session.outcome().is_none() {
                position.side_name(position.turn())
            } else {
                ""
            };
            next = self.console.read(prompt)?.map_or(Ok(Break(())), |line| self.obey(&line))?;
        }
        Ok(())
    }

    /// Introduces a game, and plays up to the first question.
    fn begin(&mut self) -> Next {
        let seat = match self.session.settings.seating {
            Seating::Versus(side) => {
                format!(" You are {}.", self.session.position().side_name(side))
            }
            _ => String::new(),
        };
        writeln!(
            self.console.out,
            "plyboard: {}.{seat} Type help for help.",
            self.session.heading()
        )?;
        if let Some(puzzle) = self.session.puzzle {
            writeln!(self.console.out, "{}", puzzle.task())?;
        }
        self.advance()
    }

    /// Lets the computer move until a person has to, and shows where things stand.
    fn advance(&mut self) -> Next {
        let settings = self.session.settings;
        while self.session.awaits_computer() {
            self.console.out.flush()?;
            let thought =
                Thought::of(&mut settings.computer(), &self.session.history, &Limit::default());
            let thought = thought.ok_or_else(|| io::Error::other("the computer found no move"))?;
            self.play(thought.mv)?.map_err(io::Error::other)?;
            writeln!(self.console.out, "  ({})", thought.summary().join("; "))?;
        }
        self.show()?;
        Ok(if settings.seating == Seating::Watch { Break(()) } else { Continue(()) })
    }

    /// Plays, saves and announces a move, unless the session refuses it.
    fn play(&mut self, mv: G::Move) -> io::Result<Result<(), String>> {
        let before = *self.session.position();
        if let Err(why) = self.session.play(mv) {
            return Ok(Err(why));
        }
        self.save();
        writeln!(
            self.console.out,
            "{} plays {}",
            before.side_name(before.turn()),
            before.write_move(mv)
        )?;
        before.events(mv).iter().try_for_each(|event| writeln!(self.console.out, "{event}")).map(Ok)
    }

    /// Saves the game, and passes on any warning.
    fn save(&mut self) {
        self.console.out.warnings(&self.saver.save(&self.session));
    }

    /// Prints the board, and then the result or whose turn it is.
    fn show(&mut self) -> io::Result<()> {
        let (session, out) = (&self.session, &mut *self.console.out);
        let position = session.position();
        writeln!(out, "\n{}\n", position.diagram())?;
        if let Some(result) = session.result() {
            writeln!(out, "Result: {result}")?;
            return match session.settings.seating {
                Seating::Watch => Ok(()),
                _ if session.is_solved() => {
                    writeln!(out, "Solved! Type new for the next puzzle, or quit.")
                }
                _ => writeln!(out, "Type new, review, undo or quit."),
            };
        }
        let count = position
            .move_count()
            .map_or(String::new(), |(now, most)| format!(" (move {now} of {most})"));
        let notice = position.notice().map_or(String::new(), |notice| format!(" {notice}"));
        writeln!(out, "{} to move{count}.{notice}", position.side_name(position.turn()))?;
        let advice =
            if self.coach { advise(&session.history, &Limit::default()) } else { Vec::new() };
        if let Some((_, best)) = advice.first() {
            writeln!(out, "Coach ({}):", best.legend::<G>())?;
        }
        advice.iter().try_for_each(|&(mv, value)| {
            writeln!(out, "  {} {}", position.label_move(mv), value.label::<G>())
        })
    }

    /// Carries out one line: a word, or else a move.
    fn obey(&mut self, line: &str) -> Next {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let changed = match (word.to_lowercase().as_str(), rest.trim()) {
            _ if is_quit(line) => return Ok(Break(())),
            ("help" | "?", "") => {
                return self.say(&format!(
                    "{}\n\n{WORDS}",
                    self.session.position().rules_text().join("\n")
                ));
            }
            ("moves", "") if self.session.outcome().is_none() => {
                return self.say(&format!("Legal moves: {}", self.session.legal_moves().join(" ")));
            }
            ("hint", "") if self.session.outcome().is_none() => {
                let advice = advise(&self.session.history, &Limit::default());
                return self.say(&hint(self.session.position(), &advice).unwrap_or_default());
            }
            (word @ ("board" | "coach"), "") => {
                self.coach ^= word == "coach";
                return self.show().map(Continue);
            }
            ("review", "") => {
                let notes = review::judge(&self.session.history);
                review::print(&self.session.history, &notes, self.console.out)?;
                return self.step_through(&Caption::default(), notes);
            }
            ("save", name) => return self.export(name),
            ("new" | "rematch", "") => match self.session.rematch() {
                Ok(session) => {
                    self.session = session;
                    self.saver.next_game();
                    return self.begin();
                }
                Err(why) => Err(why),
            },
            ("undo", "") => self.session.undo().inspect(|()| self.save()),
            ("redo", "") => self.session.redo().inspect(|()| self.save()),
            ("resign", "") => self.session.resign().inspect(|()| self.save()),
            _ => {
                self.session.read_move(line).map_or_else(|why| Ok(Err(why)), |mv| self.play(mv))?
            }
        };
        if let Err(why) = changed {
            self.console.out.warn(&why);
            return Ok(Continue(()));
        }
        self.advance()
    }

    /// Prints an answer.
    fn say(&mut self, text: &str) -> Next {
        writeln!(self.console.out, "{text}").map(Continue)
    }

    /// Steps through the game. `play` or a move goes on from the position shown, as a new game
    /// unless that is where this one stands; any other word applies to the game as a whole.
    fn step_through(&mut self, caption: &Caption, notes: Vec<Note<G>>) -> Next {
        let left = browse(&self.session, notes, &mut self.console)?;
        let (plies, mv) = match left {
            Left::Quit => return Ok(Break(())),
            Left::Word(line) => {
                self.session.settings = caption.play_on(&self.session, usize::MAX).settings;
                return self.obey(&line);
            }
            Left::PlayOn(plies, mv) => (plies, mv),
        };
        let branch = caption.play_on(&self.session, plies);
        if branch != self.session {
            self.session = branch;
            self.saver.next_game();
        }
        if let Some(Err(why)) = mv.map(|mv| self.play(mv)).transpose()? {
            self.console.out.warn(&why);
        }
        self.advance()
    }

    /// Writes the game to the file `name`, asking before it replaces one.
    fn export(&mut self, name: &str) -> Next {
        let mut saved = match name {
            "" => Err(NotSaved::Failed("Name the file, as in: save game.pdn".into())),
            _ => self.saver.export(&self.session, name, Existing::Keep),
        };
        if let Err(NotSaved::Exists) = saved {
            writeln!(self.console.out, "That file exists. Replace it? (yes or no)")?;
            if self
                .console
                .read("Replace")?
                .is_some_and(|answer| ["y", "yes"].contains(&&*answer.to_lowercase()))
            {
                saved = self.saver.export(&self.session, name, Existing::Replace);
            }
        }
        match saved {
            Ok(done) => return self.say(&done),
            Err(NotSaved::Exists) => self.console.out.warn("Not saved."),
            Err(NotSaved::Failed(why)) => self.console.out.warn(&why),
        }
        Ok(Continue(()))
    }
}
