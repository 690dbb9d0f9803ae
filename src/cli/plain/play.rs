//! One game, played line by line.

use std::io::{self, Write};
use std::sync::Arc;

use plyboard::{Basis, Limit, Side, TreeSearch};

use super::console::Console;
use super::study;
use crate::analysis::analyst::{Analyst, Valued};
use crate::analysis::thought::Thought;
use crate::app::{App, Offer, OpenFile};
use crate::cli::analyze::monte_carlo;
use crate::cli::tree::outline::{self, Sheet};
use crate::cli::{games, openings, stats};
use crate::game::clock::Reading;
use crate::game::command::{Command, Event, Refusal};
use crate::game::controller::{AnyController, Controller};
use crate::game::draw::DrawReason;
use crate::game::results::Aftermath;
use crate::game::settings::Seating;
use crate::game::tags::shown_tags;
use crate::game::words::{Word, grouped};
use crate::pdn::query::{SoughtPosition, Words};
use crate::rules::Playable;
use crate::rules::ballots::{self, Ballots};
use crate::rules::diagram;
use crate::storage::file;
use crate::text::sentence;

/// Why the game was left.
pub enum Exit {
    Quit,
    /// For the game beneath, or the list of the opened file's games.
    Close,
    /// For this game, on top of the present one.
    Open(Box<AnyController>),
    /// For this game, in place of all others.
    Start(Box<AnyController>),
}

/// A game with its input and output.
pub struct PlainGame<'a, 'b, G: Playable> {
    controller: &'a mut Controller<G>,
    app: &'a mut App,
    console: &'a mut Console<'b>,
    /// The saved game that `continue` would open.
    offer: Option<Offer>,
    /// The side at the bottom of the board.
    near: Side,
    /// Whether the puzzle was solved when it was last shown.
    was_solved: bool,
}

impl<'a, 'b, G: Playable> PlainGame<'a, 'b, G> {
    /// The game of `controller`.
    pub fn new(
        controller: &'a mut Controller<G>,
        app: &'a mut App,
        console: &'a mut Console<'b>,
    ) -> Self {
        let offer = app.offer(controller).and_then(|find| find());
        PlainGame { controller, app, console, offer, near: Side::First, was_solved: false }
    }

    /// Plays until the player leaves, or a watched game ends.
    pub fn run(mut self) -> anyhow::Result<Exit> {
        self.console.out.warnings(&std::mem::take(&mut self.app.warnings));
        if let Some(Offer { text, .. }) = &self.offer {
            writeln!(self.console.out, "{text}: type continue to go on with it.")?;
        }
        self.introduce()?;
        self.advance()?;
        loop {
            let session = self.controller.session();
            let prompt = match session.settings().seating {
                _ if self.controller.question().is_some() => "Answer",
                _ if self.controller.is_studying() => "Step",
                Seating::Watch => return Ok(Exit::Quit),
                _ if session.outcome().is_some() => "",
                _ => session.position().mover(),
            };
            self.console.prompt(prompt)?;
            if !self.waits_in_time() {
                writeln!(self.console.out)?;
                self.send(Command::ReadClock)?;
                continue;
            }
            let exit = match self.console.take_line()? {
                None => Some(Exit::Quit),
                Some(line) if line.is_empty() => None,
                Some(line) => self.enter(&line)?,
            };
            if let Some(exit) = exit {
                return self.send(Command::ReadClock).map(|_| exit);
            }
        }
    }

    /// Waits for input while a person's clock runs, and says whether it came in time.
    fn waits_in_time(&mut self) -> bool {
        while let Some(left) = self.controller.time_to_move() {
            if left.is_zero() || self.console.wakes_within(left) {
                return !left.is_zero();
            }
        }
        true
    }

    /// Carries out a line.
    fn enter(&mut self, line: &str) -> anyhow::Result<Option<Exit>> {
        match Word::read(line) {
            // There is no dialog here, so a new game is one like this.
            Some((Word::New, _)) => return self.send(Word::Rematch.into()),
            Some((Word::Mistake | Word::Retry | Word::Better | Word::Why, _)) => {
                study::judge(self.controller)
            }
            _ => {}
        }
        self.send(Command::read(line))
    }

    /// Says what the game is.
    fn introduce(&mut self) -> io::Result<()> {
        let (session, out) = (self.controller.session(), &mut *self.console.out);
        if let Some(source) = self.controller.source() {
            writeln!(out, "{}", source.title(session))?;
            out.warnings(&source.problems);
            return writeln!(
                out,
                "{}",
                if source.is_entry { study::ENTRY_HELP } else { study::HELP }
            );
        }
        let you = session
            .settings()
            .you()
            .map(|side| format!(" You are {}.", session.position().side_name(side)));
        writeln!(
            out,
            "plyboard: {}.{} Type help for help.",
            self.controller.heading(),
            you.unwrap_or_default()
        )?;
        if let Some(standing) = self.controller.contest().standing() {
            writeln!(out, "{}", standing.sentences.join(" "))?;
        }
        self.controller.contest().briefing(session).map_or(Ok(()), |text| writeln!(out, "{text}"))
    }

    /// Sends a command to the controller, says what came of it, and lets the game go on.
    fn send(&mut self, command: Command<G>) -> anyhow::Result<Option<Exit>> {
        let events = self.controller.apply(command).map_err(|why| self.console.out.warn(&why.0));
        let (mut has_changed, mut exit) = (false, None);
        for event in events.unwrap_or_default() {
            has_changed |= event.changes_board();
            match event {
                Event::Needs(word) => return self.ask_for(word),
                Event::Wants(Word::Setup, text) if text.is_empty() => {
                    return self.ask_for(Word::Setup);
                }
                Event::Wants(word, text) => match self.carry_out(word, &text) {
                    Err(why) if !why.is::<io::Error>() || why.chain().count() > 1 => {
                        self.console.out.warn(&Refusal::from(why).0)
                    }
                    ended => exit = ended?,
                },
                event => self.announce(event)?,
            }
        }
        if has_changed {
            self.advance()?;
        }
        Ok(exit)
    }

    /// Asks for the argument of `word`, and gives the word again with it. An empty line gives up.
    /// So does `quit`, and where a name or a number is wanted any other command, which is carried out.
    fn ask_for(&mut self, word: Word) -> anyhow::Result<Option<Exit>> {
        self.console.out.warn(&word.question());
        let Some(text) = self.console.read_line(word.text())?.filter(|text| !text.is_empty())
        else {
            return Ok(None);
        };
        match (Word::read(&text), word) {
            (Some((Word::Quit, _)), _)
            | (Some(_), Word::Save | Word::Diagram | Word::Goto | Word::Open) => self.enter(&text),
            (None, Word::Save | Word::Diagram) if self.controller.read_move(&text).is_ok() => {
                self.enter(&text)
            }
            _ => self.send(Command::Word(word, text)),
        }
    }

    /// Gives the controller a `command` that is not the player's, and says what it did.
    fn tell(&mut self, command: Command<G>) -> io::Result<()> {
        let events = self.controller.apply(command).unwrap_or_default();
        events.into_iter().try_for_each(|event| self.announce(event))
    }

    /// Says what a command did.
    fn announce(&mut self, event: Event<G>) -> io::Result<()> {
        let out = &mut *self.console.out;
        match event {
            Event::Moved((before, mv)) => {
                writeln!(out, "{} plays {}", before.mover(), before.write_move(mv))?;
                before.events(mv).iter().try_for_each(|event| writeln!(out, "{event}"))?;
            }
            Event::Asked => {
                let lines = self
                    .controller
                    .question()
                    .map(|it| it.lines(self.controller.session().position()));
                writeln!(out, "{} (yes or no)", lines.unwrap_or_default().join("\n"))?;
            }
            Event::Said(text) => writeln!(out, "{text}")?,
            Event::Dropped(text) => out.warn(&text),
            Event::Warned(why) => out.warnings([&why]),
            Event::NewGame => self.introduce()?,
            Event::Reviewing => study::list_mistakes(self.controller, out)?,
            Event::Changed | Event::Studied | Event::Needs(_) | Event::Wants(..) => {}
        }
        Ok(())
    }

    /// Lets the computer move until a person has to, and shows where things stand.
    fn advance(&mut self) -> io::Result<()> {
        if self.controller.session().needs_pairing() {
            let rules = self.controller.shown_position().game_rules();
            self.tell(Command::Pair(self.app.results()(&self.console.limit).pairing(rules)))?;
        }
        while let Some(think) = self.controller.thinker() {
            self.console.out.flush()?;
            let reply = think(&self.console.limit).filter(|_| !self.console.limit.is_over());
            match self.controller.apply(reply.ok_or(io::ErrorKind::BrokenPipe)?) {
                Ok(events) => events.into_iter().try_for_each(|event| self.announce(event))?,
                Err(why) => {
                    self.console.out.warn(&why.0);
                    break;
                }
            }
            if let Some(thought) = self.controller.thought() {
                let figures = if self.app.coach { thought.figures() } else { None };
                let figures =
                    figures.map_or(String::new(), |figures| format!(" {}.", figures.join(", ")));
                writeln!(
                    self.console.out,
                    "  ({}{figures})",
                    thought.belief(self.controller.session().settings().you())
                )?;
            }
        }
        self.show()
    }

    /// The value of every move in the position shown.
    fn advice(&self) -> Vec<Valued<G>> {
        let game = self.controller.shown_game();
        Analyst::new(&self.app.endings, &game, &self.console.limit).advise(&game)
    }

    /// Prints the board, and then the result or whose turn it is.
    fn show(&mut self) -> io::Result<()> {
        if let Some(study) = self.controller.study() {
            return study::show(&study, self.near, self.console.out);
        } else if self.app.coach {
            self.tell(Command::TakeHelp)?;
        }
        let (session, position) = (self.controller.session(), self.controller.session().position());
        let is_solved = self.controller.contest().is_solved(session.history());
        let is_news = !std::mem::replace(&mut self.was_solved, is_solved) && is_solved;
        let advice =
            if self.app.coach && session.outcome().is_none() { self.advice() } else { Vec::new() };
        let out = &mut *self.console.out;
        writeln!(out, "\n{}\n", position.diagram(self.near))?;
        if let (true, Some(standing)) = (is_news, self.controller.contest().standing()) {
            writeln!(out, "{}", standing.sentences.join(" "))?;
        }
        if session.settings().clock.is_some() {
            let [first, second] = Side::BOTH.map(|side| {
                format!(
                    "{} {}",
                    position.side_name(side),
                    Reading::of(self.controller.time_left(side))
                )
            });
            writeln!(out, "Clocks: {first}, {second}")?;
        }
        if let Some(ending) = self.controller.ending() {
            writeln!(out, "Result: {}", ending.announcement)?;
            if ending.has_detail {
                writeln!(out, "{}", sentence(&ending.reason))?;
            }
            if self.app.saver.folder.is_some() && session.is_rated() {
                let Aftermath { rating, record, advice } =
                    self.app.results()(&self.console.limit).after(session);
                let mut lines = [record.join(" ")].into_iter().chain(rating).chain(advice);
                lines.try_for_each(|line| writeln!(out, "{line}"))?;
            }
            if session.may_pass_draw() {
                writeln!(out, "If nobody claims it, type the next move.")?;
            }
            return match session.settings().seating {
                Seating::Watch => Ok(()),
                _ if is_news => writeln!(out, "Solved! Type new for the next puzzle, or quit."),
                _ if is_solved => writeln!(out, "Type new for the next puzzle, or quit."),
                _ => writeln!(
                    out,
                    "Type new, review, undo or quit, or swap or harder for another kind of rematch."
                ),
            };
        } else if is_news {
            writeln!(out, "Solved! Type new for the next problem, or play it out.")?;
        }
        let count = position
            .move_count()
            .map_or(String::new(), |(now, most)| format!(" (move {now} of {most})"));
        let notice = position.notice().map_or(String::new(), |notice| format!(" {notice}"));
        writeln!(out, "{} to move{count}.{notice}", position.mover())?;
        for reason in self.controller.draw_reasons() {
            writeln!(
                out,
                "{}",
                match reason {
                    DrawReason::Dead => "King against king is a dead draw here: draw offers it.",
                    DrawReason::GoingRound =>
                        "This position has come up three times. Type draw to offer a draw.",
                }
            )?;
        }
        if let Some((_, best)) = advice.first() {
            writeln!(out, "Coach ({}):", best.legend::<G>())?;
        }
        advice.iter().try_for_each(|&(mv, value)| {
            writeln!(out, "  {} {}", position.label_move(mv), value.label::<G>())
        })
    }

    /// Does the front end's part of a `word`, with the `text` that follows it.
    fn carry_out(&mut self, word: Word, text: &str) -> anyhow::Result<Option<Exit>> {
        let (game, app) = (self.controller.shown_game(), &mut *self.app);
        let (position, out) = (game.position(), &mut *self.console.out);
        match word {
            Word::Quit => return Ok(Some(Exit::Quit)),
            Word::Close => return Ok(Some(Exit::Close)),
            Word::Games if text.is_empty() => {
                games::list_saved(&app.folder()?, false, "Type games N to open one.", out)?
            }
            Word::Continue | Word::Games | Word::Puzzle => {
                let other = app.follow(word, text, self.controller, self.offer.as_ref())?;
                return Ok(Some(Exit::Start(Box::new(other))));
            }
            Word::Enter | Word::Open => {
                return Ok(Some(Exit::Open(Box::new(app.follow(
                    word,
                    text,
                    self.controller,
                    None,
                )?))));
            }
            Word::Setup => {
                let file = OpenFile::pasted(text, position)?;
                return Ok(Some(Exit::Open(Box::new(app.open(&file, 1, None)?))));
            }
            Word::Search => {
                let (games, sought) =
                    (app.library()()?.games(), SoughtPosition::before(position, text)?);
                let hits = games.search(Words::default(), Some(sought));
                games::list(hits.map(|hit| (hit.game.into(), None)), false, out)?;
                writeln!(out, "Type open N to study one from this position.")?;
            }
            Word::Openings => openings::print(&app.library()()?.games(), position, false, out)?,
            Word::Help | Word::Rules => {
                writeln!(out, "{}", position.rules_text().join("\n"))?;
                let words = if word == Word::Help { self.controller.offered() } else { Vec::new() };
                for (index, (group, rows)) in grouped(&words).into_iter().enumerate() {
                    writeln!(
                        out,
                        "\n{}{group}",
                        if index == 0 { "Type a move, or one of these words:\n" } else { "" }
                    )?;
                    rows.iter()
                        .try_for_each(|(form, help)| writeln!(out, "  {form:<16} {help}"))?;
                }
            }
            Word::Theme => writeln!(out, "{}", app.choose_theme(text)?.1)?,
            Word::Stats => stats::print(app.home.as_deref(), false, out)?,
            Word::Ballots => {
                for (number, ballot) in (1..).zip(Ballots::of(position)?.all()?) {
                    writeln!(out, "{number:>3}  {}", ballots::name(&ballot))?;
                }
                writeln!(out, "Type ballot N to play one.")?;
            }
            Word::Diagram => {
                writeln!(out, "{}", file::write_diagram(text, &diagram::svg(position, self.near))?)?
            }
            Word::Tag => {
                shown_tags(self.controller.session())
                    .iter()
                    .try_for_each(|(name, value)| writeln!(out, "{name}: {value}"))?;
            }
            Word::Hint => {
                let best = self.advice().first().copied();
                let told = best.map(|best| self.controller.hint(best));
                writeln!(self.console.out, "{}", told.unwrap_or_default())?;
            }
            Word::Engine => study::list_lines(&game, &app.endings, out)?,
            Word::Tree => self.print_tree()?,
            _ => {
                app.coach ^= word == Word::Coach;
                self.near = if word == Word::Flip { self.near.other() } else { self.near };
                self.show()?;
            }
        }
        Ok(None)
    }

    /// Prints the tree behind the computer's last move, or a shallow one of the position shown if
    /// that is missing or too long to read.
    fn print_tree(&mut self) -> io::Result<()> {
        const MOST_NODES: u64 = 200;
        if let Some(Thought { position, mv, basis: Basis::MonteCarlo(search), .. }) =
            self.controller.thought()
        {
            writeln!(
                self.console.out,
                "The playouts behind {}'s {}:",
                position.mover(),
                position.name_move(*mv)
            )?;
            return monte_carlo::print(position, search, self.console.out);
        }
        let (title, tree) = match self.controller.thought().map(|thought| (thought, &thought.basis))
        {
            Some((thought, Basis::Tree(tree))) if tree.nodes_searched() <= MOST_NODES => (
                format!(
                    "behind {}'s {}",
                    thought.position.mover(),
                    thought.position.name_move(thought.mv)
                ),
                Arc::clone(tree),
            ),
            _ => {
                let (game, (_, weights)) =
                    (self.controller.shown_game(), self.controller.searching());
                (
                    "of this position, 2 plies deep".into(),
                    TreeSearch::new(2).deepen_with(&weights, &game, &Limit::default()).into(),
                )
            }
        };
        writeln!(self.console.out, "The tree {title}:")?;
        outline::print(&tree, Sheet::Key, true, self.console.out)
    }
}
