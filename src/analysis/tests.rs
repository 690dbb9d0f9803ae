//! Checks each "wins in N" and "loses in N" against a game that is played out, and which of several
//! equal moves a hint gives.

use std::time::Duration;

use plyboard::{
    BoardSize, Checkers, CheckersMove, CheckersRules, Game, History, Level, Limit, Notation,
    Outcome, Player, Side, Verdict,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::analyst::Analyst;
use super::endings::Endings;
use super::judgement::hint;
use super::review::review;
use super::thought::Thought;
use crate::rules::Playable;

/// `expert`, with so much time that the solver always finishes.
const EXPERT: Level = Level::Expert(Duration::from_secs(600));
/// The most plies of a random game.
const RANDOM_PLIES: usize = 12;

/// Seeded random games of 4x4, and of two 8x8 endings that the tables cover.
fn random_games() -> Vec<History<Checkers>> {
    let mut starts = vec![Checkers::default(); 12];
    for fen in ["B:Wf2:BKb6,Kf6", "W:WK14,K23:B5"] {
        starts.push(Checkers::from_fen(CheckersRules::new(BoardSize::Eight), fen).unwrap());
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut games = Vec::new();
    for start in starts {
        let mut game = History::new(start);
        while game.outcome().is_none() && game.moves().len() < RANDOM_PLIES {
            let mv = *game.position().legal_moves().choose(&mut rng).unwrap();
            game.push(mv).unwrap();
        }
        games.push(game);
    }
    games
}

/// Each of the random games as it was before each of its moves.
fn unfinished_games() -> Vec<History<Checkers>> {
    let mut unfinished = Vec::new();
    for mut game in random_games() {
        while game.pop().is_some() {
            unfinished.push(game.clone());
        }
    }
    unfinished
}

/// A copy of `game` with `mv` played.
fn after(game: &History<Checkers>, mv: CheckersMove) -> History<Checkers> {
    let mut game = game.clone();
    game.push(mv).unwrap();
    game
}

/// Plays `game` out with best play, and counts the winner's moves from the ply `first` on. It is
/// `None` for a draw.
fn winners_moves(endings: &Endings, mut game: History<Checkers>, first: usize) -> Option<usize> {
    let mut solver = endings.solver(game.position());
    while game.outcome().is_none() {
        solver.follow(&game);
        let mv = solver.best_move(game.position(), &Limit::default()).unwrap().unwrap();
        game.push(mv).unwrap();
    }
    let Some(Outcome::Win(winner)) = game.outcome() else { return None };
    let moved_from = &game.positions()[first..game.moves().len()];
    Some(moved_from.iter().filter(|position| position.turn() == winner).count())
}

/// The first number in `text` that follows the word `in`.
fn stated_moves(text: &str) -> Option<usize> {
    let (_, rest) = text.split_once(" in ")?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// What the computer at `level` believes after its move in `game`, and that move.
fn belief(endings: &Endings, level: Level, game: &History<Checkers>) -> (String, CheckersMove) {
    endings.wait_for(game.position());
    let mut computer = endings.computer(level, game.position());
    let thought = Thought::of(&mut computer, game, &Limit::default()).unwrap();
    (thought.belief(None), thought.mv)
}

#[test]
fn the_computer_counts_down_to_its_last_move() {
    let endings = Endings::default();
    let mut game = History::new(Checkers::default());
    let mut beliefs = Vec::new();
    for text in ["B1-A2", "D1-C2", "A2-B3"] {
        game.push(game.position().parse_move(text).unwrap()).unwrap();
        let (sentence, reply) = belief(&endings, EXPERT, &game);
        beliefs.push(sentence);
        game.push(reply).unwrap();
    }
    assert!(game.outcome().is_some());
    assert_eq!(
        beliefs,
        [
            "It knows that with best play Red wins in 2 moves.",
            "It knows that with best play Red wins in 1 move.",
            "It saw that this move wins the game.",
        ]
    );
}

#[test]
fn a_belief_counts_the_moves_that_are_left_after_the_computers_own() {
    let endings = Endings::default();
    for level in [EXPERT, Level::Hard, Level::Strength(8)] {
        let mut counts_checked = 0;
        for game in unfinished_games() {
            let (sentence, mv) = belief(&endings, level, &game);
            let left = winners_moves(&endings, after(&game, mv), game.moves().len() + 1);
            let place = format!("{level} in {}: {sentence}", game.position());
            assert_eq!(sentence.contains("this move wins"), left == Some(0), "{place}");
            if let Some(stated) = stated_moves(&sentence) {
                assert_eq!(Some(stated), left, "{place}");
                counts_checked += 1;
            }
        }
        assert!(counts_checked > 20, "{level}: {counts_checked}");
    }
}

#[test]
fn advice_on_a_move_counts_the_winners_moves_from_that_move_on() {
    let endings = Endings::default();
    let mut counts_checked = 0;
    for game in unfinished_games() {
        let position = game.position();
        let mut analyst = Analyst::new(&endings, &game, &Limit::default());
        for (mv, value) in analyst.advise(&game) {
            let real = winners_moves(&endings, after(&game, mv), game.moves().len());
            let mut texts = vec![value.label::<Checkers>(), hint(position, (mv, value), &endings)];
            if let Some(Err(puzzles_refusal)) = analyst.meets(&game, mv, Verdict::Win) {
                texts.push(puzzles_refusal);
            }
            for text in texts {
                assert_eq!(stated_moves(&text), real, "{position}, {mv:?}: {text}");
            }
            counts_checked += usize::from(real.is_some());
        }
    }
    assert!(counts_checked > 100, "{counts_checked}");
}

#[test]
fn a_review_counts_the_winners_moves_from_the_judged_move_on() {
    let endings = Endings::default();
    let mut counts_checked = 0;
    for mut game in random_games() {
        let judgements = review(&endings, &game, 0, game.outcome(), &Limit::default());
        for judgement in judgements.iter().rev() {
            let played = winners_moves(&endings, game.clone(), judgement.ply);
            game.pop();
            let comment = judgement.comment();
            let (of_played, of_better) = comment.split_once("Better").unwrap_or((&comment, ""));
            assert_eq!(stated_moves(of_played), played, "{comment}");
            if judgement.is_mistake() {
                let (better_move, _) = judgement.best;
                let better = winners_moves(&endings, after(&game, better_move), judgement.ply);
                assert_eq!(stated_moves(of_better), better, "{comment}");
            }
            counts_checked += usize::from(played.is_some());
        }
    }
    assert!(counts_checked > 30, "{counts_checked}");
}

/// How many more pieces the side to move has than its opponent, after any captures that pay.
fn lead_after_captures(position: &Checkers) -> i32 {
    let mover = position.turn();
    let mut lead = position.piece_count(mover) as i32 - position.piece_count(mover.other()) as i32;
    for mv in position.legal_moves() {
        if mv.jumps() > 0 {
            lead = lead.max(-lead_after_captures(&position.play(mv)));
        }
    }
    lead
}

/// The lead in pieces of the side to move in a drawn `game`, after this many `plies` that keep the draw.
fn lead_after_best_play(
    analyst: &mut Analyst<Checkers>,
    game: &History<Checkers>,
    plies: u8,
) -> i32 {
    if plies == 0 {
        return lead_after_captures(game.position());
    }
    let mut lead = i32::MIN;
    for (mv, value) in analyst.advise(game) {
        if value.uncapped_points() == 0 {
            lead = lead.max(-lead_after_best_play(analyst, &after(game, mv), plies - 1));
        }
    }
    lead
}

/// Whether the side to move in a drawn `game` has a move that loses, though it gives no piece away.
fn has_hidden_loss(analyst: &mut Analyst<Checkers>, game: &History<Checkers>) -> bool {
    let position = game.position();
    let mover = position.turn();
    let lead = position.piece_count(mover) as i32 - position.piece_count(mover.other()) as i32;
    analyst.advise(game).into_iter().any(|(mv, value)| {
        let looks_safe = -lead_after_captures(&position.play(mv)) >= lead;
        looks_safe && value.uncapped_points() < 0
    })
}

#[test]
fn among_drawing_moves_a_hint_keeps_its_pieces_and_sets_a_trap() {
    let start = History::new(Checkers::default());
    let mut analyst = Analyst::new(&Endings::default(), &start, &Limit::default());
    let mut gifts_avoided = 0;
    let mut traps_chosen = 0;
    for position in Checkers::default().set_ups(4..=4) {
        let game = History::new(position);
        let mut draws = analyst.advise(&game);
        if draws.first().is_none_or(|(_, value)| value.uncapped_points() != 0) {
            continue;
        }
        draws.retain(|(_, value)| value.uncapped_points() == 0);
        let mut merits = Vec::new();
        for &(mv, _) in &draws {
            let lead = -lead_after_captures(&position.play(mv));
            let next = after(&game, mv);
            let later_lead = -lead_after_best_play(&mut analyst, &next, 2);
            merits.push((lead, later_lead, has_hidden_loss(&mut analyst, &next)));
        }
        let (hints_lead, hints_later_lead, hint_sets_trap) = merits[0];
        assert_eq!(Some(&merits[0]), merits.iter().max(), "{position}");
        gifts_avoided += usize::from(merits.iter().any(|&(lead, _, _)| lead < hints_lead));
        let has_tame_equal = merits.contains(&(hints_lead, hints_later_lead, false));
        traps_chosen += usize::from(hint_sets_trap && has_tame_equal);
    }
    assert!(gifts_avoided > 20 && traps_chosen > 20, "{gifts_avoided}, {traps_chosen}");
}

#[test]
fn following_the_hint_for_a_whole_game_never_falls_behind_while_it_is_drawn() {
    let endings = Endings::default();
    let start = History::new(Checkers::default());
    let mut analyst = Analyst::new(&endings, &start, &Limit::default());
    for (level, seed) in [Level::Medium, Level::Hard, EXPERT].into_iter().cycle().zip(0..12) {
        let you = Side::BOTH[seed % 2];
        let mut computer = endings.computer(level, start.position());
        computer.new_game(seed as u64);
        let mut game = start.clone();
        while game.outcome().is_none() {
            if game.position().turn() == you {
                let (mv, value) = analyst.advise(&game)[0];
                game.push(mv).unwrap();
                let is_behind = lead_after_captures(game.position()) > 0;
                assert!(!is_behind || value.is_forced(), "{level}: {}", game.position());
            } else {
                game.push(computer.choose(&game, &Limit::default()).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_rung_that_slips_does_not_say_that_it_has() {
    let endings = Endings::default();
    let mut slips = 0;
    for game in unfinished_games() {
        if game.position().rules().size() != BoardSize::Four {
            continue;
        }
        let (sentence, mv) = belief(&endings, Level::Strength(1), &game);
        let next = after(&game, mv);
        let value = endings.solver(next.position()).value(next.position(), &Limit::default());
        if value.unwrap().verdict() != Verdict::Loss {
            assert_eq!(sentence, "It weighed its moves, but it can miss a trap.");
            slips += 1;
        }
    }
    assert!(slips > 20, "{slips}");
}
