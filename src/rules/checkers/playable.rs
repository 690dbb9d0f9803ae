//! Checkers in words.

use std::ops::RangeInclusive;

use plyboard::{
    BoardSize, Captures, Checkers, CheckersMove, CheckersRules, Game, History, Notation, Outcome,
    Piece, SetupError, Side, TableKind,
};

use super::{figures, picture, rules_text, set_ups};
use crate::rules::figure::Figure;
use crate::rules::playable::{BLACK_FIRST, Effects, Playable, WHITE_FIRST};
use crate::rules::svg::Drawing;
use crate::text::counted;

impl Playable for Checkers {
    const UNIT: &str = "men";
    const TOKEN: &str = "piece";
    const CLEAR_LEAD: i32 = 70;
    const MISTAKE: i32 = 75;
    const MOVES_ARE_NUMBERS: bool = false;

    /// How `side` wins at checkers.
    fn goal(&self, side: Side) -> String {
        if self.rules().is_giveaway() {
            return "Lose or block all your pieces to win.".into();
        }
        format!("Take or block every {} piece to win.", self.side_name(side.other()))
    }

    /// The rules of checkers on this board and with these options, a paragraph each.
    fn rules_text(&self) -> Vec<String> {
        rules_text::paragraphs(self.rules())
    }

    /// The colours of the first and the second side in PDN, which depend on the variant.
    fn pdn_colours(&self) -> [&'static str; 2] {
        if self.rules().variant().white_starts() { WHITE_FIRST } else { BLACK_FIRST }
    }

    /// The run of quiet moves that draws a game under these rules.
    fn stalling(&self) -> String {
        rules_text::stalling(self.rules())
    }

    /// Pictures of a step, a jump and a crowning on this board.
    fn figures(&self) -> Vec<Figure> {
        figures::all(self)
    }

    /// The number of the current move, or of the last once the game is over, and the move limit.
    fn move_count(&self) -> Option<(u16, u8)> {
        let limit = self.rules().move_limit()?;
        let played = 2 * u16::from(limit) - self.plies_left()?;
        let current = if self.outcome().is_some() { played.div_ceil(2) } else { played / 2 + 1 };
        Some((current, limit))
    }

    /// The plies that may still be played, if these rules have a move limit.
    fn plies_to_limit(&self) -> Option<u16> {
        self.plies_left()
    }

    /// This board under these rules, with its move counts at zero.
    fn restarted(&self) -> Self {
        Checkers::restarted(self)
    }

    /// Reads a FEN under this position's rules.
    fn read(&self, text: &str) -> Result<Self, SetupError> {
        Checkers::from_fen(self.rules(), text)
    }

    /// Reads a FEN of English draughts, and puts its pieces under this position's rules.
    fn read_as_usual(&self, text: &str) -> Result<Self, SetupError> {
        let size = self.rules().size();
        let english = Checkers::from_fen(CheckersRules::new(size), text)?;
        let squares = set_ups::dark_squares(size);
        let pieces = squares.filter_map(|square| Some((square, english.piece_at(square)?)));
        Checkers::from_pieces(self.rules(), english.turn(), pieces)
    }

    /// Reads a FEN, and takes a man on its crowning row as a king, with a warning.
    fn read_leniently(&self, text: &str) -> Result<(Self, Option<String>), SetupError> {
        let (position, crowned) = Checkers::from_fen_crowning(self.rules(), text)?;
        if crowned.is_empty() {
            return Ok((position, None));
        }
        let warning = format!("a man on its crowning row is read as a king, giving {position}");
        Ok((position, Some(warning)))
    }

    /// The number of `side`'s pieces in words, men and kings together.
    fn holdings(&self, side: Side) -> String {
        counted(self.piece_count(side), "piece")
    }

    /// Why the game is over: the side to move has no move, or the move limit was reached.
    fn ending(&self) -> String {
        match self.outcome() {
            Some(Outcome::Win(_)) => format!("{} cannot move", self.mover()),
            _ => format!("{} each", counted(self.rules().move_limit().unwrap_or(0), "move")),
        }
    }

    /// Whether the pieces of the `loser` are all captured, or are blocked. In giveaway, neither is why.
    fn fate(&self, loser: Side) -> Option<&'static str> {
        if self.rules().is_giveaway() {
            return None;
        }
        Some(if self.piece_count(loser) == 0 { "captured" } else { "blocked" })
    }

    /// A warning for a player who has to capture.
    fn notice(&self) -> Option<&'static str> {
        if self.must_capture() { Some("A capture is compulsory.") } else { None }
    }

    /// A lead of `points` as a signed number of men. A man is 100 points.
    fn lead(points: i32) -> String {
        format!("{:+.2}", f64::from(points) / 100.0)
    }

    /// The checkers board as lines of ASCII, with the `near` side at the bottom.
    fn diagram(&self, near: Side) -> String {
        picture::diagram(self, near, self.has_square_numbers())
    }

    /// Whether moves are written with the squares' standard numbers, as they usually are on 8x8.
    fn has_square_numbers(&self) -> bool {
        self.rules().is_numbered()
    }

    /// The checkers board as lines of ASCII, without any square numbers.
    fn bare_diagram(&self, near: Side) -> String {
        picture::diagram(self, near, false)
    }

    /// The checkers board as SVG shapes, with the `near` side at the bottom.
    fn drawing(&self, near: Side) -> Drawing {
        picture::drawing(self, near)
    }

    /// The end of a hint, which names the piece that `mv` moves but not where it goes.
    fn clue(&self, mv: CheckersMove) -> String {
        let path = self.write_move(mv);
        let first_square = path.split(['-', 'x', ':']).next().unwrap_or_default();
        format!("move the piece on {first_square}")
    }

    /// What `mv` captures, and whether it crowns a man.
    fn effects(&self, mv: CheckersMove) -> Effects {
        let crowns = self.piece_at(mv.from()) != self.play(mv).piece_at(mv.to());
        Effects { captured: mv.jumps(), crowns, ..Effects::default() }
    }

    /// Whether `game` has gone quiet: only kings have stepped for two moves each, or it has reached
    /// move 20 and nothing has been taken for five moves each.
    fn has_settled(game: &History<Self>) -> bool {
        let moves = game.moves();
        let plies = moves.len();
        let is_quiet = |ply: usize| moves[ply].jumps() == 0;
        let is_progress = |ply: usize| game.positions()[ply].is_progress(moves[ply]);
        let only_kings_step = plies >= 4 && !(plies - 4..plies).any(is_progress);
        let is_late_and_quiet = plies >= 40 && (plies - 10..plies).all(is_quiet);
        only_kings_step || is_late_and_quiet
    }

    /// Whether `mv` is a capture or a move by a man. A king's step can be taken back.
    fn is_progress(&self, mv: CheckersMove) -> bool {
        mv.jumps() > 0 || matches!(self.piece_at(mv.from()), Some(Piece::Man(_)))
    }

    /// Whether each side has one king and nothing else.
    fn is_bare(&self) -> bool {
        let has_one_each = Side::BOTH.into_iter().all(|side| self.piece_count(side) == 1);
        let squares = set_ups::dark_squares(self.rules().size());
        let mut pieces = squares.filter_map(|square| self.piece_at(square));
        has_one_each && pieces.all(|piece| matches!(piece, Piece::King(_)))
    }

    /// The kind of table for this position's rules, if they have one, and the number of its pieces.
    fn table_board(&self) -> Option<(TableKind, u32)> {
        let pieces = self.piece_count(Side::First) + self.piece_count(Side::Second);
        Some((TableKind::of(self.rules())?, pieces))
    }

    /// Names what keeps 6x6 or 8x8 from having the tables that the solver needs, if anything does.
    fn unsolvable_rule(&self) -> Option<&'static str> {
        let rules = self.rules();
        if rules.size() == BoardSize::Four || TableKind::of(rules).is_some() {
            None
        } else if rules.captures() == Captures::Optional {
            Some("optional captures")
        } else {
            Some("house rules")
        }
    }

    /// Every set-up of 4x4 with this many `pieces`. The larger boards have too many to list.
    fn set_ups(&self, pieces: RangeInclusive<usize>) -> Vec<Self> {
        if self.rules().size() == BoardSize::Four {
            set_ups::all(self.rules(), pieces)
        } else {
            Vec::new()
        }
    }
}
