//! A position being set up, which need not be possible yet.

use std::collections::BTreeMap;

use anyhow::ensure;
use plyboard::{Piece, Side};

use super::playable::Playable;

/// What a place holds. An empty place is left out of a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Piece(Piece),
    Beans(u8),
}

/// A place on a board, as a column and a row. Each game says how it counts them.
pub type Place = (u8, u8);

/// What each place of a board holds.
pub type Setup = BTreeMap<Place, Content>;

/// What touching a place does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Puts this piece there, or takes it off if it is there already.
    Piece(Piece),
    /// Adds this many beans, or takes them away if the number is negative.
    Beans(i8),
    Empty,
}

/// The number of beans that `setup` has at `place`.
pub fn beans_at(setup: &Setup, place: Place) -> u8 {
    match setup.get(&place) {
        Some(&Content::Beans(beans)) => beans,
        _ => 0,
    }
}

impl Brush {
    /// Changes what `setup` has at `place`, as this brush does.
    pub fn apply(self, setup: &mut Setup, place: Place) {
        match self {
            Brush::Piece(piece) if setup.get(&place) == Some(&Content::Piece(piece)) => {
                setup.remove(&place);
            }
            Brush::Piece(piece) => {
                setup.insert(place, Content::Piece(piece));
            }
            Brush::Beans(change) => {
                let beans = beans_at(setup, place).saturating_add_signed(change);
                setup.insert(place, Content::Beans(beans));
            }
            Brush::Empty => {
                setup.remove(&place);
            }
        }
    }
}

/// A game whose positions can be set up by hand. The position that is asked supplies the rules.
pub trait Editable: Playable {
    /// What each place of this position's board holds.
    fn setup(&self) -> Setup;

    /// The name of each brush that the editor offers, with that brush.
    fn brushes(&self) -> Vec<(String, Brush)>;

    /// Fails if nothing can ever be at `place`.
    fn check_place(&self, _place: Place) -> anyhow::Result<()> {
        Ok(())
    }

    /// The position of `setup` with `turn` to move, or why no game can have that board.
    fn arranged(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self>;

    /// The position of `setup` with `turn` to move, or why it cannot be played from.
    fn built(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self> {
        let position = self.arranged(setup, turn)?;
        let mover = position.mover();
        ensure!(position.outcome().is_none(), "the game would be over: {mover} has no move");
        Ok(position)
    }
}
