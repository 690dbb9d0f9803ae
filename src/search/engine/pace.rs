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

/// What the time is multiplied by when one side is this many points in the `lead`.
///
/// Games are won and lost while a side is some way ahead, but not yet sure to win. There one better move
/// can change the result. In a dead level game, or a decided one, it seldom does.
fn stakes(lead: i32) -> f32 {
    match lead {
        ..6 => 0.25,
        6..20 => 0.8,
        20..130 => 1.5,
        130..220 => 0.7,
        220.. => 0.35,
    }
}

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
    /// nodes is small. It also follows the [`stakes`].
    pub fn share_to_spend(&mut self, best: M, value: i32, rivals_share: f32) -> f32 {
        self.doubt *= DOUBT_KEPT;
        let mut lead = value.abs();
        if let Some((last_best, last_value)) = &self.last_round {
            if *last_best != best {
                self.doubt += DOUBT_PER_CHANGE;
            }
            let fall = (last_value - value).clamp(0, LARGEST_FALL);
            self.doubt += DOUBT_PER_POINT * fall as f32;
            // One round may come out level by chance, so the round before has to agree.
            lead = lead.max(last_value.abs());
        }
        self.last_round = Some((best, value));
        let difficulty = EASIEST_FACTOR + RIVALS_FACTOR * rivals_share;
        USUAL_SHARE * stakes(lead) * (1.0 + self.doubt) * difficulty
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

    #[test]
    fn a_game_in_the_balance_gets_more_time_than_a_level_or_a_decided_one() {
        let share_at = |value| Pace::new().share_to_spend('a', value, 0.4);
        assert_eq!(share_at(-60), share_at(60));
        assert!(share_at(60) > 4.0 * share_at(0).max(share_at(400)));
        assert!(share_after('a', 0, 0.4) > 2.0 * share_at(0), "one level round is not enough");
    }
}
