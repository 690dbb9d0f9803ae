//! `plyboard bot`: the other end of the bot protocol.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use plyboard::{History, Limit, Player};

use super::expert_flags::ExpertFlags;
use super::output::Output;
use super::players::PlayerSpec;
use crate::analysis::endings::Endings;
use crate::bot::request::Request;
use crate::rules::Playable;
use crate::rules::any::{any_game, each_game, if_same_game, map_game};
use crate::text::clipped;

/// The most bytes of a request that are read.
const LONGEST_REQUEST: u64 = 1 << 20;

#[derive(Args)]
pub struct BotArgs {
    /// How to play: a level such as hard, a search depth such as 4, or either with weights, such as 4:king=20
    #[arg(value_name = "PLAYER")]
    player: PlayerSpec,
    #[command(flatten)]
    expert: ExpertFlags,
    /// The same seed gives the same answers, unless expert runs out of time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// The player of one game. It is kept from one request to the next, so that it remembers its searches.
struct Seat<G> {
    player: Box<dyn Player<G>>,
    /// The time for a move that the player was started with.
    time: Duration,
    /// How many moves the last request had. It is `None` before the first request.
    last_plies: Option<usize>,
}

/// What is needed to start a player, and to start each of its games.
struct Starter<'a> {
    spec: &'a PlayerSpec,
    endings: &'a Endings,
    next_seed: u64,
}

/// The seat of each game that has been asked about, by the game's key.
type Seats = HashMap<&'static str, any_game!(Seat)>;

/// Answers each line of standard input with a move.
pub fn run(args: &BotArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    let endings = args.expert.applied_to(endings);
    let next_seed = args.seed.unwrap_or_else(rand::random);
    let mut starter = Starter { spec: &args.player, endings: &endings, next_seed };
    let mut seats = Seats::new();
    for number in 1_u64.. {
        let mut line = Vec::new();
        let length = io::stdin().lock().take(LONGEST_REQUEST).read_until(b'\n', &mut line)?;
        if length == 0 {
            break;
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        let mv = answer(&line, &mut seats, &mut starter, out)
            .with_context(|| format!("request on line {number}"))?;
        writeln!(out, "{mv}")?;
        out.flush()?;
    }
    Ok(())
}

/// The move that answers the request in `line`. A new player is seated for a game's first request, and
/// whenever the time for a move changes.
fn answer(
    line: &[u8],
    seats: &mut Seats,
    starter: &mut Starter,
    out: &Output,
) -> anyhow::Result<String> {
    let request: Request =
        serde_json::from_slice(line).map_err(|why| anyhow!(clipped(&why.to_string(), 160)))?;
    let time = Duration::from_millis(request.time_ms.max(1).into());
    let game = request.game()?;
    let key = each_game!(&game, game => game.position().kind().game().key);
    let mut seat = match seats.remove(key) {
        Some(seat) if each_game!(&seat, seat => seat.time == time) => seat,
        old_seat => {
            // The old player may hold a large table, so it goes before the new one comes.
            drop(old_seat);
            map_game!(&game, game => starter.seat(game.position(), time, out)?)
        }
    };
    let mv = if_same_game!(&mut seat, &game, (seat, game) => seat.choose(game, starter));
    seats.insert(key, seat);
    mv.expect("a seat is filed under the key of its game")
}

impl Starter<'_> {
    /// Starts a player for the game of `position`, with this `time` for each move.
    fn seat<G: Playable>(
        &self,
        position: &G,
        time: Duration,
        out: &Output,
    ) -> anyhow::Result<Seat<G>> {
        let player = self.spec.start(position, Some(time), self.endings, out.notices())?;
        Ok(Seat { player, time, last_plies: None })
    }
}

impl<G: Playable> Seat<G> {
    /// The move that this seat's player chooses in `game`, as text.
    fn choose(&mut self, game: &History<G>, starter: &mut Starter) -> anyhow::Result<String> {
        // A request does not say when a new game begins. But within one game, each has more moves.
        let plies = game.moves().len();
        let is_new_game = self.last_plies.is_none_or(|last| plies <= last);
        if is_new_game {
            self.player.new_game(starter.next_seed);
            starter.next_seed = starter.next_seed.wrapping_add(1);
        }
        self.last_plies = Some(plies);
        // A timed player keeps to its time by itself. Any other has to be stopped.
        let limit = if starter.spec.is_timed() {
            Limit::default()
        } else {
            Limit::default().with_time(self.time)
        };
        let mv = self.player.choose(game, &limit)?;
        Ok(game.position().write_move(mv))
    }
}
