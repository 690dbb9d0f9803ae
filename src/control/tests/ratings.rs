//! The player's rating, and the rung that it leads to.

use plyboard::{Computer, Match, Outcome};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::rating::{Estimate, Rating, rungs};
use crate::game::results::Results;
use crate::rules::ballots::Ballots;
use crate::rules::options::{GameKind, Rules};

/// For players of each rung in turn: the rungs by which `auto` misses after 15 games, and how far
/// from half they should then score. `play` gives a player's score against an opponent.
fn misses(
    game: GameKind,
    players: usize,
    mut play: impl FnMut(Level, Level) -> f64,
) -> Vec<(usize, f64)> {
    let index = |level| rungs().position(|rung| rung == level).unwrap();
    let miss = |player: Level| {
        let mut estimate = Estimate::new(game);
        for _ in 0..15 {
            let opponent = estimate.rating().rung(game);
            estimate.add(Rating::of(game, opponent).unwrap(), play(player, opponent));
        }
        let found = estimate.rating().rung(game);
        let [own, other] = [player, found].map(|level| Rating::of(game, level).unwrap());
        (index(player).abs_diff(index(found)), (own.expected(other) - 0.5).abs())
    };
    rungs().collect::<Vec<_>>().into_iter().cycle().take(players).map(miss).collect()
}

#[test]
fn auto_finds_a_players_rung_within_15_games() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    // The rungs of 4x4 are too close for 15 games to tell apart, as most of those are drawn.
    for game in GameKind::ALL.into_iter().skip(1) {
        // With no draws a game says the least.
        let misses = misses(game, 200, |player, opponent| {
            let [own, other] = [player, opponent].map(|level| Rating::of(game, level).unwrap());
            f64::from(u8::from(dice.random_bool(own.expected(other))))
        });
        assert!(misses.iter().filter(|miss| miss.0 <= 1).count() >= 170, "{game}: {misses:?}");
    }
}

#[test]
#[ignore = "plays 2,400 games"]
fn auto_finds_the_rung_of_a_rung_in_real_games() {
    for game in GameKind::ALL {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        let misses = each_game!(Rules::usual(game).start(), start => misses(game, 40, |player, opponent| {
            let ballot = Ballots::of(&start).unwrap().draw(dice.random()).unwrap();
            let (mut one, mut other, swaps) = (Computer::new(player), Computer::new(opponent), dice.random_bool(0.5));
            let (first, second) = if swaps { (&mut other, &mut one) } else { (&mut one, &mut other) };
            match Match::new([ballot]).with_seed(dice.random()).games(first, second).next().unwrap().outcome {
                Outcome::Draw => 0.5,
                Outcome::Win(side) => f64::from(u8::from((side == Side::First) != swaps)),
            }
        }));
        let within = [0, 1, 2].map(|most| misses.iter().filter(|miss| miss.0 <= most).count());
        let gap = misses.iter().map(|miss| miss.1).sum::<f64>() / 40.0;
        println!("{game}: of 40, {within:?} within 0, 1 and 2 rungs; {gap:.3} from half");
        assert!(gap < 0.12 && (game == GameKind::ALL[0] || within[1] >= 32));
    }
}

#[test]
fn an_unaided_game_moves_the_rating_and_five_at_the_top_suggest_a_larger_board() {
    let mut results = Results::default();
    let mut finish = |level, seed, lines: &[&str]| {
        let settings = Settings { level, seed, ..Settings::default() };
        let mut game = Run::start(Session::from_ballot(&Checkers::default(), settings).unwrap());
        // A game counts only once the player has moved.
        game.reply();
        let (first_move, _) = Computer::new(Level::EXPERT)
            .think(game.session().history(), &Limit::default())
            .unwrap();
        game.apply(Command::Move(first_move)).unwrap();
        game.reply();
        for line in lines {
            game.submit(line).unwrap();
        }
        while game.session().outcome().is_none() {
            let (mv, _) = Computer::new(Level::EXPERT)
                .think(game.session().history(), &Limit::default())
                .unwrap();
            game.apply(Command::Move(mv)).unwrap();
            game.reply();
        }
        results.add(game.session());
        let after = results.after(game.session());
        (
            after.rating.map(|text| text.contains("(+")),
            after.advice.is_some_and(|text| text.contains("6x6")),
        )
    };
    assert_eq!(finish(Level::Medium, 0, &["resign"]), (Some(false), false));
    assert_eq!(finish(Level::Medium, 1, &["hint", "resign"]), (None, false));
    assert_eq!(finish(Level::Depth(2), 2, &["resign"]), (None, false));
    let top = [3, 4, 5, 6, 7].map(|seed| finish(Level::Strength(10), seed, &[]));
    assert_eq!(top, [false, false, false, false, true].map(|advises| (Some(true), advises)));
}
