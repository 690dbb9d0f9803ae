//! Time management: deciding that a move is clear enough to be played before its time is up.

/// The share of its time after which a search of an ordinary move starts no new round.
const USUAL_SHARE: f32 = 0.22;

/// How much of the doubt is left after one more round.
const DOUBT_KEPT: f32 = 0.7;
/// The doubt that a change of best move adds.
const DOUBT_PER_CHANGE: f32 = 0.6;
/// The doubt that each point of a fall in the value adds.
const DOUBT_PER_POINT: f32 = 0.03;
/// A larger fall in the value counts as this many points.
const LARGEST_FALL: i32 = 20;

/// The time is multiplied by this if the other moves took no nodes at all to refute.
const EASIEST_FACTOR: f32 = 0.3;
/// That factor rises by up to this much, in step with the other moves' share of the nodes.
const RIVALS_FACTOR: f32 = 1.7;

/// What the rounds of one search have shown so far.
pub struct Pace<M> {
    /// The last round's best move, and its value for the mover.
    last_round: Option<(M, i32)>,
    /// How much the recent rounds have disagreed. It is 0 if they all agreed.
    doubt: f32,
}

impl<M: PartialEq> Pace<M> {
    /// The pace of a search that has not finished a round yet.
    pub fn new() -> Self {
        Pace { last_round: None, doubt: 0.0 }
    }

    /// Records a finished round, and returns the share of the time after which no new one should
    /// start.
    ///
    /// The share is larger after the `best` move has changed or its `value` has fallen. It is
    /// smaller if the other moves were easy to refute, that is, if `rivals_share` of the round's
    /// nodes is small.
    pub fn share_to_spend(&mut self, best: M, value: i32, rivals_share: f32) -> f32 {
        self.doubt *= DOUBT_KEPT;
        if let Some((last_best, last_value)) = &self.last_round {
            if *last_best != best {
                self.doubt += DOUBT_PER_CHANGE;
            }
            let fall = (last_value - value).clamp(0, LARGEST_FALL);
            self.doubt += DOUBT_PER_POINT * fall as f32;
        }
        self.last_round = Some((best, value));
        USUAL_SHARE * (1.0 + self.doubt) * (EASIEST_FACTOR + RIVALS_FACTOR * rivals_share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share to spend after a first round that liked the move `a`, and this second one.
    fn share_after(best: char, value: i32, rivals_share: f32) -> f32 {
        let mut pace = Pace::new();
        pace.share_to_spend('a', 10, 0.4);
        pace.share_to_spend(best, value, rivals_share)
    }

    #[test]
    fn a_doubtful_move_gets_more_time_than_a_clear_one() {
        let steady = share_after('a', 10, 0.4);
        assert!(share_after('a', 10, 0.02) < steady / 2.0);
        assert!(share_after('b', 10, 0.4) > steady);
        assert!(share_after('a', -10, 0.4) > steady);
    }
}
