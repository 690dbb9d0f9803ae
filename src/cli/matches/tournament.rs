//! `plyboard tournament`: every player meets every other, from ballots.

use std::io::Write;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use plyboard::{History, Limit, Outcome, Tally};
use serde_json::json;
use textwrap::core::display_width;

use super::round_robin::RoundRobin;
use super::{Interrupted, drawn_ballots};
use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::cli::game_flags::GameFlags;
use crate::cli::output::Output;
use crate::cli::players::{PlayerSpec, SpecError};
use crate::cli::progress;
use crate::cli::values::{millis, positive};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, printable};

#[derive(Args)]
pub struct TournamentArgs {
    /// Two or more, as in `match`. NAME=PLAYER names one, as in "Ann=cmd:python3 ann.py"
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<Named>,
    /// How many games each pair plays
    #[arg(long, value_name = "N", value_parser = positive(), default_value = "20")]
    games: usize,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time that expert or a bot has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// A player, and what the table calls it.
#[derive(Clone)]
struct Named {
    name: String,
    player: PlayerSpec,
}

impl FromStr for Named {
    type Err = SpecError;

    /// Reads `NAME=PLAYER`, or a player that goes by its own text. A name has no colon.
    fn from_str(text: &str) -> Result<Named, SpecError> {
        let named =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty() && !name.contains(':'));
        let (name, player) = named.unwrap_or((text, text));
        Ok(Named { name: printable(name.trim()), player: player.parse()? })
    }
}

/// Runs the command on the game that its flags describe.
pub fn run(args: &TournamentArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    each_game!(args.game.game()?, game => run_on(&game, args, endings, out))
}

/// Checks the players, lets them play from the ballots of `start`, and prints the table. Ctrl-C ranks the finished games.
fn run_on<G: Playable>(
    start: &History<G>,
    args: &TournamentArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    if start.outcome().is_some() {
        return Err(Usage("the game is over in this position".into()).into());
    }
    for (at, Named { name, player }) in args.players.iter().enumerate() {
        if args.players[..at].iter().any(|other| other.name == *name) {
            return Err(
                Usage(format!("two players are called {name}: NAME=PLAYER names one")).into()
            );
        } else if let PlayerSpec::Computer { .. } = player {
            player.start(start.position(), args.time, endings, out.notices())?;
        }
    }
    let (seed, count) =
        (args.seed.unwrap_or_else(|| rand::random::<u32>().into()), args.players.len());
    let event = RoundRobin {
        players: args.players.iter().map(|it| &it.player).collect(),
        openings: drawn_ballots(start, seed)?,
        games: args.games,
        time: args.time,
        seed,
        endings,
        limit: Limit::default(),
    };
    progress::stop_on_ctrl_c(&event.limit)?;
    let total = count * (count - 1) / 2 * args.games;
    let (bar, mut table) = (
        progress::bar(total),
        Vec::from_iter(args.players.iter().map(|it| (&*it.name, Tally::default()))),
    );
    event.play(|views| {
        for (at, game) in views {
            let (name, tally) = &mut table[at];
            let is_first_loss = tally.forfeits()[0] == 0 && game.outcome != Outcome::Win(game.side);
            if let Some(why) = game.forfeit.as_ref()
                && is_first_loss
            {
                bar.suspend(|| out.warn(&format!("{name} forfeits: {why}")));
            }
            tally.add(&game);
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    if let Some((name, _)) = table.iter().find(|(_, it)| {
        it.forfeits() == [0, 0]
            && 2 * it.distinct() < (count - 1) * args.games
            && !event.limit.is_over()
    }) {
        out.warn(&format!("warning: fewer than half of the games of {name} were distinct, too few for its interval to mean much"));
    }
    // The standard stable sort, in O(p log p) time, leaves equal scores in the order given.
    table.sort_by(|(_, a), (_, b)| b.score().total_cmp(&a.score()));
    let played =
        table.iter().map(|(_, it)| (it.wins() + it.draws() + it.losses()) as usize).sum::<usize>()
            / 2;
    if args.json {
        let row = |(name, it): &(&str, Tally)| {
            json!({
                "name": name, "score": it.score(), "interval": it.interval(),
                "wins": it.wins(), "draws": it.draws(), "losses": it.losses(), "forfeits": it.forfeits()[0],
            })
        };
        out.json(&json!({ "players": Vec::from_iter(table.iter().map(row)), "seed": seed, "complete": played == total }))?;
    } else {
        writeln!(
            out,
            "{} of {}, {} a pair, seed {seed}\n",
            counted(played, "game"),
            start.position().kind(),
            args.games
        )?;
        print_table(&table, out)?;
        if played < total {
            writeln!(out, "Stopped after {played} of {}.", counted(total, "game"))?;
        }
    }
    out.flush()?;
    if played < total { Err(Interrupted.into()) } else { Ok(()) }
}

/// Prints a row for each player of the ranked `table`. Equal scores share a place.
fn print_table(table: &[(&str, Tally)], out: &mut Output) -> anyhow::Result<()> {
    let width = table.iter().map(|(name, _)| display_width(name)).fold(6, usize::max);
    writeln!(out, "     {:width$}   Score  95% interval    Won  Drawn   Lost  Forfeits", "Player")?;
    for (name, it) in table {
        let place = 1 + table.iter().filter(|(_, other)| other.score() > it.score()).count();
        let ([low, high], gap) =
            (it.interval().map(|share| 100.0 * share), " ".repeat(width - display_width(name)));
        let (score, wins, draws, losses, forfeits) =
            (100.0 * it.score(), it.wins(), it.draws(), it.losses(), it.forfeits()[0]);
        writeln!(
            out,
            "{place:>3}. {name}{gap}  {score:>5.1}%  {low:>3.0}% to {high:>3.0}%  {wins:>5}  {draws:>5}  {losses:>5}  {forfeits:>8}"
        )?;
    }
    Ok(())
}
