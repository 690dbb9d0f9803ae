//! The player's rating, and the rung that it leads to.

use plyboard::{Computer, Match, Outcome};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::rating::{Estimate, Rating, rungs};
use crate::game::results::Results;
use crate::rules::ballots::Ballots;
use crate::rules::options::{GameKind, Rules};

/// How far from a player's own rung `auto` ends.
#[derive(Debug)]
struct Miss {
    rungs: usize,
    /// How far from half the player should score against the rung that was found.
    score_gap: f64,
}

/// For players of each rung in turn, how `auto` misses after 15 games. `play` gives a player's
/// score against an opponent.
fn misses(game: GameKind, players: usize, mut play: impl FnMut(Level, Level) -> f64) -> Vec<Miss> {
    let index = |level| rungs().position(|rung| rung == level).unwrap();
    let levels: Vec<Level> = rungs().collect();
    let mut misses = Vec::new();
    for &player in levels.iter().cycle().take(players) {
        let mut estimate = Estimate::new(game);
        for _ in 0..15 {
            let opponent = estimate.rating().rung(game);
            estimate.add(Rating::of(game, opponent).unwrap(), play(player, opponent));
        }
        let found = estimate.rating().rung(game);
        misses.push(Miss {
            rungs: index(player).abs_diff(index(found)),
            score_gap: (expected_score(game, player, found) - 0.5).abs(),
        });
    }
    misses
}

/// What `player` should score against `opponent`, by their ratings.
fn expected_score(game: GameKind, player: Level, opponent: Level) -> f64 {
    let own = Rating::of(game, player).unwrap();
    let other = Rating::of(game, opponent).unwrap();
    own.expected(other)
}

/// What `player` scores against `opponent` in one game, with a random ballot and a random side.
fn real_score<G: Playable>(
    start: &G,
    player: Level,
    opponent: Level,
    rng: &mut Xoshiro256PlusPlus,
) -> f64 {
    let ballot = Ballots::of(start).unwrap().draw(rng.random()).unwrap();
    let mut first = Computer::new(player);
    let mut second = Computer::new(opponent);
    let mut own_side = Side::First;
    if rng.random_bool(0.5) {
        std::mem::swap(&mut first, &mut second);
        own_side = Side::Second;
    }
    let series = Match::new([ballot]).with_seed(rng.random());
    let played = series.games(&mut first, &mut second).next().unwrap();
    match played.outcome {
        Outcome::Win(side) if side == own_side => 1.0,
        Outcome::Win(_) => 0.0,
        Outcome::Draw => 0.5,
    }
}

#[test]
fn auto_finds_a_players_rung_within_15_games() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // The rungs of 4x4 are too close for 15 games to tell apart, as most of those are drawn.
    for game in GameKind::ALL.into_iter().skip(1) {
        // With no draws a game says the least.
        let misses = misses(game, 200, |player, opponent| {
            let wins = rng.random_bool(expected_score(game, player, opponent));
            if wins { 1.0 } else { 0.0 }
        });
        assert!(misses.iter().filter(|miss| miss.rungs <= 1).count() >= 170, "{game}: {misses:?}");
    }
}

#[test]
#[ignore = "plays 2,400 games"]
fn auto_finds_the_rung_of_a_rung_in_real_games() {
    for game in GameKind::ALL {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let misses = each_game!(Rules::usual(game).start(), start => {
            misses(game, 40, |player, opponent| real_score(&start, player, opponent, &mut rng))
        });
        let within = [0, 1, 2].map(|most| misses.iter().filter(|miss| miss.rungs <= most).count());
        let gap = misses.iter().map(|miss| miss.score_gap).sum::<f64>() / 40.0;
        println!("{game}: of 40, {within:?} within 0, 1 and 2 rungs; {gap:.3} from half");
        assert!(gap < 0.12);
        if game != GameKind::ALL[0] {
            assert!(within[1] >= 32);
        }
    }
}

/// Plays the expert's move for the player, and lets the computer answer it.
fn play_as_expert(game: &mut Run<Checkers>) {
    let mut expert = Computer::new(Level::EXPERT);
    let (mv, _) = expert.think(game.session().history(), &Limit::default()).unwrap();
    game.apply(Command::Move(mv)).unwrap();
    game.reply();
}

#[test]
fn an_unaided_game_moves_the_rating_and_five_at_the_top_suggest_a_larger_board() {
    let mut results = Results::default();
    let mut finish = |level, seed, lines: &[&str]| {
        let settings = Settings { level, seed, ..Settings::default() };
        let mut game = Run::start(Session::from_ballot(&Checkers::default(), settings).unwrap());
        // A game counts only once the player has moved.
        game.reply();
        play_as_expert(&mut game);
        for line in lines {
            game.submit(line).unwrap();
        }
        while game.session().outcome().is_none() {
            play_as_expert(&mut game);
        }
        results.add(game.session());
        let after = results.after(game.session());
        let has_risen = after.rating.map(|text| text.contains("(+"));
        let suggests_6x6 = after.advice.is_some_and(|text| text.contains("6x6"));
        (has_risen, suggests_6x6)
    };
    assert_eq!(finish(Level::Medium, 0, &["resign"]), (Some(false), false));
    assert_eq!(finish(Level::Medium, 1, &["hint", "resign"]), (None, false));
    assert_eq!(finish(Level::Depth(2), 2, &["resign"]), (None, false));
    for seed in 3..=6 {
        assert_eq!(finish(Level::Strength(10), seed, &[]), (Some(true), false));
    }
    assert_eq!(finish(Level::Strength(10), 7, &[]), (Some(true), true));
}
