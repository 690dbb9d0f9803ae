//! The Kalah solver's search, which asks: can the mover get the beans that it *needs*?
//!
//! The mover's *share* is how many of the beans in play it gets under perfect play. Each answer is
//! a bound on that share. If it is the need or more, the mover gets at least that many. If not, it
//! gets at most that many.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::child::{Child, ShareBounds};
use super::endings::Endings;
use super::gain::sure_gain;
use super::guess::{Guesser, POTTED_BEAN};
use super::table::{self, Proofs, Proved};
use crate::core::Hole;
use crate::core::kalah::rows::{self, Layout, Rows};
use crate::search::claims::{Claims, MoveKey};
use crate::search::limit::{Limit, Meter, Searched};

/// From this many beans in play, a wrong first move costs so much that it pays to rank by looking
/// ahead.
const LOOK_AHEAD_BEANS: i32 = 34;
/// Each time there are this many beans more, that look goes a ply deeper.
const BEANS_PER_PLY: i32 = 2;
/// The first guess at a share looks one ply ahead for each this many beans in play.
const BEANS_PER_GUESSING_PLY: i32 = 6;
/// The most plies of any look ahead.
const DEEPEST_LOOK: i32 = 10;

/// A side that needs more beans than this so seldom gets them in one turn that it is not worth
/// checking.
const MOST_IN_ONE_TURN: i32 = 6;

/// From this many beans in play, a move is enough work for threads to claim it.
pub const CLAIMED_BEANS: i32 = 24;

/// What each bean that a move pots adds to its rank.
const RANK_PER_BEAN: i32 = 40;
/// Each bean adds this as well, times the beans in play over the need. It counts for more when few
/// are needed.
const RANK_FOR_URGENCY: i32 = 24;
/// What each hole nearer the pot adds to a move's rank.
const RANK_PER_HOLE: i32 = 14;
/// What earning another move adds to a move's rank.
const RANK_FOR_EXTRA_MOVE: i32 = 150;
/// What it adds to a move's rank to have been the good one in the position's last proof.
const RANK_FOR_LAST_PROOF: i32 = 100;

/// The most holes in a row.
const MOST_HOLES: usize = 8;

/// The moves of one position.
type Children = ArrayVec<Child, MOST_HOLES>;

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub layout: Layout,
    pub table: Proofs<'a>,
    pub endings: Option<&'a Endings>,
    /// The moves that the threads are searching, if there are several threads.
    pub claims: Option<&'a Claims>,
}

/// One thread's search for bounds on shares, under one set of rules.
pub struct ShareProver<'a> {
    layout: Layout,
    table: Proofs<'a>,
    endings: Option<&'a Endings>,
    claims: Option<&'a Claims>,
    guesser: Guesser,
    meter: Meter<'a>,
}

impl<'a> ShareProver<'a> {
    /// Prepares to search with what is `shared`, until `limit`.
    pub fn new(shared: Shared<'a>, limit: &'a Limit) -> Self {
        let Shared { layout, table, endings, claims } = shared;
        ShareProver {
            layout,
            table,
            endings,
            claims,
            guesser: Guesser::new(layout),
            meter: Meter::new(limit),
        }
    }

    /// The mover's share in `rows`, or else the bounds that were proved before the limit came.
    ///
    /// Each search asks only whether the mover can get a certain number of beans, which prunes far
    /// more than asking how many it gets. The answers close in on the value, and a table carries
    /// the work over. This is MTD(f). It takes O(k) searches for a first guess that is k beans out,
    /// in the table's space.
    pub fn exact_share(&mut self, rows: Rows) -> Result<i32, ShareBounds> {
        let mut bounds = ShareBounds { at_least: 0, at_most: rows.total() };
        let mut guess = self.guess_share(rows);
        while bounds.at_least < bounds.at_most {
            let need = guess.clamp(bounds.at_least + 1, bounds.at_most);
            guess = self.share(rows, need).map_err(|_stopped| bounds)?;
            if guess >= need {
                bounds.at_least = guess;
            } else {
                bounds.at_most = guess;
            }
        }
        Ok(bounds.at_least)
    }

    /// A first guess at the mover's share in `rows`. It errs toward an even split, since a search
    /// that asks too much of the leader takes longer than one that asks too little.
    fn guess_share(&mut self, rows: Rows) -> i32 {
        let depth = (rows.total() / BEANS_PER_GUESSING_PLY).min(DEEPEST_LOOK);
        let points = self.guesser.look_ahead(rows, depth, &mut self.meter).unwrap_or(0);
        let half_the_lead = points / (2 * POTTED_BEAN);
        (rows.total() + half_the_lead) / 2
    }

    /// Finds out whether the mover can get `need` beans from `rows`. Returns a lower bound on its
    /// share if that is `need` or more, and otherwise an upper bound.
    fn share(&mut self, rows: Rows, need: i32) -> Searched<i32> {
        if rows.is_over() {
            return Ok(i32::from(rows::total(rows.own)));
        }
        self.search(rows, table::key(rows), need)
    }

    /// Finds out whether the mover can get `need` beans from `rows` if it starts by sowing `hole`.
    /// Returns a lower bound on its share if that is `need` or more, and otherwise an upper bound.
    pub fn share_after(&mut self, rows: Rows, hole: Hole, need: i32) -> Searched<i32> {
        let beans = rows.total();
        let child = Child::new(rows, hole.0, self.layout);
        let next_share = self.share(child.rows, child.next_need(need, beans))?;
        Ok(child.movers_share(next_share, beans))
    }

    /// A bound on the mover's share that shows whether it gets `need` beans from `rows`, an
    /// unfinished game with this `key`. The answer comes from the table, or else from trying the
    /// moves.
    ///
    /// This is alpha-beta with a yes-or-no question, to the end of the game. It stops at the first
    /// move that gets enough, so a proof has about O(b^(d/2)) nodes for b holes and d plies. The
    /// table caps that at the number of ways to lay out the beans. Beside the table it takes O(b d)
    /// space.
    fn search(&mut self, rows: Rows, key: u64, need: i32) -> Searched<i32> {
        self.meter.tick()?;
        let mut proved = self.table.get(key);
        let at_least = i32::from(proved.own);
        let at_most = rows.total() - i32::from(proved.enemy);
        if at_least >= need {
            return Ok(at_least);
        }
        if at_most < need {
            return Ok(at_most);
        }

        let nodes_before = self.meter.nodes;
        let (share, hole) = self.try_moves(rows, need, proved)?;
        if share >= need {
            proved.own = share as u8;
            proved.hole = hole;
        } else {
            proved.enemy = (rows.total() - share) as u8;
        }
        self.table.put(key, proved, self.meter.nodes - nodes_before + 1);
        Ok(share)
    }

    /// Tries the mover's holes until one gets `need` beans. Returns a bound on the mover's share,
    /// and the hole that gets that many if one does. `proved` is what the table has on `rows`.
    ///
    /// The cheap ways to decide a move come first: the board may show the answer (futility
    /// pruning), the next position may be an ending, or the table may know it (enhanced transposition
    /// cut-offs). All three follow Geoffrey Irving's solver. The other moves are picked best first by a selection sort,
    /// since the first usually does. Beside the searches, that takes O(b^2) time and O(b) space for
    /// b holes.
    #[inline(always)]
    fn try_moves(&mut self, rows: Rows, need: i32, proved: Proved) -> Searched<(i32, u8)> {
        let beans = rows.total();
        // The most that the mover could get by any of the moves that have fallen short.
        let mut best = 0;

        let mut children = Children::new();
        let mut to_endings = ArrayVec::<(Child, usize), MOST_HOLES>::new();
        for hole in rows::filled(rows.own) {
            let mut child = Child::new(rows, hole, self.layout);
            let bounds = self.bounds_from_board(&child, need, beans);
            if bounds.at_least >= need {
                return Ok((bounds.at_least, hole));
            } else if bounds.at_most < need {
                best = best.max(bounds.at_most);
            } else if let Some(endings) = self.endings
                && beans - child.potted <= endings.beans
            {
                let index = endings.index(child.rows);
                endings.prefetch(index);
                to_endings.push((child, index));
            } else {
                child.key = table::key(child.rows);
                self.table.prefetch(child.key);
                children.push(child);
            }
        }
        // Ranking comes before the look-ups, so that it fills the wait for their memory.
        if children.len() > 1 {
            self.rank_at_a_glance(&mut children, need, beans, proved);
        }
        if let Some(endings) = self.endings {
            for &(child, index) in &to_endings {
                best = best.max(child.movers_share(endings.share(index), beans));
                if best >= need {
                    return Ok((best, child.hole));
                }
            }
        }

        let mut undecided = Children::new();
        for &child in &children {
            let bounds = self.bounds_from_table(&child, beans);
            if bounds.at_least >= need {
                return Ok((bounds.at_least, child.hole));
            } else if bounds.at_most < need {
                best = best.max(bounds.at_most);
            } else {
                undecided.push(child);
            }
        }
        if beans >= LOOK_AHEAD_BEANS && undecided.len() > 1 {
            self.rank_by_looking_ahead(&mut undecided, beans)?;
        }

        let mut is_first = true;
        while !undecided.is_empty() {
            let (child, claim) = self.pick(&mut undecided, beans, is_first);
            let searched = self.search(child.rows, child.key, child.next_need(need, beans));
            if let Some(claims) = claim {
                claims.release(MoveKey::leading_to(child.key));
            }
            best = best.max(child.movers_share(searched?, beans));
            if best >= need {
                return Ok((best, child.hole));
            }
            is_first = false;
        }
        Ok((best, proved.hole))
    }

    /// Takes the best ranked of the `undecided` moves, in a position with this many `beans` in play.
    /// Also returns where it has claimed that move, if it has.
    ///
    /// A move that `is_first` usually settles the question, so all the threads work on it together. Once
    /// it has failed, the others will probably all have to be tried, and each thread takes one of its own.
    /// That takes a sort, and otherwise a scan will do: at most O(b log b) time and O(b) space for b holes.
    #[inline(always)]
    fn pick(
        &self,
        undecided: &mut Children,
        beans: i32,
        is_first: bool,
    ) -> (Child, Option<&'a Claims>) {
        if let Some(claims) = self.claims
            && beans >= CLAIMED_BEANS
            && !is_first
        {
            undecided.sort_by_key(|child| Reverse(child.rank));
            let is_free = |child: &Child| claims.try_claim(MoveKey::leading_to(child.key));
            if let Some(index) = undecided.iter().position(is_free) {
                return (undecided.swap_remove(index), Some(claims));
            }
        }
        let best = (0..undecided.len()).max_by_key(|&index| undecided[index].rank);
        (undecided.swap_remove(best.unwrap_or(0)), None)
    }

    /// Bounds on the mover's share of `beans` by the move `child`, as far as the board alone shows
    /// them.
    #[inline(always)]
    fn bounds_from_board(&self, child: &Child, need: i32, beans: i32) -> ShareBounds {
        if child.rows.is_over() {
            // Each side keeps the beans in its own row.
            let own = i32::from(rows::total(child.rows.own));
            let enemy = i32::from(rows::total(child.rows.enemy));
            child.movers_bounds(own, enemy, beans)
        } else if (1..=MOST_IN_ONE_TURN).contains(&child.next_need(need, beans)) {
            child.movers_bounds(sure_gain(child.rows, self.layout), 0, beans)
        } else {
            child.movers_bounds(0, 0, beans)
        }
    }

    /// Bounds on the mover's share of `beans` by the move `child`, as far as earlier proofs show
    /// them.
    #[inline(always)]
    fn bounds_from_table(&self, child: &Child, beans: i32) -> ShareBounds {
        let proved = self.table.get(child.key);
        child.movers_bounds(i32::from(proved.own), i32::from(proved.enemy), beans)
    }

    /// Gives each of `children` a rank without looking ahead, for a mover who needs `need` of the
    /// `beans` in play. `proved` is what the table has on the position that they are played in.
    #[inline(always)]
    fn rank_at_a_glance(&self, children: &mut Children, need: i32, beans: i32, proved: Proved) {
        let rank_per_bean = RANK_PER_BEAN + RANK_FOR_URGENCY * beans / need;
        for child in children {
            let was_good = proved.own > 0 && proved.hole == child.hole;
            let for_extra_move = if child.moves_again { RANK_FOR_EXTRA_MOVE } else { 0 };
            let for_last_proof = if was_good { RANK_FOR_LAST_PROOF } else { 0 };
            child.rank = rank_per_bean * child.potted
                + RANK_PER_HOLE * i32::from(child.hole)
                + for_extra_move
                + for_last_proof
                + child.movers_lead(self.guesser.static_lead(child.rows));
        }
    }

    /// Adds to the rank of each of `children` the lead that a short look ahead expects from it. The
    /// more `beans` are in play, the further it looks.
    #[inline(always)]
    fn rank_by_looking_ahead(&mut self, children: &mut Children, beans: i32) -> Searched<()> {
        let depth = (1 + (beans - LOOK_AHEAD_BEANS) / BEANS_PER_PLY).min(DEEPEST_LOOK);
        for child in children {
            let next_lead = self.guesser.look_ahead(child.rows, depth, &mut self.meter)?;
            child.rank += POTTED_BEAN * child.potted + child.movers_lead(next_lead);
        }
        Ok(())
    }
}
