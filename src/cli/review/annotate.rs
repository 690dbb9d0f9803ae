//! Writing a review into the record of a game, for `plyboard review --pdn`.

use crate::analysis::judgement::Judgement;
use crate::game::annotation::{Annotation, Mark};
use crate::game::record::{NodeId, Record};
use crate::rules::Playable;

/// A copy of `record` in which each mistake and doubt has a mark, a comment, and its better line as
/// a variation. The `judgements` are those of the main line.
pub fn annotated<G: Playable>(record: &Record<G>, judgements: &[Judgement<G>]) -> Record<G> {
    let main_line: Vec<NodeId> = record.line(NodeId::START).collect();
    let mut annotated = record.clone();
    for judgement in judgements.iter().filter(|judgement| judgement.is_named()) {
        let before_move = main_line[judgement.ply];
        let after_move = main_line[judgement.ply + 1];
        add_mark(annotated.annotate(after_move), Mark::of(judgement));
        add_comment(annotated.annotate(after_move), judgement);
        annotated.extend(before_move, &judgement.better);
    }
    annotated
}

/// Gives a move the review's `mark`, unless it has that mark or is already marked as a poor move.
fn add_mark(annotation: &mut Annotation, mark: Mark) {
    let is_marked = annotation.marks.iter().any(|&other| other == mark || other.is_reproach());
    if !is_marked {
        annotation.marks.insert(0, mark);
    }
}

/// Adds the sentences of `judgement` to a move's comment, unless an earlier review has done so.
fn add_comment<G: Playable>(annotation: &mut Annotation, judgement: &Judgement<G>) {
    let comment = &mut annotation.comment;
    let explanation = judgement.comment();
    match comment.text() {
        Some(text) if text.contains(&explanation) => return,
        // The file's own words come first, so the review has to say where its words start.
        Some(_) => comment.add(&format!("Review: {explanation}")),
        None => comment.add(&explanation),
    }
    if let Some(punishment) = judgement.punishment() {
        comment.add(&punishment);
    }
}
