//! `plyboard tournament`: every player meets every other, and a table ranks them.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use plyboard::{History, Limit};
use serde_json::{Value, json};

use super::game_file::GameFile;
use super::openings::shuffled_ballots;
use super::round_robin::{PlayersGame, RoundRobin};
use super::score::{games_in, is_mostly_repeats};
use super::standings::{Standing, print_csv, print_head_to_head, print_table, rank};
use super::stopping::GameCount;
use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::bot::command::BotCommand;
use crate::cli::class::entrants;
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
    #[arg(value_name = "PLAYER", required_unless_present = "each")]
    players: Vec<NamedPlayer>,
    /// Add a player for each folder of DIR, under the folder's name
    #[arg(long, value_name = "DIR", requires = "run")]
    each: Option<PathBuf>,
    /// The program to run in each of those folders, such as "cmd:python3 bot.py"
    #[arg(long, value_name = "COMMAND", requires = "each")]
    run: Option<BotCommand>,
    /// How many games each pair plays. An odd number is rounded up, so that both start equally often
    #[arg(long, value_name = "N", value_parser = positive(), default_value = "20")]
    games: usize,
    /// The same seed gives the same games, unless a player runs out of time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The milliseconds that expert or a bot has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// Keep the games in this new file, as PDN
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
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
    let players = all_players(args, out)?;
    check_players(&players, start.position(), args, endings, out)?;
    let games_per_pair = args.games.saturating_add(args.games % 2);
    if games_per_pair != args.games {
        out.warn(&format!(
            "note: each pair plays {games_per_pair} games, so that both start equally often"
        ));
    }
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let round_robin = RoundRobin {
        players: players.iter().map(|player| &player.spec).collect(),
        openings: shuffled_ballots(start, seed)?,
        games_per_pair,
        time: args.time,
        seed,
        endings,
        limit: Limit::default(),
    };
    progress::stop_on_ctrl_c(&round_robin.limit)?;

    let file = args.save.as_deref().map(GameFile::create).transpose()?;
    let mut standings = play_games(&round_robin, &players, file, out)?;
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
    } else if args.csv {
        print_csv(&standings, out)?;
    } else {
        let games = counted(count.played, "game");
        let kind = start.position().game_name();
        writeln!(out, "{games} of {kind}, {games_per_pair} for each pair, seed {seed}\n")?;
        print_table(&standings, out)?;
        print_head_to_head(&standings, out)?;
        count.print_if_stopped(out)?;
    }
    out.flush()?;
    count.result()
}

/// The players that are named, and those of the folders of `--each`.
///
/// They are sorted by name, so that the order in which they were given changes no game. That takes
/// O(p log p) time and O(p) space for p players.
fn all_players(args: &TournamentArgs, out: &mut Output) -> anyhow::Result<Vec<NamedPlayer>> {
    let mut players = args.players.clone();
    if let Some(class) = &args.each
        && let Some(command) = &args.run
    {
        for entrant in entrants(class, command, out)? {
            players
                .push(NamedPlayer { name: entrant.name, spec: PlayerSpec::Bot(entrant.command) });
        }
    }
    if players.len() < 2 {
        return Err(Usage("a tournament needs two players or more".into()).into());
    }
    players.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(players)
}

/// Checks that no two `players` share a name, and that each level's weights fit the game of `start`.
/// A bot is not checked here: one that is broken only loses its own games.
fn check_players<G: Playable>(
    players: &[NamedPlayer],
    start: &G,
    args: &TournamentArgs,
    endings: &Endings,
    out: &Output,
) -> anyhow::Result<()> {
    let mut names = HashSet::new();
    for NamedPlayer { name, spec } in players {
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
/// reports each player's first forfeit, and adds each game to any `file`.
fn play_games<G: Playable>(
    round_robin: &RoundRobin<G>,
    players: &[NamedPlayer],
    mut file: Option<GameFile>,
    out: &mut Output,
) -> anyhow::Result<Vec<Standing>> {
    let mut standings: Vec<Standing> =
        players.iter().map(|player| Standing::new(&player.name)).collect();
    let bar = progress::bar(round_robin.total_games());
    let mut round = 0;
    let mut saving = Ok(());
    round_robin.play(|for_both_players| {
        round += 1;
        let names = for_both_players.each_ref().map(|counted| players[counted.player].name.clone());
        // A game that both players have forfeited was never played.
        let has_one_outcome = for_both_players[0].game.outcome == for_both_players[1].game.outcome;
        if has_one_outcome
            && let Some(file) = &mut file
            && let Err(error) = file.add(&for_both_players[0].game, round, &names)
        {
            saving = Err(error);
            round_robin.limit.stop();
        }
        for (PlayersGame { player, game }, opponent) in
            for_both_players.iter().zip(names.iter().rev())
        {
            let standing = &mut standings[*player];
            let had_forfeited = standing.first_forfeit.is_some();
            standing.add(game, opponent);
            if !had_forfeited && let Some(reason) = &standing.first_forfeit {
                bar.suspend(|| out.warn(&format!("{} forfeits: {reason}", standing.name)));
            }
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    saving.map(|()| standings)
}

/// Warns of the first player whose games were mostly repeats. Forfeited games are alike for another
/// reason, so a player who had any is passed over.
fn warn_of_repeats(standings: &[Standing], out: &mut Output) {
    for Standing { name, tally, .. } in standings {
        if tally.forfeits() == [0, 0] && is_mostly_repeats(tally) {
            out.warn(&format!(
                "warning: fewer than half of the games of {name} were distinct, and repeats do not narrow its interval"
            ));
            return;
        }
    }
}
