//! What can be done with the games that a filter has found: they can be saved, or explored.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, ensure};
use plyboard::Side;

use super::App;
use super::open_files::OpenFiles;
use super::open_game::AnyOpenGame;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::game::source::Source;
use crate::pdn::find::{Hit, Selection};
use crate::print::{Page, is_page};
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::storage::file;
use crate::storage::paths::is_taken;
use crate::storage::typed_name::{expanded, unquoted};
use crate::text::{counted, printable_path, with_commas};

/// The most games on one page. A browser is slow to lay out more.
const MOST_ON_PAGE: usize = 1000;

/// The question that asks where to save some games.
pub const NAME_THE_FILE: &str =
    "Name the file, as in found.pdn, or found.html for a page to print.";

impl App {
    /// Writes the games of `selection` to the file whose name was `typed`, as PDN or as a page. `order`
    /// lists their places as they are to be written. Returns a message that says what was done.
    pub fn save_games(
        &self,
        selection: &Selection,
        order: &[usize],
        typed: &str,
    ) -> anyhow::Result<String> {
        ensure!(!order.is_empty(), "there is no game to save");
        let name = unquoted(typed.trim());
        ensure!(!name.is_empty(), NAME_THE_FILE);
        let path = expanded(&name);
        ensure!(
            !is_taken(&path),
            "{} exists already, so choose another name",
            printable_path(&path)
        );

        let (text, notice) =
            if is_page(&path) { as_page(selection, order)? } else { as_pdn(selection, order) };
        let report = file::write_text(&path, &text, &self.saver.backups)?;
        Ok(format!("{}: {report}{notice}", counted(order.len(), "game")))
    }

    /// Opens the explorer on the games of `library`, at the usual start under the rules of the first.
    pub fn explorer(&self, library: OpenFiles) -> anyhow::Result<AnyOpenGame> {
        let games = library.games();
        let first = games.hits().find_map(|hit| hit.game.session);
        let first = first.context("there is no game to explore")?;
        let rules = each_game!(first, session => session.position().game_rules());
        let library = Arc::new(library);
        Ok(map_game!(rules.start(), start => {
            let settings = Settings { seed: rand::random(), ..Settings::default() };
            let source = Source::named(format!("Openings of {}", games.name));
            let mut game = self.study(Session::blank(start, settings), source);
            game.library = Some(library);
            game
        }))
    }
}

/// The games of `selection` in this `order` as PDN, and any notice to add to a message.
fn as_pdn(selection: &Selection, order: &[usize]) -> (String, String) {
    let mut texts = HashMap::new();
    let mut notice = String::new();
    for hit in selection.hits() {
        let export = hit.export();
        if export.notice.is_some() {
            notice = export.notice_line();
        }
        texts.insert(hit.place, export.text);
    }
    let in_order: Vec<String> = order.iter().filter_map(|place| texts.remove(place)).collect();
    (in_order.join("\n"), notice)
}

/// The games of `selection` in this `order` as an HTML page, and any notice to add to a message.
fn as_page(selection: &Selection, order: &[usize]) -> anyhow::Result<(String, String)> {
    let mut hits: HashMap<usize, Hit> =
        games_for_page(selection)?.into_iter().map(|hit| (hit.place, hit)).collect();
    let in_order: Vec<Hit> = order.iter().filter_map(|place| hits.remove(place)).collect();
    let notice = match in_order.iter().find_map(|hit| hit.game.error.as_ref()) {
        Some(error) => format!("\nNot every game could be read whole: {error}"),
        None => String::new(),
    };
    Ok((page_of(&in_order), notice))
}

/// The games of `selection`, unless there are none, or too many for one page.
pub fn games_for_page(selection: &Selection) -> anyhow::Result<Vec<Hit<'_>>> {
    let hits: Vec<Hit> = selection.hits().take(MOST_ON_PAGE + 1).collect();
    ensure!(!hits.is_empty(), selection.why_empty());
    let most = with_commas(MOST_ON_PAGE as u64);
    ensure!(hits.len() <= MOST_ON_PAGE, "a page holds at most {most} games, so pick fewer");
    Ok(hits)
}

/// The HTML page of `hits`, each as far as it could be read.
pub fn page_of(hits: &[Hit]) -> String {
    let mut page = Page::default();
    for any in hits.iter().filter_map(|hit| hit.game.session.as_ref()) {
        each_game!(any, session => page.add(session, Side::First));
    }
    page.html()
}
