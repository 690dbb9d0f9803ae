//! A position being set up, which need not be possible yet.

use std::collections::BTreeMap;

use anyhow::{bail, ensure};
use plyboard::{BoardSize, Checkers, Kalah, Notation, Piece, Side, Square};

use crate::rules::Playable;

/// What a place holds. An empty one is left out of a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Piece(Piece),
    Beans(u8),
}

/// The contents of the board: by file and row, or by hole from 0 and side, with the pot after the last hole.
pub type Setup = BTreeMap<(u8, u8), Content>;

/// What touching a place does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Puts this piece there, or takes it off if it is there already.
    Piece(Piece),
    Beans(i8),
    Empty,
}

/// The beans in a place with this `content`.
fn beans(content: Option<&Content>) -> u8 {
    if let Some(&Content::Beans(beans)) = content { beans } else { 0 }
}

impl Brush {
    /// Changes what `setup` has at `place`, as this brush does.
    pub fn apply(self, setup: &mut Setup, place: (u8, u8)) {
        let before = setup.remove(&place);
        let content = match self {
            Brush::Piece(piece) if before != Some(Content::Piece(piece)) => Content::Piece(piece),
            Brush::Beans(more) => {
                Content::Beans(beans(before.as_ref()).saturating_add_signed(more))
            }
            Brush::Piece(_) | Brush::Empty => return,
        };
        setup.insert(place, content);
    }
}

/// A game whose positions can be set up by hand. The position asked stands for its rules.
pub trait Editable: Playable {
    /// This position's board.
    fn setup(&self) -> Setup;

    /// Each brush, after its name.
    fn brushes(&self) -> Vec<(String, Brush)>;

    /// Fails if nothing can ever be at `place`.
    fn check_place(&self, _place: (u8, u8)) -> anyhow::Result<()> {
        Ok(())
    }

    /// The position of `setup` with `turn` to move, or why no game can have that board.
    fn arranged(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self>;

    /// The position of `setup` with `turn` to move, or why it cannot be played from.
    fn built(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self> {
        let position = self.arranged(setup, turn)?;
        ensure!(
            position.outcome().is_none(),
            "the game would be over: {} has no move",
            position.mover()
        );
        Ok(position)
    }
}

impl Editable for Checkers {
    /// Each piece, by its file and row.
    fn setup(&self) -> Setup {
        let piece = |place: (u8, u8)| {
            Some((place, Content::Piece(self.piece_at(Square::new(place.0, place.1)?)?)))
        };
        (0..64).filter_map(|index| piece((index % 8, index / 8))).collect()
    }

    /// Each side's man and king, and an empty square.
    fn brushes(&self) -> Vec<(String, Brush)> {
        let pieces = |side| {
            [("man", Piece::Man(side)), ("king", Piece::King(side))].map(|(name, piece)| {
                (format!("{} {name}", self.side_name(side)), Brush::Piece(piece))
            })
        };
        Side::BOTH.into_iter().flat_map(pieces).chain([("empty".into(), Brush::Empty)]).collect()
    }

    /// Only the dark squares are played on.
    fn check_place(&self, (file, row): (u8, u8)) -> anyhow::Result<()> {
        ensure!(
            Square::new(file, row).is_some_and(|square| self.rules().size().is_playable(square)),
            "pieces stand on the dark squares"
        );
        Ok(())
    }

    /// A side has at least one piece, and no more than it starts with. 4x4 has puzzles with more.
    fn arranged(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self> {
        for side in Side::BOTH {
            let own = [Piece::Man(side), Piece::King(side)].map(Content::Piece);
            let count = setup.values().filter(|content| own.contains(content)).count();
            let (name, most) = (self.side_name(side), self.fresh().piece_count(side) as usize);
            ensure!(count > 0, "{name} has no pieces");
            let fits = count <= most || self.rules().size() == BoardSize::Four;
            ensure!(fits, "{name} has {count} pieces, but starts with only {most}");
        }
        let pieces = setup.iter().filter_map(|(&(file, row), &content)| match content {
            Content::Piece(piece) => Some((Square::new(file, row)?, piece)),
            Content::Beans(_) => None,
        });
        let far_row = |side: Side| [self.rules().size().width() - 1, 0][side as usize];
        if let Some(side) = Side::BOTH.into_iter().find(|&side| {
            pieces.clone().any(|it| (it.0.row(), it.1) == (far_row(side), Piece::Man(side)))
        }) {
            bail!(
                "a {} man on the far row would have been crowned: make it a king, or move it",
                self.side_name(side)
            );
        }
        Ok(Checkers::from_pieces(self.rules(), turn, pieces)?)
    }
}

impl Editable for Kalah {
    /// The holes and the pots.
    fn setup(&self) -> Setup {
        let row = |side: Side| {
            let counts =
                self.holes().map(move |hole| self.beans(side, hole)).chain([self.pot(side)]);
            counts.zip(0..).map(move |(beans, index)| ((index, side as u8), Content::Beans(beans)))
        };
        Side::BOTH.into_iter().flat_map(row).collect()
    }

    /// A bean more, a bean less, and none.
    fn brushes(&self) -> Vec<(String, Brush)> {
        [
            ("add a bean", Brush::Beans(1)),
            ("take a bean", Brush::Beans(-1)),
            ("empty", Brush::Empty),
        ]
        .map(|(name, brush)| (name.into(), brush))
        .into()
    }

    /// Each side has beans in its holes.
    fn arranged(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self> {
        let holes = self.holes().len();
        let sides = Side::BOTH.map(|side| {
            Vec::from_iter((0..=holes as u8).map(|index| beans(setup.get(&(index, side as u8)))))
        });
        for (side, counts) in Side::BOTH.into_iter().zip(&sides) {
            let (name, has_beans) =
                (self.side_name(side), counts[..holes].iter().any(|&it| it > 0));
            ensure!(has_beans, "the game would be over: {name}'s holes are empty");
        }
        Ok(Kalah::from_beans(turn, [&sides[0], &sides[1]])?
            .with_empty_capture(self.empty_capture()))
    }
}
