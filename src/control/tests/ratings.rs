//! The player's rating, and the rung that it leads to.

use plyboard::{Computer, Match, Outcome};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::facts::Conclusion;
use crate::game::rating::{Estimate, LadderVersion, Rating, rungs};
use crate::game::results::Results;
use crate::rules::any::Any;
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
    ballots: &[History<G>],
    player: Level,
    opponent: Level,
    rng: &mut Xoshiro256PlusPlus,
) -> f64 {
    let ballot = ballots[rng.random_range(0..ballots.len())].clone();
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
    // The rungs of 4x4 are the closest together, so 15 games cannot tell them apart as well.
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
            let ballots = Ballots::of(&start).unwrap().all().unwrap();
            misses(game, 40, |player, opponent| real_score(&ballots, player, opponent, &mut rng))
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

/// Games on the first ladder of 4x4, each with the rating that it gave when it was played. These files
/// stand for what players have on disk. They must never be edited.
const FIRST_LADDER: [(&str, i32); 5] = [
    (include_str!("../../../tests/data/ladder-1/game-1.pdn"), 796),
    (include_str!("../../../tests/data/ladder-1/game-2.pdn"), 846),
    (include_str!("../../../tests/data/ladder-1/game-3.pdn"), 856),
    (include_str!("../../../tests/data/ladder-1/game-4.pdn"), 868),
    (include_str!("../../../tests/data/ladder-1/game-5.pdn"), 831),
];
const UNFINISHED_ON_FIRST_LADDER: &str =
    include_str!("../../../tests/data/ladder-1/unfinished.pdn");
const WIN_ON_SECOND_LADDER: &str = include_str!("../../../tests/data/ladder-2/win.pdn");

/// The usual rules of 4x4.
fn small_rules() -> Rules {
    Checkers::default().game_rules()
}

/// The game of checkers that the PDN `text` holds.
fn read_game(text: &str) -> Session<Checkers> {
    let collection = Collection::of_text("game.pdn".into(), text.into()).unwrap();
    let Some(Any::Checkers(session)) = collection.game(1).unwrap().session else {
        panic!("{text}")
    };
    session
}

/// Adds the games of the first ladder to `results`, and gives the ratings that they once gave.
fn add_first_ladder(results: &mut Results) -> [Rating; 5] {
    for (text, _) in FIRST_LADDER {
        results.add(&read_game(text));
    }
    FIRST_LADDER.map(|(_, points)| Rating(points))
}

/// Adds a game of 4x4 against the rung that `auto` picks, which ends with `conclusion`. It gives the
/// number of that rung.
fn play_auto(results: &mut Results, conclusion: Conclusion) -> u8 {
    let (level, _) = results.pairing(small_rules());
    let settings = Settings { level, ..Settings::default() };
    let mut session = Session::new(&History::new(Checkers::default()), settings);
    session.play(session.position().legal_moves()[0]).unwrap();
    session.keep_as_played();
    session.conclude(conclusion);
    results.add(&session);
    let Level::Strength(rung) = level else { panic!("{level} is not a rung") };
    rung
}

const WIN: Conclusion = Conclusion::Resigned(Side::Second);
const DRAW: Conclusion = Conclusion::DrawAgreed;
const LOSS: Conclusion = Conclusion::Resigned(Side::First);

#[test]
fn games_on_the_first_ladder_keep_the_ratings_that_they_gave() {
    let mut results = Results::default();
    let given = add_first_ladder(&mut results);
    results.add(&read_game(WIN_ON_SECOND_LADDER));
    let ratings = results.ratings(small_rules());
    assert_eq!(ratings[0], Rating(852));
    assert_eq!(ratings[1..=5], given);
    // The new first rung is far below this player, so beating it earns little.
    assert!(ratings[6].0 - ratings[5].0 < 15, "{ratings:?}");
}

#[test]
fn the_record_against_a_rung_leaves_out_the_rung_of_an_older_ladder() {
    let mut results = Results::default();
    add_first_ladder(&mut results);
    assert!(!results.unaided(small_rules()).is_empty());
    for rung in rungs() {
        let no_games = format!("Against {rung}: 0 won, 0 drawn, 0 lost.");
        assert_eq!(results.against(small_rules(), rung), [no_games]);
    }
}

#[test]
fn a_finished_game_keeps_its_ladder_when_it_is_saved_again() {
    let (old_game, _) = FIRST_LADDER[0];
    // These files close their moves with `*`, and a game is now written with its result there.
    for (text, result) in [(old_game, "0-1"), (WIN_ON_SECOND_LADDER, "1-0")] {
        assert_eq!(pdn(&read_game(text)), text.replace('*', result));
    }
}

#[test]
fn a_game_that_is_resumed_ends_on_the_present_ladder() {
    let mut session = read_game(UNFINISHED_ON_FIRST_LADDER);
    session.conclude(LOSS);
    let resumed = read_game(&pdn(&session));
    assert_eq!(resumed.facts().ladder, LadderVersion(2));

    // It began before the others, but the estimate still starts where it did for them.
    let mut results = Results::default();
    results.add(&resumed);
    add_first_ladder(&mut results);
    assert_eq!(results.ratings(small_rules())[0], Rating(852));
}

#[test]
fn a_game_on_an_unknown_ladder_is_in_the_record_but_not_the_rating() {
    for version in ["0", "99"] {
        let text = WIN_ON_SECOND_LADDER.replace("Ladder \"2", &format!("Ladder \"{version}"));
        let mut results = Results::default();
        results.add(&read_game(&text));
        assert_eq!(results.unaided(small_rules()).won, 1);
        assert_eq!(results.rating(small_rules()), None);
    }
}

#[test]
fn a_newcomer_to_4x4_starts_on_the_first_rung_and_climbs_one_at_a_time() {
    let mut results = Results::default();
    let rungs = [WIN; 4].map(|result| play_auto(&mut results, result));
    assert_eq!(rungs, [1, 2, 3, 4]);
}

#[test]
fn draws_move_a_player_up_to_the_top_where_a_larger_board_is_suggested() {
    let mut results = Results::default();
    let rungs = [DRAW; 14].map(|result| play_auto(&mut results, result));
    assert_eq!(rungs, [1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10]);

    let (level, _) = results.pairing(small_rules());
    let mut last = read_game(&UNFINISHED_ON_FIRST_LADDER.replace("strength 2", &level.to_string()));
    last.conclude(DRAW);
    results.add(&last);
    assert!(results.after(&last).advice.unwrap().contains("6x6"));
}

#[test]
fn a_rung_that_draws_have_earned_outlasts_a_win_but_not_a_loss() {
    let mut results = Results::default();
    for _ in 0..9 {
        play_auto(&mut results, DRAW);
    }
    assert_eq!(play_auto(&mut results, WIN), 8);
    assert_eq!(play_auto(&mut results, LOSS), 8);
    assert!(play_auto(&mut results, DRAW) < 8);
}
