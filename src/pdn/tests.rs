//! Reading untidy PDN, and writing what can be read back.

use plyboard::{BoardSize, Captures, Checkers, CheckersRules, History, Kalah, Level, Side};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::collection::{Collection, Summary};
use super::encoding::{decode, spliced};
use super::export::Export;
use super::tags::SEATINGS;
use super::write::{pdn, record_pdn};
use crate::control::tests::seeded;
use crate::game::annotation::{Comment, Mark};
use crate::game::facts::{Conclusion, Facts, Kept};
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::scoresheet;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::game::tags::TagEdit;
use crate::rules::Playable;
use crate::rules::any::each_game;

fn open(bytes: impl AsRef<[u8]>) -> anyhow::Result<Collection> {
    Collection::of_text("test.pdn".into(), decode(bytes.as_ref()))
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Summary> {
    open(bytes).unwrap().games().map(Summary::from).collect()
}

const TIDY: &str = "[Event \"Café\"]\n[Result \"1-0\"]\n\n1. 11-15 22-18 2. 15x22 25x18 1-0\n";
const AFTER_TIDY: &str = "B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12";

/// The bytes of `text` in UTF-16, in the byte order of `to_bytes`.
fn utf16(text: String, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_encoding_reads_alike() {
    for bytes in [
        format!("\u{feff}{TIDY}").into_bytes(),
        TIDY.replace('\n', "\r\n").into_bytes(),
        TIDY.replace('\n', "\r").into_bytes(),
        TIDY.chars().map(|c| c as u8).collect(),
        utf16(format!("\u{feff}{TIDY}"), u16::to_le_bytes),
        utf16(format!("\u{feff}{TIDY}"), u16::to_be_bytes),
        utf16(TIDY.into(), u16::to_le_bytes),
        utf16(TIDY.into(), u16::to_be_bytes),
    ] {
        assert_eq!(read(bytes), read(TIDY));
    }
    assert_eq!(read(TIDY)[0].title, "Café");
    let russian = TIDY.replace("Café", "Чемпионат города");
    assert_eq!(read(encoding_rs::WINDOWS_1251.encode(&russian).0), read(&russian));
}

/// Each of these is the game of [`TIDY`], and must leave the game after it alone.
const UNTIDY: [(&str, &str); 34] = [
    ("no tags", "1. 11-15 22-18 2. 15x22 25x18 *"),
    (
        "a title",
        "My 20 best games, 1990-1995: the 11-15 opening\n1. Early days\n[Event \"a\"] 11-15 22-18 15x22 25x18",
    ),
    ("a title in brackets", "[Club games] (vol. 2)\n\n[Event \"a\"] 11-15 22-18 15x22 25x18"),
    (
        "blank lines",
        "\n\n[Event \"a\"]\n\n[Black \"b\"]\n\n[Event \"c\"]\n\n1. 11-15\n\n22-18 2. 15x22 25x18\n\n",
    ),
    ("a repeated tag", "[Event \"a\"]\n[Black \"b\"]\n[Event \"c\"]\n11-15 22-18 15x22 25x18"),
    ("tags on one line", "[Event \"a\"][GameType \"21\"] [ Round  \"1\" ] 11-15 22-18 15x22 25x18"),
    ("backslashes", "[Site \"D:\\club\\\"] [Event \"a \\\"b\\\" [c]\"] 11-15 22-18 15x22 25x18"),
    ("no quotes", "[Event \"a\"]\n[Round 1]\n[FEN “B:W21-32:B1-12”]\n11-15 22-18 15x22 25x18"),
    ("a date for a title", "25-12-2026\n[Event \"a\"] 11-15 22-18 15x22 25x18"),
    (
        "prose between tags",
        "[Event \"a\"]\nfrom page 12. of the book\n[Round \"1\"] 11-15 22-18 15x22 25x18",
    ),
    ("bare quotes", "[Event \"the \"big\" match\"] 11-15 22-18 15x22 25x18"),
    ("a result into the next tag", "[Event \"a\"] 11-15 22-18 15x22 25x18 1/2-1/2"),
    ("dotted numbers", "1.11-15 1...22-18 2. 15x22 2. ... 25x18 *"),
    ("numbers without dots", "1 11-15 22-18 2 15x22 25x18 *"),
    ("leading zeros", "01. 11-15 22-18 02. 15x22 25x18 *"),
    ("wrong signs", "11x15 22:18 15-22 25–18 *"),
    ("spaces in moves", "11 - 15 22- 18 15 x 22 25x18 *"),
    ("algebraic squares", "c3-d4 F6-E5 d4xf6 g7e5 *"),
    ("comments", "11-15 {a [Tag \"x\"] (inside} 22-18 % 9-13 (\n% 9-14\n15x22 25x18 ; 8-11\n*"),
    ("nested variations", "11-15 (9-14 {)} (10-14 (12-16))) 22-18 15x22 25x18 *"),
    ("prose in brackets", "11-15 (wins 50% of games, 1-0 mostly) 22-18 15x22 25x18 *"),
    ("marks", "11-15!? $1 22-18$14 15x22* 25x18 (!) ?? *"),
    ("prose stuck to the last move", "11-15 22-18 15x22 25x18Drawn after 3 hours. 1/2-1/2"),
    ("prose before the moves", "[Event \"a\"]\nThe Single Corner\n1. 11-15 22-18 2. 15x22 25x18 *"),
    ("prose after the result", "11-15 22-18 15x22 25x18 1-0 on time after 40 moves\n"),
    ("a set-up with ranges", "[FEN \" B : B1-12 : W 21 - 31, 32 .\"] 11-15 22-18 15x22 25x18"),
    ("no signs", "1. 1115 2218 2. 1522 2518 0-0"),
    ("no signs or dots", "[Event \"a\"] 1 1115 2218 2 1522 2518 *"),
    ("wide dashes", "11－15 22﹣18 15x22 25x18 1/2－1/2"),
    ("a set-up among the moves", "/FEN \"B:W21–32:B1–12:H0:F1\"/ 11-15 22-18 15x22 25x18 *"),
    ("a set-up in brackets", "11-15 (/FEN \"B:W9:B1\"/ 1-6) 22-18 15x22 25x18 *"),
    ("a short game type", "[GameType \"21,B,8,8\"][Result \"0-0\"] 11-15 22-18 15x22 25x18 *"),
    ("a mirrored board", "[GameType \"21, b, 8, 8, N0, 1\"] 11-15 22-18 15x22 25x18 *"),
    ("empty tags", "[FEN \"\"][GameType \"\"] 11-15 22-18 15x22 25x18"),
];

#[test]
fn untidy_games_read_correctly() {
    for (kind, text) in UNTIDY {
        let games = read(format!("{text}{TIDY}"));
        assert_eq!(games.len(), 2, "{kind}");
        for game in games {
            assert_eq!((game.plies, game.error, game.warnings), (4, None, vec![]), "{kind}");
            assert_eq!(game.position.as_deref(), Some(AFTER_TIDY), "{kind}");
        }
    }
}

#[test]
fn a_title_that_names_an_opening_is_not_a_game() {
    for title in
        ["11-15 Openings", "10-14 22-18: the Denny", "5-9 problems\nof 1990", "Part 1. 11-15 games"]
    {
        let games = read(format!("{title}\n\n{TIDY}{title}\n{TIDY}"));
        assert_eq!(games.len(), 2, "{title}");
        for game in games {
            assert_eq!((game.plies, game.error), (4, None), "{title}");
            assert!(game.warnings[0].contains("is read as a title"), "{title}");
        }
    }
    for game in [
        "11-15 22-18",
        "11-15 22-18 Drawn *",
        "11-15\n22-18 Drawn",
        "1. 11-15 1... 22-18 Drawn",
        "11-15 22-18 l5x22",
    ] {
        let plies: Vec<_> = read(format!("{game}\n{TIDY}")).iter().map(|game| game.plies).collect();
        assert_eq!(plies, [2, 4], "{game}");
    }
}

#[test]
fn every_way_of_naming_the_squares_gives_the_same_game() {
    for (game_type, fen, moves) in [
        ("W,8,8,N2,0", "W:W21-32:B1-12", "22-18 11-15 18x11 8x15"),
        ("B,8,8,N0", "B:W21-32:B1-12", "10-14 23-19 14x23 28x19"),
        ("W,8,8,A0,0", "?", "c3-d4 f6-e5 d4xf6 g7xe5"),
        ("B,8,8,A3,0", "?", "f6-e5 c3-d4 e5xc3 b2xd4"),
        ("B,8,8,A0,1", "?", "f3-e4 c6-d5 e4xc6 b7xd5"),
    ] {
        let game = &read(format!("[GameType \"21,{game_type}\"][FEN \"{fen}\"] {moves} *"))[0];
        assert_eq!(
            (game.position.as_deref(), game.warnings.len()),
            (Some(AFTER_TIDY), 1),
            "{game:?}"
        );
    }
}

#[test]
fn a_set_up_after_some_moves_starts_the_game_there_with_a_warning() {
    let text = "11-15 22-18 /FEN \"B:W14,23,32:B9\"/ 9x18 {first leg} 18x27 *";
    assert!(read(text)[0].warnings[0].contains("starts from this set-up"));
    assert!(rewritten(text).ends_with("{11-15 22-18} 1. 9x18x27 {first leg} * "));
}

/// Reading each link of the chain to its end would take hours.
#[test]
fn a_long_chain_of_squares_is_not_a_move() {
    let game = &read(format!("[Event \"a\"] {}11-2026 *", "11- ".repeat(500_000)))[0];
    assert!(game.error.as_ref().unwrap().contains("\"11-\" is not a move"));
}

/// Looking for the end of each bracket as far as the end of the text would take minutes.
#[test]
fn brackets_that_close_in_their_line_comments_are_read_in_linear_time() {
    for brackets in ["(;)", "(;)\n", "(;) (;)\n"] {
        let game = &read(format!("11-15 {}\n22-18 *", brackets.repeat(30_000)))[0];
        assert_eq!((game.plies, &game.error), (2, &None));
    }
}

#[test]
fn set_ups_without_moves_stay_apart() {
    for between in ["\n\n", "\n", " "] {
        let games = read(
            [
                "[Event \"a\"]\n[FEN \"W:W27:BK31\"]",
                "[Event \"b\"]\n[FEN \"B:W:B1\"]",
                "[Event \"c\"]\n[FEN \"B:W9:B\"]",
            ]
            .join(between),
        );
        let found: Vec<_> =
            games.iter().map(|game| (&*game.title, game.position.as_deref().unwrap())).collect();
        assert_eq!(found, [("a", "W:W27:BK31"), ("b", "B:W:B1"), ("c", "B:W9:B")]);
    }
}

#[test]
fn a_bad_game_spoils_only_itself_and_names_its_cause() {
    for (text, plies, error) in [
        ("11-15 22-18\n9-13 *", 2, "game 1, line 2: move 2 (9-13): a capture is compulsory"),
        ("11-15 22-l8 8-11 *", 1, "\"22-l8\" is not a move"),
        ("11-15 22-l8 *", 1, "\"22-l8\" is not a move"),
        ("11-15 22 18 *", 1, "move 1 (22)"),
        ("11-15 22-41 *", 1, "no square \"41\""),
        ("11-15 or else 9-14 *", 1, "\"or\" is not a move"),
        ("11-15 {never closed 22-18 *", 1, "a comment is never closed"),
        ("11-15 (never closed 22-18 *", 1, "a round bracket is never closed"),
        ("[FEN \"B:W9:B1]\n11-15 *", 0, "a tag is not in the form"),
        ("[FEN B:W9:B1\n*", 0, "a tag is not in the form"),
        ("[FEN \"B:W33:B1\"] *", 0, "FEN tag: there is no square \"33\""),
        (
            "32-28 19-23 *",
            0,
            "32 is not your piece (Black is to move); if this is pool, Russian or",
        ),
        ("[FEN \"W:W31-50:B1-20\"] *", 0, "no other kind of draughts, such as"),
        ("[FEN \"B:W14,23,32:B9\"] 9x18 23x14 *", 0, "a jump must be finished"),
        ("[GameType \"21,B,8,8,Q1\"] *", 0, "is not in the form 21,B,8,8,N1,0"),
        ("[GameType \"20\"] 32-28 *", 0, "type 20 is international draughts"),
        ("[GameType \"21\"][GameType \"25\"] *", 0, "gives it another value"),
        ("[PlyboardFormat \"3\"] *", 0, "format 3 needs a newer plyboard"),
        ("[PlyboardFormat \"1\"] 11-15", 1, "cut short"),
        (
            "[FEN \"B:W6,7,14,15,32:B2\"] 2x18 32-28 *",
            0,
            "2x9x18 or 2x11x18, and the later moves do not settle it",
        ),
    ] {
        let games = read(format!("{text}\n{TIDY}{{a comment}}"));
        assert_eq!((games.len(), games[0].plies), (2, plies), "{text}");
        assert!(
            games[0].error.as_ref().is_some_and(|found| found.contains(error)),
            "{text}: {:?}",
            games[0].error
        );
        assert_eq!((games[1].plies, &games[1].error), (4, &None), "{text}");
    }
}

#[test]
fn later_moves_settle_a_short_capture() {
    for (reply, position) in [("15-11", "W:W7,11,28:B26"), ("14-9", "W:W6,9,28:B26")] {
        let game =
            &read(format!("[FEN \"B:W6,7,14,15,32:B2\"] 2x18 32-28 18-23 {reply} 23-26 *"))[0];
        assert_eq!((&game.error, game.position.as_deref()), (&None, Some(position)));
    }
}

#[test]
fn a_man_on_its_crowning_row_becomes_a_king_with_a_warning() {
    let game = &read("[FEN \"W:W2:B30\"] 2-6 *")[0];
    assert_eq!(game.position.as_deref(), Some("B:WK6:BK30"));
    assert!(game.warnings[0].contains("line 1: a man on its crowning row is read as a king"));
}

#[test]
fn a_record_may_play_on_past_a_draw() {
    let game =
        &read(format!("[FEN \"B:WK32:BK1\"] {} 1-6 0-1", "1-5 32-28 5-1 28-32 ".repeat(100)))[0];
    assert_eq!((game.plies, &game.error, game.result), (401, &None, "0-1"));
}

const ANNOTATED: &str = include_str!("../../tests/data/annotated.pdn");

/// The first game of `text` as it is written again, on one line.
fn rewritten(text: &str) -> String {
    let game = open(text).unwrap().game(1).unwrap().session.unwrap();
    each_game!(game, session => Export::of_record(session.record(), session.result()).text)
        .replace('\n', " ")
}

#[test]
fn tags_comments_marks_and_variations_are_kept() {
    assert_eq!(
        rewritten(ANNOTATED),
        "[Event \"Club night\"] [Site \"Home\"] [Date \"1994.08.15\"] [Black \"First\"] \
         [White \"Second\"] [Annotator \"Third\"] [Result \"1/2-1/2\"] [GameType \"21\"]  \
         {Before the first move.} 1. 11-15 {The usual start.} \
         1... 23-19 (1... 22-18 {An exchange.} 2. 15x22 25x18 3. 8-11) \
         (1... 22-18 2. 15x22 {inner variation} 2... 26x17?!) 2. 8-11! \
         22-17! {prose in brackets} 3. 4-8 (3. 9-14 25-22) {3. 9-18 (Not a legal move.)} \
         3... 17-13 1/2-1/2 "
    );
}

#[test]
fn whatever_is_written_among_the_moves_is_kept() {
    for (text, kept) in [
        ("My games, vol. 2\n[Event \"a\"] 11-15 *", "{My games, vol. 2} 1. 11-15 *"),
        ("11-15 % good\n22-18* $14 *", "1. 11-15 {good} 1... 22-18 $7 $14 *"),
        ("11-15 Drawn, at last. 1/2-1/2", "11-15 {Drawn, at last.} 1/2-1/2"),
        ("11-15 1-0 on time\n[Event \"b\"] *", "11-15 {on time} 1-0"),
        ("11-15 *\nTry 9-14 next.\n", "11-15 {Try 9-14 next.} *"),
        ("11-15 ({Or} 9-14 22-18 1-0) *", "11-15 ({Or} 1. 9-14 22-18 {1-0}) *"),
        ("11-15 22-18 9-13 {oops} 18x11 *", "22-18 {9-13 (oops) 18x11} *"),
        ("11-15 or 9-14 *", "11-15 {or 9-14} *"),
        ("11-15 {\x1b[2J} *", "11-15 {\u{fffd}[2J} *"),
    ] {
        let written = rewritten(text);
        assert!(written.trim_end().ends_with(kept), "{written}");
    }
    for (_, text) in UNTIDY.into_iter().chain([("", ANNOTATED)]) {
        assert_eq!(rewritten(&rewritten(text)), rewritten(text));
    }
}

#[test]
fn a_tag_with_an_odd_quote_gets_a_guard_that_is_not_kept() {
    let guard = "[PlyboardGuard \"]\"]";
    for value in ["Óscar", "1990–91", "Дмитрий", "“Open", "5\\\" men"] {
        let written = rewritten(&format!("[Event \"{value}\"] 11-15 *"));
        assert!(written.starts_with(&format!("[Event \"{value}\"] [Result \"*\"] {guard}")));
        assert_eq!(rewritten(&written), written);
        assert!(!rewritten(&written.replace(value, "Open")).contains(guard));
    }
    for value in ["Pérez", "the \\\"big\\\" match", "“Open”"] {
        assert!(!rewritten(&format!("[Event \"{value}\"] 11-15 *")).contains(guard), "{value}");
    }
}

#[test]
fn an_inner_variation_is_written_after_the_outer_one_and_read_back_into_it() {
    let nested = "11-15 (9-14 {a} 22-18 ({b} 22-17 11-15 (5-9)) {c} 5-9) {d} 23-19 *";
    let flat = "1. 11-15 (1. 9-14 {a} 1... 22-18 2. 5-9) \
                ({b} 1. 9-14 {inner variation} 1... 22-17 2. 11-15) \
                (1. 9-14 22-17 {inner variation} 2. 5-9) \
                ({c} 1. 9-14 {inner variation}) {d} 1... 23-19 * ";
    assert!(rewritten(nested).ends_with(flat), "{}", rewritten(nested));
    assert_eq!(tree_of_text(flat), tree_of_text(nested));
}

#[test]
fn variations_that_start_alike_stay_as_they_were_written() {
    for text in [
        "1. 11-15 (1. 9-14! 22-18) (1. 9-14? 22-17) (1. 9-14 22-17) (1. 9-14) *",
        "1. 11-15 (1. 9-14 22-18 2. 5-9) (1. 9-14 22-17) ({Intro three} 1. 9-14 22-18 {x}) *",
        "1. 11-15 (1. 9-14 22-18 (1... 22-18 {alt} 2. 10-15) 2. 5-9 (2. 11-15)) 1... 23-19 *",
        "1. 11-15 (1. 11-15 {inner variation} 1... 22-18) (1. 9-14 {inner variation}) *",
    ] {
        let game = open(text).unwrap().game(1).unwrap().session.unwrap();
        let stored = each_game!(game, session => record_pdn(session.record(), None, Vec::new()));
        assert!(stored.replace('\n', " ").contains(text), "{stored}");
        assert_eq!(tree_of_text(&rewritten(text)), tree_of_text(text));
    }
}

#[test]
fn a_command_is_on_one_line_for_other_programs() {
    for length in 40..70 {
        let text = format!("11-15 {{{} [%emt 0:00:02]}} *", "x".repeat(length));
        let collection = open(text).unwrap();
        let selection = super::find::Selection::new(vec![collection.into()], Default::default());
        let hit = selection.hits().next().unwrap();
        assert!(hit.export().text.contains("[%emt 0:00:02]}"), "{length}");
    }
}

#[test]
fn punctuation_is_changed_only_where_it_would_mislead_checkerboard() {
    let small_board = "[GameType \"21,B,4,4,A0,1\"]";
    for (text, written) in [
        ("11-15 {a (b)} (9-14 {c (d) 1-0})", "{a (b)} (1. 9-14 {c [d] 1-0})"),
        ("11-15 {[%clk 0:01:00] \"a\"} 23-19 {[%clk 0:01:00]}", "{[%clk 0:01:00] 'a'}"),
        ("11-15 {\"a\"} 23-19 {[b] \"c\"}", "{\"a\"} 1... 23-19 {[b] \"c\"}"),
        ("11-15 {[a]} (9-14 {(\"b\")})", "{[a]} (1. 9-14 {['b']})"),
        (&format!("{small_board} b1-c2 (b1-a2 {{(a) [\"b\"]}})"), "{(a) [\"b\"]}"),
    ] {
        assert!(rewritten(text).contains(written), "{}", rewritten(text));
    }
}

/// Every move of `record` with its depth and its notes, which together give the whole tree.
fn tree<G: Playable>(record: &Record<G>) -> Vec<String> {
    let mut lines = Vec::new();
    for listed in scoresheet(record) {
        let position = record.position(listed.node);
        lines.push(format!("{} {position} {:?}", listed.depth, record.annotation(listed.node)));
    }
    lines
}

/// The [`tree`] of the first game of `text`.
fn tree_of_text(text: &str) -> Vec<String> {
    let game = open(text).unwrap().game(1).unwrap().session.unwrap();
    each_game!(game, session => tree(session.record()))
}

/// Grows a tree from `start`, and checks that it is read back as it was. Each of the `steps` chooses a
/// node, a move from there, and which notes that move gets. Returns the text for other programs.
fn check_tree_round_trip<G: Playable>(start: G, steps: &[(Index, Index, u8)]) -> String {
    let mut record = Record::new(start);
    let mut nodes = vec![NodeId::START];
    for &(node, mv, notes) in steps {
        let parent = *node.get(&nodes);
        let moves = record.position(parent).legal_moves();
        // This may repeat a move that the node has already, as a file may.
        let node = record.add(parent, *mv.get(&moves));
        nodes.push(node);
        let main = record.alternatives(node)[0];
        match notes {
            0 => record.annotate(node).comment = Comment::of("[%emt 0:00:02] a comment"),
            1 => record.annotate(node).marks = vec![Mark(1), Mark(14)],
            2 if node != main => record.annotate(node).preface = Comment::of("a preface"),
            3 if node != main => record.annotate(main).afterword = Comment::of("an afterword"),
            _ => {}
        }
    }
    let stored = record_pdn(&record, None, Vec::new());
    assert_eq!(tree_of_text(&stored), tree(&record), "{stored}");
    let exported = Export::of_record(&record, None).text;
    assert_eq!(tree_of_text(&exported), tree(&record), "{exported}");
    exported
}

fn check_round_trip<G: Playable>(start: G, settings: Settings, choices: &[u8], event: &str) {
    let begin = |start| Session::new(&History::new(start), settings);
    let mut game = begin(start);
    for &choice in choices {
        let position = *game.position();
        let moves = position.legal_moves();
        match choice {
            0..=3 if game.history().moves().len() > 2 => game = begin(position.restarted()),
            4..=20 => {
                let _ = game.undo();
            }
            _ if game.outcome().is_some() => {}
            21 => game.conclude(Conclusion::Resigned(game.acting_side())),
            _ => game.play(moves[usize::from(choice) % moves.len()]).unwrap(),
        }
    }
    game.edit_tag(&TagEdit::read(&format!("Site <{event}>")).unwrap()).unwrap();
    // A game that is read from a file is a saved one.
    let facts = Facts { kept: Kept::AsPlayed, ..game.facts().clone() };
    let session = Session::of(game.record().clone(), facts);
    let text = pdn(&session);
    let record = open(&text).unwrap().game(1).unwrap();
    assert_eq!((record.error, record.warnings), (None, vec![]), "{text}");
    assert_eq!(each_game!(record.session.unwrap(), read => whole(&read)), whole(&session));
}

/// All that there is to a game, apart from how its nodes are numbered.
fn whole<G: Playable>(session: &Session<G>) -> String {
    let facts = session.facts();
    let record = session.record();
    let finish =
        facts.finish.map(|(end, result)| (record.history_to(end.node), end.conclusion, result));
    let play = (
        session.history(),
        facts.now.conclusion,
        &facts.undone,
        finish,
        facts.settings,
        facts.is_helped,
        facts.kept,
    );
    format!("{play:?} {:?} {}", record.tags, pdn(session))
}

#[test]
fn a_game_is_added_in_the_files_own_encoding_and_line_endings() {
    let utf16 = utf16(format!("\u{feff}{TIDY}"), u16::to_le_bytes);
    let appended = |old: &[u8], more| {
        let end = decode(old).len();
        spliced(old, end..end, &format!("\n\n{more}"))
    };
    let latin: Vec<_> = TIDY.chars().map(|c| c as u8).collect();
    for old in
        [TIDY.replace('\n', "\r\n").into_bytes(), TIDY.trim_end().into(), utf16, latin.clone()]
    {
        let all = appended(&old, TIDY).unwrap();
        assert!(all.starts_with(&old) && all.contains(&b'\r') == old.contains(&b'\r'));
        assert_eq!(read(all), read(TIDY.repeat(2)));
    }
    assert!(appended(&latin, "{Чемпионат}").unwrap_err().to_string().contains("lacks a character"));
}

/// What a list of the games in `bytes` shows, with every warning and error.
fn all_that_is_shown(bytes: &[u8]) -> String {
    let collection = match open(bytes) {
        Ok(collection) => collection,
        Err(error) => return format!("{error:#}"),
    };
    let mut shown = String::new();
    for game in collection.games().map(Summary::from) {
        shown += &format!("{}{:?}", game.row(), game.warnings);
        shown += &game.error.unwrap_or_default();
    }
    shown
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_game_survives_writing_and_reading(
        size in select(&[BoardSize::Four, BoardSize::Six, BoardSize::Eight]),
        (option, limit, holes, beans) in (any::<bool>(), 1..=255u8, 1..=8u8, 1..=12u8),
        level in select(vec![Level::Random, Level::Hard, Level::EXPERT, Level::Depth(9), Level::Expert(std::time::Duration::from_millis(70))]),
        (seating, seed) in (select(&SEATINGS), any::<u64>()),
        choices in vec(any::<u8>(), 0..120),
        event in r#"[\\"\[\]a é]{0,12}"#,
    ) {
        let settings = Settings { level, seating: seating.0, seed, ..Settings::default() };
        let rules = CheckersRules::new(size).with_captures(if option { Captures::Forced } else { Captures::Optional });
        check_round_trip(Checkers::new(rules.with_move_limit(limit).unwrap_or(rules)), settings, &choices, &event);
        check_round_trip(Kalah::new(holes, beans).unwrap().with_empty_capture(option), settings, &choices, &event);
    }

    #[test]
    fn any_tree_is_read_back_whole_and_has_no_nesting_for_checkerboard(
        steps in vec((any::<Index>(), any::<Index>(), 0..6u8), 1..40),
    ) {
        let text = check_tree_round_trip(Checkers::new(CheckersRules::new(BoardSize::Eight)), &steps);
        prop_assert!(text.split(')').all(|part| part.matches('(').count() <= 1), "{}", text);
        check_tree_round_trip(Kalah::default(), &steps);
    }

    #[test]
    fn any_notes_leave_the_moves_alone_and_read_back(
        name in "[a-zA-Z2é_][-.a-z2é_]{3,6}2",
        notes in vec(select(&["=", "+-", "∞", "↑", "!", "(?!)", "$200", "{a}", "(b c)", "% )\n", "(9-14)", "({d} 9-13 ; (\n22-18 (22-17 -+) {e})"]), 0..12),
    ) {
        let text = format!("[{name} \"a\"][PlyCount \"9\"] 11-15 {} 23-19 0-0", notes.join(" "));
        let written = rewritten(&text);
        for game in [&read(&text)[0], &read(&written)[0]] {
            prop_assert_eq!((game.plies, game.result, &game.error), (2, "0-0", &None));
        }
        // An inner variation is written as one of its own, and so is the comment that follows it.
        let count = |part: &str| notes.iter().filter(|note| note.contains(part)).count();
        let variations = count("(9-14)") + 3 * count("(22-17");
        prop_assert_eq!(written.matches("1. 9-1").count(), variations);
        prop_assert_eq!(rewritten(&written), written);
    }

    #[test]
    fn no_mutated_file_panics_or_shows_a_control_character(
        edits in vec((any::<Index>(), 0..6usize, prop_oneof![any::<u8>(), select(b"[]\"\\(){}%*x-. \n12K\x1b".as_slice())]), 1..30),
    ) {
        let mut resigned = Session::new(&History::new(Kalah::default()), Settings::default());
        resigned.conclude(Conclusion::Resigned(Side::First));
        let kalah = pdn(&resigned);
        let untidy = UNTIDY.map(|(_, text)| text).join("\n");
        for mut bytes in [include_bytes!("../../tests/data/quirks.pdn").to_vec(), ANNOTATED.into(), untidy.into_bytes(), kalah.into_bytes()] {
            for (place, removed, byte) in &edits {
                let start = place.index(bytes.len());
                bytes.splice(start..(start + removed).min(bytes.len()), [*byte]);
            }
            let shown = all_that_is_shown(&bytes);
            prop_assert!(!shown.is_empty() && !shown.contains(char::is_control), "{shown:?}");
        }
    }
}
