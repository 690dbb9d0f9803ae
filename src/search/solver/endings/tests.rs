//! Checks each table's counts of wins, draws and losses against a separate program's, and tables on
//! disk against those in memory.

use std::fs;
use std::path::Path;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Tables;
use super::disk::DiskTable;
use super::distance::Distance;
use super::kind::TableKind;
use super::layout::Layout;
use super::slice::Slice;
use super::table::TableError;
use crate::core::{Bitboard, BoardSize, Checkers, CheckersRules, Game, Side, squares};
use crate::search::limit::Limit;
use crate::search::random::{Rng, nth_rng};
use crate::search::solver::Solver;
use crate::search::solver::exact::Verdict;

/// Calls `visit` on every position of `pieces` pieces in which the first side is to move.
fn each_position(kind: impl Into<TableKind>, pieces: usize, mut visit: impl FnMut(Checkers)) {
    let layout = Layout::new(kind, pieces);
    let size = layout.size;
    let rules = layout.kind.rules();
    let sets: Vec<_> = (0..pieces).map(|count| layout.sets(count)).collect();
    let sets_avoiding =
        |count: usize, taken: Bitboard| sets[count].iter().filter(move |&set| set & taken == 0);
    for Slice { own, enemy } in layout.slices() {
        for own_men in sets_avoiding(own.men, size.crowning_row(Side::First)) {
            for enemy_men in sets_avoiding(enemy.men, size.crowning_row(Side::Second) | own_men) {
                let men = own_men | enemy_men;
                for own_kings in sets_avoiding(own.kings, men) {
                    for enemy_kings in sets_avoiding(enemy.kings, men | own_kings) {
                        let sides = [own_men | own_kings, enemy_men | enemy_kings];
                        visit(Checkers::set_up(rules, Side::First, sides, own_kings | enemy_kings));
                    }
                }
            }
        }
    }
}

/// Checks the reference counts of each table whose number of positions is `wanted`.
fn check_counts(wanted: impl Fn(u32) -> bool) {
    let tables = Tables::default();
    let mut checked = 0;
    for line in include_str!("../../../../tests/data/endings.tsv").lines().skip(1) {
        let row: Vec<u32> = line.split('\t').map(|cell| cell.parse().unwrap()).collect();
        let size = if row[0] == 6 { BoardSize::Six } else { BoardSize::Eight };
        let pieces = row[1];
        if !wanted(row[2]) {
            continue;
        }
        tables.build(size, pieces, &Limit::default()).unwrap();
        let mut counts = [0; 3];
        let mut longest = 0;
        each_position(size, pieces as usize, |position| {
            let found = tables.distance(&position).unwrap();
            counts[found.verdict() as usize] += 1;
            if found.verdict() == Verdict::Win {
                longest = longest.max(u32::from(found.plies()));
            }
        });
        let [losses, draws, wins] = counts;
        assert_eq!([wins + draws + losses, wins, draws, losses, longest], row[2..], "{line}");
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn small_tables_have_the_reference_counts() {
    check_counts(|positions| positions < 1_000_000);
}

#[test]
#[ignore = "slow"]
fn large_tables_have_the_reference_counts() {
    check_counts(|positions| positions >= 1_000_000);
}

/// Checks that each entry of the named variants' tables follows from the entries after its moves. Only
/// the true values can all do that.
fn check_variants(most_pieces: usize) {
    let tables = Tables::default();
    for &kind in &TableKind::ALL[2..] {
        tables.build(kind, most_pieces as u32, &Limit::default()).unwrap();
        for pieces in 2..=most_pieces {
            each_position(kind, pieces, |position| {
                let reached = position.legal_moves().into_iter().map(|mv| position.play(mv));
                let distance_of = |next: Checkers| {
                    if next.own == 0 { Distance::LOST } else { tables.distance(&next).unwrap() }
                };
                let best = Distance::of_best_move(reached.map(distance_of));
                assert_eq!(tables.distance(&position), Some(best), "{kind:?}: {position}");
            });
        }
    }
}

#[test]
fn the_small_tables_of_the_variants_follow_from_their_moves() {
    check_variants(3);
}

#[test]
#[ignore = "slow"]
fn the_largest_tables_of_the_variants_follow_from_their_moves() {
    check_variants(4);
}

/// Tables with up to three pieces of 6x6 in memory, and four in `folder`.
fn with_disk(folder: &Path, limit: &Limit) -> Result<Tables, TableError> {
    let tables = Tables::default();
    tables.build(BoardSize::Six, 3, &Limit::default())?;
    tables.board(BoardSize::Six).build_on_disk(four_pieces(folder), limit)?;
    Ok(tables)
}

fn four_pieces(folder: &Path) -> DiskTable {
    DiskTable::new(Layout::new(BoardSize::Six, 4), folder)
}

/// How many four-piece positions have no answer. The rest must have the one that a table in memory
/// has.
fn unanswered(tables: &Tables) -> usize {
    let whole = Tables::default();
    let mut missing = 0;
    whole.build(BoardSize::Six, 4, &Limit::default()).unwrap();
    each_position(BoardSize::Six, 4, |position| match tables.distance(&position) {
        Some(found) => assert_eq!(Some(found), whole.distance(&position), "{position}"),
        None => missing += 1,
    });
    missing
}

#[test]
fn a_build_on_disk_goes_on_from_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = with_disk(folder.path(), &Limit::default().with_nodes(60_000));
    assert_eq!(stopped.unwrap_err(), TableError::Stopped);
    let opened = Tables::default().board(BoardSize::Six).open_on_disk(four_pieces(folder.path()));
    assert_eq!(opened, Err(TableError::Unreadable));

    let resumed = Limit::default();
    let tables = with_disk(folder.path(), &resumed).unwrap();
    let from_nothing = Limit::default();
    with_disk(tempfile::tempdir().unwrap().path(), &from_nothing).unwrap();
    let once_more = Limit::default();
    with_disk(folder.path(), &once_more).unwrap();

    assert!(resumed.nodes_searched() > 0);
    assert!(resumed.nodes_searched() < from_nothing.nodes_searched());
    assert_eq!(once_more.nodes_searched(), 0);
    assert_eq!(tables.pieces(BoardSize::Six), 4);
    assert_eq!(unanswered(&tables), 0);
}

#[test]
fn damage_on_disk_gives_no_wrong_answer_and_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let tables = with_disk(folder.path(), &Limit::default()).unwrap();
    let file = |name: &str| folder.path().join(format!("{name}.slice"));
    let reopened = || {
        let fresh = tables.up_to(BoardSize::Six, 3);
        fresh.board(BoardSize::Six).open_on_disk(four_pieces(folder.path())).unwrap();
        fresh
    };
    let mut bytes = fs::read(file("1102")).unwrap();
    let middle = bytes.len() / 2;
    // Spoil one of the offsets, and one of the blocks.
    bytes[21] = !bytes[21];
    bytes[middle] = !bytes[middle];
    fs::write(file("1102"), &bytes).unwrap();
    assert!(!four_pieces(folder.path()).is_sound());
    assert_eq!(unanswered(&reopened()), 0);

    // Another slice's file, and one cut short, on both sides of a move.
    fs::copy(file("0202"), file("0211")).unwrap();
    fs::write(file("1102"), &bytes[..middle]).unwrap();
    let damaged = reopened();
    assert!(unanswered(&damaged) > 0);
    let mut solver = Solver::default().with_ready_tables(damaged);
    let mut right = Solver::default().with_ready_tables(tables.clone());
    with_disk(folder.path(), &Limit::default()).unwrap();
    let mut count = 0;
    each_position(BoardSize::Six, 4, |position| {
        count += 1;
        let limit = Limit::default().with_nodes(2_000);
        if count % 997 == 0
            && let Ok(value) = solver.value(&position, &limit)
        {
            assert_eq!(
                value.verdict(),
                right.value(&position, &Limit::default()).unwrap().verdict()
            );
        }
    });
    assert_eq!(unanswered(&reopened()), 0);
}

#[test]
fn slices_of_version_1_are_still_read() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/slices-1");
    let stored = Tables::default();
    let on_disk = DiskTable::new(Layout::new(BoardSize::Eight, 2), &folder);
    stored.board(BoardSize::Eight).open_on_disk(on_disk).unwrap();
    let built = Tables::default();
    built.build(BoardSize::Eight, 2, &Limit::default()).unwrap();
    each_position(BoardSize::Eight, 2, |position| {
        assert_eq!(stored.distance(&position), built.distance(&position))
    });
}

/// Whether `winner` wins within `plies`, by a search that looks up only positions with fewer than
/// six pieces.
fn wins_within(position: &Checkers, winner: Side, plies: u16, five: &Tables) -> bool {
    let is_mover = position.turn() == winner;
    if let Some(found) = five.distance(position) {
        return found.plies_to_win(is_mover).is_some_and(|needed| needed <= plies);
    }
    let moves = position.legal_moves();
    let won = |&mv: &_| plies > 0 && wins_within(&position.play(mv), winner, plies - 1, five);
    if is_mover { moves.iter().any(won) } else { moves.iter().all(won) }
}

/// An 8x8 position with six pieces on random squares, and some on each side.
fn random_six_pieces(rng: &mut Rng) -> Checkers {
    let size = BoardSize::Eight;
    let mut all_squares: Vec<_> = squares(size.playable()).map(|square| square.bit()).collect();
    let (six, _) = all_squares.partial_shuffle(rng, 6);
    let (first, second) = six.split_at(rng.random_range(1..=5));
    let first: Bitboard = first.iter().sum();
    let second: Bitboard = second.iter().sum();
    let on_far_row =
        (first & size.crowning_row(Side::First)) | (second & size.crowning_row(Side::Second));
    let kings = on_far_row | (rng.random::<u64>() & (first | second));
    let turn = Side::BOTH[rng.random_range(0..2)];
    Checkers::set_up(CheckersRules::new(size), turn, [first, second], kings)
}

#[test]
#[ignore = "takes minutes, unless PLYBOARD_SIX_PIECES names a folder that has the table"]
fn six_pieces_agree_with_a_search_down_to_five() {
    let spare = tempfile::tempdir().unwrap();
    let folder =
        std::env::var_os("PLYBOARD_SIX_PIECES").map_or(spare.path().to_owned(), Into::into);
    let tables = Tables::default();
    tables.build_six_pieces(&folder, &Limit::default()).unwrap();
    let five = tables.up_to(BoardSize::Eight, 5);

    let mut rng = nth_rng(6, 0);
    let mut results_proved = 0;
    let mut distances_counted = 0;
    for _ in 0..20_000 {
        let position = random_six_pieces(&mut rng);
        let found = tables.distance(&position).unwrap();
        let after = |mv| tables.distance(&position.play(mv)).unwrap().one_ply_earlier();
        let best_move = position.legal_moves().into_iter().map(after).max();
        assert_eq!(found, best_move.unwrap_or(Distance::LOST), "{position}");

        // A prover that knows only five pieces shares none of the builder's code for six.
        let mut solver = Solver::default().with_ready_tables(five.clone());
        if let Ok(proved) = solver.value(&position, &Limit::default().with_nodes(4_000)) {
            assert_eq!(proved.verdict(), found.verdict(), "{position}");
            results_proved += 1;
        }
        if found.verdict() == Verdict::Win && found.plies() <= 9 {
            let wins = |plies| wins_within(&position, position.turn(), plies, &five);
            assert!(wins(found.plies()) && !wins(found.plies() - 1), "{position}");
            distances_counted += 1;
        }
    }
    println!("{results_proved} results proved, {distances_counted} distances counted");
    assert!(results_proved > 10_000);
    assert!(distances_counted > 100);

    let rules = CheckersRules::new(BoardSize::Eight);
    let second_position = Checkers::from_fen(rules, "B:W12,13,K8:B3,6,K1").unwrap();
    let value =
        Solver::default().with_ready_tables(tables).value(&second_position, &Limit::default());
    assert_eq!(value.unwrap().verdict(), Verdict::Win);
}
