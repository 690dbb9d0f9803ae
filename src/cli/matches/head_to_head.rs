//! `plyboard match`: two players play each other.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use plyboard::{History, Limit, Match, MatchGame, Outcome, Tally};

use super::game_file::GameFile;
use super::openings::shuffled_ballots;
use super::score::{games_in, is_mostly_repeats, print_score, score_json};
use super::stopping::{GameCount, Stoppable};
use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::cli::expert_flags::ExpertFlags;
use crate::cli::game_flags::GameFlags;
use crate::cli::output::Output;
use crate::cli::players::PlayerSpec;
use crate::cli::progress;
use crate::cli::values::{millis, positive};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, with_commas};

/// How many games a match has, unless a flag says otherwise.
const USUAL_GAMES: usize = 100;

#[derive(Args)]
pub struct MatchArgs {
    /// A level (random, easy, medium, hard, expert, mcts, or strength1 to strength10), a search
    /// depth such as 4, either with weights such as 4:king=20, or a program such as "cmd:python3 bot.py"
    #[arg(value_name = "PLAYER")]
    first: PlayerSpec,
    /// Its opponent, written in the same way
    #[arg(value_name = "PLAYER")]
    second: PlayerSpec,
    /// How many games to play [default: 100, or with --ballots two for each opening]
    #[arg(long, value_name = "N", value_parser = positive())]
    games: Option<usize>,
    /// The same seed gives the same games, unless a player runs out of time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The milliseconds that expert or a bot has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    #[command(flatten)]
    expert: ExpertFlags,
    /// Play from a list of fair openings, each once from either side, so that the games differ
    #[arg(long)]
    ballots: bool,
    /// Keep the games in this new file, as PDN
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print JSON, for programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl MatchArgs {
    /// The names of the two players, with any time that `--time` gives to `expert`.
    fn names(&self) -> [String; 2] {
        [&self.first, &self.second].map(|player| player.with_time(self.time).to_string())
    }
}

/// Runs `plyboard match` on the game that its flags describe.
pub fn run_match(args: &MatchArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let endings = args.expert.applied_to(endings);
    each_game!(args.game.game()?, start => run_on(&start, args, &endings, out))
}

/// Plays a match on from `start`, and prints the score. Ctrl-C drops the game that is under way,
/// and the finished games are still scored.
fn run_on<G: Playable>(
    start: &History<G>,
    args: &MatchArgs,
    endings: &Endings,
    out: &mut Output,
) -> anyhow::Result<()> {
    if args.time.is_some() && !args.first.is_timed() && !args.second.is_timed() {
        let why = "--time does not apply to these levels; only expert and bots are timed";
        return Err(Usage(why.into()).into());
    }
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let openings = if args.ballots { shuffled_ballots(start, seed)? } else { vec![start.clone()] };
    let usual_games = if args.ballots { 2 * openings.len() } else { USUAL_GAMES };
    let planned = args.games.unwrap_or(usual_games);

    let limit = Limit::default();
    let start_player = |spec: &PlayerSpec| -> anyhow::Result<Stoppable<G>> {
        let player = spec.start(start.position(), args.time, endings, out.notices())?;
        Ok(Stoppable { player, limit: limit.clone() })
    };
    let mut first = start_player(&args.first)?;
    let mut second = start_player(&args.second)?;
    progress::stop_on_ctrl_c(&limit)?;

    let series = Match::new(openings).with_seed(seed);
    let games = series.games(&mut first, &mut second).take_while(|_| !limit.is_over());
    let tally = play_games(games, planned, args, out)?;
    let count = GameCount { played: games_in(&tally), planned };

    warn_of_repeats(&tally, args, out);
    if args.json {
        out.json(&score_json(&tally, seed, count))?;
    } else {
        let names = args.names();
        let games = counted(count.played, "game");
        let kind = start.position().game_name();
        writeln!(out, "{} against {}, {games} of {kind}, seed {seed}", names[0], names[1])?;
        if count.played > 0 {
            print_score(&tally, &names, out)?;
        }
        count.print_if_stopped(out)?;
    }
    // Bots may take seconds to end when they are dropped, and the score should not wait for that.
    out.flush()?;
    count.result()
}

/// Takes the `planned` number of `games`, each of which is played as it is taken, and gives their
/// tally. It reports each forfeit, and saves each game if `--save` asks for that.
fn play_games<G: Playable>(
    games: impl Iterator<Item = MatchGame<G>>,
    planned: usize,
    args: &MatchArgs,
    out: &mut Output,
) -> anyhow::Result<Tally> {
    let mut file = match &args.save {
        Some(path) => Some(GameFile::create(path)?),
        None => None,
    };
    let names = args.names();
    let bar = progress::bar(planned);
    let mut tally = Tally::default();
    for (round, game) in (1..=planned).zip(games) {
        tally.add(&game);
        if let Some(reason) = &game.forfeit {
            let first_has_won = game.outcome == Outcome::Win(game.side);
            let loser = if first_has_won { &names[1] } else { &names[0] };
            bar.suspend(|| {
                out.warn(&format!("game {round}: {loser} forfeits, as {reason}"));
                out.show_notices();
            });
        }
        if let Some(file) = &mut file {
            file.add(&game, round, &names)?;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(tally)
}

/// Warns if most of the games of `tally` were repeats of others.
fn warn_of_repeats(tally: &Tally, args: &MatchArgs, out: &mut Output) {
    if !is_mostly_repeats(tally) {
        return;
    }
    let distinct = with_commas(tally.distinct() as u64);
    let games = counted(games_in(tally), "game");
    let advice = if args.ballots { "" } else { "; --ballots makes the games differ" };
    out.warn(&format!(
        "warning: only {distinct} of the {games} were distinct, and repeats do not narrow the interval{advice}"
    ));
}
