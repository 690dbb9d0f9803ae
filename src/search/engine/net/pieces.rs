//! What the pieces on the board tell the net besides its inputs: which weights to use, and three
//! hints.
//!
//! The trainer in `examples/train` compiles this file too, so it imports nothing. A set of squares
//! is a `u64` with one bit for each square and eight bits to a row.

/// Safe steps are counted up to this many for each side.
const MOST_STEPS: usize = 7;
/// A lead or a lack of pieces is counted up to this many.
const MOST_LEAD: i32 = 4;
/// A lead or a lack of kings is counted up to this many.
const MOST_KING_LEAD: i32 = 2;

/// How many different leads in pieces are told apart, and how many in kings.
const LEADS: usize = 2 * MOST_LEAD as usize + 1;
const KING_LEADS: usize = 2 * MOST_KING_LEAD as usize + 1;

// The three kinds of hint are numbered one after another. The first has a number for each pair of
// counts of steps, the second for each way to answer two yes-or-no questions, and the third for
// each pair of leads.
const FIRST_TACTICS_HINT: usize = (MOST_STEPS + 1) * (MOST_STEPS + 1);
const FIRST_LEAD_HINT: usize = FIRST_TACTICS_HINT + 4;
/// The number of different hints.
pub const HINTS: usize = FIRST_LEAD_HINT + LEADS * KING_LEADS;

/// The first, third, fifth and seventh rows.
const EVERY_OTHER_ROW: u64 = 0x00ff_00ff_00ff_00ff;
/// How far a square's bit moves in one step along each of the two diagonals. `<<` goes up the
/// board.
const DIAGONALS: [u32; 2] = [7, 9];

/// The squares of each kind of piece. "Own" is the side to move.
#[derive(Clone, Copy)]
pub struct Pieces {
    pub own_men: u64,
    pub own_kings: u64,
    pub enemy_men: u64,
    pub enemy_kings: u64,
}

impl Pieces {
    /// The squares of the mover's men and kings.
    #[inline(always)]
    fn own(self) -> u64 {
        self.own_men | self.own_kings
    }

    /// The squares of the opponent's men and kings.
    #[inline(always)]
    fn enemy(self) -> u64 {
        self.enemy_men | self.enemy_kings
    }

    /// The squares of all the pieces.
    #[inline(always)]
    pub fn all(self) -> u64 {
        self.own() | self.enemy()
    }

    /// The stage of the game, from 0 in an ending to 3 in the opening. It chooses the net's first
    /// layer.
    #[inline(always)]
    pub fn stage(self) -> usize {
        match self.all().count_ones() {
            0..=8 => 0,
            9..=12 => 1,
            13..=16 => 2,
            _ => 3,
        }
    }

    /// The number of the head, that is, of the later layers, that scores these pieces.
    #[inline(always)]
    pub fn head(self) -> usize {
        let has_kings = (self.own_kings | self.enemy_kings) != 0;
        2 * self.stage() + usize::from(has_kings)
    }

    /// The numbers of three hints: facts that would be hard for the net to learn square by square.
    ///
    /// The mover's men must be going up the board. `empty` is the playable squares with no piece.
    #[inline(always)]
    pub fn hints(self, empty: u64) -> [usize; 3] {
        let own = Movers { up: self.own(), down: self.own_kings };
        let enemy = Movers { up: self.enemy_kings, down: self.enemy() };

        // How freely each side can move.
        let own_steps = own.safe_steps(enemy, empty).min(MOST_STEPS);
        let enemy_steps = enemy.safe_steps(own, empty).min(MOST_STEPS);
        let steps_hint = (MOST_STEPS + 1) * own_steps + enemy_steps;

        // When pieces walk toward each other, the side with *the opposition* makes the other give
        // way. Which side has it follows from whether the number of pieces on every other row is
        // odd.
        let opposition = (self.all() & EVERY_OTHER_ROW).count_ones() as usize % 2;
        let is_attacked = self.own() & enemy.attacked_squares(empty) != 0;
        let tactics_hint = FIRST_TACTICS_HINT + 2 * usize::from(is_attacked) + opposition;

        // Who has more pieces, and who has more kings.
        let lead = lead_from_zero(self.own(), self.enemy(), MOST_LEAD);
        let king_lead = lead_from_zero(self.own_kings, self.enemy_kings, MOST_KING_LEAD);
        let lead_hint = FIRST_LEAD_HINT + KING_LEADS * lead + king_lead;

        [steps_hint, tactics_hint, lead_hint]
    }
}

/// How many more squares `own` has than `enemy`, counted from 0 for `most` fewer up to `2 * most`
/// for `most` more.
#[inline(always)]
fn lead_from_zero(own: u64, enemy: u64, most: i32) -> usize {
    let lead = own.count_ones() as i32 - enemy.count_ones() as i32;
    (lead.clamp(-most, most) + most) as usize
}

/// One side's pieces that can go up the board, and those that can go down. A king is in both.
#[derive(Clone, Copy)]
struct Movers {
    up: u64,
    down: u64,
}

impl Movers {
    /// The squares on which a piece could be jumped: one of these is next to it, with an `empty`
    /// square behind.
    #[inline(always)]
    fn attacked_squares(self, empty: u64) -> u64 {
        let mut attacked = 0;
        for step in DIAGONALS {
            let from_above = (self.down >> step) & (empty << step);
            let from_below = (self.up << step) & (empty >> step);
            attacked |= from_above | from_below;
        }
        attacked
    }

    /// How many `empty` squares these pieces can step to without being jumped by the `opponent`.
    #[inline(always)]
    fn safe_steps(self, opponent: Movers, empty: u64) -> usize {
        let mut reached = 0;
        for step in DIAGONALS {
            // A piece straight ahead would jump into the square that the step has just left.
            let going_up = (self.up << step) & !(opponent.down >> step);
            let going_down = (self.down >> step) & !(opponent.up << step);
            reached |= going_up | going_down;
        }
        let safe = reached & empty & !opponent.attacked_squares(empty);
        safe.count_ones() as usize
    }
}
