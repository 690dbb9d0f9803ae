//! House rules and the named variants: their moves, their values and their files.

use std::collections::HashSet;

use plyboard::BoardSize::{Eight, Four, Six};
use plyboard::{
    Captures, Checkers, CheckersRules, DrawRule, Game, Limit, Notation, Side, Solver, TableError,
    TableKind, Tables, Unsolved, Variant, Verdict, perft,
};
use serde_json::{Value, json};

use crate::common::{Home, assert_has, data, fixture, json, played, run, table, words};

/// The rules that these command-line `flags` describe.
fn rules(flags: &str) -> CheckersRules {
    let flags = words(flags);
    let value_of = |flag| flags.iter().position(|&word| word == flag).map(|index| flags[index + 1]);
    let size = match value_of("--size") {
        Some("4") => Four,
        Some("6") => Six,
        _ => Eight,
    };
    let variant = value_of("--rules").map_or(Variant::English, |name| name.parse().unwrap());
    let rules = CheckersRules::new(size).with_variant(variant);
    let captures = match value_of("--captures") {
        Some("optional") => Captures::Optional,
        Some("forced") => Captures::Forced,
        Some(_) => Captures::Longest,
        None => rules.captures(),
    };
    rules
        .with_captures(captures)
        .with_flying_kings(flags.contains(&"--flying-kings"))
        .with_backward_captures(flags.contains(&"--backward-captures"))
        .with_giveaway(flags.contains(&"--giveaway"))
}

fn position(flags: &str, fen: &str) -> Checkers {
    Checkers::from_fen(rules(flags), fen).unwrap()
}

/// The flags of every combination of house rules on 4x4.
fn combinations_on_4x4() -> Vec<String> {
    let mut all = Vec::new();
    for moves in [
        "",
        "--flying-kings",
        "--backward-captures",
        "--flying-kings --backward-captures",
        "--rules russian",
    ] {
        for captures in ["optional", "forced"] {
            for aim in ["", "--giveaway"] {
                all.push(format!("--size 4 {moves} --captures {captures} {aim}"));
            }
        }
    }
    all
}

fn check_perft(most: u64) {
    for row in table(&data("house-perft.tsv")) {
        let start = Checkers::new(rules(&row[0]));
        let counts = row[1].split(' ').map(|count| count.parse::<u64>().unwrap());
        for (depth, count) in (1..).zip(counts).filter(|&(_, count)| count <= most) {
            assert_eq!(perft(&start, depth), count, "{} at depth {depth}", row[0]);
        }
    }
}

#[test]
fn perft_has_the_reference_counts() {
    check_perft(5_000_000);
}

#[test]
#[ignore = "slow"]
fn the_deepest_perft_has_the_reference_counts() {
    check_perft(u64::MAX);
}

#[test]
fn each_reference_case_has_its_moves_and_no_others() {
    for row in table(&data("house-cases.tsv")) {
        let start = position(&row[1], &row[2]);
        let expected: Vec<Checkers> = row[4].split(' ').map(|fen| position(&row[1], fen)).collect();
        let after = |mv| start.play(mv).restarted();
        let reached: Vec<Checkers> = start.legal_moves().into_iter().map(after).collect();
        assert_eq!(reached.len(), expected.len(), "{row:?}");
        assert_eq!(HashSet::<_>::from_iter(&reached), HashSet::from_iter(&expected), "{row:?}");
        for (text, expected) in row[3].split(' ').zip(expected) {
            assert_eq!(after(start.parse_move(text).unwrap()), expected, "{row:?}");
        }
    }
}

#[test]
fn one_solver_has_the_reference_values_of_4x4_under_all_rules() {
    let mut solver = Solver::default();
    for row in table(&data("house-4x4.tsv")) {
        let value = solver.value(&position(&row[0], &row[1]), &Limit::default()).unwrap();
        let verdict = format!("{:?}", value.verdict()).to_lowercase();
        assert_eq!([verdict, value.plies().unwrap().to_string()], row[2..], "{row:?}");
    }
}

#[test]
fn a_refusal_names_the_rule() {
    for (flags, fen, text, rule) in [
        ("--rules russian", "W:Wd4:Bh8", "d4-c3", "men capture backward, but step only forward"),
        ("--rules russian", "W:Wa1:Bh8", "a1-d4", "too far: a man steps one square"),
        ("--rules russian", "W:WKa1,c3:Bh8", "a1-e5", "your own piece on c3 is in the way"),
        ("--rules russian", "W:WKa1:Bc3,d4", "a1:e5", "a king jumps one piece at a time"),
        ("--rules russian", "W:WKa1:Bc3,f4", "a1:d4", "must land where it can go on capturing"),
        ("--rules russian", "W:WKa1:Bc3,f4", "a1:e5", "a jump must be finished, as a1:e5:h2 or"),
        ("--rules russian", "W:WKa1:Bf6", "a1-c3", "a capture is compulsory"),
        ("--rules russian", "W:WKa1:Bd4,b8", "a1:f6:b2", "d4 is taken, but is in the way"),
        ("--rules russian", "W:Wh6:Bc5,g7", "h6:f8", "a jump must be finished"),
        ("--rules brazilian", "W:Wh6:Bc5,g7", "h6xf8xb4", "does not go on as a king"),
        ("--rules brazilian", "W:Wh2,a3:Bg3,b4,d6", "h2xf4", "the most pieces, as a3xc5xe7"),
        ("--rules brazilian", "W:Wh2,a3:Bg3,b4,d6", "h2", "the most pieces, as a3xc5xe7"),
        ("--flying-kings", "B:W15:B19", "19x10", "men cannot move backward"),
        ("--backward-captures", "B:W15:BK4", "4x18", "kings do not fly"),
    ] {
        let refusal = position(flags, fen).parse_move(text).unwrap_err();
        assert_has(&refusal.to_string(), rule);
    }
}

#[test]
fn each_variant_has_its_own_first_mover_and_notation() {
    for (flags, fen, mover, capture) in [
        ("--rules pool", "B:W15:B11", "Black", "11x18"),
        ("--rules russian", "W:Wc3:Bd4", "White", "c3:e5"),
        ("--rules brazilian", "W:Wc3:Bd4", "White", "c3xe5"),
    ] {
        let start = position(flags, fen);
        assert_eq!(start.turn(), Side::First);
        assert_eq!(start.side_name(Side::First), mover);
        assert_eq!(start.to_string(), fen);
        assert_eq!(start.write_move(start.legal_moves()[0]), capture);
    }
    let numbered = position("--rules russian", "W:W21-32:B1-12");
    assert_eq!(numbered, Checkers::new(rules("--rules russian")));
    assert_eq!(numbered.parse_move("22-18"), numbered.parse_move("c3-d4"));
}

#[test]
fn russian_is_drawn_after_15_quiet_moves_each_and_pool_is_not() {
    // The kings go round cycles of different lengths, so no
    // position comes three times.
    let white = ["a1", "b2", "c3", "d4", "e5"];
    let black = ["a3", "f8", "e7"];
    let mut moves = String::new();
    for turn in 0..15 {
        moves += &format!("{}-{} ", white[turn % 5], white[(turn + 1) % 5]);
        moves += &format!("{}-{} ", black[turn % 3], black[(turn + 1) % 3]);
    }
    let russian = played(position("--rules russian --captures optional", "W:WKa1:BKa3"), &moves);
    assert_eq!(russian.draw_rule(), Some(DrawRule::NoProgress));
    let pool = played(position("--rules pool --captures optional", "B:WKa3:BKa1"), &moves);
    assert_eq!(pool.outcome(), None);
}

#[test]
fn four_by_four_has_puzzles_and_ballots_under_every_combination() {
    for flags in combinations_on_4x4() {
        let rules = rules(&flags);
        let mut solver = Solver::default();
        let puzzles = json(&format!("puzzle {flags} --count 5 --seed 1"));
        assert_eq!(puzzles.as_array().unwrap().len(), 5, "{flags}");
        for puzzle in puzzles.as_array().unwrap() {
            let start = Checkers::from_fen(rules, puzzle["position"].as_str().unwrap()).unwrap();
            let mut wins = start.legal_moves();
            wins.retain(|&mv| {
                solver.move_value(&start, mv, &Limit::default()).unwrap().verdict() == Verdict::Win
            });
            assert_eq!(wins.len(), 1, "{flags}: {start}");
        }
        let ran = run(&format!("{flags} --ballot --two-player --seed 1"), "fen\n");
        assert_eq!(ran.err, "", "{flags}");
        let fen = ran.out.lines().find(|line| line.contains(":W") && !line.contains(' ')).unwrap();
        let value = solver.value(&Checkers::from_fen(rules, fen).unwrap(), &Limit::default());
        assert_eq!(value.unwrap().verdict(), Verdict::Draw, "{flags}");
    }
}

#[test]
fn a_table_answers_only_under_its_own_rules() {
    let tables = Tables::default();
    let russian = TableKind::of(rules("--rules russian")).unwrap();
    tables.build(russian, 2, &Limit::default()).unwrap();
    let kings = |flags| position(flags, "W:WKa1:BKb8");
    assert!(tables.value(&kings("--rules russian")).is_some());
    for flags in [
        "",
        "--rules pool",
        "--rules brazilian",
        "--rules russian --giveaway",
        "--rules russian --captures longest",
        "--flying-kings --backward-captures",
    ] {
        assert_eq!(tables.value(&kings(flags)), None, "{flags}");
    }
    let bytes = tables.bytes(russian, 2).unwrap().to_vec();
    assert_eq!(tables.load(Eight, 2, bytes), Err(TableError::Unreadable));
    let giveaway = Solver::default().value(&kings("--giveaway"), &Limit::default());
    assert_eq!(giveaway, Err(Unsolved::TooLarge));
}

/// This file stands for what players have on disk. It must never be edited.
#[test]
fn a_stored_table_of_a_variant_loads() {
    let stored = std::fs::read(data("russian-8x8-2.table")).unwrap();
    let russian = TableKind::of(rules("--rules russian")).unwrap();
    let built = Tables::default();
    built.build(russian, 2, &Limit::default()).unwrap();
    assert_eq!(built.bytes(russian, 2), Some(&stored[..]));
    assert_eq!(Tables::default().load(russian, 2, stored), Ok(()));
}

#[test]
fn a_proof_under_one_variant_is_not_believed_under_another() {
    // Only in Russian does the man go on as a king, and take all three.
    let fen = "W:Wh6,a1:Bd2,c5,g7";
    let mut solver = Solver::default();
    for flags in ["--rules russian", "--rules brazilian", "--rules russian"] {
        let start = position(flags, fen);
        let limit = || Limit::default().with_nodes(200_000);
        assert_eq!(solver.value(&start, &limit()), Solver::default().value(&start, &limit()));
    }
}

#[test]
fn the_listed_ballots_are_only_for_the_usual_rules() {
    let ballot = |flags: &str| {
        let ran = run(&format!("{flags} --ballot --two-player --seed 1"), "");
        let line = ran.out.lines().find(|line| line.starts_with("The ballot is "));
        line.unwrap_or_else(|| panic!("{flags}: {}", ran.err)).to_owned()
    };
    for (usual, other) in [
        ("--size 8", "--rules pool"),
        ("--size 8", "--size 8 --captures optional"),
        ("--size 6", "--size 6 --giveaway"),
    ] {
        // The same seed would draw the same place in the same list.
        assert_ne!(ballot(usual), ballot(other));
    }
}

/// A game as Lidraughts exports one, in which White makes a backward capture.
const EXPORTED: &str = "[Event \"Rated Blitz game\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n\
    [Result \"2-0\"]\n[GameType \"25\"]\n[TimeControl \"180+2\"]\n\n\
    1. g3-f4 { [%clock w0:03:00 B0:03:00] } 1... h6-g5 2. f4xh6 b6-c5 3. c3-b4 d6-e5 \
    4. b4xf4 f6-e5 5. f4xd6 e7:c5 6. e3-d4 2-0\n";

#[test]
fn a_russian_game_is_read_and_written_in_its_own_terms() {
    let home = Home::with_file("a.pdn", EXPORTED);
    let game = &home.json(&["games", "a.pdn"])[0];
    assert_eq!(
        (&game["plies"], &game["result"], &game["error"]),
        (&json!(11), &json!("1-0"), &Value::Null)
    );
    assert_has(&home.run(&["games", "a.pdn"], "").out, "Rated Blitz game: Ann v Bo");

    let written = home.run(&["games", "a.pdn", "--pdn"], "").out;
    for part in ["[White \"Ann\"]", "[Result \"2-0\"]", "[GameType \"25\"]", "4. b4:d6:f4 f6-e5"] {
        assert_has(&written, part);
    }
    assert!(!written.contains("Plyboard"), "{written}");
    home.write("b.pdn", &written);
    assert_eq!(home.json(&["games", "b.pdn"])[0], *game);
}

#[test]
fn other_ways_of_naming_a_variant_give_the_same_game() {
    let last_position = |tags: &str, moves: &str| {
        let home = Home::with_file("a.pdn", format!("{tags}\n{moves} *"));
        let game = home.json(&["games", "a.pdn"])[0].clone();
        assert_eq!(game["error"], Value::Null, "{tags}");
        game["position"].clone()
    };
    let russian = last_position("[GameType \"25\"]", "1. c3-d4 f6-e5 2. d4:f6");
    assert_eq!(last_position("[Variant \"Russian\"]", "1. c3d4 f6e5 2. d4xf6"), russian);
    for game_type in ["25", "25,W,8,8,A0,0", "25,W,8,8,N2,0", "26"] {
        let tag = format!("[GameType \"{game_type}\"]");
        assert_eq!(last_position(&tag, "1. 22-18 11-15 2. 18x11"), russian, "{tag}");
    }
    let pool = last_position("[GameType \"23\"]", "1. 11-15 22-18 2. 15x22");
    assert_eq!(last_position("[GameType \"23,W,8,8,A0,0\"]", "1. c3-d4 f6-e5 2. d4xf6"), pool);
}

#[test]
fn a_file_with_no_game_type_needs_rules_and_says_so() {
    let text = "[White \"Ann\"]\n1. g3-f4 h6-g5 2. f4:h6 b6-c5 3. c3-b4 d6-e5 4. b4:f4 *\n";
    let home = Home::with_file("a.pdn", text);
    assert_has(&home.run(&["games", "a.pdn"], "").err, "--rules");
    for line in [
        "games a.pdn --rules russian",
        "review a.pdn --rules russian",
        "openings a.pdn --rules russian",
        "--open a.pdn --rules russian",
    ] {
        let ran = home.run(&words(line), "");
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    }
    home.run(&words("--open a.pdn --rules russian"), "comment Backward.\nupdate\n");
    assert_has(&home.text("a.pdn"), "[GameType \"25\"]");
    assert_has(&home.text("a.pdn"), "b4:d6:f4 {Backward.}");
    assert_eq!(home.run(&words("--open a.pdn --giveaway"), "").status, 2);
}

#[test]
fn a_game_under_house_rules_is_saved_in_a_way_that_format_1_refuses() {
    let home = Home::new();
    for (index, (flags, tag)) in [
        ("--size 8 --flying-kings", "[PlyboardFormat \"2\"]"),
        ("--giveaway", "[PlyboardFormat \"2\"]"),
        ("--size 6 --backward-captures", "[PlyboardFormat \"2\"]"),
        ("--size 8 --captures longest", "[PlyboardCaptures \"longest\"]"),
        ("--rules pool", "[GameType \"23\"]"),
        ("--rules russian --size 6", "[GameType \"25,W,6,6,A0,0\"]"),
        ("--rules brazilian --captures forced", "[GameType \"26\"]"),
    ]
    .into_iter()
    .enumerate()
    {
        let played = format!("played-{index}.pdn");
        let matched = format!("match-{index}.pdn");
        let first = home.run(&words(&format!("{flags} --two-player --save {played}")), "rules\n");
        let (_, after_board) = first.out.split_once(" to move").unwrap();
        let (_, rules_text) = after_board.split_once('\n').unwrap();
        assert_has(rules_text, "Capture by jumping");
        home.run(&words(&format!("match random random --games 1 {flags} --save {matched}")), "");
        for name in [played, matched] {
            assert_has(&home.text(&name), tag);
            let opened = home.run(&["--open", &name], "rules\n");
            assert_eq!(opened.err, "", "{flags}");
            assert_has(&opened.out, rules_text);
        }
    }
}

/// This file stands for what players have on disk. It must never be edited.
#[test]
fn a_game_saved_in_format_2_opens_whole() {
    let home = Home::with_saved("format-2/flying-giveaway.pdn");
    let ran = home.run(&["--resume"], "fen\nsave again.pdn\n");
    assert_eq!(ran.err, "");
    assert_has(&ran.out, "6x6 giveaway checkers with flying kings, easy. You are Green.");
    assert_has(&ran.out, "B:Wa5:Be1,Kf6\n");
    for line in fixture("format-2/flying-giveaway.pdn").lines().filter(|line| line.starts_with('['))
    {
        assert_has(&home.text("again.pdn"), line);
    }
}

#[test]
fn each_set_of_rules_has_its_own_record_and_puzzles() {
    let home = Home::new();
    let lost = |tags: &str| {
        format!(
            "[Result \"0-1\"]\n[GameType \"21,B,4,4,A0,1\"]\n{tags}[PlyboardLevel \"medium\"]\n\
             [PlyboardSide \"first\"]\n[PlyboardResigned \"first\"]\n\n1. b1-c2 a4-b3 *\n"
        )
    };
    home.store("a.pdn", lost("[PlyboardFormat \"2\"]\n[PlyboardGiveaway \"yes\"]\n"));
    home.run(&words("puzzle --giveaway"), "solution\n");
    let stats = home.json(&["stats"]);
    let entry = |name: &str| {
        let all = stats.as_array().unwrap();
        all.iter().find(|entry| entry["game"] == name).unwrap().clone()
    };
    let usual = entry("4x4 checkers");
    let giveaway = entry("4x4 giveaway checkers");
    assert_eq!((&usual["losses"], &usual["puzzle_rating"]), (&json!(0), &json!(800)));
    assert_eq!(giveaway["losses"], 1);
    assert!(giveaway["puzzle_rating"].as_i64().unwrap() < 800);
}

#[test]
#[cfg(unix)]
fn a_bot_is_told_the_house_rules_only_where_they_are_in_force() {
    let program = env!("CARGO_BIN_EXE_plyboard");
    for (flags, expected) in [
        ("--size 6", json!({})),
        ("--giveaway", json!({ "giveaway": true })),
        (
            "--rules russian",
            json!({ "rules": "russian", "flying_kings": true, "backward_captures": true }),
        ),
    ] {
        let home = Home::with_file("bot.sh", format!("tee requests | '{program}' bot easy"));
        let args =
            [&["match", "cmd:sh bot.sh", "random", "--games", "2"], &words(flags)[..]].concat();
        assert_eq!(home.json(&args)["forfeits"], json!([0, 0]), "{flags}");
        let request: Value =
            serde_json::from_str(home.text("requests").lines().next().unwrap()).unwrap();
        for field in ["rules", "flying_kings", "backward_captures", "giveaway"] {
            assert_eq!(request[field], expected[field], "{flags}: {field}");
        }
    }
}

#[test]
fn the_computer_does_not_claim_a_game_of_giveaway_that_it_has_lost() {
    let ran = run("--giveaway --captures forced --position B:Wd3:Bb1 --coach", "b1-c2\n");
    assert_has(&ran.out, "It saw that this move loses the game.");
    assert_has(&ran.out, "Result: Green wins");
}

/// A Russian game that is also legal in English draughts, and does not say which it is.
const DOUBTFUL_GAME: &str =
    "[White \"Ivan\"] [Black \"Petr\"] [Result \"2-0\"] 1. c3-d4 f6-e5 2. d4:f6 g7:e5 2-0";

#[test]
fn a_pasted_game_that_names_no_rules_takes_the_house_rules_of_8x8() {
    let russian = run("--rules russian", format!("setup {DOUBTFUL_GAME}\n"));
    assert_has(&russian.out, "Ivan v Petr");
    assert_has(&russian.out, "g7:e5");
    let english_game = "setup [Event \"Club\"] 1. 11-15 22-18 *\nplay\nrules\n";
    assert!(!run("--size 8 --giveaway", english_game).out.contains("Leave your opponent"));
    assert_has(&run("--giveaway", english_game).out, "Leave your opponent with no move");
}

#[test]
fn a_game_in_letters_that_names_no_rules_is_not_taken_for_english_in_silence() {
    let home = Home::with_file("a.pdn", DOUBTFUL_GAME);
    assert_has(&home.run(&words("games a.pdn"), "").err, "say so with --rules");
    for name in ["russian", "english"] {
        assert_eq!(home.run(&["games", "a.pdn", "--rules", name], "").err, "");
    }
}

#[test]
fn a_list_names_the_first_mover_first_when_the_sides_are_renamed() {
    let game = "[Black \"Gil\"] [White \"Hal\"] [GameType \"23,W,8,8,A0,0\"] 1. c3-d4 f6-e5 1-0";
    assert_has(&Home::with_file("a.pdn", game).run(&words("games a.pdn"), "").out, "Hal v Gil");
}

#[test]
fn stats_list_rules_under_which_only_puzzles_were_tried() {
    let home = Home::new();
    home.run(&words("puzzle --flying-kings --giveaway"), "solution\n");
    let stats = home.json(&["stats"]);
    let last = stats.as_array().unwrap().last().unwrap();
    assert_eq!(last["game"], "4x4 giveaway checkers with flying kings");
    assert!(last["puzzle_rating"].as_i64().unwrap() < 800);
}

#[test]
fn a_flight_by_a_piece_that_cannot_fly_is_refused_by_that_rule() {
    for (flags, mv, refusal) in [
        (
            "--rules brazilian --position W:Wb6:Bc7,f6,h8",
            "b6:d8:g5",
            "b6xd8xg5: a man that reaches",
        ),
        ("--size 6 --position B:Wc3,f6:BKa1", "a1xd4", "A1xD4: kings do not fly"),
    ] {
        let ran = run(&format!("{flags} --two-player"), format!("{mv}\n"));
        assert_has(&(ran.out + &ran.err), refusal);
    }
}
