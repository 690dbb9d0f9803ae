//! Kalah as players meet it.

use plyboard::{Game, History, Hole, Kalah, Side};

use super::{Deeds, GameKind, Playable};

/// The beans still in the holes.
fn in_play(position: &Kalah) -> usize {
    let row = |side| position.holes().map(move |hole| usize::from(position.beans(side, hole)));
    Side::BOTH.into_iter().flat_map(row).sum()
}

impl Playable for Kalah {
    const UNIT: &str = "beans";
    const TOKEN: &str = "bean";
    const MISTAKE: i32 = 5;
    const MOVES_ARE_NUMBERS: bool = true;

    /// The same for every size.
    fn kind(&self) -> GameKind {
        GameKind::Kalah
    }

    /// The same holes, with the beans shared out evenly.
    fn fresh(&self) -> Self {
        let holes = self.holes().len();
        let all = in_play(self)
            + Side::BOTH.map(|side| usize::from(self.pot(side))).iter().sum::<usize>();
        let start = Kalah::new(holes as u8, (all / (2 * holes)).clamp(1, 12) as u8);
        start.unwrap_or_default().with_empty_capture(self.empty_capture())
    }

    /// The pot.
    fn holdings(&self, side: Side) -> String {
        format!("{} in pot", self.pot(side))
    }

    /// The two pots, the fuller first.
    fn ending(&self) -> String {
        let [south, north] = Side::BOTH.map(|side| self.pot(side));
        format!("{} beans to {}", south.max(north), south.min(north))
    }

    /// Two thirds of the beans are in the pots.
    fn has_settled(game: &History<Self>) -> bool {
        let potted = Side::BOTH.map(|side| usize::from(game.position().pot(side)));
        2 * in_play(game.position()) <= potted.iter().sum()
    }

    /// Captures, extra moves and the final sweep.
    fn deeds(&self, hole: Hole) -> Deeds {
        let (sowing, next) = (self.sowing(hole), self.play(hole));
        Deeds {
            captured: sowing.captured().into(),
            moves_again: next.turn() == self.turn() && next.outcome().is_none(),
            swept: Side::BOTH.map(|side| sowing.swept(side)),
            crowns: false,
        }
    }

    /// Each sowing is a move.
    fn moves_in(plies: u16) -> u16 {
        plies
    }

    /// A bean is a point.
    fn lead(points: i32) -> String {
        format!("{points:+}")
    }

    /// Covers the capture option in force.
    fn rules_text(&self) -> Vec<String> {
        let when = if self.empty_capture() { "even if there are none" } else { "if there are any" };
        vec![
            "Gather more beans in your pot than your opponent does.".into(),
            "Pick one of your holes. Its beans are sown one by one, counter-clockwise, into the holes and your own pot.".into(),
            format!("If the last bean lands in your pot, you move again. If it lands in an empty hole of yours, it goes to your pot with the beans opposite, {when}."),
            "The game ends when a row is empty. Each side then keeps what is left in its own holes.".into(),
        ]
    }

    /// North's row runs right to left above South's, with a pot at each end.
    fn diagram(&self) -> String {
        let row = |side: Side, cell: &dyn Fn(Hole) -> String| match side {
            Side::First => self.holes().map(cell).collect::<String>(),
            Side::Second => self.holes().rev().map(cell).collect(),
        };
        let numbers = |side| row(side, &|hole| format!("{:>3} ", hole.number()));
        let beans = |side| row(side, &|hole| format!("({:>2})", self.beans(side, hole)));
        let [south, north] = Side::BOTH;
        format!(
            " hole {}\nNorth {}  pot {}\nSouth {}  pot {}\n hole {}",
            numbers(north).trim_end(),
            beans(north),
            self.pot(north),
            beans(south),
            self.pot(south),
            numbers(south).trim_end(),
        )
    }

    /// An ending, with more beans at each difficulty but few enough to solve at once.
    fn suits_puzzle(&self, difficulty: usize) -> bool {
        in_play(self) <= (8 + 2 * difficulty).min(18)
    }
}
