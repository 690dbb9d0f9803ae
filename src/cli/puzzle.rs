//! `plyboard puzzle`: positions with one winning move.

use std::io::{self, IsTerminal};

use clap::Args;

use super::game_flags::GameFlags;
use super::output::Output;
use super::start::front_end;
use crate::launch::{Launch, Opening};
use crate::play::any::{Offered, each_game};
use crate::play::session::Session;
use crate::record::folder;
use crate::record::saver::Saver;

#[derive(Args)]
pub struct PuzzleArgs {
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Plays a series of puzzles.
pub fn run(args: &PuzzleArgs, out: &mut Output) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    let session = each_game!(args.game.session()?, s => Offered::wrap(Session::of_puzzle(*s.position(), 0, seed)?));
    let mut saver = Saver::default();
    // Puzzles are not saved, but a game begun from the new-game dialog is.
    saver.folder = folder::location().ok().filter(|_| io::stdin().is_terminal());
    let opening = Opening::Play(Box::new(session));
    front_end(
        Launch { opening, saver, coach: false, remind: false, warnings: Vec::new() },
        args.plain,
        out,
    )
}
