//! The rules and the notation, through the library.

use std::collections::HashSet;

use crate::common::{assert_has, checkers, checkers_starts, kalah_starts, played, playout, seeded};
use plyboard::BoardSize::{Eight, Four, Six};
use plyboard::{
    Captures, Checkers, CheckersRules, DrawRule, Game, Kalah, MoveError, Notation, Outcome, Piece,
    Pit, Side, Square, perft,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[test]
fn a_win_on_the_40th_ply_is_a_win() {
    let start = checkers(Four, "B:WKc4:BKb1");
    let shuffle = "B1-A2 C4-D3 A2-B1 D3-C4 ".repeat(9) + "B1-A2 C4-D3 A2-B1";
    assert_eq!(played(start, &shuffle).outcome(), None);
    let drawn = played(start, &format!("{shuffle} D3-C4"));
    assert_eq!(drawn.outcome(), Some(Outcome::Draw));
    assert_eq!(drawn.position().legal_moves().len(), 0);

    let start = checkers(Four, "B:WKd3:BKb1");
    let won = played(start, &("B1-A2 D3-C4 A2-B1 C4-D3 ".repeat(9) + "B1-A2 D3-C4 A2-B3 C4xA2"));
    assert_eq!(won.moves().len(), 40);
    assert_eq!(won.outcome(), Some(Outcome::Win(Side::Second)));
}

#[test]
fn the_reachable_4x4_positions_are_as_many_as_published() {
    for (captures, boards, with_plies) in
        [(Captures::Optional, 4302, 28_463), (Captures::Forced, 2409, 14_824)]
    {
        let mut stack = vec![Checkers::new(CheckersRules::new(Four).with_captures(captures))];
        let mut seen: HashSet<_> = stack.iter().copied().collect();
        while let Some(position) = stack.pop() {
            for mv in position.legal_moves() {
                let next = position.play(mv);
                if seen.insert(next) {
                    stack.push(next);
                }
            }
        }
        let texts: HashSet<_> = seen.iter().map(Checkers::to_string).collect();
        assert_eq!(texts.len(), boards);
        let texts_with_plies: HashSet<_> =
            seen.iter().map(|position| (position.to_string(), position.plies_left())).collect();
        assert_eq!(texts_with_plies.len(), with_plies);
        assert_eq!(seen.iter().map(Game::key).collect::<HashSet<_>>().len(), boards);
    }
}

#[test]
fn the_third_occurrence_draws_but_not_on_4x4() {
    let start = checkers(Eight, "B:WK32:BK1");
    assert_eq!(played(start, "1-5 32-28 5-1 28-32 1-5 32-28 5-1").outcome(), None);
    let game = played(start, &"1-5 32-28 5-1 28-32 ".repeat(2));
    assert_eq!(game.outcome(), Some(Outcome::Draw));
    assert_eq!(game.draw_rule(), Some(DrawRule::Repetition));
    assert_eq!(
        played(checkers(Four, "B:WKc4:BKb1"), &"B1-A2 C4-D3 A2-B1 D3-C4 ".repeat(4)).outcome(),
        None
    );
}

#[test]
fn forty_quiet_moves_each_draw_and_a_man_resets_the_count() {
    // Rounds of four and ten moves meet again only every twenty.
    let black = ["1-5", "5-9", "9-6", "6-1"];
    let white =
        ["32-28", "28-24", "24-20", "20-16", "16-19", "19-23", "23-26", "26-31", "31-27", "27-32"];
    let moves: Vec<_> = (0..40).flat_map(|n| [black[n % 4], white[n % 10]]).collect();
    let start = checkers(Eight, "B:WK32,29:BK1,4");
    assert_eq!(played(start, &moves[..79].join(" ")).outcome(), None);
    assert_eq!(played(start, &moves.join(" ")).draw_rule(), Some(DrawRule::NoProgress));
    assert_eq!(played(start, &(moves[..79].join(" ") + " 29-25")).outcome(), None);
}

#[test]
fn a_crowded_board_lists_every_capture_path() {
    let position = checkers(Eight, "B:W6,7,8,14,15,16,22,23,24:BK1,K9,K17,K25");
    let moves = position.legal_moves();
    let texts: HashSet<_> = moves.iter().map(|&mv| position.write_move(mv)).collect();
    assert_eq!(moves.len(), 34);
    assert_eq!(texts.len(), moves.len());
    for mv in moves {
        assert_eq!(position.parse_move(&position.write_move(mv)), Ok(mv));
        assert_eq!(position.play(mv).piece_count(Side::Second) as usize, 9 - mv.jumps());
    }
}

#[test]
fn typed_moves_are_read_generously() {
    let small = Checkers::default();
    for text in ["b1-a2", " B1xA2 ", "b1:a2", "B1–A2", "b1 a2", "b1a2", "b1 - a2"] {
        assert_eq!(small.write_move(small.parse_move(text).unwrap()), "B1-A2", "{text}");
    }
    let large = Checkers::new(CheckersRules::new(Eight));
    for (text, mv) in [
        ("1115", "11-15"),
        ("914", "9-14"),
        ("c3d4", "11-15"),
        ("09 13", "9-13"),
        ("11-d4", "11-15"),
    ] {
        assert_eq!(large.write_move(large.parse_move(text).unwrap()), mv);
    }
    let jump = checkers(Eight, "B:W14,16,23:B9,11");
    assert_eq!(jump.write_move(jump.parse_move("9x27").unwrap()), "9x18x27");
    let fork = checkers(Eight, "B:W6,7,14,15:B2");
    assert_eq!(
        fork.parse_move("2x18"),
        Err(MoveError::Ambiguous("\"2x18\" could be 2x9x18 or 2x11x18".into()))
    );
}

#[test]
fn a_refusal_names_its_cause() {
    for (size, fen, text, cause) in [
        (Four, "B:Wa4,c4:Bb1,d1", "A4-B3", "A4 is not your piece"),
        (Four, "B:Wa4,c4:Bb1,d1", "A2-B3", "there is no piece on A2"),
        (Four, "B:Wa4,c4:Bb1,c2", "B1-C2", "square C2 is taken"),
        (Four, "B:Wa4:Bd3", "D3-C2", "men cannot move backward"),
        (Four, "B:Wa4,c4:Bb1,d1", "B1-B2", "diagonally"),
        (Four, "B:Wa4,c4:Bb1,d1", "B1xD3", "no enemy piece on C2"),
        (Four, "B:Wc4:Bd1", "D1-A4", "too far"),
        (Four, "B:Wa4,c4:Bb1,d1", "E1-D2", "no square \"E1\""),
        (Four, "B:Wa4,c4:Bb1,d1", "B1", "give the square"),
        (Four, "B:Wa4,c4:Bd1,c2", "D1", "blocked"),
        (Six, "B:Wb2:Ba1,e1", "E1-F2", "a capture is compulsory"),
        (Eight, "B:W14,16,23:B9,11", "9x18", "must be finished, as 9x18x27"),
        (Eight, "B:W26,27:B22", "22x31x24", "crowning ends the move"),
    ] {
        assert_has(&checkers(size, fen).parse_move(text).unwrap_err().to_string(), cause);
    }
    let kalah = *played(Kalah::default(), "3").position();
    assert_eq!(kalah.parse_move("3"), Err(MoveError::Illegal("hole 3 is empty".into())));
    assert_has(&kalah.parse_move("7").unwrap_err().to_string(), "there is no hole 7");
}

#[test]
fn a_bad_position_names_its_cause() {
    for (fen, cause) in [
        ("B:Wa4", "a W list and a B list"),
        ("X:Wa4:Bb1", "must be B or W"),
        ("B:Wa1:Bb1", "light square"),
        ("B:Wc2:Bc2", "given twice"),
        ("B:Wb1:Bc2", "crowning row"),
        ("B:W:B", "no pieces"),
    ] {
        assert_has(
            &Checkers::from_fen(CheckersRules::new(Four), fen).unwrap_err().to_string(),
            cause,
        );
    }
    for (text, cause) in
        [("S:1,0:1,1,0", "must be equal"), ("S:200,0:200,0", "not 400"), ("S:1:1", "1 to 8 holes")]
    {
        assert_has(&text.parse::<Kalah>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_position_is_set_up_from_its_pieces() {
    let green = Piece::Man(Side::First);
    let red = Piece::Man(Side::Second);
    let set_up = |pieces: &[(u8, u8, Piece)]| {
        let placed =
            pieces.iter().map(|&(file, row, piece)| (Square::new(file, row).unwrap(), piece));
        Checkers::from_pieces(CheckersRules::new(Four), Side::Second, placed)
    };
    let king = Piece::King(Side::First);
    assert_eq!(
        set_up(&[(1, 0, green), (0, 3, king), (2, 3, red)]),
        Ok(checkers(Four, "W:Wc4:Bb1,Ka4"))
    );
    for (pieces, cause) in [
        (&[(0, 0, green)][..], "A1 is a light square"),
        (&[(5, 0, green)], "F1 is off the 4x4 board"),
        (&[(2, 1, green), (2, 1, red)], "C2 is given twice"),
        (&[(1, 0, red)], "B1, in its crowning row"),
        (&[], "no pieces"),
    ] {
        assert_has(&set_up(pieces).unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_position_is_set_up_from_its_beans() {
    let set_up = |south: &[u8], north: &[u8]| Kalah::from_beans(Side::Second, [south, north]);
    assert_eq!(set_up(&[1, 2, 9], &[2, 0, 3]).unwrap().to_string(), "N:1,2,9:2,0,3");
    for (refused, cause) in [
        (set_up(&[1, 0], &[1, 1, 0]), "must be equal"),
        (set_up(&[], &[]), "1 to 8 holes"),
        (set_up(&[1; 10], &[1; 10]), "not 9"),
        (set_up(&[0, 0], &[0, 0]), "beans, not 0"),
        (set_up(&[255, 0], &[1, 0]), "not 256"),
        ("S:300,0:0,0".parse(), "not 300"),
    ] {
        assert_has(&refused.unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_restarted_position_has_its_counts_at_zero() {
    let start = checkers(Four, "B:WKc4:BKb1");
    let later = *played(start, "B1-A2 C4-D3 A2-B1 D3-C4").position();
    assert_eq!(later.plies_left(), Some(36));
    assert_eq!(later.restarted(), start);
}

/// What must hold at every position of every game.
fn check_position<G: Notation>(position: &G) {
    let moves = position.legal_moves();
    assert_eq!(moves.is_empty(), position.outcome().is_some(), "{position}");
    let replies: usize = moves.iter().map(|&mv| position.play(mv).legal_moves().len()).sum();
    assert_eq!(perft(position, 2), replies as u64);
    for mv in moves {
        assert_eq!(position.parse_move(&position.write_move(mv)), Ok(mv));
    }
}

fn all_beans(position: &Kalah) -> u32 {
    let side = |side| {
        position.holes().map(|hole| u32::from(position.beans(side, hole))).sum::<u32>()
            + u32::from(position.pot(side))
    };
    side(Side::First) + side(Side::Second)
}

fn check_checkers_game(start: Checkers, choices: &[u8]) {
    let game = playout(start, choices);
    for (pair, mv) in game.positions().windows(2).zip(game.moves()) {
        let before = pair[0];
        let after = pair[1];
        let mover = before.turn();
        let rival = mover.other();
        check_position(&after);
        assert_eq!(after.turn(), rival);
        assert_eq!(after.piece_count(mover), before.piece_count(mover));
        assert_eq!(after.piece_count(rival) + mv.jumps() as u32, before.piece_count(rival));
        let read_back = Checkers::from_fen(start.rules(), &after.to_string()).unwrap();
        assert_eq!(read_back.key(), after.key());
    }
}

fn check_kalah_game(start: Kalah, choices: &[u8]) {
    let game = playout(start, choices);
    for (pair, &hole) in game.positions().windows(2).zip(game.moves()) {
        let before = pair[0];
        let after = pair[1];
        check_position(&after);
        assert_eq!(all_beans(&after), all_beans(&start));
        let read_back: Kalah = after.to_string().parse().unwrap();
        assert_eq!(read_back.with_empty_capture(start.empty_capture()), after);

        let mover = before.turn();
        let sowing = before.sowing(hole);
        let dropped = |pit| sowing.path().iter().filter(|&&other| other == pit).count() as u8;
        let gained = dropped(Pit::Pot(mover)) + sowing.captured() + sowing.swept(mover);
        assert_eq!(after.pot(mover), before.pot(mover) + gained);
        let ends_in_pot = sowing.path().last() == Some(&Pit::Pot(mover));
        assert_eq!(after.turn() == mover, ends_in_pot);
        if sowing.captured() == 0 && after.outcome().is_none() {
            let rival = mover.other();
            for other in before.holes() {
                let sown = dropped(Pit::Hole(rival, other));
                assert_eq!(after.beans(rival, other), before.beans(rival, other) + sown);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn checkers_games_keep_their_invariants(
        start in select(checkers_starts()),
        choices in vec(any::<u8>(), 150),
    ) {
        check_checkers_game(start, &choices);
    }

    #[test]
    fn kalah_games_conserve_beans_and_match_sowing_by_hand(
        start in select(kalah_starts()),
        choices in vec(any::<u8>(), 200),
    ) {
        check_kalah_game(start, &choices);
    }
}

/// A pattern for any short text, for text like a move, and for text like a position.
const TYPED_TEXT: &str =
    "(?s).{0,12}|[a-hK0-9x:, -]{0,24}|[BWS]:W?[Ka-d0-9,-]{0,9}:B?[Ka-d0-9,-]{0,9}";

fn check_parsers(text: &str) {
    let mut errors = Vec::new();
    for start in checkers_starts() {
        match start.parse_move(text) {
            Ok(mv) => assert!(start.legal_moves().contains(&mv)),
            Err(error) => errors.push(error.to_string()),
        }
        match Checkers::from_fen(start.rules(), text) {
            Ok(position) => check_position(&position),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if let Err(error) = Kalah::default().parse_move(text) {
        errors.push(error.to_string());
    }
    match text.parse::<Kalah>() {
        Ok(position) => check_position(&position),
        Err(error) => errors.push(error.to_string()),
    }
    for error in errors {
        assert!(!error.is_empty());
        assert!(!error.contains(char::is_control), "{error:?}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn parsers_answer_any_text_without_echoing_controls(text in TYPED_TEXT) {
        check_parsers(&text);
    }
}
