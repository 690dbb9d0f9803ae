//! What a run has besides its game, and the ways for either front end to come by a game: a new one,
//! a saved one, one from a file, or a puzzle.

mod chart;
pub mod overrides;
pub mod practice;
pub mod stats;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use plyboard::Limit;

use crate::analysis::endings::Endings;
use crate::bot::RunningBot;
use crate::game::annotation::Annotation;
use crate::game::contest::{Contest, Ordinary};
use crate::game::controller::{AnyController, Controller};
use crate::game::facts::{Facts, Kept};
use crate::game::record::{NodeId, Record};
use crate::game::results::Results;
use crate::game::scoresheet::scoresheet;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Seating, Settings};
use crate::game::study::Source;
use crate::game::words::Word;
use crate::pdn::collection::Collection;
use crate::pdn::pasted;
use crate::pdn::query::SoughtPosition;
use crate::pdn::replay::ReadGame;
use crate::preferences::choices::Choices;
use crate::preferences::theme::Theme;
use crate::puzzle::series::Wanted;
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::storage::choices;
use crate::storage::folder::{self, Resumable};
use crate::storage::opened::Opened;
use crate::storage::saver::{GameFile, Saver};
use crate::text::{number, today};
use overrides::Overrides;

/// The command line is wrong, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Some games to study, and how to play on from them.
#[derive(Clone)]
pub struct OpenFile {
    pub opened: Arc<Opened>,
    pub overrides: Overrides,
}

impl OpenFile {
    /// The games as they are now.
    pub fn games(&self) -> Arc<Collection> {
        self.opened.games()
    }

    /// The games or the position of `text`, under the rules of `position` unless it has its own.
    pub fn pasted<G: Playable>(text: &str, position: &G) -> anyhow::Result<OpenFile> {
        Ok(OpenFile {
            opened: Opened::new(None, pasted::read(text, position.game_rules())?),
            overrides: Overrides::default(),
        })
    }
}

/// A saved game to offer the player, and the words to offer it with.
pub struct Offer {
    pub text: String,
    pub game: Resumable,
    /// Whether it began as the game now stands in its file, so that `update` may replace that.
    is_current: bool,
}

/// All that outlives a game.
#[derive(Default)]
pub struct App {
    pub saver: Saver,
    /// The folder of saved games and choices, to read even if this run does not write there.
    pub home: Option<PathBuf>,
    /// The theme that was given as a flag.
    pub theme: Option<&'static Theme>,
    /// The folder in which progress with puzzles is kept, unless it is not.
    pub puzzle_folder: Option<PathBuf>,
    pub endings: Endings,
    pub bot: Option<RunningBot>,
    /// The file that was opened, if one was.
    pub file: Option<Arc<OpenFile>>,
    pub coach: bool,
    /// Whether an unfinished saved game is still to be mentioned.
    pub remind: bool,
    /// Things to tell the player.
    pub warnings: Vec<String>,
}

/// The tags of `record`, and all that is written about its moves.
fn writings<G: Playable>(record: &Record<G>) -> (Vec<(String, String)>, Vec<Annotation>) {
    let nodes =
        [NodeId::START].into_iter().chain(scoresheet(record).into_iter().map(|item| item.node));
    let written = nodes.map(|node| record.annotation(node)).filter(|it| !it.is_blank());
    (record.tags.clone(), written.cloned().collect())
}

impl App {
    /// The controller of `session`, which is saved in `file`.
    fn control<G: Playable>(&self, session: Session<G>, file: GameFile) -> Controller<G> {
        Controller::new(
            session,
            Box::new(file),
            &self.endings,
            self.bot.as_ref().map(RunningBot::thinker),
        )
    }

    /// Starts a new game.
    pub fn start<G: Playable>(&self, session: Session<G>) -> Controller<G> {
        self.control(session, self.saver.new_game(None))
    }

    /// Studies a copy of a game from `source`, which stands at any `origin` in a file.
    pub fn study<G: Playable>(
        &self,
        session: Session<G>,
        source: Source,
        origin: Option<(Arc<Opened>, usize)>,
    ) -> Controller<G> {
        let mut file = self
            .saver
            .new_game(Some(folder::edition(session.record()) + &folder::label(session.record())));
        file.origin = origin;
        self.control(session.into_copy(), file).studying(source)
    }

    /// Studies game `number` of `file`, as far as it can be read, and at any `sought` position that it reaches.
    pub fn open(
        &self,
        file: &OpenFile,
        number: usize,
        sought: Option<&SoughtPosition>,
    ) -> anyhow::Result<AnyController> {
        let ReadGame { session, is_ours, error, warnings, .. } = file.games().game(number)?;
        let session = session.ok_or_else(|| anyhow!(error.clone().unwrap_or_default()))?;
        let found = sought.and_then(|position| position.first_visit(&session));
        let (problems, overrides) = (error.into_iter().chain(warnings).collect(), &file.overrides);
        Ok(map_game!(session, session => {
            let is_unseated = !is_ours || session.settings().seating == Seating::Watch;
            let any_side = is_unseated && overrides.side.is_none() && overrides.seating.is_none();
            let mut copy = Session::of(session.record().clone(), Facts { is_standard: session.facts().is_standard || !is_ours, ..session.facts().clone() }).into_copy();
            overrides.apply(&mut copy)?;
            let origin = file.opened.has_file().then(|| (Arc::clone(&file.opened), number));
            let name = format!("Game {number}");
            let source = Source { problems, any_side, is_described: true, number: origin.as_ref().map(|it| it.1), ..Source::named(name) };
            self.study(copy, source, origin).showing(found)
        }))
    }

    /// Goes on with a saved game in its own file. One that is kept for its notes opens as a study.
    pub fn resume(&self, game: Resumable) -> anyhow::Result<AnyController> {
        self.resume_from(game, None)
    }

    /// Goes on with a saved game, which is a copy of any game `number` of the opened file.
    fn resume_from(
        &self,
        Resumable { path, text, session }: Resumable,
        number: Option<usize>,
    ) -> anyhow::Result<AnyController> {
        let mut file = self.saver.saved_game(path, text);
        file.origin = self.saver.opened.clone().zip(number);
        Ok(map_game!(session, session => {
            ensure!(!self.lacks_bot(&session), Usage(
                "this game is against a bot, and no file holds its command: resume it with --bot COMMAND, or --level for the computer".into()
            ));
            let names = session.record().title();
            let title = format!("Your notes: {}", if names.is_empty() { "a game" } else { &names });
            match session.facts().kept {
                Kept::No => self.start(session),
                Kept::ForNotes => self.control(session, file).studying(Source::named(title)),
                Kept::AsPlayed => self.control(session, file),
            }
        }))
    }

    /// The game that `word` leads to from the `current` one: a puzzle or an empty study under its rules, the saved
    /// or opened game whose number is `text`, or the one on `offer`.
    pub fn follow<G: Playable>(
        &mut self,
        word: Word,
        text: &str,
        current: &Controller<G>,
        offer: Option<&Offer>,
    ) -> anyhow::Result<AnyController> {
        let (rules, seed) = (
            current.session().position().game_rules(),
            current.session().settings().reseeded().seed,
        );
        match (word, offer) {
            (Word::Puzzle, _) => {
                let wanted = match text {
                    "" => Wanted::Mixed,
                    _ if text.eq_ignore_ascii_case("daily") => Wanted::Daily(today()),
                    kind => Wanted::Only(kind.parse().map_err(|why| anyhow!("{why}, or daily"))?),
                };
                Ok(map_game!(rules.start(), start => self.puzzles(start, seed, wanted)?))
            }
            (Word::Enter, _) => Ok(map_game!(rules.start(), start => {
                let source = Source { is_described: true, is_entry: true, ..Source::named("Entering a game") };
                self.study(Session::blank(start, Settings { seed, ..Settings::default() }), source, None)
            })),
            (Word::Open, _) => self.open(
                &*self.library()()?,
                number(text)?,
                Some(&SoughtPosition::of(current.shown_position())),
            ),
            (Word::Games, _) => {
                self.resume(folder::find(&self.folder()?, Some(number(text)?), drop)?)
            }
            (_, Some(offer)) => self.resume_from(
                offer.game.clone(),
                current.source().and_then(|it| it.number).filter(|_| offer.is_current),
            ),
            (_, None) => Err(anyhow!("there is no other unfinished game to continue")),
        }
    }

    /// Whether `session` cannot go on without a bot that is not running.
    fn lacks_bot<G: Playable>(&self, session: &Session<G>) -> bool {
        session.facts().opponent == Opponent::Bot
            && session.outcome().is_none()
            && self.bot.is_none()
    }

    /// The folder of saved games, or why there is none.
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        self.saver.folder.clone().ok_or(anyhow!("games are not being saved in this run"))
    }

    /// The work of finding a saved game to offer in place of the one that `controller` has just
    /// been given, for any thread: the player's notes on it, or once in a run the newest unfinished game.
    pub fn offer<G: Playable>(
        &mut self,
        controller: &Controller<G>,
    ) -> Option<impl FnOnce() -> Option<Offer> + Send + use<G>> {
        let (at, session) = (self.saver.folder.clone()?, controller.session());
        let is_fresh_copy = controller.source().is_some_and(|source| !source.is_entry)
            && session.facts().kept == Kept::No;
        let label = is_fresh_copy.then(|| {
            (
                folder::label(session.record()),
                folder::edition(session.record()),
                writings(session.record()),
            )
        });
        let has_bot = self.bot.is_some();
        (std::mem::take(&mut self.remind) || is_fresh_copy).then_some(move || match label {
            Some((label, edition, original)) => {
                let files = folder::list(&at, &label).ok()?;
                let copies: Vec<_> = files.iter().filter_map(|saved| saved.resume().ok()).collect();
                // A copy that was only played on from must not hide one that was written in.
                let written = copies.iter().find(|copy| each_game!(&copy.session, it => writings(it.record()) != original));
                let text = if written.is_some() { "You have notes on this game" } else { "You have your own moves in this game" };
                let game = written.or(copies.first())?.clone();
                let is_current = written.is_none() || game.path.to_string_lossy().contains(&edition);
                Some(Offer { text: text.into(), game, is_current })
            }
            None => {
                let game = folder::find(&at, None, drop).ok()?;
                let text = each_game!(&game.session, session => {
                    (has_bot || session.facts().opponent != Opponent::Bot).then_some(())?;
                    format!("Unfinished game ({}, {})", session.position().kind(), Ordinary.manner(session))
                });
                Some(Offer { text, game, is_current: false })
            }
        })
    }

    /// Starts the `wanted` puzzles that follow from `origin`.
    pub fn puzzles<G: Playable>(
        &mut self,
        origin: G,
        seed: u64,
        wanted: Wanted,
    ) -> anyhow::Result<Controller<G>> {
        let training = practice::training(self, origin, seed, wanted)?;
        practice::start(self, training, seed)
    }

    /// The last choices of the new-game dialog.
    pub fn choices(&self) -> Choices {
        self.saver.folder.as_deref().map(choices::read).unwrap_or_default()
    }

    /// The work of getting the games to explore and search, for any thread: those of the opened
    /// file, or else the player's own.
    pub fn library(&self) -> impl FnOnce() -> anyhow::Result<Arc<OpenFile>> + Send + use<> {
        let (file, home) = (self.file.clone(), self.home.clone());
        move || match file {
            Some(file) => Ok(file),
            None => {
                let games = folder::own_collection(
                    &home.ok_or(anyhow!("there is no folder of saved games"))?,
                )?;
                Ok(Arc::new(OpenFile {
                    opened: Opened::new(None, games),
                    overrides: Overrides::default(),
                }))
            }
        }
    }

    /// The work of finding the player's results, for any thread.
    pub fn results(&self) -> impl FnOnce(&Limit) -> Results + Send + use<> {
        let home = self.home.clone();
        move |limit| home.map(|at| folder::results(&at, limit)).unwrap_or_default()
    }

    /// The theme to start in.
    pub fn theme(&self) -> &'static Theme {
        self.theme
            .or(self.home.as_deref().map(|at| choices::read(at).theme))
            .unwrap_or(Theme::ALL[0])
    }

    /// Remembers the theme called `name`, and returns it with a sentence that says so.
    pub fn choose_theme(&self, name: &str) -> anyhow::Result<(&'static Theme, String)> {
        let theme = Theme::named(name)?;
        let choices = Choices { theme, ..self.choices() };
        let kept = self.saver.folder.as_deref().map(|at| choices::keep(at, &choices));
        let span = if let Some(Ok(())) = kept { "" } else { ", for this run only" };
        Ok((theme, format!("The theme is now {}{span}.", theme.name)))
    }

    /// Remembers the `choices` of a game that has been started. Forgetting them is no reason to
    /// trouble the player.
    pub fn remember(&self, choices: Choices) {
        let _ = self.saver.folder.as_deref().map(|at| choices::keep(at, &choices.confirmed()));
    }
}
