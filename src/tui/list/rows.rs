//! What a list shows of each game.

use plyboard::{Level, Outcome};

use crate::game::facts::Kept;
use crate::game::origin::Origin;
use crate::game::rating::rungs;
use crate::game::record::NodeId;
use crate::game::result_text::result_text;
use crate::game::scoresheet::rounds;
use crate::game::session::Session;
use crate::game::settings::{Opponent, Seating};
use crate::pdn::collection::Summary;
use crate::pdn::find::{Hit, Searchable};
use crate::rules::Playable;
use crate::rules::any::each_game;
use crate::storage::folder::Saved;
use crate::text::local_date;

/// The headings of the columns of a file's games.
pub const FILE_HEADINGS: &[&str] = &["  No.", "Date", "Plies", "Result", "Game"];
/// The headings of the columns of the games of several files.
pub const SEVERAL_FILES_HEADINGS: &[&str] = &["  No.", "Date", "Plies", "Result", "Game", "File"];
/// The headings of the columns of the saved games.
pub const SAVED_HEADINGS: &[&str] = &["Date", "Game", "Level", "Result", "Moves", "Remark"];

/// What one column says of one game. Cells are sorted by their rank, and then by their text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    rank: usize,
    pub text: String,
}

impl Cell {
    /// A cell that is sorted by its `text` alone.
    fn plain(text: impl Into<String>) -> Cell {
        Cell::ranked(0, text)
    }

    /// A cell that is sorted by `rank`, for a column whose order is not that of the alphabet.
    fn ranked(rank: usize, text: impl Into<String>) -> Cell {
        Cell { rank, text: text.into() }
    }
}

/// One game of the list.
pub struct Listed {
    /// The game's place in its files or among the saved games, counted from 1.
    pub number: usize,
    /// The game's own file, if it is a saved game.
    pub saved: Option<Saved>,
    pub cells: Vec<Cell>,
    /// What the filter looks in.
    pub searchable: Searchable,
    /// What went wrong as the game was read, if anything did.
    pub problem: Option<String>,
}

impl Listed {
    /// The row for a game that a search has found. It says which file that is in if it `names_file`.
    pub fn of_hit(hit: Hit, names_file: bool) -> Listed {
        let number = hit.place;
        let searchable = Searchable::of_game(&hit.game);
        let Summary { title, date, plies, result, error, warnings, .. } = hit.game.into();
        let mut cells = vec![
            Cell::ranked(number, format!("{number:>5}")),
            Cell::ranked(date.rank(), date.shown().unwrap_or_default()),
            Cell::ranked(plies, format!("{plies:>5}")),
            Cell::plain(result),
        ];
        cells.push(Cell::plain(if error.is_some() { format!("[error] {title}") } else { title }));
        if names_file {
            cells.push(Cell::plain(hit.collection.short_name()));
        }
        let problem = error.or(warnings.into_iter().next());
        Listed { number, saved: None, cells, searchable, problem }
    }

    /// The row for the `saved` game that has this `number`. A damaged file gets a row too.
    pub fn of_saved(saved: Saved, number: usize) -> Listed {
        let date = local_date(saved.modified).replace('.', "-");
        let mut cells = vec![Cell::ranked(number, date)];
        let mut problem = None;
        let mut searchable = Searchable::default();
        match saved.resume() {
            Ok(game) => each_game!(&game.session, session => {
                cells.extend(game_cells(session));
                searchable = searchable_tags(session);
            }),
            Err(why) => {
                cells.push(Cell::plain("damaged"));
                problem = Some(format!("{why:#}"));
            }
        }
        for (heading, cell) in SAVED_HEADINGS.iter().zip(&cells) {
            searchable.add(heading, &cell.text);
        }
        Listed { number, saved: Some(saved), cells, searchable, problem }
    }
}

/// The tags of a saved game, for the filter to look in.
fn searchable_tags<G: Playable>(session: &Session<G>) -> Searchable {
    let colours = session.position().pdn_colours();
    Searchable::of(&session.record().tags, colours, result_text(session.result()))
}

/// The cells of a saved game that follow its date.
fn game_cells<G: Playable>(session: &Session<G>) -> Vec<Cell> {
    let moves = length(session);
    vec![
        Cell::plain(session.position().kind().short_name()),
        level_cell(session),
        Cell::plain(result(session)),
        Cell::ranked(moves, moves.to_string()),
        Cell::plain(remark(session)),
    ]
}

/// The cell that says whom a saved game was played against. The named levels sort first, then the
/// strengths, then other levels, and last the games that have no level.
fn level_cell<G: Playable>(session: &Session<G>) -> Cell {
    const OTHER_LEVEL: usize = usize::MAX - 1;
    const NO_LEVEL: usize = usize::MAX;

    let settings = session.settings();
    if session.facts().origin == Origin::Entered {
        Cell::ranked(NO_LEVEL, "entered")
    } else if session.facts().kept == Kept::ForNotes {
        Cell::ranked(NO_LEVEL, "notes")
    } else if settings.seating == Seating::TwoPlayer {
        Cell::ranked(NO_LEVEL, "2 players")
    } else if session.facts().opponent == Opponent::Bot {
        Cell::ranked(NO_LEVEL, "a bot")
    } else if session.carrier().is_some() {
        Cell::ranked(NO_LEVEL, "a friend")
    } else {
        let mut levels = Level::NAMED.into_iter().chain(rungs());
        let rank = levels.position(|level| level == settings.level).unwrap_or(OTHER_LEVEL);
        Cell::ranked(rank, settings.level.to_string())
    }
}

/// The result of a saved game in words, from the player's side if it is their own game.
fn result<G: Playable>(session: &Session<G>) -> String {
    let winner = match session.result() {
        None if session.carrier().is_some() && session.awaits_human() => return "your move".into(),
        None if session.carrier().is_some() => return "their move".into(),
        None => return "unfinished".into(),
        Some(Outcome::Draw) => return "drawn".into(),
        Some(Outcome::Win(winner)) => winner,
    };
    if session.facts().origin.is_players_own()
        && let Some(you) = session.settings().you()
    {
        return if winner == you { "won".into() } else { "lost".into() };
    }
    format!("{} won", session.position().side_name(winner))
}

/// How many numbered moves a saved game has: up to its finish, or else as far as it has come.
fn length<G: Playable>(session: &Session<G>) -> usize {
    let facts = session.facts();
    let end = match facts.finish {
        Some((end, _)) => end.node,
        None if facts.kept == Kept::ForNotes => session.record().line_end(NodeId::START),
        None => facts.now.node,
    };
    rounds(&session.record().history_to(end)).len()
}

/// The remark on a saved game: its title if it is someone else's, or else any house rules, and whether
/// the player had help.
fn remark<G: Playable>(session: &Session<G>) -> String {
    if !session.facts().origin.is_players_own() {
        return session.record().title();
    }
    let rules = session.position().game_rules();
    let mut remarks = Vec::new();
    if rules.has_house_rules() {
        remarks.push(rules.name());
    }
    if session.facts().is_helped {
        remarks.push("with help".into());
    }
    remarks.join(", ")
}
