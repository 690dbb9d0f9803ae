//! Every position of each table, counted as a separate program counted them, and tables on disk against those.

use std::fs;
use std::path::Path;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Tables;
use super::disk::DiskTable;
use super::distance::Distance;
use super::layout::Layout;
use super::table::TableError;
use crate::core::{BoardSize, Checkers, CheckersRules, Game, Side, squares};
use crate::search::limit::Limit;
use crate::search::random::nth_rng;
use crate::search::solver::Solver;
use crate::search::solver::exact::Verdict;

fn each_position(size: BoardSize, pieces: usize, mut visit: impl FnMut(Checkers)) {
    let layout = Layout::new(size, pieces);
    let sets: Vec<_> = (0..pieces).map(|count| layout.sets(count)).collect();
    let beside = |count: usize, taken: u64| sets[count].iter().filter(move |&set| set & taken == 0);
    for [own, enemy] in layout.forces() {
        for a in beside(own.men, size.crowning_row(Side::First)) {
            for b in beside(enemy.men, size.crowning_row(Side::Second) | a) {
                for c in beside(own.kings, a | b) {
                    for d in beside(enemy.kings, a | b | c) {
                        let rules = CheckersRules::new(size);
                        visit(Checkers::set_up(rules, Side::First, [a | c, b | d], c | d));
                    }
                }
            }
        }
    }
}

fn check_counts(wanted: impl Fn(u32) -> bool) {
    let tables = Tables::default();
    let mut checked = 0;
    for line in include_str!("../../../../tests/data/endings.tsv").lines().skip(1) {
        let row: Vec<u32> = line.split('\t').map(|cell| cell.parse().unwrap()).collect();
        let (size, pieces) = (if row[0] == 6 { BoardSize::Six } else { BoardSize::Eight }, row[1]);
        if !wanted(row[2]) {
            continue;
        }
        tables.build(size, pieces, &Limit::default()).unwrap();
        let (mut counts, mut longest) = ([0; 3], 0);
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

/// Tables with up to three pieces of 6x6 in memory, and four in `folder`.
fn with_disk(folder: &Path, limit: &Limit) -> Result<Tables, TableError> {
    let tables = Tables::default();
    tables.build(BoardSize::Six, 3, &Limit::default())?;
    tables.build_on_disk(four_pieces(folder), limit).map(|()| tables)
}

fn four_pieces(folder: &Path) -> DiskTable {
    DiskTable::new(Layout::new(BoardSize::Six, 4), folder)
}

/// How many four-piece positions have no answer. The rest must have the one that a table in memory has.
fn unanswered(tables: &Tables) -> usize {
    let (whole, mut missing) = (Tables::default(), 0);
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
    assert_eq!(
        Tables::default().open_on_disk(four_pieces(folder.path())),
        Err(TableError::Unreadable)
    );
    let limits = [Limit::default(), Limit::default(), Limit::default()];
    let tables = with_disk(folder.path(), &limits[0]).unwrap();
    with_disk(tempfile::tempdir().unwrap().path(), &limits[1]).unwrap();
    with_disk(folder.path(), &limits[2]).unwrap();
    let [rest, all, again] = limits.map(|limit| limit.nodes_searched());
    assert!(again == 0 && 0 < rest && rest < all, "{again} {rest} {all}");
    assert_eq!((tables.pieces(BoardSize::Six), unanswered(&tables)), (4, 0));
}

#[test]
fn damage_on_disk_gives_no_wrong_answer_and_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let tables = with_disk(folder.path(), &Limit::default()).unwrap();
    let file = |name: &str| folder.path().join(format!("{name}.slice"));
    let reopened = || {
        let fresh = tables.up_to(BoardSize::Six, 3);
        fresh.open_on_disk(four_pieces(folder.path())).unwrap();
        fresh
    };
    let mut bytes = fs::read(file("1102")).unwrap();
    let middle = bytes.len() / 2;
    (bytes[21], bytes[middle]) = (!bytes[21], !bytes[middle]);
    fs::write(file("1102"), &bytes).unwrap();
    assert!(!four_pieces(folder.path()).is_sound());
    assert_eq!(unanswered(&reopened()), 0);

    // Another slice's file, and one cut short, on both sides of a move.
    fs::copy(file("0202"), file("0211")).unwrap();
    fs::write(file("1102"), &bytes[..middle]).unwrap();
    let (damaged, mut count) = (reopened(), 0);
    assert!(unanswered(&damaged) > 0);
    let [mut solver, mut right] =
        [&damaged, &tables].map(|tables| Solver::default().with_ready_tables(tables.clone()));
    with_disk(folder.path(), &Limit::default()).unwrap();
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
    let (stored, built) = (Tables::default(), Tables::default());
    stored.open_on_disk(DiskTable::new(Layout::new(BoardSize::Eight, 2), &folder)).unwrap();
    built.build(BoardSize::Eight, 2, &Limit::default()).unwrap();
    each_position(BoardSize::Eight, 2, |position| {
        assert_eq!(stored.distance(&position), built.distance(&position))
    });
}

/// Whether `winner` wins within `plies`, by a search that looks up only positions with fewer than six pieces.
fn wins_within(position: &Checkers, winner: Side, plies: u16, five: &Tables) -> bool {
    let is_mover = position.turn() == winner;
    if let Some(found) = five.distance(position) {
        return found.plies_to_win(is_mover).is_some_and(|needed| needed <= plies);
    }
    let moves = position.legal_moves();
    let won = |&mv: &_| plies > 0 && wins_within(&position.play(mv), winner, plies - 1, five);
    if is_mover { moves.iter().any(won) } else { moves.iter().all(won) }
}

#[test]
#[ignore = "takes minutes, unless PLYBOARD_SIX_PIECES names a folder that has the table"]
fn six_pieces_agree_with_a_search_down_to_five() {
    let (spare, tables, size) = (tempfile::tempdir().unwrap(), Tables::default(), BoardSize::Eight);
    let folder =
        std::env::var_os("PLYBOARD_SIX_PIECES").map_or(spare.path().to_owned(), Into::into);
    tables.build_six_pieces(&folder, &Limit::default()).unwrap();
    let (five, mut rng) = (tables.up_to(size, 5), nth_rng(6, 0));
    let (mut places, mut counts): (Vec<_>, _) =
        (squares(size.playable()).map(|square| square.bit()).collect(), [0; 2]);
    for _ in 0..20_000 {
        let six = places.partial_shuffle(&mut rng, 6).0;
        let pieces: [u64; 2] =
            <[_; 2]>::from(six.split_at(rng.random_range(1..=5))).map(|bits| bits.iter().sum());
        let crowned = pieces[0] & size.crowning_row(Side::First)
            | pieces[1] & size.crowning_row(Side::Second);
        let kings = crowned | rng.random::<u64>() & (pieces[0] | pieces[1]);
        let position = Checkers::set_up(
            CheckersRules::new(size),
            Side::BOTH[rng.random_range(0..2)],
            pieces,
            kings,
        );
        let found = tables.distance(&position).unwrap();
        let after = |mv| tables.distance(&position.play(mv)).unwrap().one_ply_earlier();
        assert_eq!(
            found,
            position.legal_moves().into_iter().map(after).max().unwrap_or(Distance::LOST),
            "{position}"
        );
        // A prover that knows only five pieces shares none of the builder's code for six.
        let mut solver = Solver::default().with_ready_tables(five.clone());
        if let Ok(proved) = solver.value(&position, &Limit::default().with_nodes(4_000)) {
            assert_eq!(proved.verdict(), found.verdict(), "{position}");
            counts[0] += 1;
        }
        if found.verdict() == Verdict::Win && found.plies() <= 9 {
            let wins = |plies| wins_within(&position, position.turn(), plies, &five);
            assert!(wins(found.plies()) && !wins(found.plies() - 1), "{position}");
            counts[1] += 1;
        }
    }
    println!("{} results proved, {} distances counted", counts[0], counts[1]);
    assert!(counts[0] > 10_000 && counts[1] > 100, "{counts:?}");
    let second_position =
        Checkers::from_fen(CheckersRules::new(size), "B:W12,13,K8:B3,6,K1").unwrap();
    let value =
        Solver::default().with_ready_tables(tables).value(&second_position, &Limit::default());
    assert_eq!(value.unwrap().verdict(), Verdict::Win);
}
