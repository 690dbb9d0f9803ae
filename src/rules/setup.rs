//! A position being set up, which need not be possible yet.

use std::collections::BTreeMap;

use anyhow::{bail, ensure};
use plyboard::{BoardSize, Checkers, Kalah, Notation, Piece, Side, Square};

use crate::rules::Playable;

/// What a place holds. An empty one is left out of a [`Draft`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Piece(Piece),
    Beans(u8),
}

/// The contents of the board: by file and row, or by hole from 0 and side, with the pot after the last hole.
pub type Draft = BTreeMap<(u8, u8), Content>;

/// What touching a place does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Puts this piece there, or takes it off if it is there already.
    Piece(Piece),
    Beans(i8),
    Empty,
}

impl Brush {
    /// Touches `place`.
    pub fn apply(self, draft: &mut Draft, place: (u8, u8)) {
        let before = draft.remove(&place);
        let beans = if let Some(Content::Beans(beans)) = before { beans } else { 0 };
        draft.extend(
            match self {
                Brush::Piece(piece) => {
                    Some(Content::Piece(piece)).filter(|&new| before != Some(new))
                }
                Brush::Beans(change) => Some(Content::Beans(beans.saturating_add_signed(change))),
                Brush::Empty => None,
            }
            .map(|content| (place, content)),
        );
    }
}

/// A game whose positions can be set up by hand. The position asked stands for its rules.
pub trait Editable: Playable {
    /// This position's board.
    fn draft(&self) -> Draft;

    /// Each brush, after its name.
    fn brushes(&self) -> Vec<(String, Brush)>;

    /// Fails if nothing can ever be at `place`.
    fn check_place(&self, _place: (u8, u8)) -> anyhow::Result<()> {
        Ok(())
    }

    /// Reads a position as text.
    fn read(&self, text: &str) -> anyhow::Result<Self>;

    /// `draft` with `turn` to move as text, or why no game can have that board.
    fn written(&self, draft: &Draft, turn: Side) -> anyhow::Result<String>;

    /// The position of `draft` with `turn` to move, or why it cannot be played from.
    fn built(&self, draft: &Draft, turn: Side) -> anyhow::Result<Self> {
        let position = self.read(&self.written(draft, turn)?)?;
        ensure!(
            position.outcome().is_none(),
            "the game would be over: {} has no move",
            self.side_name(turn)
        );
        Ok(position)
    }
}

impl Editable for Checkers {
    /// The pieces.
    fn draft(&self) -> Draft {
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

    /// A FEN.
    fn read(&self, text: &str) -> anyhow::Result<Self> {
        Ok(Checkers::from_fen(self.rules(), text)?)
    }

    /// A side has at least one piece, and no more than it starts with. 4x4 has puzzles with more.
    fn written(&self, draft: &Draft, turn: Side) -> anyhow::Result<String> {
        let (size, mut lists) = (self.rules().size(), [Vec::new(), Vec::new()]);
        for (&(file, row), &content) in draft {
            let (Some(square), Content::Piece(piece @ (Piece::Man(side) | Piece::King(side)))) =
                (Square::new(file, row), content)
            else {
                continue;
            };
            if piece == Piece::Man(side) && row == [size.width() - 1, 0][side as usize] {
                bail!(
                    "a {} man on the far row would have been crowned: make it a king, or move it",
                    self.side_name(side)
                );
            }
            lists[side as usize]
                .push(format!("{}{square}", if piece == Piece::King(side) { "K" } else { "" }));
        }
        for side in Side::BOTH {
            let (name, count, most) = (
                self.side_name(side),
                lists[side as usize].len(),
                self.fresh().piece_count(side) as usize,
            );
            ensure!(count > 0, "{name} has no pieces");
            ensure!(
                count <= most || size == BoardSize::Four,
                "{name} has {count} pieces, but starts with only {most}"
            );
        }
        Ok(format!("{}:B{}:W{}", ["B", "W"][turn as usize], lists[0].join(","), lists[1].join(",")))
    }
}

impl Editable for Kalah {
    /// The holes and the pots.
    fn draft(&self) -> Draft {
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

    /// The usual text, under this capture rule.
    fn read(&self, text: &str) -> anyhow::Result<Self> {
        Ok(text.parse::<Kalah>()?.with_empty_capture(self.empty_capture()))
    }

    /// Each side has beans in its holes.
    fn written(&self, draft: &Draft, turn: Side) -> anyhow::Result<String> {
        let mut text = ["S", "N"][turn as usize].to_owned();
        for side in Side::BOTH {
            let beans = |index| {
                if let Some(&Content::Beans(beans)) = draft.get(&(index, side as u8)) {
                    beans
                } else {
                    0
                }
            };
            let holes = self.holes().len() as u8;
            ensure!(
                (0..holes).any(|index| beans(index) > 0),
                "the game would be over: {}'s holes are empty",
                self.side_name(side)
            );
            text += &format!(
                ":{}",
                (0..=holes).map(|index| beans(index).to_string()).collect::<Vec<_>>().join(",")
            );
        }
        Ok(text)
    }
}
