//! `plyboard match`: two players play each other.

mod round_robin;
pub mod tournament;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use plyboard::{Forfeit, History, Limit, Match, MatchGame, Outcome, Player, Side, Tally};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};
use serde_json::json;

use super::game_flags::GameFlags;
use super::output::Output;
use super::players::PlayerSpec;
use super::progress;
use super::values::{millis, positive, threads};
use crate::analysis::endings::Endings;
use crate::app::Usage;
use crate::game::record::PLAYER_TAGS;
use crate::game::record::{NodeId, Record};
use crate::pdn::write::record_pdn;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::rules::ballots::Ballots;
use crate::text::{counted, grouped, shown, today};

#[derive(Args)]
pub struct MatchArgs {
    /// random, easy, medium, hard, expert, mcts, strength1 to strength10 or a depth; one with weights, such
    /// as 4:king=20; or another program, such as "cmd:python3 bot.py"
    #[arg(value_name = "PLAYER")]
    first: PlayerSpec,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    second: PlayerSpec,
    /// How many games to play [default: 100, or two for each ballot]
    #[arg(long, value_name = "N", value_parser = positive())]
    games: Option<usize>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time that expert or a bot has for each move [default: 1000]
    #[arg(long, value_name = "MS", value_parser = millis())]
    time: Option<Duration>,
    /// The threads that expert thinks on [default: 1]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// Play the game's ballots, each with both colours
    #[arg(long)]
    ballots: bool,
    /// Keep the games in this new file, as PDN
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

/// Runs the command on the game that its flags describe.
pub fn run(args: &MatchArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let endings = &endings.with_threads(args.threads.unwrap_or(1));
    each_game!(args.game.game()?, game => run_on(&game, args, endings, out))
}

/// Plays the games on from `start`, swapping sides each time, and prints the score. Ctrl-C drops
/// the game that is under way, and scores the others.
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
    let openings = if args.ballots { drawn_ballots(start, seed)? } else { vec![start.clone()] };
    let count = args.games.unwrap_or(if args.ballots { 2 * openings.len() } else { 100 });
    let names = [&args.first, &args.second].map(|player| player.with_time(args.time).to_string());
    let limit = Limit::default();
    let seated = |spec: &PlayerSpec| {
        let player = spec.start(start.position(), args.time, endings, out.notices())?;
        anyhow::Ok(Stoppable(player, limit.clone()))
    };
    let (mut first, mut second) = (seated(&args.first)?, seated(&args.second)?);
    progress::stop_on_ctrl_c(&limit)?;
    let cannot_save =
        || format!("cannot save to {}", shown(args.save.as_deref().unwrap_or(Path::new(""))));
    let mut file = args.save.as_deref().map(create).transpose().with_context(cannot_save)?;

    let (series, bar) = (Match::new(openings).with_seed(seed), progress::bar(count));
    let mut tally = Tally::default();
    let finished = series.games(&mut first, &mut second).take_while(|_| !limit.is_over());
    for (round, game) in bar.wrap_iter((1..=count).zip(finished)) {
        tally.add(&game);
        if let Some(reason) = &game.forfeit {
            let loser = &names[usize::from(game.outcome == Outcome::Win(game.side))];
            bar.suspend(|| {
                out.warn(&format!("game {round}: {loser} forfeits, as {reason}"));
                out.show_notices();
            });
        }
        if let Some(file) = &mut file {
            file.write_all(pdn(&game, round, &names).as_bytes()).with_context(cannot_save)?;
        }
    }
    let played = (tally.wins() + tally.draws() + tally.losses()) as usize;
    let games = counted(played, "game");
    if 2 * tally.distinct() < played {
        out.warn(&format!(
            "warning: only {} of the {games} were distinct, too few for the interval to mean much{}",
            grouped(tally.distinct() as u64),
            if args.ballots { "" } else { "; --ballots gives more" },
        ));
    }
    if args.json {
        out.json(&json!({
            "wins": tally.wins(),
            "draws": tally.draws(),
            "losses": tally.losses(),
            "seed": seed,
            "score": (played > 0).then(|| tally.score()),
            "interval": tally.interval(),
            "distinct": tally.distinct(),
            "forfeits": tally.forfeits(),
            "complete": played == count,
        }))?;
    } else {
        let ([ours, theirs], title) = (&names, start.position().kind());
        writeln!(out, "{ours} against {theirs}, {games} of {title}, seed {seed}")?;
        if played > 0 {
            print_tally(&tally, &names, out)?;
        }
        if played < count {
            writeln!(out, "Stopped after {played} of {}.", counted(count, "game"))?;
        }
    }
    // The score does not wait for the bots to end.
    out.flush()?;
    if played < count { Err(Interrupted.into()) } else { Ok(()) }
}

/// Ctrl-C stopped the match, which has said so.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// A player that gives up its game once the limit is stopped.
pub struct Stoppable<G>(pub Box<dyn Player<G>>, pub Limit);

impl<G: Playable> Player<G> for Stoppable<G> {
    /// The player's move under this limit, in place of the match's own.
    fn choose(&mut self, game: &History<G>, _: &Limit) -> Result<G::Move, Forfeit> {
        if self.1.is_over() {
            Err(Forfeit::new("it was stopped"))
        } else {
            self.0.choose(game, &self.1)
        }
    }

    /// Passes the seed on.
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }
}

/// The ballots in an order drawn by `seed`, so that a short match plays a fair sample of them.
/// A `start` that was given by flags is the only one.
pub fn drawn_ballots<G: Playable>(start: &History<G>, seed: u64) -> Result<Vec<History<G>>, Usage> {
    if *start != History::new(start.position().fresh()) {
        return Ok(vec![start.clone()]);
    }
    let all = Ballots::of(start.position()).and_then(Ballots::all);
    let mut openings = all.map_err(|why| Usage(format!("no ballots to play from: {why}")))?;
    openings.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    Ok(openings)
}

/// Opens a file to add games to, unless it holds something already.
fn create(path: &Path) -> anyhow::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    ensure!(file.metadata()?.len() == 0, "it already exists; choose another name");
    Ok(file)
}

/// Game number `round` between the players with these `names`, as PDN.
fn pdn<G: Playable>(game: &MatchGame<G>, round: usize, names: &[String; 2]) -> String {
    let start = game.history.positions()[0];
    let mut record = Record::new(start);
    record.set_tag("Event", format!("{} match", start.kind()));
    record.set_tag("Date", today());
    record.set_tag("Round", round.to_string());
    for (side, tag) in Side::BOTH.into_iter().zip(PLAYER_TAGS) {
        record.set_tag(tag, names[usize::from(side != game.side)].clone());
    }
    let end = record.extend(NodeId::START, game.history.moves());
    if let Some(reason) = &game.forfeit {
        let loser = game.history.position().mover();
        record.annotate(end).comment.add(&format!("{loser} forfeits, as {reason}"));
    }
    record_pdn(&record, Some(game.outcome), Vec::new()) + "\n"
}

/// Prints the results of the first of the players with these `names`.
fn print_tally(tally: &Tally, names: &[String; 2], out: &mut Output) -> anyhow::Result<()> {
    let results = [(tally.wins(), "win"), (tally.draws(), "draw"), (tally.losses(), "loss")];
    let results = results.map(|(count, noun)| counted(count, noun)).join(", ");
    writeln!(out, "{results}: {} scores {:.1}%", names[0], 100.0 * tally.score())?;
    let [low, high] = tally.interval().map(|share| 100.0 * share);
    let distinct = counted(tally.distinct(), "distinct game");
    writeln!(out, "95% interval: {low:.1}% to {high:.1}%, from {distinct}")?;
    for (name, forfeits) in names.iter().zip(tally.forfeits()).filter(|(_, count)| *count > 0) {
        writeln!(out, "{name} forfeited {}", counted(forfeits, "game"))?;
    }
    Ok(())
}
