//! Kalah as players meet it.

use plyboard::{Checkers, Game, History, Hole, Kalah, Notation, Pit, SetupError, Side};

use super::any::Any;
use super::options::Rules;
use super::{Effects, Playable};

/// The beans still in the holes.
fn in_play(position: &Kalah) -> usize {
    let row = |side| position.holes().map(move |hole| usize::from(position.beans(side, hole)));
    Side::BOTH.into_iter().flat_map(row).sum()
}

impl Playable for Kalah {
    const UNIT: &str = "beans";
    const TOKEN: &str = "bean";
    const MARGIN: i32 = 5;
    const MISTAKE: i32 = 10;
    const ESTIMATES_ARE_ROUGH: bool = true;
    const MOVES_ARE_NUMBERS: bool = true;

    /// This position, marked as Kalah's.
    fn any(self) -> Any<Checkers, Kalah> {
        Any::Kalah(self)
    }

    /// These holes, with the beans shared out evenly.
    fn game_rules(&self) -> Rules {
        let holes = self.holes().len();
        let potted: usize = Side::BOTH.map(|side| usize::from(self.pot(side))).iter().sum();
        let beans = ((in_play(self) + potted) / (2 * holes)).clamp(1, 12) as u8;
        Rules::Kalah { holes: holes as u8, beans, empty_capture: self.empty_capture() }
    }

    /// The usual text, under this capture rule.
    fn read(&self, text: &str) -> Result<Self, SetupError> {
        Ok(text.parse::<Kalah>()?.with_empty_capture(self.empty_capture()))
    }

    /// The start of its rules.
    fn fresh(&self) -> Self {
        if let Any::Kalah(start) = self.game_rules().start() { start } else { *self }
    }

    /// The beans in the side's pot.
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
    fn effects(&self, hole: Hole) -> Effects {
        let (sowing, next) = (self.sowing(hole), self.play(hole));
        Effects {
            captured: sowing.captured().into(),
            moves_again: next.turn() == self.turn() && next.outcome().is_none(),
            swept: Side::BOTH.map(|side| sowing.swept(side)),
            crowns: false,
        }
    }

    /// Where the last bean lands, since the hole is the whole move.
    fn clue(&self, hole: Hole) -> String {
        let end = match self.sowing(hole).path().last() {
            Some(&Pit::Hole(side, _)) => format!("in one of {}'s holes", self.side_name(side)),
            _ => "in the pot".into(),
        };
        format!("the last bean lands {end}")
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

    /// The far row runs right to left above the near one, each with its pot.
    fn diagram(&self, near: Side) -> String {
        let row = |side: Side, cell: &dyn Fn(Hole) -> String| match side == near {
            true => self.holes().map(cell).collect::<String>(),
            false => self.holes().rev().map(cell).collect(),
        };
        let [numbers, beans] = [
            [near.other(), near].map(|side| row(side, &|hole| format!("{:>3} ", hole.number()))),
            [near.other(), near].map(|side| {
                let beans = row(side, &|hole| format!("({:>2})", self.beans(side, hole)));
                format!("{} {beans}  pot {}", self.side_name(side), self.pot(side))
            }),
        ];
        format!(
            " hole {}\n{}\n hole {}",
            numbers[0].trim_end(),
            beans.join("\n"),
            numbers[1].trim_end()
        )
    }

    /// An ending, with more beans at each difficulty but few enough to solve at once.
    fn suits_puzzle(&self, difficulty: usize) -> bool {
        in_play(self) <= (8 + 2 * difficulty).min(18)
    }
}
