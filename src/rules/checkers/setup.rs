//! Setting up a checkers position by hand. A place is a square's file and its row.

use anyhow::ensure;
use plyboard::{BoardSize, Checkers, Notation, Piece, Side, Square};

use super::set_ups::{count, dark_squares};
use crate::rules::offer::Offered;
use crate::rules::setup::{Brush, Content, Editable, Place, Setup};

impl Editable for Checkers {
    /// Each piece on the board, by its file and row.
    fn setup(&self) -> Setup {
        let mut setup = Setup::new();
        for square in dark_squares(self.rules().size()) {
            if let Some(piece) = self.piece_at(square) {
                setup.insert((square.file(), square.row()), Content::Piece(piece));
            }
        }
        setup
    }

    /// The brushes of checkers: each side's man and king, and an empty square.
    fn brushes(&self) -> Vec<(String, Brush)> {
        let mut brushes = Vec::new();
        for side in Side::BOTH {
            let name = self.side_name(side);
            brushes.push((format!("{name} man"), Brush::Piece(Piece::Man(side))));
            brushes.push((format!("{name} king"), Brush::Piece(Piece::King(side))));
        }
        brushes.push(("empty".into(), Brush::Empty));
        brushes
    }

    /// Fails unless the place is a dark square of this board.
    fn check_place(&self, (file, row): Place) -> anyhow::Result<()> {
        let size = self.rules().size();
        let is_dark = Square::new(file, row).is_some_and(|square| size.is_playable(square));
        ensure!(is_dark, "pieces stand on the dark squares");
        Ok(())
    }

    /// The checkers position of `setup` with `turn` to move, or why no game can have that board.
    fn arranged(&self, setup: &Setup, turn: Side) -> anyhow::Result<Self> {
        let mut pieces = Vec::new();
        for (&(file, row), &content) in setup {
            if let Content::Piece(piece) = content
                && let Some(square) = Square::new(file, row)
            {
                pieces.push((square, piece));
            }
        }
        for side in Side::BOTH {
            check_count(self, &pieces, side)?;
        }
        for side in Side::BOTH {
            check_far_row(self, &pieces, side)?;
        }
        Ok(Checkers::from_pieces(self.rules(), turn, pieces)?)
    }
}

/// Fails if `side` has none of the `pieces`, or more than it starts with on the board of `position`.
/// 4x4 allows more, as some of its puzzles have more.
fn check_count(position: &Checkers, pieces: &[(Square, Piece)], side: Side) -> anyhow::Result<()> {
    let name = position.side_name(side);
    let count = count(pieces, side);
    ensure!(count > 0, "{name} has no pieces");
    if position.rules().size() != BoardSize::Four {
        let most = position.fresh().piece_count(side) as usize;
        ensure!(count <= most, "{name} has {count} pieces, but starts with only {most}");
    }
    Ok(())
}

/// Fails if one of the `pieces` is a man of `side` on the row where it would have been crowned.
fn check_far_row(
    position: &Checkers,
    pieces: &[(Square, Piece)],
    side: Side,
) -> anyhow::Result<()> {
    let far_row = match side {
        Side::First => position.rules().size().width() - 1,
        Side::Second => 0,
    };
    let has_man_there =
        pieces.iter().any(|&(square, piece)| square.row() == far_row && piece == Piece::Man(side));
    ensure!(
        !has_man_there,
        "a {} man on the far row would have been crowned: make it a king, or move it",
        position.side_name(side)
    );
    Ok(())
}
