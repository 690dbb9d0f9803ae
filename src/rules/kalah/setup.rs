//! Setting up a Kalah position by hand.
//!
//! The column of a place is its hole, counted from 0, with the pot after the last hole. Its row is 0
//! for South and 1 for North.

use anyhow::ensure;
use plyboard::{Kalah, Notation, Side};

use crate::rules::setup::{Brush, Content, Editable, Setup, beans_at};

impl Editable for Kalah {
    /// The beans in each hole and each pot.
    fn setup(&self) -> Setup {
        let mut setup = Setup::new();
        for side in Side::BOTH {
            let row = side as u8;
            for hole in self.holes() {
                setup.insert((hole.number() - 1, row), Content::Beans(self.beans(side, hole)));
            }
            let pot_column = self.holes().len() as u8;
            setup.insert((pot_column, row), Content::Beans(self.pot(side)));
        }
        setup
    }

    /// The brushes of Kalah: one bean more, one bean fewer, and none.
    fn brushes(&self) -> Vec<(String, Brush)> {
        vec![
            ("add a bean".into(), Brush::Beans(1)),
            ("take a bean".into(), Brush::Beans(-1)),
            ("empty".into(), Brush::Empty),
        ]
    }

    /// The Kalah position of `setup` with `turn` to move. Each side must have a bean in its holes.
    fn arranged(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self> {
        let south = holes_and_pot(self, setup, Side::First)?;
        let north = holes_and_pot(self, setup, Side::Second)?;
        Ok(Kalah::from_beans(turn, [&south, &north])?.with_empty_capture(self.empty_capture()))
    }
}

/// The beans that `setup` has in each of `side`'s holes and then in its pot, on the board of
/// `position`. It fails if all the holes are empty.
fn holes_and_pot(position: &Kalah, setup: &Setup, side: Side) -> anyhow::Result<Vec<u8>> {
    let holes = position.holes().len();
    let counts: Vec<u8> =
        (0..=holes as u8).map(|column| beans_at(setup, (column, side as u8))).collect();
    let has_beans = counts[..holes].iter().any(|&beans| beans > 0);
    ensure!(has_beans, "the game would be over: {}'s holes are empty", position.side_name(side));
    Ok(counts)
}
