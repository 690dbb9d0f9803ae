//! The handlers that write in a game's record, and the one that takes such an edit back.

use std::sync::Arc;

use super::studying::open_study;
use crate::app::App;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event};
use crate::control::state::{Snapshot, State, View};
use crate::game::annotation::{Comment, Mark, TextPlace};
use crate::game::record::{NodeId, Record};
use crate::game::refusal::Refusal;
use crate::game::session::Session;
use crate::game::session::replacing::Replaced;
use crate::game::study::Place;
use crate::game::tags::{TagEdit, is_time_control_tag};
use crate::rules::Playable;
use crate::text::{clipped, counted};

/// How many edits `undo` can take back. Each holds a copy of the game.
const MOST_EDITS: usize = 50;

/// Adds `moves` after the position shown, and then shows the position after `plies` of them.
pub fn add_line<G: Playable>(
    controller: &mut Controller<G>,
    moves: &[G::Move],
    plies: usize,
) -> Answer<G> {
    add_line_at(controller, controller.shown(), moves, plies)
}

/// Adds the line that was better than the mistake, and shows the position after its first move.
pub fn show_better_line<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let study = open_study(controller)?;
    let mistake = study.mistake()?.clone();
    let start = study.line[mistake.ply];
    add_line_at(controller, start, &mistake.better, 1)
}

/// Adds the line that punishes the mistake. That line starts with the mistake itself, so the
/// position shown is the one after the reply.
pub fn show_punishment<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let study = open_study(controller)?;
    let mistake = study.mistake()?.clone();
    let start = study.line[mistake.ply];
    add_line_at(controller, start, &mistake.punished, 2)
}

/// Adds `moves` after the node `start`, and then shows the position after at most `plies` of them.
fn add_line_at<G: Playable>(
    controller: &mut Controller<G>,
    start: NodeId,
    moves: &[G::Move],
    plies: usize,
) -> Answer<G> {
    let moves_to_show = &moves[..plies.min(moves.len())];
    edit(controller, |session, _| {
        session.add_line(start, moves);
        Ok(session.add_line(start, moves_to_show))
    })
}

/// Writes `text` at one `place` of the move shown. With no text, removes the old one.
pub fn write_text<G: Playable>(
    controller: &mut Controller<G>,
    place: TextPlace,
    text: Option<Comment>,
) -> Answer<G> {
    annotate(controller, |session, shown| {
        match text {
            Some(text) => session.write_text(shown, place, text),
            None => {
                let place = session.record().annotation(shown).meant_place(place);
                session.write_text(shown, place, Comment::default());
            }
        }
        Ok(shown)
    })
}

/// Gives the move shown a `mark`. With no mark, removes all that it has.
pub fn mark<G: Playable>(controller: &mut Controller<G>, mark: Option<Mark>) -> Answer<G> {
    annotate(controller, |session, shown| {
        match mark {
            Some(mark) => session.add_mark(shown, mark)?,
            None => session.clear_marks(shown),
        }
        Ok(shown)
    })
}

/// Makes a `change` to the notes on the move shown. While the study speaks of the next move, as a
/// mistake, it says which of the two has the note.
fn annotate<G: Playable>(
    controller: &mut Controller<G>,
    change: impl FnOnce(&mut Session<G>, NodeId) -> Result<NodeId, Refusal>,
) -> Answer<G> {
    let mut events = edit(controller, change)?;
    if let Some(mistake) = controller.study().and_then(|study| study.coming_mistake())
        && let Some((before, last)) = controller.session().record().played(controller.shown())
    {
        let last = before.name_move(last);
        let next = mistake.position.name_move(mistake.played.0);
        let advice = format!("That is on {last}. To write on {next}, type undo and next first.");
        events.insert(0, Event::Said(advice));
    }
    Ok(events)
}

/// Makes a change to the game's tags.
pub fn edit_tag<G: Playable>(controller: &mut Controller<G>, tag_edit: &TagEdit) -> Answer<G> {
    let mut events = edit(controller, |session, shown| {
        session.edit_tag(tag_edit)?;
        Ok(shown)
    })?;
    // A clock of 5+3 means minutes everywhere else in the program.
    if let TagEdit::Set(name, value) = tag_edit
        && is_time_control_tag(name)
    {
        events.push(Event::Said(format!("{name} is now {value}, in seconds.")));
    }
    Ok(events)
}

/// Gives the player this `name`, or none, in this game and their later ones.
pub fn rename_player<G: Playable>(
    controller: &mut Controller<G>,
    name: Option<String>,
    app: &mut App,
) -> Answer<G> {
    let old_name = app.player_name().to_owned();
    let news = app.choose_name(name);
    controller.state.session.rename_player(&old_name, app.player_name());
    Ok(vec![Event::Said(news)])
}

/// Moves the variation that the study is in up by one level.
pub fn promote<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let innermost = open_study(controller)?.heads().pop();
    edit(controller, |session, shown| {
        if let Some(head) = innermost {
            session.promote(head);
        }
        Ok(shown)
    })
}

/// Removes the move shown, and all that follows it.
pub fn delete<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    edit(controller, |session, shown| session.delete(shown))
}

/// Puts `mv` in the place of the move shown, and says what has become of the later moves.
pub fn replace<G: Playable>(controller: &mut Controller<G>, mv: G::Move) -> Answer<G> {
    let mut report = String::new();
    edit(controller, |session, shown| {
        let replaced = session.replace(shown, mv)?;
        report = replacement_report(session.record(), shown, &replaced);
        Ok(replaced.node)
    })?;
    Ok(vec![Event::Said(report), Event::Studied])
}

/// The sentences that say how the move to `old` was `replaced` in `record`.
fn replacement_report<G: Playable>(record: &Record<G>, old: NodeId, replaced: &Replaced) -> String {
    let name = |node| record.played(node).map(|(before, mv)| before.name_move(mv));
    let mut report = format!(
        "{} replaces {}. Kept {}.",
        name(replaced.node).unwrap_or_default(),
        name(old).unwrap_or_default(),
        counted(replaced.kept, "later move")
    );
    for &first in &replaced.dropped {
        let moves: Vec<G::Move> =
            record.line(first).filter_map(|node| record.played(node)).map(|(_, mv)| mv).collect();
        report += &format!(" Dropped as no longer legal: {}.", record.start().write_moves(&moves));
    }
    if replaced.keeps_old_line {
        report += " That has notes, so the old line stays as a variation.";
    } else if !replaced.dropped.is_empty() {
        report += " Type undo to get that back.";
    }
    report
}

/// Takes back the study's latest edit.
pub fn undo_edit<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let state = &mut controller.state;
    if let Some(snapshot) = state.edits.pop() {
        let Snapshot { session, place } = Arc::unwrap_or_clone(snapshot);
        state.session.revert(session);
        state.view = View::Studying(place);
        state.visited.clear();
        state.has_unsaved_notes = true;
    }
    Ok(vec![Event::Said("Took back the edit.".into()), Event::Studied])
}

/// Makes a `change` to the game. The change is given the node shown, and returns the node to show
/// afterwards. In a study, `undo` can take it back.
fn edit<G: Playable>(
    controller: &mut Controller<G>,
    change: impl FnOnce(&mut Session<G>, NodeId) -> Result<NodeId, Refusal>,
) -> Answer<G> {
    let shown = controller.shown();
    let state = &mut controller.state;
    let before = state.session.clone();
    let written_before = state.written();
    let node_to_show = change(&mut state.session, shown)?;
    let has_changed = state.session != before;
    if has_changed {
        keep_visited_moves(state, &before, shown);
        state.solution_end = None;
        state.session.keep_for_notes();
        state.has_unsaved_notes = true;
    }
    let loss = loss(before.record(), state.session.record(), shown);
    let View::Studying(place) = state.view else {
        return Ok(vec![Event::Said(loss.unwrap_or("Noted.".into()))]);
    };
    if has_changed {
        if state.edits.len() == MOST_EDITS {
            state.edits.remove(0);
        }
        let place = place.within(written_before.record());
        state.edits.push(Arc::new(Snapshot { session: written_before, place }));
    }
    if node_to_show != shown {
        state.view = View::Studying(Place::at(node_to_show));
    }
    let mut events = Vec::new();
    if let Some(loss) = loss {
        events.push(Event::Said(format!("{loss} Type undo to get it back.")));
    }
    events.push(Event::Studied);
    Ok(events)
}

/// After an edit at the node `shown`, decides what becomes of the moves that were only looked at.
/// Writing on a move or after it makes the way there a part of the game. A tag is about no move,
/// and a deletion writes nothing, so after those the moves are still only looked at.
fn keep_visited_moves<G: Playable>(state: &mut State<G>, before: &Session<G>, shown: NodeId) {
    let record = state.session.record();
    let is_deletion = record.surviving(shown) != shown;
    let is_tag = record.tags != before.record().tags || state.session.facts() != before.facts();
    if is_deletion || is_tag {
        state.visited.retain(|&node| record.surviving(node) == node);
    } else {
        state.visited.clear();
    }
}

/// What an edit at `node` has taken away between `before` and `after`, in a sentence.
fn loss<G: Playable>(before: &Record<G>, after: &Record<G>, node: NodeId) -> Option<String> {
    if after.surviving(node) != node {
        let (position, mv) = before.played(node)?;
        return Some(format!("Deleted the line from {}.", position.name_move(mv)));
    }
    let old_texts: Vec<&str> = before.annotation(node).texts().collect();
    let new_texts: Vec<&str> = after.annotation(node).texts().collect();
    let lost = old_texts.iter().find(|old| !new_texts.iter().any(|new| new.contains(*old)))?;
    let verb = if new_texts.len() < old_texts.len() { "Removed" } else { "Replaced" };
    Some(format!("{verb} \"{}\".", clipped(lost, 32)))
}
