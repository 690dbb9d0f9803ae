//! The ladder, ratings and clocks, through the library and the binary.

#[cfg(unix)]
use crate::common::Home;
use crate::common::{assert_has, json, run};
use plyboard::{
    Basis, BoardSize, Checkers, CheckersRules, Computer, Game, History, Level, Limit, Match, Side,
};

/// The pieces by which `side` leads once the captures in `position` are played out.
fn lead_after_captures(position: &Checkers, side: Side) -> i32 {
    let leads = position
        .legal_moves()
        .into_iter()
        .filter(|mv| mv.jumps() > 0)
        .map(|mv| lead_after_captures(&position.play(mv), side));
    let best = if position.turn() == side { leads.max() } else { leads.min() };
    best.unwrap_or(position.piece_count(side) as i32 - position.piece_count(side.other()) as i32)
}

#[test]
fn the_lowest_rung_never_simply_gives_a_man_away() {
    let start = History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    let mut one = Computer::new(Level::Strength(1));
    let mut other = Computer::new(Level::Strength(1));
    let mut chances = 0;
    for game in Match::new([start]).games(&mut one, &mut other).take(20) {
        // Before kings, a piece is a piece.
        let plies = game.history.positions().iter().zip(game.history.moves());
        for (position, &played) in plies.take(16) {
            let lead = |mv| lead_after_captures(&position.play(mv), position.turn());
            let leads: Vec<_> = position.legal_moves().into_iter().map(lead).collect();
            chances += usize::from(leads.iter().min() < leads.iter().max());
            assert_eq!(Some(&lead(played)), leads.iter().max(), "{position}");
        }
    }
    assert!(chances > 100);
}

#[test]
fn higher_rungs_win_and_the_tenth_never_loses_on_4x4() {
    for game in ["--size 6", "--size 8", "--game kalah"] {
        let result =
            json(&format!("match strength4 strength1 --ballots --games 30 --seed 1 {game}"));
        assert!(result["score"].as_f64().unwrap() > 0.7, "{game}: {result}");
    }
    let result = json("match strength10 strength6 --ballots --games 60 --seed 1");
    assert_eq!(result["losses"], 0, "{result}");
    assert!(result["wins"] != 0, "{result}");
    assert_has(&run("--strength 11", "").err, "from 1 to 10");
}

#[test]
fn a_search_keeps_to_a_deadline_that_is_sooner_than_its_own() {
    let start = History::new(Checkers::new(CheckersRules::new(BoardSize::Eight)));
    for level in [Level::EXPERT, Level::Strength(10)] {
        let spent = Limit::default().with_time(std::time::Duration::ZERO);
        let mut computer = Computer::new(level).with_book(false);
        let Some((_, Basis::Engine(found))) = computer.think(&start, &spent) else { panic!() };
        assert!(found.nodes() <= 1024, "{level}");
    }
}

#[test]
#[cfg(unix)]
fn auto_follows_the_rating_that_stats_shows_and_the_theme_is_remembered() {
    let home = Home::new();
    let rating = || home.json(&["stats"])[1]["rating"].as_i64().unwrap();
    let before = rating();
    let mut pty = home.terminal("--size 6 --strength auto");
    pty.expect("strength 3 (auto)").send("b2-c3\rresign\r").expect("Your first rating:");
    pty.send("rematch\r")
        .expect("strength 1 (auto)")
        .send("b2-c3\rresign\r")
        .expect("Your rating:")
        .send("stats\r")
        .expect("2 rated games")
        .expect("─");
    pty.send("qtheme slate\r").expect("The theme is now slate.");
    assert!(rating() < before);
    assert_eq!(home.json(&["stats"])[1]["losses"], 2);
    assert_has(&std::fs::read_to_string(home.saves().join("choices.json")).unwrap(), "\"slate\"");
}

#[test]
#[cfg(unix)]
fn a_clock_runs_out_with_no_key_and_stands_still_while_the_program_is_stopped() {
    let home = Home::new();
    for flags in ["", "--plain"] {
        let mut pty = home.terminal(&format!("--two-player --clock 0.003+0 {flags}"));
        pty.expect("Green to move").send("b1-c2\rc4-d3\r").expect("Green ran out of time");
    }
    let mut pty = home.terminal("--two-player --clock 1+0 --plain");
    pty.send("b1-c2\nc4-d3\n").expect("(move 2 of 20)").signal("STOP");
    std::thread::sleep(std::time::Duration::from_millis(1200));
    pty.signal("CONT").send("quit\n").end();
    assert_has(&home.run(&["--resume"], "").out, "Clocks: Green 1:00, Red 1:00");
}
