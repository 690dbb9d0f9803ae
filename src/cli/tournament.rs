//! `plyboard tournament`: every player meets every other, from ballots.

use std::io::Write;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use clap::Args;
use plyboard::{Forfeit, History, Limit, Match, MatchGame, Outcome, Player, Tally};
use serde_json::json;
use textwrap::core::display_width;

use super::game_flags::GameFlags;
use super::matches::{Interrupted, Stoppable, drawn_ballots};
use super::output::Output;
use super::players::{PlayerSpec, SpecError};
use super::progress;
use super::values::{millis, positive};
use crate::analysis::endings::Endings;
use crate::desk::Usage;
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::text::{counted, printable};

/// The games that two players have at one sitting, which one core plays.
const SITTING: usize = 10;
/// The forfeits after which a player that has never made a move is not started again.
const CHANCES: u32 = 3;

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
struct Named(String, PlayerSpec);

impl FromStr for Named {
    type Err = SpecError;

    /// Reads `NAME=PLAYER`, or a player that goes by its own text. A name has no colon.
    fn from_str(text: &str) -> Result<Named, SpecError> {
        let named =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty() && !name.contains(':'));
        let (name, player) = named.unwrap_or((text, text));
        Ok(Named(printable(name.trim()), player.parse()?))
    }
}

/// What every core knows of how a player has behaved.
#[derive(Default)]
struct Conduct {
    has_moved: AtomicBool,
    forfeits: AtomicU32,
}

/// A player at one sitting, or why it is not there.
struct Entrant<'a, G>(Result<Stoppable<G>, Forfeit>, &'a Conduct);

impl<G: Playable> Player<G> for Entrant<'_, G> {
    /// The player's move. One that has only ever failed forfeits at once, so that nobody waits for it.
    fn choose(&mut self, game: &History<G>, limit: &Limit) -> Result<G::Move, Forfeit> {
        let Entrant(player, Conduct { has_moved, forfeits }) = self;
        if forfeits.load(Relaxed) >= CHANCES && !has_moved.load(Relaxed) {
            return Err(Forfeit::new("it has never made a move"));
        }
        let answer = player.as_mut().map_err(|why| why.clone())?.choose(game, limit);
        has_moved.fetch_or(answer.is_ok(), Relaxed);
        forfeits.fetch_add(answer.is_err().into(), Relaxed);
        answer
    }

    /// Passes the seed on.
    fn new_game(&mut self, seed: u64) {
        self.0.iter_mut().for_each(|player| player.new_game(seed));
    }
}

/// All that the cores share.
struct Event<'a, G: Playable> {
    args: &'a TournamentArgs,
    endings: &'a Endings,
    openings: Vec<History<G>>,
    seed: u64,
    conduct: Vec<Conduct>,
    notices: Sender<String>,
    limit: Limit,
}

impl<G: Playable> Event<'_, G> {
    /// Plays a sitting of the `pair` from their game number `first`, and sends each game as either of
    /// them had it. Every pair gets the same ballots.
    fn sit(&self, pair: [usize; 2], first: usize, results: &Sender<[(usize, MatchGame<G>); 2]>) {
        let [mut one, mut other] = pair.map(|at| {
            let started = self.args.players[at].1.start(
                self.openings[0].position(),
                self.args.time,
                self.endings,
                self.notices.clone(),
            );
            let player = started.map(|player| Stoppable(player, self.limit.clone()));
            Entrant(player.map_err(|why| Forfeit::new(why.to_string())), &self.conduct[at])
        });
        for number in (first..self.args.games.min(first + SITTING)).step_by(2) {
            let opening = &self.openings[number / 2 % self.openings.len()];
            let series =
                Match::new([opening.clone()]).with_seed(self.seed.wrapping_add(number as u64));
            let games: Vec<_> = series
                .games(&mut one, &mut other)
                .take((self.args.games - number).min(2))
                .collect();
            for game in games {
                let mut views = [game.clone(), game];
                views[1].side = views[0].side.other();
                // A player that could not have moved either does not win by the other's failing first.
                for (view, player) in views.iter_mut().zip([&mut one, &mut other]) {
                    let is_walkover = view.forfeit.is_some()
                        && view.history == *opening
                        && view.outcome == Outcome::Win(view.side);
                    if is_walkover && let Err(why) = player.choose(opening, &self.limit) {
                        (view.outcome, view.forfeit) = (Outcome::Win(view.side.other()), Some(why));
                    }
                }
                let [ours, theirs] = views;
                if self.limit.is_over()
                    || results.send([(pair[0], ours), (pair[1], theirs)]).is_err()
                {
                    return;
                }
            }
        }
    }

    /// Plays every sitting on every core, and gives each player's results. A player's first forfeit is told.
    fn play(&self, total: usize, out: &mut Output) -> Vec<Tally> {
        let count = self.args.players.len();
        let pairs: Vec<_> =
            (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other])).collect();
        let (next, (results, finished), bar) =
            (AtomicUsize::new(0), mpsc::channel(), progress::bar(total));
        let mut tallies = vec![Tally::default(); count];
        thread::scope(|scope| {
            for results in vec![results; thread::available_parallelism().map_or(1, usize::from)] {
                let sittings = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .map(|at| (pairs[at % pairs.len()], at / pairs.len() * SITTING));
                let open = sittings
                    .take_while(|&(_, first)| first < self.args.games && !self.limit.is_over());
                scope.spawn(move || open.for_each(|(pair, first)| self.sit(pair, first, &results)));
            }
            for (at, game) in bar.wrap_iter(finished.iter()).flatten() {
                let is_first =
                    tallies[at].forfeits()[0] == 0 && game.outcome != Outcome::Win(game.side);
                if let Some(why) = game.forfeit.as_ref().filter(|_| is_first) {
                    bar.suspend(|| {
                        out.warn(&format!("{} forfeits, as {why}", self.args.players[at].0))
                    });
                }
                tallies[at].add(&game);
            }
        });
        tallies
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
    for (at, Named(name, player)) in args.players.iter().enumerate() {
        if args.players[..at].iter().any(|other| other.0 == *name) {
            return Err(
                Usage(format!("two players are called {name}: NAME=PLAYER names one")).into()
            );
        } else if let PlayerSpec::Computer { .. } = player {
            player.start(start.position(), args.time, endings, out.notices())?;
        }
    }
    let (seed, count) =
        (args.seed.unwrap_or_else(|| rand::random::<u32>().into()), args.players.len());
    // A crash is told in the forfeit's line, as a whole class's error output would bury the table.
    let (notices, limit) = (mpsc::channel().0, Limit::default());
    let conduct = args.players.iter().map(|_| Conduct::default()).collect();
    let event = Event {
        args,
        endings,
        openings: drawn_ballots(start, seed)?,
        seed,
        conduct,
        notices,
        limit,
    };
    progress::stop_on_ctrl_c(&event.limit)?;
    let total = count * (count - 1) / 2 * args.games;
    let mut table: Vec<_> =
        args.players.iter().map(|it| &*it.0).zip(event.play(total, out)).collect();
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
