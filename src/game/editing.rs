//! The words that write in a record: moves to try, comments, marks, tags and variations.

use super::annotation::{Annotation, Comment, Mark};
use super::command::Refusal;
use super::record::{NodeId, Record};
use super::session::Session;
use super::tags::{set_tag, state_result};
use super::words::Word;
use crate::rules::Playable;
use crate::text::clipped;

/// What stands for no comment, mark or value.
pub const NOTHING: &str = "-";

/// Adds the legal `moves` after `node`, as far as they are new, and returns the first one's node.
pub fn try_line<G: Playable>(
    record: &mut Record<G>,
    node: NodeId,
    moves: &[G::Move],
) -> Result<NodeId, Refusal> {
    let (None, Some(&first)) = (record.position(node).outcome(), moves.first()) else {
        return Err(Refusal::game_over());
    };
    record.extend(node, moves);
    Ok(record.extend(node, &[first]))
}

/// The text of `written` that `word` rewrites, if it is a word for that.
pub fn text_for(written: &mut Annotation, word: Word) -> Option<&mut Comment> {
    match word {
        Word::Preface => Some(&mut written.preface),
        Word::Comment => Some(&mut written.comment),
        Word::Afterword => Some(&mut written.afterword),
        _ => None,
    }
}

/// The word for the old text that `word` is to offer or remove. All are shown as comments, so
/// `comment` reaches the others where there is no comment proper.
pub fn meant(written: &Annotation, word: Word) -> Word {
    match (word, [&written.comment, &written.preface, &written.afterword].map(Comment::text)) {
        (Word::Comment, [None, Some(_), _]) => Word::Preface,
        (Word::Comment, [None, None, Some(_)]) => Word::Afterword,
        _ => word,
    }
}

/// Whether the move to `node` has a place for a preface or an afterword, whichever `word` is, or has
/// kept one from before its variations were rearranged.
pub fn has_place<G: Playable>(record: &Record<G>, node: NodeId, word: Word) -> bool {
    let (written, has_variations) = (record.annotation(node), record.alternatives(node).len() > 1);
    match word {
        Word::Preface => record.is_variation(node) || written.preface.text().is_some(),
        _ => (has_variations && !record.is_variation(node)) || written.afterword.text().is_some(),
    }
}

/// Carries out `word` at `node`, and returns the node to show then.
pub fn edit<G: Playable>(
    session: &mut Session<G>,
    node: NodeId,
    word: Word,
    text: &str,
) -> Result<NodeId, Refusal> {
    let (is_timed, record) = (session.settings().clock.is_some(), &mut session.record);
    let before = record.origin(node).map(|(before, _)| before).ok_or_else(Refusal::no_move);
    match word {
        Word::Preface if !has_place(record, node, word) => {
            return Err("A preface stands before the first move of a variation.".into());
        }
        Word::Afterword if !has_place(record, node, word) => {
            return Err("An afterword stands after the variations of a move.".into());
        }
        Word::Comment | Word::Preface | Word::Afterword => {
            let written = record.annotate(node);
            let (word, text) =
                if text == NOTHING { (meant(written, word), "") } else { (word, text) };
            if let Some(old) = text_for(written, word) {
                *old = Comment::of(text);
            }
        }
        Word::Mark if text == NOTHING => record.annotate(node).marks.clear(),
        Word::Mark => {
            let mark = Mark::read(text).ok_or(Refusal(Word::Mark.question()))?;
            if !mark.is_evaluation() {
                before?;
            }
            // A move has one strength and one evaluation, which a new one replaces.
            let marks = &mut record.annotate(node).marks;
            let kinds = [Mark::is_strength, Mark::is_evaluation];
            marks.retain(|&old| old != mark && !kinds.iter().any(|is| is(old) && is(mark)));
            marks.insert(if mark.is_strength() { 0 } else { marks.len() }, mark);
        }
        Word::Promote => {
            let head = record.path(node).into_iter().rfind(|&node| record.is_variation(node));
            record.promote(head.ok_or("This is the main line.")?);
        }
        Word::Delete => return session.delete(node).and(before),
        _ if is_timed && text.to_lowercase().starts_with("timecontrol ") => {
            return Err("The TimeControl tag follows from the game's clocks.".into());
        }
        _ => match text.split_once(char::is_whitespace).map(|(name, value)| (name, value.trim())) {
            Some((name, value)) if name.eq_ignore_ascii_case("Result") => {
                state_result(session, if value == NOTHING { "*" } else { value })?
            }
            _ => set_tag(record, text)?,
        },
    }
    Ok(node)
}

/// What an edit at `node` has taken away between `before` and `after`, in a sentence.
pub fn loss<G: Playable>(before: &Record<G>, after: &Record<G>, node: NodeId) -> Option<String> {
    if let (Some((position, mv)), false) = (before.played(node), after.surviving(node) == node) {
        return Some(format!("Deleted the line from {}.", position.name_move(mv)));
    }
    let is_kept = |old: &&str| after.annotation(node).texts().any(|new| new.contains(old));
    let old = before.annotation(node).texts().find(|old| !is_kept(old))?;
    let is_replaced =
        after.annotation(node).texts().count() >= before.annotation(node).texts().count();
    Some(format!("{} \"{}\".", if is_replaced { "Replaced" } else { "Removed" }, clipped(old, 32)))
}
