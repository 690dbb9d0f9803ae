//! `plyboard learn`: the lessons of a game.

use std::io::{self, IsTerminal};

use clap::Args;

use super::game_flags::GameFlags;
use super::output::Output;
use super::start::front_end;
use crate::analysis::endings::Endings;
use crate::app::App;
use crate::game::settings::Settings;
use crate::rules::any::map_game;
use crate::storage::folder;

// The flags of `plyboard learn`. Their comments are the text of `--help`.
#[derive(Args)]
pub struct LearnArgs {
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs `plyboard learn`, from the first lesson that the player has not done.
pub fn run(args: &LearnArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let home = folder::location().ok();
    let mut app = App { endings: endings.clone(), progress_folder: home.clone(), ..App::default() };
    // The game after the lessons is saved like any other that a person plays.
    if io::stdin().is_terminal() {
        app.saver.folder = home;
    }
    let settings = Settings::auto(rand::random());
    let first = map_game!(args.game.game()?, game => app.lessons(game.position(), None, settings)?);
    front_end(app, Some(first), args.plain, out)
}
