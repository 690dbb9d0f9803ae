//! What is said below the board of a game: what has just happened, and what to do next.

use ratatui::layout::Size;

use super::page::PlayPage;
use crate::control::mode::Mode;
use crate::game::draw::DrawReason;
use crate::game::{narration, pair};
use crate::tui::board::Board;
use crate::tui::game::status::Styled;
use crate::tui::game::wording;
use crate::tui::style::{ACCENT, NOTICE, PLAIN, STRONG};

impl<G: Board> PlayPage<'_, G> {
    /// The news and then the `instruction`, as far as they are worth showing in a `room` of this size.
    pub(super) fn with_news(&self, instruction: Styled, room: Size) -> Vec<Styled> {
        if room.height >= 2 {
            let news = self.news().or_else(|| self.welcome(room.width));
            return vec![news.unwrap_or_default(), instruction];
        }
        let (news, _) = self.news().unwrap_or_default();
        let needs_whole_instruction = self.controller.ending().is_some()
            || !self.picking.picked.is_empty()
            || self.controller.session().position().notice().is_some();
        if news.is_empty() || needs_whole_instruction {
            return vec![instruction];
        }
        let (instruction, style) = instruction;
        let first_sentence = instruction.split_inclusive(". ").next().unwrap_or_default();
        vec![(format!("{news} {first_sentence}"), style)]
    }

    /// How to win and how to learn more, in one row of this `width`, until a person has moved.
    fn welcome(&self, width: u16) -> Option<Styled> {
        if !self.is_at_welcome() {
            return None;
        }
        let position = self.controller.session().position();
        let goal = position.goal(position.turn());
        let with_offer = format!("{goal} Type learn to see how.");
        let text = if with_offer.len() <= usize::from(width) { with_offer } else { goal };
        Some((text, NOTICE))
    }

    /// Whether an ordinary game waits for a person's first move.
    pub(super) fn is_at_welcome(&self) -> bool {
        let is_game = matches!(self.controller.mode(), Mode::AgainstComputer | Mode::TwoPlayers);
        is_game && self.controller.session().awaits_human() && !self.has_person_moved()
    }

    /// The most pressing thing to tell the player. When there is nothing else, that is the last move.
    fn news(&self) -> Option<Styled> {
        if !self.has_person_moved()
            && let Some(briefing) = self.controller.briefing()
        {
            return Some((briefing, NOTICE));
        }
        if self.controller.session().may_pass_draw() {
            return Some(("If nobody claims the draw, type the next move.".into(), NOTICE));
        }
        if let Some(offer) = wording::offer(self.controller) {
            return Some((offer, ACCENT));
        }
        if let Some(aftermath) = self.aftermath()
            && let Some(advice) = &aftermath.advice
        {
            return Some((advice.clone(), ACCENT));
        }
        self.last_move()
    }

    /// Whether a person has made a move in the game. The moves of a ballot do not count.
    fn has_person_moved(&self) -> bool {
        let session = self.controller.session();
        let game = session.history();
        let first_ply = session.ballot().map_or(0, |ballot| ballot.moves().len());
        (first_ply..game.moves().len())
            .any(|ply| session.settings().is_human(game.positions()[ply].turn()))
    }

    /// The sentences that tell the last move. What it achieved is told only once it has been shown.
    fn last_move(&self) -> Option<Styled> {
        let session = self.controller.session();
        if self.controller.shows_solution() {
            return Some((narration::played(session.record(), session.facts().now.node)?, PLAIN));
        }
        if self.playing.animation.is_none() {
            let news = narration::news(session)?;
            let style = if news.is_notable { NOTICE } else { PLAIN };
            return Some((news.text, style));
        }
        let node = session.facts().now.node;
        let (before, _) = session.record().played(node)?;
        if session.settings().you() == Some(before.turn()) {
            return None;
        }
        Some((narration::played(session.record(), node)?, PLAIN))
    }

    /// The result of the game, or else whose turn it is and what to do. Unless the page `has_card` to
    /// show it on, the score of any pair and the player's new rating follow the result.
    pub(super) fn instruction(&self, has_card: bool) -> Styled {
        let session = self.controller.session();
        if self.playing.animation.is_some() || self.controller.question().is_some() {
            return Styled::default();
        }
        if let Some(ending) = self.ending() {
            let mut text = format!("{} ({}). ", ending.headline, ending.reason);
            if !has_card && let Some(score) = pair::score(session) {
                text += &format!("{score} ");
            }
            if !has_card
                && let Some(aftermath) = self.aftermath()
                && let Some(rating) = &aftermath.rating
            {
                text += rating;
            }
            return (text, ending.style);
        }
        if self.controller.shows_solution() {
            return ("Playing the solution…".into(), PLAIN);
        }
        if self.playing.paused {
            return ("Paused. Type pause to go on.".into(), PLAIN);
        }
        if let Some(waiting) = self.controller.wait_for_friend() {
            return (waiting.into(), PLAIN);
        }
        if !session.awaits_human() {
            return (format!("{} is thinking…", session.position().mover()), PLAIN);
        }
        self.how_to_move()
    }

    /// What to tell a person whose turn it is, going by how much of a move they have picked.
    pub(super) fn how_to_move(&self) -> Styled {
        let session = self.controller.session();
        let position = session.position();
        let whose_turn = if session.settings().you().is_some() {
            "Your move.".into()
        } else {
            format!("{} to move.", position.mover())
        };
        if self.offers_draw {
            (format!("{whose_turn} This is a dead draw. Press Enter to agree, or play on."), NOTICE)
        } else if position.parse_move(self.typed).is_ok() && !G::MOVES_ARE_NUMBERS {
            ("Press Enter to play that move. Esc cancels.".into(), STRONG)
        } else if self.picking.picked.len() == 1 {
            ("Now pick or type a marked square. Esc cancels.".into(), STRONG)
        } else if self.picking.picked.len() > 1 {
            ("Jump again. Esc cancels the whole move.".into(), NOTICE)
        } else if let Some(notice) = position.notice() {
            (format!("{whose_turn} {notice}"), NOTICE)
        } else if let Some(reason) = self.draw_reasons.iter().find(|&&why| why != DrawReason::Dead)
        {
            (format!("{whose_turn} {}", reason.suggestion()), NOTICE)
        } else if matches!(self.controller.mode(), Mode::Puzzle | Mode::Drill)
            && !G::MOVES_ARE_NUMBERS
        {
            // The usual guidance gives a move as an example, which could be the answer.
            (format!("{whose_turn} Pick a piece, or type its move."), STRONG)
        } else {
            (format!("{whose_turn} {}", position.guidance(self.picking.cursor)), STRONG)
        }
    }
}
