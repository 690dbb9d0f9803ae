//! What the game screen offers and explains: its menus, its help and its other pages of text.

use super::prompt::Suggestion;
use crate::control::controller::Controller;
use crate::control::mode::Mode;
use crate::control::ways_on::ways_on;
use crate::control::word::{HelpGroup, Word};
use crate::game::origin::Origin;
use crate::game::{exercise, pair};
use crate::rules::figure::Figure;
use crate::tui::board::Board;
use crate::tui::keys::HelpPage;
use crate::tutorial::Stage;

/// The menu of the moment, from the words on offer: the answers to a question, or the ways on from
/// a game that has ended. The natural choice comes first.
pub fn menu<G: Board>(controller: &Controller<G>, offered: &[Word]) -> Vec<Suggestion> {
    let session = controller.session();
    // A ballot's rematch is with the sides swapped, so `swap` says it all.
    let rematch_swaps = session.ballot().is_some() && offered.contains(&Word::Swap);
    let mut menu = Vec::new();
    for &word in menu_words(controller) {
        if offered.contains(&word) && !(word == Word::Rematch && rematch_swaps) {
            menu.push(Suggestion::of(word, label(word, controller)));
        }
    }
    menu
}

/// The words that the menu of the moment would like to have, in order.
fn menu_words<G: Board>(controller: &Controller<G>) -> &'static [Word] {
    use Word::*;
    if let Some(question) = controller.question() {
        return question.answers();
    }
    let session = controller.session();
    match controller.mode() {
        Mode::Finished if controller.open_offer().is_some() => &[Yes, No, Review],
        Mode::Puzzle
            if controller.is_solved()
                || controller.has_shown_solution()
                || session.outcome().is_some() =>
        {
            &[Next, Review, List, New]
        }
        Mode::Drill if controller.is_line_done() => &[Next, List, Retry, Close],
        Mode::Lesson => lesson_menu_words(controller),
        Mode::Finished => ways_on(session),
        _ => &[],
    }
}

/// The ways on from a try at a lesson, once that has ended.
fn lesson_menu_words<G: Board>(controller: &Controller<G>) -> &'static [Word] {
    use Word::*;
    let is_last = controller.course().is_some_and(|course| course.is_at_last());
    match controller.lesson_stage() {
        Some(Stage::Failed) => &[Retry, Skip],
        Some(Stage::Done) if controller.has_tree_to_open() => &[Tree, New],
        Some(Stage::Done) if is_last => &[New, Tree],
        Some(Stage::Done) => &[Next, Retry],
        _ => &[],
    }
}

/// What a menu says that `word` does.
fn label<G: Board>(word: Word, controller: &Controller<G>) -> String {
    let session = controller.session();
    let settings = session.settings();
    if word == Word::Swap && pair::first_verdict(session).is_some() {
        return "finish the pair".into();
    }
    if word == Word::Swap
        && let Some(you) = settings.you()
    {
        return format!("play as {}", session.position().side_name(you.other()));
    }
    if word == Word::Harder
        && let Some(level) = settings.harder_level()
    {
        return format!("next level: {level}");
    }
    if word == Word::Easier
        && let Some(level) = settings.easier_level()
    {
        return format!("go down: {level}");
    }
    if word == Word::Rematch && settings.is_auto {
        return "next game".into();
    }
    let can_add = controller.question().is_some_and(|asked| asked.answers().contains(&Word::Add));
    let label = match word {
        Word::Ballot => "play from a new position",
        Word::Review => "review the game",
        Word::Add => "to the file",
        Word::Yes if can_add => "replace it, and keep a .bak",
        Word::Yes | Word::No => "",
        _ => word.help(controller.mode()),
    };
    label.into()
}

/// The sentence that tells of a saved game to continue, while there is one to tell of.
pub fn offer<G: Board>(controller: &Controller<G>) -> Option<String> {
    Some(format!("{}: type continue.", controller.announced_offer()?.text))
}

/// The page of the game's `rules`, with their `figures`.
pub fn rules_page<G: Board>(
    controller: &Controller<G>,
    rules: Vec<String>,
    figures: Vec<Figure>,
) -> HelpPage {
    let title = format!("Rules: {}", controller.shown_position().game_name());
    HelpPage { title, about: rules, figures, ..HelpPage::default() }
}

/// The page with all that is known of the position shown: its text, its comments and any mistake.
pub fn position_page<G: Board>(controller: &Controller<G>) -> HelpPage {
    let written = controller.session().record().annotation(controller.shown());
    let mut about = vec![controller.shown_position().to_string()];
    if controller.session().facts().origin == Origin::Exercise && !controller.is_studying() {
        about.extend(exercise::recent_comments(controller.session()));
    } else {
        about.extend(written.texts().map(String::from));
    }
    if let Some(mistake) = controller.study().and_then(|study| study.coming_mistake()) {
        about.push(mistake.comment());
        about.extend(mistake.punishment());
    }
    HelpPage { title: "This position".into(), about, ..HelpPage::default() }
}

/// How to use a study, as its help begins.
const HOW_TO_STUDY: &str = "Step with ← and →. To try a move for either side, type it, click it, or press space for the cursor. In the list, … marks a comment. In the graph, solid bars are exact and shaded ones are estimates. A mistake is red (?) on the board.";

/// The keys of a study, each with what it does.
const STUDY_KEYS: &[(&str, &str)] = &[
    ("↑ ↓", "mistakes, or engine lines"),
    ("enter", "play on, or step in"),
    ("home end", "start, end"),
    ("tab", "next variation"),
    ("paste", "study a FEN or PDN"),
    ("esc", "leave the study"),
];

/// The keys of a game, each with what it does.
const GAME_KEYS: &[(&str, &str)] =
    &[("< >", "undo, redo"), ("tab", "complete a word"), ("esc", "cancel"), ("ctrl-z", "suspend")];

/// The help of the game or its study, with the words on offer in their `groups`.
pub fn help_page<G: Board>(controller: &Controller<G>, mut groups: Vec<HelpGroup>) -> HelpPage {
    let keys = if controller.is_studying() { STUDY_KEYS } else { GAME_KEYS };
    groups.push(("Keys", keys.iter().map(|&(key, help)| (key.into(), help)).collect()));
    let mut page = HelpPage { groups, legend: G::legend(), ..HelpPage::default() };
    if controller.is_studying() {
        page.title = "Help: study".into();
        page.about.push(HOW_TO_STUDY.into());
    } else {
        let position = controller.shown_position();
        let a_move = if G::MOVES_ARE_NUMBERS { "a hole's number" } else { "the squares" };
        page.title = format!("Help: {}", position.game_name());
        page.about.extend(controller.lesson().map(|lesson| lesson.script.task.clone()));
        page.about.push(format!(
            "To move, use the arrows and Enter, click, or type {a_move} and press Enter. The words below are typed too."
        ));
    }
    page
}
