//! When a move is clear enough to be played before its time is up.

/// The share of its time after which a search of an ordinary move starts no new round.
const USUAL_SHARE: f32 = 0.22;

/// What the rounds of one search have shown so far.
pub struct Pace<M> {
    /// The last round's best move, and its value for the mover.
    last: Option<(M, i32)>,
    /// How unsettled the recent rounds were. Each round forgets part of it.
    unrest: f32,
}

impl<M: PartialEq> Pace<M> {
    /// Before the first round.
    pub fn new() -> Self {
        Pace { last: None, unrest: 0.0 }
    }

    /// Takes in a round's `best` move, its `value`, and the share of the round's nodes that went to its
    /// `rivals`. Gives the share of the time after which no new round should start: more after a change of
    /// mind or a fall in the value, and less if the rivals were easy to refute.
    pub fn share_to_spend(&mut self, best: M, value: i32, rivals: f32) -> f32 {
        let (is_new, fall) =
            self.last.as_ref().map_or((false, 0), |(mv, before)| (*mv != best, before - value));
        self.unrest = 0.7 * self.unrest + 0.6 * f32::from(is_new) + 0.03 * fall.clamp(0, 20) as f32;
        self.last = Some((best, value));
        USUAL_SHARE * (1.0 + self.unrest) * (0.3 + 1.7 * rivals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubtful_move_gets_more_time_than_a_clear_one() {
        let after = |rounds: &[(char, i32, f32)]| {
            let mut pace = Pace::new();
            rounds
                .iter()
                .fold(0.0, |_, &(best, value, rivals)| pace.share_to_spend(best, value, rivals))
        };
        let steady = after(&[('a', 10, 0.4), ('a', 10, 0.4)]);
        assert!(after(&[('a', 10, 0.4), ('a', 10, 0.02)]) < steady / 2.0);
        assert!(after(&[('a', 10, 0.4), ('b', 10, 0.4)]) > steady);
        assert!(after(&[('a', 10, 0.4), ('a', -10, 0.4)]) > steady);
    }
}
