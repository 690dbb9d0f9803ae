//! The ways to come by a game: a new one, a study, or a saved one.

use std::sync::Arc;

use anyhow::{anyhow, bail};

use super::App;
use super::open_files::OpenFiles;
use super::open_game::{AnyOpenGame, OpenGame};
use super::overrides::Overrides;
use super::usage::Usage;
use crate::game::facts::Kept;
use crate::game::origin::Origin;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Seating, Settings};
use crate::game::source::Source;
use crate::pdn::find::SoughtPosition;
use crate::pdn::replay::ReadGame;
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::storage::folder::Resumable;
use crate::storage::names;
use crate::storage::saver::{GameFile, GameInFile};

impl App {
    /// Opens `session` as a new game.
    pub fn start<G: Playable>(&self, session: Session<G>) -> OpenGame<G> {
        OpenGame::to_play(session, self.saver.new_game(None))
    }

    /// Opens a copy of `session`, which came from `source`, as a study.
    pub fn study<G: Playable>(&self, session: Session<G>, source: Source) -> OpenGame<G> {
        // Notes are saved under a name by which they are found when the game is opened again.
        let file = self.saver.new_game(Some(names::copy_ending(&session)));
        OpenGame::to_study(session.with_origin(Origin::Copied), file, source)
    }

    /// Opens an empty study at `start`, in which to enter a game that was played elsewhere.
    pub fn entry<G: Playable>(&self, start: G, seed: u64) -> OpenGame<G> {
        let session = Session::blank(start, Settings { seed, ..Settings::default() });
        let source =
            Source { is_described: true, is_entry: true, ..Source::named("Entering a game") };
        OpenGame::to_study(session.with_origin(Origin::Entered), self.saver.new_game(None), source)
    }

    /// Opens the game at `place` among those of `files` as a study, as far as it can be read. If the
    /// game reaches the `sought` position, it is shown there.
    pub fn open(
        &self,
        files: &OpenFiles,
        place: usize,
        sought: Option<&SoughtPosition>,
    ) -> anyhow::Result<AnyOpenGame> {
        let (index, number) = files.games().locate(place)?;
        let file = &files.opened[index];
        let ReadGame { session, is_ours, error, warnings, .. } = file.games().game(number)?;
        let Some(session) = session else { return Err(anyhow!(error.unwrap_or_default())) };
        self.check_fair_play(&session)?;
        let found = sought.and_then(|position| position.first_visit(&session));
        let mut name = format!("Game {number}");
        if files.opened.len() > 1 {
            name += &format!(" of {}", file.games().short_name());
        }
        let source = Source {
            name,
            is_described: true,
            problems: error.into_iter().chain(warnings).collect(),
            ..Source::default()
        };
        let mut game = map_game!(session, session => {
            self.study_from_file(session, is_ours, &files.overrides, source)?
        });
        each_game!(&mut game, game => {
            if file.has_file() {
                game.file.origin = Some((Arc::clone(file), number));
            }
            if let Some(node) = found {
                game.show(node);
            }
        });
        Ok(game)
    }

    /// Opens a copy of `session`, which was read from a file, with the players that `overrides` give.
    fn study_from_file<G: Playable>(
        &self,
        session: Session<G>,
        is_ours: bool,
        overrides: &Overrides,
        mut source: Source,
    ) -> anyhow::Result<OpenGame<G>> {
        let file_gives_side = is_ours && session.settings().seating != Seating::Watch;
        let flags_give_side = overrides.side.is_some() || overrides.seating.is_some();
        source.any_side = !file_gives_side && !flags_give_side;
        let mut copy = session.with_origin(Origin::Copied);
        if !is_ours {
            copy = copy.played_elsewhere();
        }
        overrides.apply(&mut copy)?;
        Ok(self.study(copy, source))
    }

    /// Opens a `saved` game, to go on in its own file. If it holds notes on a game of an opened
    /// file, `origin` is that game, so that `update` can write them back.
    pub fn resume(
        &self,
        saved: Resumable,
        origin: Option<GameInFile>,
    ) -> anyhow::Result<AnyOpenGame> {
        if each_game!(&saved.session, session => session.carrier().is_some() && session.facts().is_own())
        {
            return self.resume_with_friend(saved);
        }
        let mut file = self.saver.saved_game(saved.path, saved.text);
        file.origin = origin;
        Ok(map_game!(saved.session, session => self.resume_session(session, file)?))
    }

    /// Opens a saved `session` in its `file`. A game that is kept for its notes opens as a study.
    fn resume_session<G: Playable>(
        &self,
        session: Session<G>,
        file: GameFile,
    ) -> anyhow::Result<OpenGame<G>> {
        let needs_bot = session.facts().opponent == Opponent::Bot && session.outcome().is_none();
        if needs_bot && self.bot.is_none() {
            bail!(Usage(
                "this game is against a bot, and no file holds its command: resume it with --bot COMMAND, or --level for the computer".into()
            ));
        }
        let game = match session.facts().kept {
            Kept::AsPlayed => OpenGame::to_play(session, file),
            Kept::ForNotes => {
                let title = session.record().title();
                let title = if title.is_empty() { "a game" } else { &title };
                OpenGame::to_study(session, file, Source::named(format!("Your notes: {title}")))
            }
            // Flags have given a finished game other players, so its file is left as it is.
            Kept::No => self.start(session),
        };
        Ok(game)
    }
}
