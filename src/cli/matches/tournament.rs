//! `plyboard tournament`: every player meets every other, and a table ranks them.

use std::collections::HashSet;
use std::io::Write;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use plyboard::{History, Limit, Outcome, Tally};
use serde_json::{Value, json};

use super::openings::shuffled_ballots;
use super::round_robin::{PlayersGame, RoundRobin};
use super::score::{games_in, is_mostly_repeats};
use super::standings::{Standing, print_table, rank};
use super::stopping::GameCount;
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
    /// Two or more players, written as for `plyboard match`. To give one a name, write NAME=PLAYER,
    /// as in "Ann=cmd:python3 ann.py"
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<NamedPlayer>,
    /// How many games each pair plays
    #[arg(long, value_name = "N", value_parser = positive(), default_value = "20")]
    games: usize,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The milliseconds that expert or a bot has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// Print JSON, for programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// A player, and its name in the table.
#[derive(Clone)]
struct NamedPlayer {
    name: String,
    spec: PlayerSpec,
}

impl FromStr for NamedPlayer {
    type Err = SpecError;

    /// Reads `NAME=PLAYER`, or a bare player, whose own text is then its name.
    fn from_str(text: &str) -> Result<NamedPlayer, SpecError> {
        // An `=` after a colon is part of the player, as in `4:king=20`.
        if let Some((name, player)) = text.split_once('=')
            && !name.contains(':')
            && !name.trim().is_empty()
        {
            return Ok(NamedPlayer { name: printable(name.trim()), spec: player.parse()? });
        }
        Ok(NamedPlayer { name: printable(text.trim()), spec: text.parse()? })
    }
}

/// Runs `plyboard tournament` on the game that its flags describe.
pub fn run_tournament(
    args: &TournamentArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    each_game!(args.game.game()?, start => run_on(&start, args, endings, out))
}

/// Plays a tournament from the ballots of `start`, and prints its table. After Ctrl-C, the table
/// has the games that were finished.
fn run_on<G: Playable>(
    start: &History<G>,
    args: &TournamentArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    if start.outcome().is_some() {
        return Err(Usage("the game is over in this position".into()).into());
    }
    check_players(start.position(), args, endings, out)?;
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let round_robin = RoundRobin {
        players: args.players.iter().map(|player| &player.spec).collect(),
        openings: shuffled_ballots(start, seed)?,
        games_per_pair: args.games,
        time: args.time,
        seed,
        endings,
        limit: Limit::default(),
    };
    progress::stop_on_ctrl_c(&round_robin.limit)?;

    let mut standings = play_games(&round_robin, &args.players, out);
    // Each game is in the tallies of two players.
    let results: usize = standings.iter().map(|standing| games_in(&standing.tally)).sum();
    let count = GameCount { played: results / 2, planned: round_robin.total_games() };
    if count.is_complete() {
        warn_of_repeats(&standings, out);
    }

    rank(&mut standings);
    if args.json {
        let players: Vec<Value> = standings.iter().map(Standing::json).collect();
        out.json(&json!({ "players": players, "seed": seed, "complete": count.is_complete() }))?;
    } else {
        let games = counted(count.played, "game");
        let kind = start.position().game_name();
        writeln!(out, "{games} of {kind}, {} for each pair, seed {seed}\n", args.games)?;
        print_table(&standings, out)?;
        count.print_if_stopped(out)?;
    }
    out.flush()?;
    count.result()
}

/// Checks that no two players share a name, and that each level's weights fit the game of `start`.
/// A bot is not checked here: one that is broken only loses its own games.
fn check_players<G: Playable>(
    start: &G,
    args: &TournamentArgs,
    endings: &Endings,
    out: &Output,
) -> anyhow::Result<()> {
    let mut names = HashSet::new();
    for NamedPlayer { name, spec } in &args.players {
        let is_new_name = names.insert(name);
        if !is_new_name {
            let why = format!("two players are called {name}; to rename one, write NAME=PLAYER");
            return Err(Usage(why).into());
        }
        if let PlayerSpec::Computer { .. } = spec {
            spec.start(start, args.time, endings, out.notices())?;
        }
    }
    Ok(())
}

/// Plays the games of `round_robin`, and gives the results of its `players` in their order. It
/// reports each player's first forfeit.
fn play_games<G: Playable>(
    round_robin: &RoundRobin<G>,
    players: &[NamedPlayer],
    out: &mut Output,
) -> Vec<Standing> {
    let mut standings = Vec::new();
    for player in players {
        standings.push(Standing { name: player.name.clone(), tally: Tally::default() });
    }
    let bar = progress::bar(round_robin.total_games());
    round_robin.play(|for_both_players| {
        for PlayersGame { player, game } in for_both_players {
            let standing = &mut standings[player];
            let has_won = game.outcome == Outcome::Win(game.side);
            if let Some(reason) = &game.forfeit
                && !has_won
                && standing.forfeits() == 0
            {
                bar.suspend(|| out.warn(&format!("{} forfeits: {reason}", standing.name)));
            }
            standing.tally.add(&game);
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    standings
}

/// Warns of the first player whose games were mostly repeats. Forfeited games are alike for another
/// reason, so a player who had any is passed over.
fn warn_of_repeats(standings: &[Standing], out: &mut Output) {
    for Standing { name, tally } in standings {
        if tally.forfeits() == [0, 0] && is_mostly_repeats(tally) {
            out.warn(&format!(
                "warning: fewer than half of the games of {name} were distinct, and repeats do not narrow its interval"
            ));
            return;
        }
    }
}
