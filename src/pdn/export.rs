//! Writing a game for other programs, in forms that CheckerBoard reads too.
//!
//! Only a change of punctuation loses anything, and the person is told of it. The folder of saved games
//! gets none of these forms, since it may hold the only copy of what they wrote.

mod checkerboard;
mod flatten;

use plyboard::Outcome;

use super::game_type::ENGLISH_DRAUGHTS;
use super::write::{TagPair, movetext, own_tags, record_tags, tag_lines};
use crate::game::annotation::Comment;
use crate::game::record::{NodeId, Record};
use crate::game::scoresheet::scoresheet;
use crate::game::session::Session;
use crate::rules::Playable;
use checkerboard::{
    GUARD_TAG, has_false_tag, has_odd_quote, without_closing_bracket, without_double_quotes,
};
pub use flatten::BRANCH_COMMENT;
use flatten::flattened;

/// How every command starts. Other programs look for a command on one line.
const ANY_COMMAND: &str = "[%";

/// The kinds of punctuation in a game's comments that mislead CheckerBoard.
#[derive(Clone, Copy, Default)]
pub struct Obstacles {
    /// A `)` in a comment inside a variation.
    has_closing_bracket: bool,
    /// Square brackets and double quotes that look like a tag.
    has_false_tag: bool,
}

impl Obstacles {
    /// Both kinds of obstacle. An export that tolerates these changes no comment.
    pub const ALL: Obstacles = Obstacles { has_closing_bracket: true, has_false_tag: true };

    /// The obstacles that `record` has.
    pub fn of<G: Playable>(record: &Record<G>) -> Obstacles {
        let mut copy = record.clone();
        Obstacles {
            has_closing_bracket: reword(
                &mut copy,
                variation_nodes(record),
                without_closing_bracket,
            ),
            has_false_tag: has_false_tag(&movetext(record, None, ANY_COMMAND)),
        }
    }
}

/// A game as it is written for other programs.
pub struct Export {
    pub text: String,
    /// What to tell the person, if any comment had to be changed.
    pub notice: Option<&'static str>,
}

impl Export {
    /// Writes `session` with all that is needed to go on playing it. Any `tolerated` obstacles stay.
    pub fn of_session<G: Playable>(session: &Session<G>, tolerated: Obstacles) -> Export {
        Export::new(session.record(), session.result(), own_tags(session), tolerated)
    }

    /// Writes `session` for a collection: without our tags, unless plyboard played the game. Any
    /// `tolerated` obstacles stay.
    pub fn of_study<G: Playable>(session: &Session<G>, tolerated: Obstacles) -> Export {
        let extra = if session.facts().is_standard { Vec::new() } else { own_tags(session) };
        Export::new(session.record(), session.result(), extra, tolerated)
    }

    /// Writes `record` with this `result`, and without our tags.
    pub fn of_record<G: Playable>(record: &Record<G>, result: Option<Outcome>) -> Export {
        Export::new(record, result, Vec::new(), Obstacles::default())
    }

    /// Writes `record` with this `result` and these `extra` tags. Any `tolerated` obstacles stay.
    fn new<G: Playable>(
        record: &Record<G>,
        result: Option<Outcome>,
        extra: Vec<TagPair>,
        tolerated: Obstacles,
    ) -> Export {
        let tags = tag_lines(guarded(record_tags(record, result, extra))) + "\n";
        let is_checkerboards_game = record.start().game_type().as_deref() == Some(ENGLISH_DRAUGHTS);
        if !is_checkerboards_game {
            return Export { text: tags + &movetext(record, result, ANY_COMMAND), notice: None };
        }
        let mut flat = flattened(record);
        let mut notice = None;
        if remove_obstacles(&mut flat, tolerated) {
            notice = Some("Some brackets or quotes in the comments were changed for CheckerBoard.");
        }
        Export { text: tags + &movetext(&flat, result, ANY_COMMAND), notice }
    }

    /// Any notice of this export as a line to add to a message.
    pub fn notice_line(&self) -> String {
        self.notice.map_or(String::new(), |notice| format!("\n{notice}"))
    }
}

/// The `tags`, with the [`GUARD_TAG`] after the result if CheckerBoard needs it. All the tags that a
/// person can write come before the result.
fn guarded(mut tags: Vec<TagPair>) -> Vec<TagPair> {
    if tags.iter().any(|(_name, value)| has_odd_quote(value))
        && let Some(index) = tags.iter().position(|(name, _value)| *name == "Result")
    {
        let (name, value) = GUARD_TAG;
        tags.insert(index + 1, (name, value.into()));
    }
    tags
}

/// Takes the obstacles that are not `tolerated` out of `record`, and says whether it changed any words.
fn remove_obstacles<G: Playable>(record: &mut Record<G>, tolerated: Obstacles) -> bool {
    let mut is_changed = false;
    if !tolerated.has_closing_bracket {
        is_changed |= reword(record, variation_nodes(record), without_closing_bracket);
    }
    // The square brackets of the step above may be a part of a false tag.
    if !tolerated.has_false_tag && has_false_tag(&movetext(record, None, ANY_COMMAND)) {
        let mut nodes = vec![NodeId::START];
        nodes.extend(scoresheet(record).iter().map(|listed| listed.node));
        is_changed |= reword(record, nodes, without_double_quotes);
    }
    is_changed
}

/// The nodes of `record` that are not on its main line.
fn variation_nodes<G: Playable>(record: &Record<G>) -> Vec<NodeId> {
    scoresheet(record).iter().filter(|listed| listed.depth > 0).map(|listed| listed.node).collect()
}

/// Applies `change` to the words of every comment on these `nodes` of `record`, and says whether that
/// made any difference.
fn reword<G: Playable>(
    record: &mut Record<G>,
    nodes: Vec<NodeId>,
    change: fn(&str) -> String,
) -> bool {
    let mut is_changed = false;
    for node in nodes {
        let notes = record.annotate(node);
        for comment in [&mut notes.preface, &mut notes.comment, &mut notes.afterword] {
            let Some(words) = comment.text() else { continue };
            let new_words = change(words);
            if new_words != words {
                comment.rewrite(Comment::typed(&new_words));
                is_changed = true;
            }
        }
    }
    is_changed
}
