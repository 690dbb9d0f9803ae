//! Drawing a game that is being played: the board, the card at its end, and what is said below.

use plyboard::{Outcome, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::panels::{CLOCK_WIDTH, Panels};
use super::picking::Picking;
use super::playing::Playing;
use super::status::{Status, Styled};
use super::wording;
use crate::control::controller::Controller;
use crate::control::mode::Mode;
use crate::control::word::Word;
use crate::game::draw::DrawReason;
use crate::game::narration;
use crate::game::results::Aftermath;
use crate::game::scoresheet::move_number;
use crate::game::settings::Seating;
use crate::text::sentence;
use crate::tui::board::{Board, Scene};
use crate::tui::canvas::{Canvas, labelled, wrapped};
use crate::tui::input::Input;
use crate::tui::layout::{Areas, PANEL_WIDTH};
use crate::tui::style::{ACCENT, GOOD, MUTED, NOTICE, PLAIN, SELECTED, STRONG};

/// A game and the state of its screen, to draw from.
pub struct PlayPage<'a, G: Board> {
    pub controller: &'a Controller<G>,
    pub playing: &'a Playing<G>,
    pub picking: &'a Picking,
    /// Whether Enter would give `draw`.
    pub offers_draw: bool,
    pub draw_reasons: &'a [DrawReason],
}

impl<G: Board> PlayPage<'_, G> {
    /// Draws the whole screen.
    pub fn draw(&self, mut status: Status, canvas: &mut Canvas) {
        let (session, scene) = (self.controller.session(), self.scene());
        let areas = Areas::new(session.position(), canvas.page());
        let rules = session.position().game_rules();
        let options = rules.to_string().replacen(&rules.kind().to_string(), "", 1);
        let heading = (self.controller.heading() + &options)
            .replace(", ", if canvas.features.ascii { ", " } else { " · " });
        let panels = Panels { controller: self.controller, playing: self.playing, scene: &scene };
        let clock = |side| {
            Some(format!("{} {}", &session.position().side_name(side)[..1], panels.clock(side)?))
        };
        let is_cramped = areas.panels.width < CLOCK_WIDTH || areas.panels.height < 2;
        let clocks = if is_cramped { clock(Side::First).zip(clock(Side::Second)) } else { None };
        canvas.title(
            areas.title,
            &heading,
            &clocks.map_or(self.count(areas.title.width), |(first, second)| {
                format!("{first}  {second}")
            }),
        );
        G::draw(&scene, areas.board, canvas);
        let below_card = self.draw_card(areas.panels, &status, canvas);
        let has_shown_coach = panels.draw(below_card.unwrap_or(areas.panels), canvas);
        if self.playing.wants_hint {
            status.urgent.insert(
                0,
                (
                    self.playing.hint.as_ref().map_or("Looking for a hint…", |hint| &hint.1).into(),
                    ACCENT,
                ),
            );
        } else if status.urgent.is_empty() && !has_shown_coach {
            status.urgent.extend(panels.coach_line(self.picking.cursor).map(|text| (text, PLAIN)));
        }
        let (news, instruction) = (self.news(), self.instruction(below_card.is_some()));
        let text = match (status.urgent.is_empty(), status.room(areas.status)) {
            (false, _) => vec![instruction],
            (true, 2..) => vec![news, instruction],
            _ if news.0.is_empty() || self.controller.ending().is_some() => vec![instruction],
            _ if !self.picking.picked.is_empty() || session.position().notice().is_some() => {
                vec![instruction]
            }
            _ => vec![(
                format!(
                    "{} {}",
                    news.0,
                    instruction.0.split_inclusive(". ").next().unwrap_or_default()
                ),
                instruction.1,
            )],
        };
        let keys = match (status.prompt.suggestions.is_empty(), session.settings().seating) {
            (false, _) => "↑↓ enter choose",
            (_, Seating::Watch) => "",
            _ if self.offers_draw => "enter draw  esc play on",
            _ if G::IS_WIDE => "←→ enter move",
            _ => "←↑↓→ enter move",
        };
        status.draw(
            areas.status,
            text,
            (keys, &self.bar_words()),
            below_card.is_some() && status.mode != Mode::Question,
            canvas,
        );
    }

    /// The words for the bar, as far as they are on offer.
    fn bar_words(&self) -> Vec<Word> {
        use Word::*;
        if self.controller.draw_offer().is_some() {
            return vec![Yes, No, Help, Quit];
        }
        let mut words = Vec::new();
        if self.controller.announced_offer().is_some() {
            words.push(Continue);
        }
        if !self.draw_reasons.is_empty() {
            words.push(Draw);
        }
        // `go` stands where `hint` does, since the one is offered when the other is not.
        words.extend([Return, Pause, Undo, Hint, Go]);
        match self.controller.puzzles() {
            Some(puzzles) if puzzles.is_over() => words.push(Next),
            Some(_) => words.extend([Skip, Solution]),
            None => words.push(Tree),
        }
        words.extend([New, Help, Quit]);
        words
    }

    /// The number of the move being made, or of the last one once the game is over. A puzzle has the
    /// player's standing instead.
    fn count(&self, width: u16) -> String {
        let (game, is_over) =
            (self.controller.session().history(), self.controller.ending().is_some());
        match game.position().move_count() {
            _ if self.controller.puzzles().is_some() => self
                .controller
                .puzzles()
                .and_then(|puzzles| puzzles.standing())
                .map_or(String::new(), |it| {
                    it.brief
                        .split(", ")
                        .take(if width < 60 { 1 } else { 2 })
                        .collect::<Vec<_>>()
                        .join(", ")
                }),
            Some((now, most)) => format!("move {now} of {most}"),
            None => format!(
                "move {}",
                move_number(game, game.moves().len().saturating_sub(is_over.into()))
            ),
        }
    }

    /// The board with its marks.
    fn scene(&self) -> Scene<'_, G> {
        let (session, flipped) = (self.controller.session(), self.controller.is_flipped());
        let last = session.record().played(session.facts().now.node);
        if let Some((animation, (before, mv))) = self.playing.animation.as_ref().zip(last) {
            return Scene { flipped, moving: Some((mv, animation.frame)), ..Scene::of(before) };
        }
        let is_choosing = session.awaits_human();
        Scene {
            flipped,
            cursor: is_choosing.then_some(self.picking.cursor),
            picked: if is_choosing { &self.picking.picked } else { &[] },
            last,
            turn: narration::turns(session.history()).into_iter().next().unwrap_or_default(),
            suggestion: self
                .playing
                .hint
                .as_ref()
                .map(|&(mv, _)| mv)
                .filter(|_| !self.controller.hints_a_part()),
            ..Scene::of(*session.position())
        }
    }

    /// The last move and what it did; before the player's first, any briefing or offer of a saved game.
    fn news(&self) -> Styled {
        let (session, record) = (self.controller.session(), self.controller.session().record());
        let opening = session.ballot().map_or(0, |ballot| ballot.moves().len());
        let earlier = &session.history().positions()[..session.history().moves().len()];
        let has_moved =
            earlier.iter().skip(opening).any(|before| session.settings().is_human(before.turn()));
        let briefing = if has_moved { None } else { self.controller.briefing() };
        // What a move achieves is told once it has been shown.
        let briefing = briefing
            .or(session.may_pass_draw().then(|| "If nobody claims it, type the next move.".into()));
        let told = match (&self.playing.animation, record.played(session.facts().now.node)) {
            (Some(_), Some((before, _))) if session.settings().you() == Some(before.turn()) => None,
            (Some(_), _) => {
                narration::played(record, session.facts().now.node).map(|text| (text, PLAIN))
            }
            (None, _) => narration::news(session)
                .map(|news| (news.text, if news.is_notable { NOTICE } else { PLAIN })),
        };
        briefing
            .map(|text| (text, NOTICE))
            .or(wording::offer(self.controller).map(|text| (text, ACCENT)))
            .or(self.aftermath().and_then(|it| it.advice.clone()).map(|text| (text, ACCENT)))
            .or(told)
            .unwrap_or_default()
    }

    /// What the finished game means for the player's record, once that is known.
    fn aftermath(&self) -> Option<&Aftermath> {
        self.playing.aftermath.as_ref()?.get()
    }

    /// The headline and the reason of the end of the game or the puzzle, once its last move has
    /// been shown, and their style.
    fn ending(&self) -> Option<((String, String), Style)> {
        let (session, ending) = (self.controller.session(), self.controller.ending());
        let (ending, style) = match (session.outcome(), self.controller.is_solved()) {
            (_, true) => {
                let reason = ending.map_or("the rest is routine".into(), |it| it.reason);
                (("Solved".into(), reason), GOOD)
            }
            (outcome, false) => {
                let style = match outcome? {
                    Outcome::Win(winner) if session.settings().you() == Some(winner) => GOOD,
                    Outcome::Win(winner) => session.position().hue(winner).style(),
                    Outcome::Draw => NOTICE,
                };
                (ending.map(|it| (it.headline, it.reason))?, style)
            }
        };
        self.playing.animation.is_none().then_some((ending, style))
    }

    /// The result, or whose turn it is and then what to do.
    fn instruction(&self, has_card: bool) -> Styled {
        let (session, position) = (self.controller.session(), self.controller.session().position());
        let mover = position.mover();
        let whose = if session.settings().you().is_some() {
            "Your move.".into()
        } else {
            format!("{mover} to move.")
        };
        match (self.ending(), self.picking.picked.len(), position.notice()) {
            _ if self.playing.animation.is_some() || self.controller.question().is_some() => {
                Styled::default()
            }
            (Some(((headline, reason), style)), ..) => {
                let rating =
                    self.aftermath().and_then(|it| it.rating.as_deref()).filter(|_| !has_card);
                let told = format!("{} ({}). {}", headline, reason, rating.unwrap_or_default());
                (told, style)
            }
            _ if self.playing.paused => ("Paused. Type pause to go on.".into(), PLAIN),
            _ if !session.awaits_human() => (format!("{mover} is thinking…"), PLAIN),
            _ if self.offers_draw => {
                (format!("{whose} This is a dead draw: Enter agrees it, or play on."), NOTICE)
            }
            (_, 0, None) if self.draw_reasons.contains(&DrawReason::GoingRound) => {
                (format!("{whose} A third repeat: type draw to offer one."), NOTICE)
            }
            (_, 0, Some(notice)) => (format!("{whose} {notice}"), NOTICE),
            // An example could be the answer.
            (_, 0, None) if self.controller.puzzles().is_some() && !G::MOVES_ARE_NUMBERS => {
                (format!("{whose} Pick a piece, or type its move."), STRONG)
            }
            (_, 0, None) => (format!("{whose} {}", position.guidance(self.picking.cursor)), STRONG),
            (_, 1, _) => ("Now pick or type a marked square. Esc cancels.".into(), STRONG),
            _ => ("Jump again. Esc cancels the whole move.".into(), NOTICE),
        }
    }

    /// Draws the result, its reason, the player's record and the menu of the `prompt`, at the top of
    /// `area`. A window too small for that has them in the status rows. Returns the rows left below.
    fn draw_card(&self, area: Rect, status: &Status, canvas: &mut Canvas) -> Option<Rect> {
        let ((headline, reason), style) = self.ending()?;
        let prompt = status.prompt;
        let menu = if self.controller.question().is_none() {
            wording::menu(self.controller, status.words)
        } else {
            Vec::new()
        };
        // Below a wide board, the menu stands beside the text and not under it.
        let text_width = area
            .width
            .checked_sub(4 + if G::IS_WIDE { PANEL_WIDTH } else { 0 })
            .filter(|&width| width + 4 >= PANEL_WIDTH)?;
        let mut lines = vec![Line::from(Span::styled(
            format!("  {}  ", headline.to_uppercase()),
            style.reversed(),
        ))];
        lines.extend(wrapped(&sentence(&reason), text_width, PLAIN));
        if let Some(Aftermath { rating, record, .. }) = self.aftermath() {
            lines.extend(rating.iter().flat_map(|text| labelled(text, text_width, STRONG)));
            lines.extend(record.iter().flat_map(|text| labelled(text, text_width, MUTED)));
        }
        let standing = self
            .controller
            .puzzles()
            .and_then(|puzzles| puzzles.standing())
            .into_iter()
            .flat_map(|it| it.sentences);
        lines.extend(standing.flat_map(|text| wrapped(&text, text_width, PLAIN)));
        let above = area.height.checked_sub(menu.len() as u16 + if G::IS_WIDE { 2 } else { 4 })?;
        let (across, down) = if G::IS_WIDE {
            (text_width + 2, 0)
        } else {
            (0, (lines.len() as u16).min(above + 1) + 1)
        };
        let card =
            if G::IS_WIDE { area } else { Rect { height: down + menu.len() as u16 + 2, ..area } };
        let inside = card.inner(Margin::new(2, 1));
        canvas.clear(card);
        canvas.outline(card, style);
        canvas.lines(
            Rect {
                width: text_width,
                height: if G::IS_WIDE { inside.height } else { down - 1 },
                ..inside
            },
            lines,
        );
        for (index, item) in menu.iter().enumerate() {
            let row = Rect::new(
                inside.x + across,
                inside.y + down + index as u16,
                inside.width - across,
                1,
            );
            let is_chosen = prompt.text().is_empty() && prompt.highlighted() == Some(index);
            let label = sentence(&item.help).trim_end_matches('.').to_owned();
            canvas.line(
                row,
                vec![
                    Span::styled(if is_chosen { "▸ " } else { "  " }, ACCENT),
                    Span::styled(label, if is_chosen { SELECTED } else { PLAIN }),
                ],
            );
            Word::read(&item.name)
                .into_iter()
                .for_each(|(word, _)| canvas.target(row, Input::Word(word)));
        }
        Some(Rect { y: card.bottom(), height: area.bottom() - card.bottom(), ..area })
    }
}
