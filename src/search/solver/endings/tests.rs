//! Every position of each table, counted as a separate program counted them.

use super::layout::Layout;
use crate::core::{BoardSize, Checkers, CheckersRules, Side};
use crate::search::{Limit, Tables, Verdict};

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
