//! Growing the book of 8x8 checkers by Thomas Lincke's drop-out expansion.
//!
//! The engine searches a position for its best few moves. Minimax carries their values back to the start.
//! The position to search next is the end of the *cheapest* line. Each ply costs a little, and so does each
//! point by which a move falls short of the best. So the book goes furthest where play is likely, and
//! branches where moves are close. A line that is level, or as good as won, costs more, since its result is
//! less in doubt.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use plyboard::{
    BoardSize, Book, BookEntry, Checkers, CheckersRules, Engine, Game, History, Limit, Notation,
    Piece, Square, Tables,
};
use rayon::prelude::*;

/// The nodes of each search.
const NODES: u64 = 2_500_000;
/// How many of a position's best moves are given values.
const MOVES_KEPT: usize = 3;
/// How many positions are searched at a time. It is fixed, so the book is the same on any machine.
const BATCH: usize = 40;
/// What each ply with a choice adds to the cost of a line, in points.
const COST_PER_PLY: i32 = 3;
/// The leads at which the result is most in doubt. A move costs more if its value is outside them.
const DOUBTFUL_LEADS: Range<i32> = 15..80;
/// What a move adds to the cost of a line if the game is more level than that.
const COST_IF_LEVEL: i32 = 2;
/// A forced win counts as a lead of this many points.
const MOST_POINTS: i32 = 1000;
/// The first line of the file of searches.
const FIRST_LINE: &str = "plyboard book searches, version 1";

/// The positions after the best moves of one position, each with its value for the side to move there.
type Search = Vec<(Checkers, i32)>;

/// The searches so far, and the values that minimax gives.
#[derive(Default)]
struct Tree {
    searches: HashMap<Checkers, Search>,
    /// What the searches made of each position that their best moves lead to.
    estimates: HashMap<Checkers, i32>,
    values: HashMap<Checkers, i32>,
}

/// Searches until the file at `path` has this many `positions`, and returns the file of their book.
pub fn make(path: &Path, positions: usize) -> anyhow::Result<Vec<u8>> {
    let rules = CheckersRules::new(BoardSize::Eight);
    let start = Checkers::new(rules);
    let mut tree = Tree { searches: read_searches(path, rules)?, ..Tree::default() };
    let mut log = OpenOptions::new().append(true).open(path)?;
    let tables = Tables::default();
    tables.build(BoardSize::Eight, 4, &Limit::default())?;

    let ballots = ballots(start)?;
    loop {
        tree.back_up(&ballots);
        let chosen = tree.cheapest_ends(&ballots);
        if tree.searches.len() >= positions || chosen.is_empty() {
            return Ok(Book::file(tree.entries()));
        }
        let found: Vec<Search> =
            chosen.par_iter().map(|position| search(position, &tables)).collect();
        for (position, search) in chosen.into_iter().zip(found) {
            let texts: Vec<String> =
                search.iter().map(|(next, value)| format!(" {next} {value}")).collect();
            log.write_all(format!("{position}{}\n", texts.concat()).as_bytes())?;
            tree.searches.insert(position, search);
        }
        println!("{} positions searched", tree.searches.len());
    }
}

/// Reads the searches in the file at `path`, which is made if need be. Each line after the first has a
/// position, and then each position of its [`Search`] with its value.
fn read_searches(path: &Path, rules: CheckersRules) -> anyhow::Result<HashMap<Checkers, Search>> {
    if !path.exists() {
        fs::write(path, format!("{FIRST_LINE}\n"))?;
    }
    let text = fs::read_to_string(path)?;
    let mut lines = text.lines();
    ensure!(lines.next() == Some(FIRST_LINE), "{} is not a file of searches", path.display());
    let mut searches = HashMap::new();
    for line in lines {
        let words: Vec<&str> = line.split(' ').collect();
        let mut search = Vec::new();
        for pair in words[1..].chunks(2) {
            let value = pair.get(1).context("a line of the searches is cut short")?.parse()?;
            search.push((Checkers::from_fen(rules, pair[0])?, value));
        }
        searches.insert(Checkers::from_fen(rules, words[0])?, search);
    }
    Ok(searches)
}

/// Each ballot, as its positions from `start` on.
fn ballots(start: Checkers) -> anyhow::Result<Vec<Vec<Checkers>>> {
    let mut ballots = Vec::new();
    for line in include_str!("../../src/rules/checkers/ballots-8x8.txt").lines() {
        let mut game = History::new(start);
        for text in line.split_whitespace() {
            game.push(game.position().parse_move(text)?)?;
        }
        ballots.push(game.positions().to_vec());
    }
    Ok(ballots)
}

/// Has a fresh engine search `position` for its best few moves. An only move needs just a glance, since the
/// position after it is searched next.
fn search(position: &Checkers, tables: &Tables) -> Search {
    let nodes = if position.legal_moves().len() == 1 { NODES / 20 } else { NODES };
    let mut engine = Engine::default().with_tables(tables.clone());
    let limit = Limit::default().with_nodes(nodes);
    let report = engine.search_lines(&History::new(*position), MOVES_KEPT, &limit, |_| {});
    let mut search = Vec::new();
    for line in report.lines() {
        let next = position.play(line.moves()[0]);
        let value = next.turn().sign() * line.score().points();
        search.push((next, value.clamp(-MOST_POINTS, MOST_POINTS)));
    }
    search
}

impl Tree {
    /// Works out the value of every position again, after more searches. Before the end of a ballot, the
    /// book's moves are those of the `ballots`.
    fn back_up(&mut self, ballots: &[Vec<Checkers>]) {
        for &(next, estimate) in self.searches.values().flatten() {
            // Several searches may lead to one position. Taking the highest makes their order not matter.
            let highest = self.estimates.entry(next).or_insert(estimate);
            *highest = estimate.max(*highest);
        }
        self.values.clear();
        for ballot in ballots {
            self.minimax(ballot[ballot.len() - 1]);
        }
        for ply in (0..ballots[0].len() - 1).rev() {
            for ballot in ballots {
                let value = -self.values[&ballot[ply + 1]];
                let best = self.values.entry(ballot[ply]).or_insert(value);
                *best = value.max(*best);
            }
        }
    }

    /// The positions that the book's moves lead to from `position`. Besides those of its own search, a
    /// move may reach one that came into the book by another order of moves.
    fn children(&self, position: &Checkers) -> Vec<Checkers> {
        if !self.searches.contains_key(position) {
            return Vec::new();
        }
        let all = position.legal_moves().into_iter().map(|mv| position.play(mv));
        all.filter(|next| self.estimates.contains_key(next)).collect()
    }

    /// The value of `position` for the side to move. If it has not been searched, that is its estimate.
    ///
    /// Values are remembered, so each position is visited once: O(n) time and space for n positions.
    fn minimax(&mut self, position: Checkers) -> i32 {
        if let Some(&value) = self.values.get(&position) {
            return value;
        }
        let best = self.children(&position).into_iter().map(|next| -self.minimax(next)).max();
        let value = best.or(self.estimates.get(&position).copied()).unwrap_or(0);
        self.values.insert(position, value);
        value
    }

    /// A batch of positions that have not been searched: the ends of the cheapest lines from the `ballots`.
    ///
    /// This is Dijkstra's search for shortest paths, which meets positions in the order of their cost:
    /// O(n log n) time and O(n) space for n positions.
    fn cheapest_ends(&self, ballots: &[Vec<Checkers>]) -> Vec<Checkers> {
        // The queue holds indices into this list, since positions have no order.
        let mut met: Vec<Checkers> =
            ballots.iter().map(|ballot| ballot[ballot.len() - 1]).collect();
        let mut queue: BinaryHeap<_> = (0..met.len()).map(|index| Reverse((0, index))).collect();
        let mut done = HashSet::new();
        let mut ends = Vec::new();
        while ends.len() < BATCH
            && let Some(Reverse((cost, index))) = queue.pop()
        {
            let position = met[index];
            if !done.insert(position) {
                continue;
            }
            if !self.searches.contains_key(&position) {
                ends.push(position);
            }
            for next in self.children(&position).into_iter().filter(|next| !is_past_opening(next)) {
                queue.push(Reverse((cost + self.cost_of_move(&position, &next), met.len())));
                met.push(next);
            }
        }
        ends
    }

    /// What it adds to the cost of a line to go from `position` to `next`.
    fn cost_of_move(&self, position: &Checkers, next: &Checkers) -> i32 {
        if self.searches[position].len() == 1 {
            return 0;
        }
        let shortfall = self.values[position] + self.values[next];
        let lead = self.values[next].abs();
        let if_level = if lead < DOUBTFUL_LEADS.start { COST_IF_LEVEL } else { 0 };
        let if_decided = (lead - DOUBTFUL_LEADS.end).max(0);
        COST_PER_PLY + shortfall + if_level + if_decided
    }

    /// Every position of the book. Those before the end of a ballot have no search, but do have moves.
    fn entries(&self) -> Vec<(Checkers, BookEntry)> {
        let has_moves = |position| {
            self.searches.contains_key(position) || !self.estimates.contains_key(position)
        };
        let mut entries = Vec::new();
        for (position, &value) in &self.values {
            entries.push((*position, BookEntry { value, has_moves: has_moves(position) }));
        }
        entries
    }
}

/// Whether `position` is over or has a king. Without kings no position can come twice, so no line of the
/// book runs in a circle.
fn is_past_opening(position: &Checkers) -> bool {
    let squares = (0..64).filter_map(|index| Square::new(index % 8, index / 8));
    let mut pieces = squares.filter_map(|square| position.piece_at(square));
    position.outcome().is_some() || pieces.any(|piece| matches!(piece, Piece::King(_)))
}
