//! `plyboard bot`: the other end of the bot protocol.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use plyboard::{Checkers, History, Kalah, Limit, Player};

use super::output::Output;
use super::players::PlayerSpec;
use super::values::threads;
use crate::analysis::endings::Endings;
use crate::bot::request::Request;
use crate::rules::Playable;
use crate::rules::any::Any;
use crate::text::clipped;

#[derive(Args)]
pub struct BotArgs {
    /// A level or a depth, with or without weights, such as hard or 4:king=20
    #[arg(value_name = "PLAYER")]
    player: PlayerSpec,
    /// The threads that expert thinks on [default: 1]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// The same seed gives the same answers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// The player of one kind of game, kept from one request to the next.
struct Seat<G> {
    player: Box<dyn Player<G>>,
    time: Duration,
    /// The moves that the last request had.
    plies: usize,
}

/// What makes the players.
struct Maker<'a> {
    spec: &'a PlayerSpec,
    endings: &'a Endings,
    /// The seed of the next game.
    seed: u64,
}

/// Answers each line of standard input with a move.
pub fn run(args: &BotArgs, endings: &Endings, out: &mut Output) -> anyhow::Result<()> {
    const LONGEST_REQUEST: u64 = 1 << 20;
    let seed = args.seed.unwrap_or_else(rand::random);
    let endings = &endings.with_threads(args.threads.unwrap_or(1));
    let mut maker = Maker { spec: &args.player, endings, seed };
    let (mut checkers, mut kalah) = (None::<Seat<Checkers>>, None::<Seat<Kalah>>);
    for number in 1_u64.. {
        let mut line = Vec::new();
        if io::stdin().lock().take(LONGEST_REQUEST).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        let mut answered = || {
            let request: Request = serde_json::from_slice(&line)
                .map_err(|why| anyhow!(clipped(&why.to_string(), 160)))?;
            let time = Duration::from_millis(request.time_ms.max(1).into());
            match request.game()? {
                Any::Checkers(game) => answer(&mut maker, &mut checkers, &game, time, out),
                Any::Kalah(game) => answer(&mut maker, &mut kalah, &game, time, out),
            }
        };
        let mv = answered().with_context(|| format!("request on line {number}"))?;
        writeln!(out, "{mv}")?;
        out.flush()?;
    }
    Ok(())
}

/// The move of the player in `seat` within `time`.
fn answer<G: Playable>(
    Maker { spec, endings, seed }: &mut Maker,
    seat: &mut Option<Seat<G>>,
    game: &History<G>,
    time: Duration,
    out: &Output,
) -> anyhow::Result<String> {
    let seat = match seat.take().filter(|seat| seat.time == time) {
        Some(kept) => seat.insert(kept),
        None => seat.insert(Seat {
            player: spec.start(game.position(), Some(time), endings, out.notices())?,
            time,
            plies: usize::MAX,
        }),
    };
    if game.moves().len() <= seat.plies {
        seat.player.new_game(*seed);
        *seed = seed.wrapping_add(1);
    }
    seat.plies = game.moves().len();
    let limit = if spec.is_timed() { Limit::default() } else { Limit::default().with_time(time) };
    Ok(game.position().write_move(seat.player.choose(game, &limit)?))
}
