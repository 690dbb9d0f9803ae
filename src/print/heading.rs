//! What a page says of a game besides its moves: who played, where and when, and how it ended.

use html_escape::encode_text;
use plyboard::{Outcome, Side};

use crate::game::record::Record;
use crate::game::result_text::result_text;
use crate::rules::Playable;

/// The tags that have their own place in the heading, or that are of no use to a reader.
const NOT_LISTED: [&str; 8] =
    ["Black", "White", "Event", "Site", "Date", "Round", "Setup", "PlyCount"];

/// The heading of the game in `record`, which has this `result`.
pub fn heading<G: Playable>(record: &Record<G>, result: &str) -> String {
    let mut lines = Vec::from_iter(players(record));
    lines.extend(occasion(record));
    let mut details = vec![record.start().game_rules().to_string()];
    if result != result_text(None) {
        details.push(result.replace("1/2", "½"));
    }
    for (name, _) in &record.tags {
        let is_listed = !NOT_LISTED.iter().any(|known| known.eq_ignore_ascii_case(name));
        if is_listed
            && name != "Result"
            && let Some(value) = known(record, name)
        {
            details.push(format!("{name}: {value}"));
        }
    }
    lines.push(details.join(" · "));

    let mut html = format!("<header>\n<h1>{}</h1>\n", encode_text(&lines[0]));
    for line in &lines[1..] {
        html += &format!("<p>{}</p>\n", encode_text(line));
    }
    html + "</header>\n"
}

/// The value of the tag `name` of `record`, unless that is missing or unknown.
fn known<'a, G: Playable>(record: &'a Record<G>, name: &str) -> Option<&'a str> {
    record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
}

/// The players of `record` with their sides, such as `Ann (Black) v Bo (White)`, if either has a name.
fn players<G: Playable>(record: &Record<G>) -> Option<String> {
    let start = record.start();
    let mut players = Vec::new();
    for (side, tag) in Side::BOTH.into_iter().zip(start.pdn_colours()) {
        let side_name = start.side_name(side);
        // Books of problems often give a side's own name as its player's.
        if let Some(name) = known(record, tag).filter(|name| !name.eq_ignore_ascii_case(side_name))
        {
            players.push(format!("{name} ({side_name})"));
        }
    }
    if players.is_empty() { None } else { Some(players.join(" v ")) }
}

/// The event, site, round and date of `record`, if it has any of them. What the event says is not repeated.
fn occasion<G: Playable>(record: &Record<G>) -> Option<String> {
    let mut parts = Vec::new();
    // A game that plyboard played has the name of the game as its event.
    let event = known(record, "Event").filter(|event| *event != record.start().game_name());
    parts.extend(event.map(String::from));
    let is_news = |text: &&str| !event.is_some_and(|event| event.contains(text));
    parts.extend(known(record, "Site").filter(is_news).map(String::from));
    parts.extend(known(record, "Round").map(|round| format!("round {round}")));
    // A date is given only as far as it is known.
    let date = known(record, "Date").map(|date| date.trim_end_matches(['?', '.', '-', '/']));
    parts.extend(date.filter(|date| !date.is_empty()).filter(is_news).map(String::from));
    if parts.is_empty() { None } else { Some(parts.join(", ")) }
}

/// The paragraph that closes a game from `start` with its `result`. It is empty if there is no result.
pub fn result_line<G: Playable>(start: &G, result: Option<Outcome>) -> String {
    let words = match result {
        Some(Outcome::Win(winner)) => format!("{} wins", start.side_name(winner)),
        Some(Outcome::Draw) => "Drawn".into(),
        None => return String::new(),
    };
    format!("<p class=\"result\">{words}</p>\n")
}
