//! Stepping through a finished or opened game, line by line.

use std::io::{self, Write};

use plyboard::History;

use super::console::{Console, is_quit};
use crate::cli::review;
use crate::play::games::Playable;
use crate::play::review::Note;
use crate::play::session::Session;

const HELP: &str = "Step with back, next, first, last, goto PLY and mistake. Type play, or a move, to play on from here.";

/// The words of ordinary play that also end the stepping.
const GAME_WORDS: [&str; 6] = ["undo", "redo", "save", "resign", "new", "rematch"];

/// How the stepping ended.
pub enum Left<M> {
    Quit,
    /// Play on after this many plies, perhaps with this move.
    PlayOn(usize, Option<M>),
    /// A line about the game as a whole.
    Word(String),
}

/// Lets the player step through the game from its end. Unless `notes` are given, they are worked
/// out when first needed.
pub fn browse<G: Playable>(
    session: &Session<G>,
    mut notes: Vec<Note<G>>,
    console: &mut Console,
) -> io::Result<Left<G::Move>> {
    let game = &session.history;
    let last = game.moves().len();
    let mut plies = last;
    writeln!(console.out, "{HELP}")?;
    show(game, plies, &notes, console)?;
    while let Some(line) = console.read("Step")?.filter(|line| !is_quit(line)) {
        let target = match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["back"] => plies.checked_sub(1).ok_or("This is the start.".into()),
            ["next"] => {
                Some(plies + 1).filter(|&next| next <= last).ok_or("This is the end.".into())
            }
            ["first"] => Ok(0),
            ["last"] => Ok(last),
            ["goto", ply] => ply
                .parse()
                .ok()
                .filter(|&ply| ply <= last)
                .ok_or(format!("Give a ply from 0 to {last}.")),
            ["help" | "?"] => Err(HELP.into()),
            [word @ ("mistake" | "review")] => {
                if notes.is_empty() {
                    notes = review::judge(game);
                }
                if word == "review" {
                    review::print(game, &notes, console.out)?;
                    continue;
                }
                let mut mistakes =
                    notes.iter().filter(|note| note.fault().is_some()).map(|note| note.ply);
                mistakes
                    .clone()
                    .find(|&ply| ply > plies)
                    .or(mistakes.next())
                    .ok_or("There is no mistake in this game.".into())
            }
            ["board"] => Ok(plies),
            ["moves"] => {
                writeln!(
                    console.out,
                    "Legal moves: {}",
                    session.branched(plies).legal_moves().join(" ")
                )?;
                continue;
            }
            ["play"] => return Ok(Left::PlayOn(plies, None)),
            ["hint" | "coach"] => Err("Type play first, to play on from here.".into()),
            [word, ..] if GAME_WORDS.contains(&word) => return Ok(Left::Word(line)),
            _ => match session.branched(plies).read_move(&line) {
                Ok(mv) => return Ok(Left::PlayOn(plies, Some(mv))),
                Err(why) => Err(why),
            },
        };
        match target {
            Ok(target) => {
                plies = target;
                show(game, plies, &notes, console)?;
            }
            Err(why) => console.out.warn(&why),
        }
    }
    Ok(Left::Quit)
}

/// Prints the position after `plies` plies, and the move that was played from it.
fn show<G: Playable>(
    game: &History<G>,
    plies: usize,
    notes: &[Note<G>],
    console: &mut Console,
) -> io::Result<()> {
    let position = game.positions()[plies];
    writeln!(
        console.out,
        "\n{}\nAfter ply {plies} of {}: {position}",
        position.diagram(),
        game.moves().len()
    )?;
    match (notes.get(plies), game.moves().get(plies)) {
        (Some(note), _) => writeln!(console.out, "{}", note.comment()),
        (_, Some(&mv)) => writeln!(console.out, "{}", position.played(mv)),
        _ => Ok(()),
    }
}
