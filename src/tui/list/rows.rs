//! What a list shows of each game.

use plyboard::{Level, Outcome};

use crate::game::facts::Kept;
use crate::game::rating::rungs;
use crate::game::record::NodeId;
use crate::game::scoresheet::rounds;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Seating};
use crate::pdn::collection::{Hit, Summary};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::folder::Saved;
use crate::text::timestamp;

/// A cell's text, after its place in the order of its column where the text does not show that.
type SortedText = (usize, String);

/// One game of the list.
pub struct Listed {
    /// From 1.
    pub number: usize,
    /// Its own file, if it is a saved game.
    pub saved: Option<Saved>,
    pub cells: Vec<SortedText>,
    /// What the filter looks in, in lower case.
    pub searchable: String,
    pub problem: Option<String>,
}

impl Listed {
    /// A game of a file.
    pub fn of_hit(hit: Hit) -> Listed {
        let Summary { number, title, plies, result, error, warnings, .. } = hit.game.into();
        let title = if error.is_some() { format!("[error] {title}") } else { title };
        let cells = vec![
            (number, format!("{number:>5}")),
            (plies, format!("{plies:>5}")),
            (0, result.into()),
            (0, title),
        ];
        Listed {
            number,
            saved: None,
            cells,
            searchable: hit.tags + result,
            problem: error.or(warnings.into_iter().next()),
        }
    }

    /// Saved game `number`, whether or not its file is sound.
    pub fn of_saved((saved, number): (Saved, usize)) -> Listed {
        let game = saved.resume();
        let facts = game.as_ref().map_or(
            vec![(0, "damaged".into())],
            |game| each_game!(&game.session, session => facts(session)),
        );
        let cells = [vec![(number, timestamp(saved.modified)[..10].into())], facts].concat();
        let searchable = cells.iter().map(|(_, text)| text.to_lowercase() + "\n").collect();
        Listed {
            number,
            saved: Some(saved),
            cells,
            searchable,
            problem: game.err().map(|why| format!("{why:#}")),
        }
    }
}

/// The game, the level, the result and the length of a saved game, and what else is to say of it.
fn facts<G: Playable>(session: &Session<G>) -> Vec<SortedText> {
    let (facts, settings, position) = (session.facts(), session.settings(), session.position());
    let is_own = facts.origin.is_players_own();
    let result = match (session.result(), if is_own { settings.you() } else { None }) {
        (None, _) => "unfinished".into(),
        (Some(Outcome::Draw), _) => "drawn".into(),
        (Some(Outcome::Win(winner)), Some(you)) => {
            if winner == you { "won" } else { "lost" }.into()
        }
        (Some(Outcome::Win(winner)), None) => format!("{} won", position.side_name(winner)),
    };
    let level =
        match Level::NAMED.into_iter().chain(rungs()).position(|level| level == settings.level) {
            _ if facts.kept == Kept::ForNotes => (usize::MAX, "notes".into()),
            _ if settings.seating == Seating::TwoPlayer => (usize::MAX, "2 players".into()),
            _ if facts.opponent == Opponent::Bot => (usize::MAX, "a bot".into()),
            rank => (rank.unwrap_or(usize::MAX - 1), settings.level.to_string()),
        };
    let remark = match (!is_own, facts.is_helped) {
        (true, _) => &session.record().title(),
        (_, true) => "with help",
        _ => "",
    };
    let end = match facts.finish {
        Some((end, _)) => end.node,
        None if facts.kept == Kept::ForNotes => session.record().line_end(NodeId::START),
        None => facts.now.node,
    };
    let moves = rounds(&session.record().history_to(end)).len();
    vec![
        (0, position.kind().short_name()),
        level,
        (0, result),
        (moves, moves.to_string()),
        (0, remark.into()),
    ]
}
