//! What the game screen offers and explains: its menus, its help and its other pages of text.

use plyboard::Outcome;

use super::prompt::Suggestion;
use crate::game::controller::Controller;
use crate::game::words::{Scope, Word, grouped};
use crate::tui::board::Board;
use crate::tui::keys::HelpPage;

/// The answers to a question, or the ways on from a game that has ended, the natural one first.
pub fn menu<G: Board>(controller: &Controller<G>) -> Vec<Suggestion> {
    let (session, offered) = (controller.session(), controller.offered());
    let (settings, is_solved) =
        (session.settings(), controller.contest().is_solved(session.history()));
    let order: &[Word] = match (session.outcome(), settings.you()) {
        _ if controller.question().is_some() => &offered,
        _ if controller.is_studying() || !(is_solved || session.outcome().is_some()) => &[],
        _ if controller.contest().scope() == Scope::Puzzle => {
            &[Word::Skip, Word::Review, Word::New]
        }
        (Some(Outcome::Win(winner)), Some(you)) if winner != you => {
            &[Word::Return, Word::Review, Word::Rematch, Word::Swap, Word::Ballot, Word::New]
        }
        _ if settings.is_auto => {
            &[Word::Return, Word::Rematch, Word::Ballot, Word::Swap, Word::Review, Word::New]
        }
        (Some(Outcome::Win(_)), Some(_)) => {
            &[Word::Return, Word::Harder, Word::Swap, Word::Ballot, Word::Review, Word::New]
        }
        _ => &[
            Word::Return,
            Word::Rematch,
            Word::Swap,
            Word::Ballot,
            Word::Harder,
            Word::Review,
            Word::New,
        ],
    };
    let label = |word: Word| match (word, settings.you(), settings.next_level()) {
        (Word::Swap, Some(you), _) => {
            format!("play as {}", session.position().side_name(you.other()))
        }
        (Word::Harder, _, Some(level)) => format!("next level: {level}"),
        (Word::Ballot, ..) => "play from a new position".into(),
        (Word::Skip, ..) => "next puzzle".into(),
        (Word::Review, ..) => "review the game".into(),
        (Word::Yes, ..) if offered.contains(&Word::Add) => "replace it, and keep a .bak".into(),
        (Word::Add, ..) => "to the file".into(),
        (Word::Yes | Word::No, ..) => String::new(),
        _ => word.meaning().help.into(),
    };
    // A ballot's rematch is with the sides swapped already.
    let is_doubled = |word: Word| {
        word == Word::Rematch && session.ballot().is_some() && settings.you().is_some()
    };
    order
        .iter()
        .filter(|&&word| offered.contains(&word) && !is_doubled(word))
        .map(|&word| Suggestion::of(word, label(word)))
        .collect()
}

/// The page that `word` shows: the position in full, the rules, or the help with these `words`.
pub fn page<G: Board>(word: Word, controller: &Controller<G>, words: &[Word]) -> HelpPage {
    let (record, node, study) =
        (controller.session().record(), controller.shown(), controller.study());
    let (position, plain) = (record.position(node), |title: &str, about| HelpPage {
        title: title.into(),
        about,
        ..HelpPage::default()
    });
    let (how, keys) = match (word, &study) {
        (Word::Rules, _) => return plain(&format!("Rules: {}", position.kind()), position.rules_text()),
        (Word::Board, _) => {
            let comments = record.annotation(node).texts().map(String::from);
            let mistake = study.iter().filter_map(|study| study.coming_mistake());
            let verdict = mistake.flat_map(|note| [note.comment()].into_iter().chain(note.punishment()));
            return plain("This position", [position.to_string()].into_iter().chain(comments).chain(verdict).collect());
        }
        (_, None) => (
            format!("To move, use the arrows and Enter, click, or type {} and press Enter. The words below are typed too.", if G::MOVES_ARE_NUMBERS { "a hole's number" } else { "the squares" }),
            vec![("< >", "undo, redo"), ("tab", "complete a word"), ("esc", "cancel"), ("ctrl-z", "suspend")],
        ),
        (_, Some(_)) => (
            "Step with ← and →. To try a move for either side, type it, click it, or press space for the cursor. In the list, … marks a comment. In the graph, solid bars are exact and shaded ones are estimates. A mistake is red (?) on the board.".into(),
            vec![("↑ ↓", "mistakes, or engine lines"), ("enter", "play on, or step in"), ("home end", "start, end"), ("tab", "next variation"), ("paste", "study a FEN or PDN"), ("esc", "leave the study")],
        ),
    };
    let rules = if study.is_some() { Vec::new() } else { position.rules_text() };
    let keys = ("Keys", keys.into_iter().map(|(key, help)| (key.into(), help)).collect());
    let title = format!(
        "Help: {}",
        if study.is_some() { "study".into() } else { position.kind().to_string() }
    );
    let groups = grouped(words).into_iter().chain([keys]).collect();
    HelpPage {
        groups,
        legend: G::legend(),
        ..plain(&title, [how].into_iter().chain(rules).collect())
    }
}
