//! `plyboard host` and `plyboard join`: a game against a friend on another machine.

use std::net::SocketAddr;

use clap::Args;
use plyboard::Side;

use super::game_flags::{GameFlags, NOT_FOR_FILES};
use super::output::Output;
use super::start::front_end;
use crate::analysis::endings::Endings;
use crate::app::App;
use crate::app::friends::{EVERY_INTERFACE, Inviting};
use crate::app::overrides::read_side;
use crate::friend::Pasted;
use crate::game::clock::TimeControl;
use crate::game::settings::{Seating, Settings};
use crate::rules::any::map_game;
use crate::storage::folder;

// The flags of `plyboard host`. Their comments are the text of `--help`.
#[derive(Args)]
pub struct HostArgs {
    /// Play by lines that you paste into any chat, with no connection
    #[arg(long, conflicts_with_all = ["clock", "listen", "resume"])]
    by_message: bool,
    /// Your side: first (default), second, or a side's name, such as red
    #[arg(long)]
    side: Option<String>,
    /// Play with clocks: 5+3 gives each side 5 minutes, and 3 more seconds each turn
    #[arg(long, value_name = "M+S")]
    clock: Option<TimeControl>,
    /// Where to wait for your friend. Port 0 is any free one [default: 0.0.0.0:0]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Go on with the live game that you hosted last, under the same invitation
    #[arg(long, conflicts_with_all = ["side", "clock", "listen", "rules"], conflicts_with_all = NOT_FOR_FILES)]
    resume: bool,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    game: GameFlags,
}

// The flags of `plyboard join`. Their comments are the text of `--help`.
#[derive(Args)]
pub struct JoinArgs {
    /// Your friend's invitation or message
    #[arg(required = true)]
    text: Vec<String>,
    /// Call this address in place of the invitation's, for a tunnel or a forwarded port
    #[arg(long, value_name = "HOST:PORT")]
    via: Option<String>,
    /// Play line by line, for pipes and screen readers
    #[arg(long)]
    plain: bool,
}

/// The app of a run that starts with a friend. Its games are saved, even if moves come through a pipe.
fn new_app(endings: &Endings) -> anyhow::Result<App> {
    let home = Some(folder::location()?);
    let mut app = App { endings: endings.clone(), progress_folder: home.clone(), ..App::default() };
    app.saver.folder = home;
    Ok(app)
}

/// Runs `plyboard host`: starts a game, and invites a friend to it.
pub fn host(args: &HostArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let mut app = new_app(endings)?;
    let inviting = if args.by_message {
        Inviting::ByMessage
    } else {
        Inviting::Live(args.listen.unwrap_or(EVERY_INTERFACE))
    };
    let game = if args.resume {
        app.host_again()?
    } else {
        map_game!(args.game.game()?, opening => {
            let side = match &args.side {
                Some(name) => read_side(name, opening.position())?,
                None => Side::First,
            };
            let settings = Settings { seating: Seating::Versus(side), clock: args.clock, ..Settings::default() };
            app.invite(&opening, settings, inviting)?
        })
    };
    front_end(app, Some(game), args.plain, out)
}

/// Runs `plyboard join`: opens the game of a friend's invitation or message.
pub fn join(args: &JoinArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let pasted = Pasted::read(&args.text.join(" "))?;
    let mut app = new_app(endings)?;
    let game = app.join(pasted, args.via.clone())?;
    front_end(app, Some(game), args.plain, out)
}
