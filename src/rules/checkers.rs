//! Checkers as players meet it.

use std::ops::RangeInclusive;

use plyboard::{
    BoardSize, Captures, Checkers, CheckersMove, Game, History, Kalah, Notation, Outcome, Piece,
    SetupError, Side, Square,
};

use super::any::Any;
use super::options::Rules;
use super::setup::{Content, Editable};
use super::{Effects, Playable};
use crate::text::counted;

/// The letter of a piece: its side's initial, in upper case for a king.
pub fn letter(position: &Checkers, piece: Piece) -> String {
    match piece {
        Piece::Man(side) => position.side_name(side)[..1].to_lowercase(),
        Piece::King(side) => position.side_name(side)[..1].to_owned(),
    }
}

impl Playable for Checkers {
    const UNIT: &str = "men";
    const TOKEN: &str = "piece";
    const MARGIN: i32 = 70;
    const MISTAKE: i32 = 75;
    const MOVES_ARE_NUMBERS: bool = false;

    /// This position, marked as one of checkers.
    fn any(self) -> Any<Checkers, Kalah> {
        Any::Checkers(self)
    }

    /// The board and the options that this position carries.
    fn game_rules(&self) -> Rules {
        Rules::Checkers(self.rules())
    }

    /// Reads a FEN under this position's rules.
    fn read(&self, text: &str) -> Result<Self, SetupError> {
        Checkers::from_fen(self.rules(), text)
    }

    /// The men on their starting squares.
    fn fresh(&self) -> Self {
        Checkers::new(self.rules())
    }

    /// Counts from the plies left.
    fn move_count(&self) -> Option<(u16, u8)> {
        let limit = self.rules().move_limit()?;
        let played = 2 * u16::from(limit) - self.plies_left()?;
        let current = if self.outcome().is_some() { played.div_ceil(2) } else { played / 2 + 1 };
        Some((current, limit))
    }

    /// Men and kings together.
    fn holdings(&self, side: Side) -> String {
        counted(self.piece_count(side), "piece")
    }

    /// The loser cannot move, or the move limit was reached.
    fn ending(&self) -> String {
        match self.outcome() {
            Some(Outcome::Win(winner)) => format!("{} cannot move", self.side_name(winner.other())),
            _ => format!("{} each", counted(self.rules().move_limit().unwrap_or(0), "move")),
        }
    }

    /// Only kings have moved for two moves each, or from move 20 nothing has been taken for five.
    fn has_settled(game: &History<Self>) -> bool {
        let recent = |plies| {
            game.positions().iter().rev().skip(1).zip(game.moves().iter().rev()).take(plies)
        };
        let is_shuffle = |(before, mv): (&Checkers, &CheckersMove)| {
            mv.jumps() == 0 && matches!(before.piece_at(mv.from()), Some(Piece::King(_)))
        };
        let is_late_and_quiet =
            game.moves().len() >= 40 && recent(10).all(|(_, mv)| mv.jumps() == 0);
        recent(4).filter(|&played| is_shuffle(played)).count() == 4 || is_late_and_quiet
    }

    /// One king each.
    fn is_bare(&self) -> bool {
        let is_king = |content: &Content| matches!(content, Content::Piece(Piece::King(_)));
        Side::BOTH.map(|side| self.piece_count(side)) == [1, 1]
            && self.setup().values().all(is_king)
    }

    /// Warns of a forced capture.
    fn notice(&self) -> Option<&'static str> {
        self.must_capture().then_some("A capture is compulsory.")
    }

    /// Captures and crowning.
    fn effects(&self, mv: CheckersMove) -> Effects {
        let crowns = self.piece_at(mv.from()) != self.play(mv).piece_at(mv.to());
        Effects { captured: mv.jumps(), crowns, ..Effects::default() }
    }

    /// Names the piece to move, but not where it goes.
    fn clue(&self, mv: CheckersMove) -> String {
        format!(
            "move the piece on {}",
            self.write_move(mv).split(['-', 'x']).next().unwrap_or_default()
        )
    }

    /// The two ways of having no move.
    fn fate(&self, loser: Side) -> Option<&'static str> {
        Some(if self.piece_count(loser) == 0 { "captured" } else { "blocked" })
    }

    /// A man is 100 points.
    fn lead(points: i32) -> String {
        format!("{:+.2}", f64::from(points) / 100.0)
    }

    /// Covers the size and the options in force.
    fn rules_text(&self) -> Vec<String> {
        let rules = self.rules();
        let small = rules.size() == BoardSize::Four;
        let duty = if rules.captures() == Captures::Forced { "compulsory" } else { "optional" };
        let more = if small {
            ""
        } else {
            " A piece that can jump again must go on, unless it was just crowned."
        };
        let mut text = vec![
            "Leave your opponent with no move, by capturing or blocking every piece.".into(),
            "A man steps one square diagonally forward. On the far row it becomes a king, which also goes backward.".into(),
            format!("Capture by jumping over an enemy piece onto the empty square behind it. Jumping is {duty}.{more}"),
        ];
        text.extend(
            rules
                .move_limit()
                .map(|moves| format!("The game is drawn after {} each.", counted(moves, "move"))),
        );
        text.extend((!small).then(|| {
            "It is a draw when a position occurs three times, or after 40 moves each with no capture and no move by a man.".into()
        }));
        text
    }

    /// A letter for each piece and a dot for each empty square; on 8x8, the numbers beside it.
    fn diagram(&self, near: Side) -> String {
        let (size, last) = (self.rules().size(), self.rules().size().width() - 1);
        let files = (0..=last).map(|file| if near == Side::First { file } else { last - file });
        let letters: String = files.clone().flat_map(|file| [' ', (b'A' + file).into()]).collect();
        let mut text = format!("   {letters}");
        for row in files.clone().rev() {
            let squares = files.clone().filter_map(|file| Square::new(file, row));
            text += &format!("\n {} ", row + 1);
            for square in squares.clone() {
                text += " ";
                text += &self.piece_at(square).map_or(".".into(), |piece| letter(self, piece));
            }
            if size == BoardSize::Eight {
                let number = |at: Square| {
                    if size.is_playable(at) { format!("{:2}", at.number()) } else { "  ".into() }
                };
                text += format!("     {}", squares.map(number).collect::<String>()).trim_end();
            }
        }
        text
    }

    /// On 4x4, those with at most three a side and Green to move. Red's are the same turned round.
    fn set_ups(&self, wanted: RangeInclusive<usize>) -> Vec<Self> {
        let size = self.rules().size();
        let squares = (0..16).filter_map(|index| Square::new(index % 4, index / 4));
        let squares = squares.filter(|&square| size == BoardSize::Four && size.is_playable(square));
        let count = |pieces: &[(Square, Piece)], side| {
            let is_its = |piece| [Piece::Man(side), Piece::King(side)].contains(piece);
            pieces.iter().filter(|(_, piece)| is_its(piece)).count()
        };
        let mut all = vec![Vec::new()];
        for square in squares {
            for (index, side) in
                (0..all.len()).flat_map(|index| Side::BOTH.map(|side| (index, side)))
            {
                if count(&all[index], side) < 3 && all[index].len() < *wanted.end() {
                    let with = |piece| [&all[index][..], &[(square, piece)]].concat();
                    all.extend([Piece::Man(side), Piece::King(side)].map(with));
                }
            }
        }
        all.retain(|pieces| {
            wanted.contains(&pieces.len())
                && Side::BOTH.into_iter().all(|side| count(pieces, side) > 0)
        });
        let set_up = |pieces| Checkers::from_pieces(self.rules(), Side::First, pieces).ok();
        all.into_iter().filter_map(set_up).collect()
    }

    /// This board under these rules, with its move counts at zero.
    fn restarted(&self) -> Self {
        Checkers::restarted(self)
    }
}
