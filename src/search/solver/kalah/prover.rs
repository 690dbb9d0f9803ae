//! The Kalah solver's search: can the mover get so many of the beans in play?

use arrayvec::ArrayVec;

use super::gain::sure_gain;
use super::guess::{Guesser, POTTED};
use super::table::{self, ProofTable, Proved};
use crate::core::kalah::rows::{self, Layout, Rows, Sown};
use crate::core::{Hole, Kalah};
use crate::search::limit::{Limit, Meter, Searched};

/// From this many beans in play, a wrong first move costs enough to be worth looking ahead.
const LOOK_FROM: i32 = 30;
/// Each time there are this many beans more, the look goes a ply deeper.
const BEANS_PER_PLY: i32 = 2;
const DEEPEST_LOOK: i32 = 10;

/// A side that needs more beans than this so seldom gets them in one turn that it is not asked.
const ONE_TURN: i32 = 6;

/// Ranks a move: for each bean potted, and again in proportion to how few are still needed.
const RANK_POTTED: i32 = 40;
const RANK_URGENCY: i32 = 24;
/// For an extra move, for each hole nearer the pot, and for the move that last proved good.
const RANK_EXTRA_MOVE: i32 = 150;
const RANK_HOLE: i32 = 14;
const RANK_PROVED: i32 = 100;

/// A move, and the position that it leads to.
#[derive(Clone, Copy)]
struct Child {
    /// As the next mover sees them.
    rows: Rows,
    key: u64,
    potted: i32,
    /// How early to try it.
    rank: i32,
    again: bool,
    hole: u8,
}

impl Child {
    /// Turns the next mover's `share` into this mover's, out of the `beans` in play before the move.
    #[inline(always)]
    fn share(&self, share: i32, beans: i32) -> i32 {
        if self.again { self.potted + share } else { beans - share }
    }

    /// The least and the most that this mover gets, if the next mover is sure of `own` beans and
    /// its opponent of `enemy`.
    #[inline(always)]
    fn bounds(&self, own: i32, enemy: i32, beans: i32) -> (i32, i32) {
        let (mover, other) = if self.again { (own, enemy) } else { (enemy, own) };
        (self.potted + mover, beans - other)
    }

    /// What the next mover must get if this mover is to get `need`, or to be denied it.
    #[inline(always)]
    fn next_need(&self, need: i32, beans: i32) -> i32 {
        if self.again { need - self.potted } else { beans - need + 1 }
    }

    /// A guess for the next mover, from this mover's side.
    #[inline(always)]
    fn signed(&self, guess: i32) -> i32 {
        if self.again { guess } else { -guess }
    }
}

/// Searches under one set of rules.
pub struct ShareProver<'a> {
    table: &'a mut ProofTable,
    guesser: Guesser,
    layout: Layout,
    meter: Meter<'a>,
}

impl<'a> ShareProver<'a> {
    /// Prepares to search `position` and what follows it.
    pub fn new(table: &'a mut ProofTable, position: &Kalah, limit: &'a Limit) -> Self {
        // A proof about doubles in size with every two more beans in play, and a node here takes
        // as long as several of the engine's.
        let by_size = 1 << (position.rows.total() / 2 + 1).min(40);
        let nodes = limit.expected_nodes().map_or(by_size, |nodes| by_size.min(nodes / 2));
        let layout = position.layout;
        table.prepare(layout, nodes);
        ShareProver { table, guesser: Guesser::new(layout), layout, meter: Meter::new(limit) }
    }

    /// A first guess at the mover's share. It errs toward an even split, since a search that asks
    /// too much of the leader takes longer than one that asks too little.
    pub fn guess(&mut self, rows: Rows) -> i32 {
        let depth = (rows.total() / 6).min(DEEPEST_LOOK);
        let lead = self.guesser.look_ahead(rows, depth, &mut self.meter).unwrap_or(0);
        (rows.total() + lead / (2 * POTTED)) / 2
    }

    /// The hole that last proved good in this position, if any has.
    pub fn proved_hole(&self, rows: Rows) -> Option<Hole> {
        let proved = self.table.get(table::key(rows));
        (proved.own > 0).then_some(Hole(proved.hole))
    }

    /// Whether the mover can get `need` beans. The answer is a bound on its share: a lower bound
    /// if it is `need` or more, and otherwise an upper bound.
    pub fn share(&mut self, rows: Rows, need: i32) -> Searched<i32> {
        if rows.is_over() {
            Ok(rows::total(rows.own).into())
        } else {
            self.search(rows, table::key(rows), need)
        }
    }

    /// Like [`share`](Self::share), if the mover starts by sowing `hole`.
    pub fn share_after(&mut self, rows: Rows, hole: Hole, need: i32) -> Searched<i32> {
        let child = self.child(rows, hole.0);
        let next_need = child.next_need(need, rows.total());
        Ok(child.share(self.share(child.rows, next_need)?, rows.total()))
    }

    /// Sows the hole at `index`.
    #[inline(always)]
    fn child(&self, rows: Rows, index: u8) -> Child {
        let Sown { rows, potted, again, .. } = rows.sow(index, self.layout);
        let rows = if again { rows } else { rows.turned() };
        Child { rows, key: table::key(rows), potted: potted.into(), rank: 0, again, hole: index }
    }

    /// Answers [`share`](Self::share) for an unfinished game, from the table or else by trying moves.
    ///
    /// This is alpha-beta with a null window, to the end of the game. It stops at the first move
    /// that gets enough, so a proof has about O(b^(d/2)) nodes for b holes and d plies; the table
    /// caps that at the number of ways to lay out the beans. Beside the table it takes O(b d) space.
    fn search(&mut self, rows: Rows, key: u64, need: i32) -> Searched<i32> {
        self.meter.tick()?;
        let known = self.table.get(key);
        let (at_least, at_most) = (i32::from(known.own), rows.total() - i32::from(known.enemy));
        if at_least >= need {
            return Ok(at_least);
        } else if at_most < need {
            return Ok(at_most);
        }
        let started = self.meter.nodes;
        let (share, hole) = self.try_moves(rows, need, known)?;
        let proved = match share >= need {
            true => Proved { own: share as u8, hole, ..known },
            false => Proved { enemy: (rows.total() - share) as u8, ..known },
        };
        self.table.put(key, proved, self.meter.nodes - started + 1);
        Ok(share)
    }

    /// Bounds on the mover's share after a move, from the board alone.
    #[inline(always)]
    fn evident_bounds(&self, child: &Child, need: i32, beans: i32) -> (i32, i32) {
        let total = |row| i32::from(rows::total(row));
        if child.rows.is_over() {
            child.bounds(total(child.rows.own), total(child.rows.enemy), beans)
        } else if (1..=ONE_TURN).contains(&child.next_need(need, beans)) {
            child.bounds(sure_gain(child.rows, self.layout), 0, beans)
        } else {
            child.bounds(0, 0, beans)
        }
    }

    /// The bound that the moves give, and the hole that gets `need` if one does.
    ///
    /// The cheap ways to decide a move come first: the board shows it, or else the table knows
    /// where it leads. The rest are picked best first by a selection sort in place, O(b^2) for b
    /// holes, as the first usually does. Looking at every move's entry before searching any
    /// (enhanced transposition cut-offs), and cutting where the beans already potted decide the
    /// question (futility pruning), follow Geoffrey Irving's solver.
    #[inline(always)]
    fn try_moves(&mut self, rows: Rows, need: i32, known: Proved) -> Searched<(i32, u8)> {
        let (beans, mut best) = (rows.total(), 0);
        let mut children = ArrayVec::<Child, 8>::new();
        for index in rows::filled(rows.own) {
            let child = self.child(rows, index);
            let (at_least, at_most) = self.evident_bounds(&child, need, beans);
            if at_least >= need {
                return Ok((at_least, index));
            } else if at_most < need {
                best = best.max(at_most);
            } else {
                self.table.prefetch(child.key);
                children.push(child);
            }
        }

        // Ranking comes before the look-ups, so that it fills the wait for memory.
        let per_bean = RANK_POTTED + RANK_URGENCY * beans / need;
        for child in &mut children {
            let was_good = known.own > 0 && known.hole == child.hole;
            child.rank = per_bean * child.potted
                + RANK_HOLE * i32::from(child.hole)
                + RANK_EXTRA_MOVE * i32::from(child.again)
                + RANK_PROVED * i32::from(was_good)
                + child.signed(self.guesser.standing(child.rows));
        }
        let mut open = ArrayVec::<Child, 8>::new();
        for &child in &children {
            let next = self.table.get(child.key);
            let (at_least, at_most) = child.bounds(next.own.into(), next.enemy.into(), beans);
            if at_least >= need {
                return Ok((at_least, child.hole));
            } else if at_most < need {
                best = best.max(at_most);
            } else {
                open.push(child);
            }
        }
        if beans >= LOOK_FROM && open.len() > 1 {
            let depth = (1 + (beans - LOOK_FROM) / BEANS_PER_PLY).min(DEEPEST_LOOK);
            for child in &mut open {
                child.rank += POTTED * child.potted
                    + child.signed(self.guesser.look_ahead(child.rows, depth, &mut self.meter)?);
            }
        }

        while let Some(top) = (0..open.len()).max_by_key(|&index| open[index].rank) {
            let child = open.swap_remove(top);
            let next_need = child.next_need(need, beans);
            best = best.max(child.share(self.search(child.rows, child.key, next_need)?, beans));
            if best >= need {
                return Ok((best, child.hole));
            }
        }
        Ok((best, known.hole))
    }
}
