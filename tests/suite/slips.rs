//! The ladder of 4x4, whose rungs play perfectly except when they slip.

use plyboard::{
    Checkers, CheckersMove, Computer, Game, History, Level, Limit, Match, MatchGame, Solver,
};

use crate::common::json;

/// The score of `player` in 400 games against `opponent`.
fn score(player: &str, opponent: &str) -> f64 {
    let result = json(&format!("match {player} {opponent} --games 400 --seed 1"));
    result["score"].as_f64().unwrap()
}

/// Seeded games that the rung of this `strength` plays against itself.
fn games_of(strength: u8) -> Vec<MatchGame<Checkers>> {
    let mut one = Computer::new(Level::Strength(strength));
    let mut other = Computer::new(Level::Strength(strength));
    Match::new([History::new(Checkers::default())]).games(&mut one, &mut other).take(40).collect()
}

/// Whether `mv` captures nothing, and lets the opponent take a piece that cannot be taken back.
fn is_gift(position: &Checkers, mv: CheckersMove) -> bool {
    let next = position.play(mv);
    let is_free_capture = |reply: CheckersMove| {
        reply.jumps() > 0 && next.play(reply).legal_moves().iter().all(|back| back.jumps() == 0)
    };
    mv.jumps() == 0 && next.legal_moves().into_iter().any(is_free_capture)
}

#[test]
fn the_ladder_runs_from_below_easy_to_perfect() {
    assert!(score("easy", "strength1") >= 0.55);
    assert!(score("2", "strength1") >= 0.85);
    assert!(score("expert", "strength1") >= 0.90);
    assert!(score("expert", "strength5") >= 0.66);
    assert!(score("expert", "strength9") >= 0.52);
    assert_eq!(score("expert", "strength10"), 0.5);
}

#[test]
fn each_rung_is_a_like_step_above_the_one_below() {
    for rung in 2..=Level::STRENGTHS {
        let step = score(&format!("strength{rung}"), &format!("strength{}", rung - 1));
        assert!((0.55..0.68).contains(&step), "rung {rung}: {step}");
    }
}

#[test]
fn a_rung_gives_a_piece_away_only_if_that_is_better_than_keeping_it() {
    let mut solver = Solver::default();
    let mut chances = 0;
    for strength in [1, 4, 7, 10] {
        for game in games_of(strength) {
            for (position, &played) in game.history.positions().iter().zip(game.history.moves()) {
                let mut value = |mv| solver.move_value(position, mv, &Limit::default()).unwrap();
                let mut keepers = position.legal_moves();
                keepers.retain(|&mv| !is_gift(position, mv));
                chances += usize::from(keepers.len() < position.legal_moves().len());
                if is_gift(position, played) {
                    let is_better = keepers.iter().all(|&keeper| value(played) > value(keeper));
                    assert!(is_better, "strength {strength}: {position}");
                }
            }
        }
    }
    assert!(chances > 500, "{chances}");
}

#[test]
fn a_rung_with_weights_still_slips() {
    for rung in ["strength1", "strength5"] {
        let weighted = score(&format!("{rung}:man=100"), rung);
        assert!((0.4..0.6).contains(&weighted), "{rung}: {weighted}");
    }
}

#[test]
fn the_rungs_of_giveaway_are_in_order_and_none_is_worse_than_chance() {
    let against_random = |rung| score(&format!("strength{rung} --giveaway"), "random");
    let scores = [1, 3, 5, 10].map(against_random);
    assert!(scores.is_sorted() && scores[0] > 0.45, "{scores:?}");
    assert!(score("strength5 --giveaway", "easy") >= 0.5);
}
