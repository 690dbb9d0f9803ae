//! Kalah in words.

use plyboard::{Exact, Game, History, Hole, Kalah, Notation, Pit, SetupError, Side};

use super::{beans, figures, picture};
use crate::rules::figure::Figure;
use crate::rules::playable::{Effects, Playable};
use crate::rules::svg::Drawing;

impl Playable for Kalah {
    const UNIT: &str = "beans";
    const TOKEN: &str = "bean";
    const CLEAR_LEAD: i32 = 5;
    const MISTAKE: i32 = 10;
    const ESTIMATES_ARE_ROUGH: bool = true;
    const MOVES_ARE_NUMBERS: bool = true;

    /// How either side wins at Kalah.
    fn goal(&self, _side: Side) -> String {
        "To win, get more beans in your pot.".into()
    }

    /// The rules of Kalah with this position's capture rule, a paragraph each.
    fn rules_text(&self) -> Vec<String> {
        let when = if self.empty_capture() { "even if there are none" } else { "if there are any" };
        let aim = "Gather more beans in your pot than your opponent does.";
        let sowing = "Pick one of your holes. Its beans are sown one by one, counter-clockwise, \
                      into the holes and your own pot.";
        let last_bean = format!(
            "If the last bean lands in your pot, you move again. If it lands in an empty hole of \
             yours, it goes to your pot with the beans opposite, {when}."
        );
        let end = "The game ends when a row is empty. Each side then keeps what is left in its \
                   own holes.";
        vec![aim.into(), sowing.into(), last_bean, end.into()]
    }

    /// Pictures of a sowing, an extra move and a capture.
    fn figures(&self) -> Vec<Figure> {
        figures::all()
    }

    /// Reads a Kalah position, and gives it this position's capture rule.
    fn read(&self, text: &str) -> Result<Self, SetupError> {
        Ok(text.parse::<Kalah>()?.with_empty_capture(self.empty_capture()))
    }

    /// Whether `text` starts as a Kalah position does, with the initial of South or North.
    fn resembles_position(&self, text: &str) -> bool {
        text.trim_start().starts_with(['S', 'N', 's', 'n'])
    }

    /// The beans in `side`'s pot, in words.
    fn holdings(&self, side: Side) -> String {
        format!("{} in pot", self.pot(side))
    }

    /// The final score: the beans in the two pots, the fuller first.
    fn ending(&self) -> String {
        let south = self.pot(Side::First);
        let north = self.pot(Side::Second);
        format!("{} beans to {}", south.max(north), south.min(north))
    }

    /// A lead of `points` as a signed number of beans. A bean is one point.
    fn lead(points: i32) -> String {
        format!("{points:+}")
    }

    /// The Kalah board as lines of ASCII, with the `near` side at the bottom.
    fn diagram(&self, near: Side) -> String {
        picture::diagram(self, near)
    }

    /// The Kalah board as SVG shapes, with the `near` side at the bottom.
    fn drawing(&self, near: Side) -> Drawing {
        picture::drawing(self, near)
    }

    /// Writes a move as a sentence would name it, such as `hole 3`.
    fn name_move(&self, hole: Hole) -> String {
        format!("hole {}", self.write_move(hole))
    }

    /// The end of a hint, which says where the last bean lands. Naming the hole would give it all away.
    fn clue(&self, hole: Hole) -> String {
        let end = match self.sowing(hole).path().last() {
            Some(&Pit::Hole(side, _)) => format!("in one of {}'s holes", self.side_name(side)),
            _ => "in the pot".into(),
        };
        format!("the last bean lands {end}")
    }

    /// How many moves players would call `plies`. In Kalah every sowing is a move.
    fn moves_in(plies: u16) -> u16 {
        plies
    }

    /// What sowing `hole` captures, whether it earns an extra move, and what is swept if it ends the game.
    fn effects(&self, hole: Hole) -> Effects {
        let sowing = self.sowing(hole);
        let after = self.play(hole);
        Effects {
            captured: sowing.captured().into(),
            moves_again: after.turn() == self.turn() && after.outcome().is_none(),
            swept: Side::BOTH.map(|side| sowing.swept(side)),
            ..Effects::default()
        }
    }

    /// Whether `game` has gone quiet, which it has once two thirds of the beans are in the pots.
    fn has_settled(game: &History<Self>) -> bool {
        2 * beans::in_holes(game.position()) <= beans::in_pots(game.position())
    }

    /// Whether this is an ending with few enough beans to solve at once. A harder puzzle may have more.
    fn suits_puzzle(&self, difficulty: usize) -> bool {
        let most_beans = (8 + 2 * difficulty).min(18);
        beans::in_holes(self) <= most_beans
    }

    /// The JSON field that says how a Kalah puzzle is won, which is by a margin of beans.
    fn puzzle_measure(proof: Option<Exact>) -> (&'static str, Option<i32>) {
        ("margin", proof.and_then(Exact::margin))
    }
}
