//! A teacher's jobs: sheets, grading, tournaments and Monte Carlo tree search.

use std::fs;

use plyboard::{
    Checkers, Game, History, Kalah, Limit, MonteCarlo, Notation, Outcome, Solver, Verdict,
};

use crate::common::{Home, assert_has, between, json, playout, run, words};

/// The sheets and the keys for `roster`.
fn sheets(roster: impl AsRef<[u8]>, flags: &str) -> [String; 2] {
    let home = Home::with_file("roster", roster);
    assert_eq!(home.run(&words(&format!("sheets roster --out a/b {flags}")), "").err, "");
    ["sheets", "keys"]
        .map(|name| fs::read_to_string(home.path().join(format!("a/b/{name}.html"))).unwrap())
}

#[test]
fn a_roster_gives_the_same_sheets_however_it_is_saved() {
    let plain = sheets("Zoë <b>&\nSmith, Jo\n", "--secret hush");
    assert_eq!(between(&plain[0], "<bdi>", "</bdi>"), ["Zoë &lt;b&gt;&amp;", "Smith, Jo"]);
    assert!(!plain[0].contains("hush"));
    assert!(plain[1].contains("hush"));
    assert!(!plain[0].contains('∞'));
    let wide = "\u{feff}Name\tMark\r\nZoë <b>&\t1\r\nSmith, Jo\t2\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [
        "\u{feff}Name\r\nZoë <b>&\r\n\"Smith, Jo\"\r\n\r\n".into(),
        "Seat;Student name\n1;Zoë <b>&\n;\n2;Smith, Jo".into(),
        b"Zo\xeb <b>&,,\r\"Smith, Jo\",,\r".to_vec(),
        "sep=;\nClass 3b\n\nPreferred name;Username\nZoë <b>&;z\nSmith, Jo;j".into(),
        "Name,\"Mark; of 10\"\nZoë <b>&,1\n\"Smith, Jo\",2".into(),
        wide,
    ] {
        assert_eq!(sheets(saved, "--secret hush"), plain);
    }
    assert_ne!(sheets("Zoë <b>&\nSmith, Jo\n", "")[0], plain[0]);
    let home = Home::new();
    for (roster, cause) in [
        ("A\n\"B\nC\n", "line 2 has a line break in a name, or a quote"),
        ("Name\n", "no names"),
        ("PK\x03\x04", "save it as CSV"),
    ] {
        home.write("roster", roster);
        assert_has(&home.run(&words("sheets roster --out a"), "").err, cause);
    }
}

#[test]
fn every_sheet_has_its_own_tree_with_something_to_cut_and_to_reorder() {
    for (flags, all, fewest) in [
        ("", 22, 15),
        ("--depth 4 --branching 2 --root min", 31, 18),
        ("--depth 2 --branching 3", 13, 9),
    ] {
        let [_, keys] = sheets("Jo\n".repeat(40), &format!("--secret a {flags}"));
        let visits: Vec<u64> =
            between(&keys, "visits <b>", "<").iter().map(|count| count.parse().unwrap()).collect();
        assert!(
            visits.len() == 40 && visits.iter().all(|&count| fewest < count && count < all),
            "{visits:?}"
        );
        let [trees, best] =
            ["Tree: ", "In the best order: "].map(|label| between(&keys, label, "<"));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&trees).len(), 40);
        let nodes = |tree: &str| Home::new().json(&["tree", tree])["nodes"].clone();
        let last_answers = between(&keys, "are then <b>", "<");
        assert!(std::collections::HashSet::<_>::from_iter(last_answers).len() > 35);
        assert_eq!(nodes(&trees[0]), visits[0]);
        assert_eq!(nodes(&best[0]), fewest);
    }
}

/// Alpha-beta in awk, which makes the mistake that its variable `m` names.
#[cfg(unix)]
pub const STUDENT: &str = r#"
function search(maximising, alpha, beta, live,   best, value) {
    if (token[at++] != "(") { if (live) leaves = leaves "," token[at - 1]; return token[at - 1] + 0 }
    best = (m ~ /zero/ ? 0 : m ~ /small/ ? 999 : 1e9) * (maximising ? -1 : 1)
    while (token[at] != ")") {
        value = search(m ~ /same/ ? maximising : !maximising, m ~ /window/ && !maximising ? -1e9 : alpha, m ~ /window/ && maximising ? 1e9 : beta, live)
        if (!live) continue
        if (maximising ? value > best : value < best) best = value
        if (maximising && best > alpha) alpha = best
        if (!maximising && best < beta) beta = best
        if (m !~ /minimax/ && (m ~ /strict/ ? alpha > beta : alpha >= beta)) live = 0
    }
    at++
    return m ~ /hard/ ? (maximising ? alpha : beta) : best
}
{
    maximising = ($0 ~ /"max"/) != (m ~ /swap/)
    sub(/.*"tree":/, ""); gsub(/\[/, " ( "); gsub(/\]/, " ) "); gsub(/[,}]/, " ")
    split($0, token, " "); at = 1; leaves = ""
    value = search(maximising, m ~ /alpha/ ? 0 : m ~ /narrow/ ? -1000 : -1e9, m ~ /narrow/ ? 1000 : 1e9, 1)
    printf "{\"value\":%d,\"leaves\":[%s]}\n", value, substr(leaves, 2)
}"#;

#[test]
#[cfg(unix)]
fn grade_names_each_mistake_with_the_smallest_tree_that_has_it() {
    let home = Home::with_file("search.awk", STUDENT);
    home.write(
        "search.sh",
        "while read -r line; do echo \"$line\" | awk -v m=$1 -f search.awk; done",
    );
    let grade = |mistake: &str| {
        home.json(&["grade", &format!("cmd:sh search.sh {mistake}"), "--seed", "1"])
    };
    for right in ["soft", "hard"].map(grade) {
        assert_eq!(right["passed"], right["total"]);
        assert_eq!(right["diagnosis"], serde_json::Value::Null);
    }
    for (mistake, diagnosis, leaves) in [
        ("minimax", "no pruning", 3),
        ("strict", "a cut on > and not ≥", 3),
        ("window", "a window that is not passed down", 3),
        ("swap", "MAX and MIN swapped", 2),
        ("zero", "a wrong start value", 1),
        ("small", "a wrong start value", 1),
        ("alpha", "a wrong start value", 2),
        ("alpha-hard", "a wrong start value", 1),
        ("same", "the sides do not alternate", 2),
        ("strict-hard", "a cut on > and not ≥", 3),
        ("narrow", "a wrong start value", 2),
        ("strict-small", "a cut on > and not ≥, and a wrong start value", 1),
        ("strict-swap", "MAX and MIN swapped, and a cut on > and not ≥", 2),
    ] {
        let found = grade(mistake);
        let size = found["smallest"]["request"]["tree"].to_string().split(',').count();
        assert_eq!(found["diagnosis"].as_str(), Some(diagnosis), "{mistake}");
        assert_eq!(size, leaves, "{mistake}");
        assert!(found["passed"].as_u64() < found["total"].as_u64());
    }
    let echo = home.json(&["grade", "cmd:cat"]);
    assert_eq!(echo["passed"], 0);
    assert_has(
        echo["diagnosis"].as_str().unwrap(),
        "no answer: its answer is not JSON with a value",
    );
}

#[test]
fn a_tournament_ranks_its_players_and_a_broken_one_spoils_only_its_own_games() {
    let home = Home::new();
    let play = |more: &str| {
        let line =
            format!("tournament random Deep=4:holes=0 1 {more} --game kalah --games 12 --seed 1");
        home.json(&words(&line))["players"].clone()
    };
    let sound = play("");
    let mixed = play("Gone=cmd:./missing Lost=cmd:./absent");
    for (place, name) in ["Deep", "1", "random"].into_iter().enumerate() {
        let before = &sound[place];
        let after = &mixed[place];
        assert_eq!(before["name"], name);
        assert_eq!(after["name"], name);
        assert_eq!(after["forfeits"], 0);
        assert_eq!(after["wins"], before["wins"].as_u64().unwrap() + 24);
        assert_eq!(after["losses"], before["losses"]);
    }
    assert_eq!([3, 4].map(|place| mixed[place]["forfeits"].clone()), [48, 48]);
    assert_has(&run("tournament 1 2 --position W:W:Bb1", "").err, "is over");
    assert_has(&run("tournament 1 2 --moves B1-A2", "").err, "were distinct");
    assert_has(&run("tournament easy easy", "").err, "two players are called easy");
}

#[test]
fn monte_carlo_finds_a_win_that_takes_two_moves_in_a_row() {
    let mut solver = Solver::default();
    let limit = Limit::default();
    let mut tested = 0;
    for choices in (0..27).map(|at| [at % 3, at / 3 % 3, at / 9]) {
        let game = playout(Kalah::new(3, 2).unwrap(), &choices);
        let position = *game.position();
        let mut wins = position.legal_moves();
        let count = wins.len();
        wins.retain(|&mv| {
            solver.move_value(&position, mv, &limit).unwrap().verdict() == Verdict::Win
        });
        if count > 1 && wins.len() == 1 && position.play(wins[0]).turn() == position.turn() {
            let mut search = MonteCarlo::new(game, 1);
            search.run(3000, &limit);
            assert_eq!(search.best_move(), Some(wins[0]), "{position}");
            tested += 1;
        }
    }
    assert!(tested >= 2, "{tested}");
}

#[test]
fn a_playout_is_a_whole_game_that_scores_for_whoever_chose_each_node() {
    let mut search = MonteCarlo::new(History::new(Kalah::default()), 1);
    for _ in 0..300 {
        let playout = search.playout();
        let mut game = History::new(Kalah::default());
        let within: Vec<_> = playout.selected.iter().chain(&playout.expanded).collect();
        for &mv in within.iter().copied().chain(&playout.simulated) {
            game.push(mv).unwrap();
        }
        assert_eq!(game.outcome(), Some(playout.outcome));
        let mut new = search.root();
        for &mv in &within {
            new = new.children().iter().find(|child| child.last_move() == Some(*mv)).unwrap();
        }
        let chooser = game.positions()[within.len() - 1].turn();
        let reward = match playout.outcome {
            Outcome::Win(side) if side == chooser => 1.0,
            Outcome::Win(_) => 0.0,
            Outcome::Draw => 0.5,
        };
        assert_eq!(new.visits(), 1);
        assert_eq!(new.mean(), reward);
    }
}

#[test]
fn mcts_is_a_level_and_is_right_more_often_with_more_playouts() {
    let found = json("analyze --mcts 300 --seed 1");
    let moves = found["moves"].as_array().unwrap();
    assert_eq!(moves.iter().map(|mv| mv["visits"].as_u64().unwrap()).sum::<u64>(), 300);
    assert_eq!(found["best"], moves[0]["move"]);
    assert_eq!(found, json("analyze --mcts 300 --seed 1"));
    assert!(Checkers::default().parse_move(found["best"].as_str().unwrap()).is_ok());
    let rows = &json("analyze --mcts 300 --compare --seed 1")["compare"];
    let right = [0, 3, 5].map(|row| rows[row]["right"].as_u64().unwrap());
    assert!(right[0] < 120, "{right:?}");
    assert!(right[0] < right[1], "{right:?}");
    assert!(right[2] > 170, "{right:?}");
    let series = json("match mcts:playouts=100 random --game kalah --games 20 --seed 1");
    assert!(series["score"].as_f64().unwrap() > 0.8);
    let home = Home::new();
    assert_has(
        &home.run(&words("--level mcts:playouts=50 --save a.pdn"), "b1-c2\ntree\n").out,
        "The playouts behind Red's",
    );
    assert_has(&home.text("a.pdn"), "[PlyboardLevel \"mcts:playouts=50\"]");
    assert_eq!(run("--level mcts:playouts=0", "").status, 2);
}
