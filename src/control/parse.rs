//! From a typed line to a command.

use std::sync::Arc;

use anyhow::anyhow;
use plyboard::{MoveError, Side};

use super::command::Command;
use super::controller::Controller;
use super::permit::{offered, permit, permit_move};
use super::slips::not_understood;
use super::word::Word;
use crate::app::friends::Inviting;
use crate::app::open_files::OpenFiles;
use crate::app::overrides::read_side;
use crate::app::{App, Interface};
use crate::friend::{self, Pasted};
use crate::game::annotation::{Comment, Mark, TextPlace};
use crate::game::refusal::{Refusal, require};
use crate::game::settings::Pairing;
use crate::game::study::Step;
use crate::game::tags::{NOTHING, TagEdit};
use crate::game::typed_moves::{play_moves, read_move};
use crate::pdn::find::SoughtPosition;
use crate::preferences::theme::Theme;
use crate::puzzle::series::Wanted;
use crate::rules::Playable;
use crate::rules::ballots::Ballots;
use crate::storage::typed_name::unquoted;
use crate::text::{number, printable, today};

/// A command, or why a line is not one.
type Parsed<G> = Result<Command<G>, Refusal>;

/// Reads `line` as a command for the game of `controller`.
///
/// A word or a move that does not apply now is refused before it is read any further, since that
/// is more use to the player than hearing what else is wrong with it.
pub fn parse<G: Playable>(line: &str, controller: &Controller<G>, app: &App) -> Parsed<G> {
    if is_from_friend(line) {
        permit(Word::Join, controller, app)?;
        return joining(line);
    }
    match Word::read(line) {
        Some((word, "")) => Ok(Command::Bare(word)),
        Some((word, argument)) => {
            permit(word, controller, app)?;
            word_with(word, argument, controller, app)
        }
        None if is_prose(line.trim(), controller.shown_position()) => {
            Err(not_understood(line.trim(), &offered(controller, app)))
        }
        None => {
            permit_move(controller)?;
            bare_moves(line.trim(), controller, app)
        }
    }
}

/// Reads the `argument` of `word`.
fn word_with<G: Playable>(
    word: Word,
    argument: &str,
    controller: &Controller<G>,
    app: &App,
) -> Parsed<G> {
    let position = controller.shown_position();
    // The study answers a step to a place that does not exist, and says which places do.
    let place_number = argument.parse().unwrap_or(usize::MAX);
    let command = match word {
        Word::Try => Command::Try(line_of_moves(argument, controller)?),
        Word::Replace => Command::Replace(replacement(argument, controller)?),
        Word::Goto => Command::Step(numbered_move(argument).unwrap_or(Step::To(place_number))),
        Word::Variation => Command::Step(Step::Variation(place_number)),
        Word::Level => Command::Level(argument.parse().map_err(anyhow::Error::from)?),
        Word::Strength => Command::Level(Pairing::strength(argument)?),
        Word::Theme => Command::Theme(Theme::named(argument)?),
        Word::Name => Command::Name(player_name(argument)?),
        Word::Save => Command::Save(file_name(word, argument, app)?),
        Word::Diagram => Command::Diagram(file_name(word, argument, app)?),
        Word::Ballot => Command::Ballot(Ballots::of(position)?.find(argument)?),
        Word::Games => Command::Resume(number(argument)?),
        Word::Puzzle => Command::Puzzle(wanted_puzzles(argument)?),
        Word::List => Command::Listed(number(argument)?),
        Word::Drill => Command::Drill(side(argument, position)?),
        Word::Learn => Command::Lesson(number(argument)?),
        Word::Setup => Command::Setup(Arc::new(OpenFiles::pasted(argument, position)?)),
        Word::Invite => Command::Invite(inviting(argument)?),
        Word::Join => joining(argument)?,
        Word::Search => Command::Search(SoughtPosition::before(position, argument)?),
        Word::Open => Command::Open(number(argument)?),
        Word::Preface => Command::Write(TextPlace::Preface, comment(argument)),
        Word::Comment => Command::Write(TextPlace::Comment, comment(argument)),
        Word::Afterword => Command::Write(TextPlace::Afterword, comment(argument)),
        Word::Mark => Command::Mark(mark(argument)?),
        Word::Tag => Command::Tag(TagEdit::read(argument)?),
        _ => return Err(Refusal(format!("Type {} with nothing after it.", word.text()))),
    };
    Ok(command)
}

/// Whether `line` holds a friend's message or invitation, among any other words. Only a word that takes
/// free text, such as `comment`, keeps it as text.
pub fn is_from_friend(line: &str) -> bool {
    let is_free_text = Word::read(line).is_some_and(|(word, _)| word.text_place().is_some());
    !is_free_text && friend::has_marker(line)
}

/// Reads the message or the invitation in `text`, and any address that follows `--via` there.
fn joining<G: Playable>(text: &str) -> Parsed<G> {
    let via = text.split_whitespace().skip_while(|&word| word != "--via").nth(1);
    Ok(Command::Join(Pasted::read(text)?, via.map(String::from)))
}

/// Reads how a friend is to be invited: by `message`, or to an address and a port.
fn inviting(text: &str) -> Result<Inviting, Refusal> {
    if text.to_lowercase().ends_with("message") {
        return Ok(Inviting::ByMessage);
    }
    let advice = "Type invite for a live game, invite message to play through a chat, or invite ADDRESS:PORT.";
    text.parse().map(Inviting::Live).map_err(|_| advice.into())
}

/// Whether `text` is nothing like a move of `position`: it has a word in it, or no digit.
fn is_prose<G: Playable>(text: &str, position: &G) -> bool {
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let is_malformed = matches!(position.parse_move(text), Err(MoveError::Malformed(_)));
    is_malformed && (has_word || !has_digit)
}

/// Reads moves that were typed with no word before them. A study on the full screen only tries
/// them, and so do the explorer and a game that is being entered. Anywhere else they are one move to play.
fn bare_moves<G: Playable>(text: &str, controller: &Controller<G>, app: &App) -> Parsed<G> {
    let study_tries_moves =
        app.interface == Interface::FullScreen || controller.is_entry() || controller.is_explorer();
    if controller.is_studying() && study_tries_moves {
        Ok(Command::Try(line_of_moves(text, controller)?))
    } else {
        Ok(Command::Move(read_move(controller.shown_position(), text)?))
    }
}

/// Reads one move or several, which go on from the position shown.
fn line_of_moves<G: Playable>(
    text: &str,
    controller: &Controller<G>,
) -> Result<Vec<G::Move>, Refusal> {
    // One move may have spaces in it, so the whole text is tried as a move first.
    if let Ok(mv) = read_move(controller.shown_position(), text) {
        return Ok(vec![mv]);
    }
    let mut game = controller.shown_game();
    let plies_before = game.moves().len();
    if let Err(why) = play_moves(&mut game, text) {
        let Refusal(mut reason) = why;
        if game.moves().len() > plies_before {
            reason += " None of these moves was taken.";
        }
        return Err(Refusal(reason));
    }
    Ok(game.moves()[plies_before..].to_vec())
}

/// Reads a move that is to take the place of the one that led to the position shown.
fn replacement<G: Playable>(text: &str, controller: &Controller<G>) -> Result<G::Move, Refusal> {
    let played = controller.session().record().played(controller.shown());
    let (before, _) = played.ok_or_else(Refusal::no_move)?;
    read_move(&before, text)
}

/// Reads a move's number as a score sheet has it: `9.` for the first side, and `9...` for the second.
fn numbered_move(text: &str) -> Option<Step> {
    let text = text.replace('…', "...").replace(' ', "");
    let digits = text.trim_end_matches('.');
    let side = match text.len() - digits.len() {
        0 => return None,
        1 => Side::First,
        _ => Side::Second,
    };
    Some(Step::Move(digits.parse().ok()?, side))
}

/// Reads the name of the file that `word` is to write.
fn file_name(word: Word, text: &str, app: &App) -> Result<String, Refusal> {
    let name = unquoted(text);
    // A person who types `save my game` means a sentence. A script means the name that it gives.
    let is_sentence = name == text && text.contains(' ') && !text.contains(['.', '/']);
    if name.is_empty() || (is_sentence && app.interface == Interface::FullScreen) {
        return Err(Refusal(word.question()));
    }
    Ok(name)
}

/// Reads the player's name, or the sign for none.
fn player_name(text: &str) -> Result<Option<String>, Refusal> {
    const LONGEST_NAME: usize = 60;
    if text.chars().count() > LONGEST_NAME {
        return Err(Refusal(format!("A name has at most {LONGEST_NAME} characters.")));
    }
    if text == NOTHING {
        return Ok(None);
    }
    require(text.contains(char::is_alphanumeric), "A name needs a letter or a digit.")?;
    Ok(Some(printable(text)))
}

/// Reads the name of a side of the game of `position`.
fn side<G: Playable>(text: &str, position: &G) -> Result<Side, Refusal> {
    let [first, second] = Side::BOTH.map(|side| position.side_name(side));
    read_side(text, position).map_err(|_| Refusal(format!("Which side: {first} or {second}?")))
}

/// Reads a kind of puzzle, or `daily`.
fn wanted_puzzles(text: &str) -> anyhow::Result<Wanted> {
    if text.eq_ignore_ascii_case("daily") {
        return Ok(Wanted::Daily(today()));
    }
    let kind = text.parse().map_err(|error| anyhow!("{error}, or daily"))?;
    Ok(Wanted::Only(kind))
}

/// Reads a comment, or the sign for none.
fn comment(text: &str) -> Option<Comment> {
    if text == NOTHING { None } else { Some(Comment::typed(text)) }
}

/// Reads a mark, or the sign for none.
fn mark(text: &str) -> Result<Option<Mark>, Refusal> {
    if text == NOTHING {
        return Ok(None);
    }
    match Mark::read(text) {
        Some(mark) => Ok(Some(mark)),
        None => Err(Refusal(Word::Mark.question())),
    }
}
