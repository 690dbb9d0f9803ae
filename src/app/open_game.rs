//! A game that is ready for a controller to take charge of.

use std::sync::Arc;

use super::open_files::OpenFiles;
use crate::drill::Drill;
use crate::friend::{Letter, Link};
use crate::game::record::NodeId;
use crate::game::session::Session;
use crate::game::source::Source;
use crate::puzzle::Puzzles;
use crate::rules::Playable;
use crate::rules::any::any_game;
use crate::storage::saver::GameFile;
use crate::tutorial::Course;

/// An open game of any kind on offer.
pub type AnyOpenGame = any_game!(OpenGame);

/// A game with the place where it is saved, and what it has been opened for.
pub struct OpenGame<G: Playable> {
    pub session: Session<G>,
    pub file: GameFile,
    /// The series of puzzles, if the game is one of them.
    pub puzzles: Option<Puzzles<G>>,
    /// The drill, if the game is one of its lines.
    pub drill: Option<Drill<G>>,
    /// The course of lessons, if the game is one of them.
    pub course: Option<Course<G>>,
    /// If the game opens as a study: where it came from, and the node to show.
    pub study: Option<(Source, NodeId)>,
    /// The games whose openings are to be explored, if the study is only for that.
    pub library: Option<Arc<OpenFiles>>,
    /// The link to the friend, if the game is a live one.
    pub link: Option<Link>,
    /// A friend's letter, to be heard once the game is in view.
    pub letter: Option<Letter>,
}

impl<G: Playable> OpenGame<G> {
    /// The game of `session`, to be played, and saved in `file`.
    pub fn to_play(session: Session<G>, file: GameFile) -> Self {
        OpenGame {
            session,
            file,
            puzzles: None,
            drill: None,
            course: None,
            study: None,
            library: None,
            link: None,
            letter: None,
        }
    }

    /// The game of `session` from `source`, to be studied. A game that begins with a set-up is a
    /// problem, so it is shown at its start. Any other is shown where it stopped.
    pub fn to_study(session: Session<G>, file: GameFile, source: Source) -> Self {
        let record = session.record();
        let now = session.facts().now.node;
        let node = if *record.start() != record.start().fresh() {
            NodeId::START
        } else if now == NodeId::START {
            record.line_end(NodeId::START)
        } else {
            now
        };
        OpenGame { study: Some((source, node)), ..OpenGame::to_play(session, file) }
    }

    /// Lets the game's study open at `node`.
    pub fn show(&mut self, node: NodeId) {
        if let Some((_, shown)) = &mut self.study {
            *shown = node;
        }
    }
}
