//! Games as one HTML page, to print or to post. The page needs no other file.
//!
//! | File | Job |
//! |---|---|
//! | `heading.rs` | The players, the occasion and the other tags |
//! | `moves.rs` | The moves, with their comments, variations and diagrams |
//! | `style.css` | How the page looks, on a screen and on paper |

mod heading;
mod moves;

use std::path::Path;

use html_escape::encode_text;
use plyboard::Side;

use crate::game::session::Session;
use crate::game::tags::stated_result;
use crate::rules::Playable;

/// A page that games are added to, one after another.
#[derive(Default)]
pub struct Page {
    /// The title of each game.
    titles: Vec<String>,
    /// The HTML of all the games.
    articles: String,
    /// How many diagrams they have.
    diagrams: usize,
}

/// Whether the name of the file at `path` asks for a page, and not for PDN.
pub fn is_page(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
}

impl Page {
    /// Adds the game of `session`, whose diagrams have the `near` side at the bottom.
    pub fn add<G: Playable>(&mut self, session: &Session<G>, near: Side) {
        let record = session.record();
        let title = record.title();
        self.titles.push(if title.is_empty() { record.start().game_name() } else { title });
        self.articles += "<article>\n";
        self.articles += &heading::heading(record, stated_result(record, session.result()));
        self.articles += &moves::moves(record, near, &mut self.diagrams);
        self.articles += &heading::result_line(record.start(), session.result());
        self.articles += "</article>\n";
    }

    /// The whole HTML file.
    pub fn html(&self) -> String {
        let title = match self.titles.as_slice() {
            [only] => only.clone(),
            titles => format!("{} games", titles.len()),
        };
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
            encode_text(&title),
            include_str!("style.css"),
            self.articles
        )
    }
}
