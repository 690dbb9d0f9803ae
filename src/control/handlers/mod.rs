//! The one handler of each command. A handler is called only once `permit` has allowed its word.

mod drilling;
mod files;
pub(super) mod friends;
mod learning;
mod leaving;
mod looking;
pub(super) mod playing;
mod studying;
mod writing;

use super::command::Command;
use super::controller::Controller;
use super::event::{Answer, Event};
use super::mode::Mode;
use super::permit::level_needs_rematch;
use super::question::Question;
use super::word::Word;
use crate::app::friends::{Inviting, LOOPBACK};
use crate::app::{App, Interface};
use crate::game::study::Step;
use crate::game::talk::Proposal;
use crate::pdn::find::SoughtPosition;
use crate::puzzle::series::Wanted;
use crate::rules::Playable;
use crate::storage::saver::InTheWay;

/// Carries out `command`. After a refusal the state may be half changed, and the caller puts it back.
pub(super) fn handle<G: Playable>(
    command: Command<G>,
    controller: &mut Controller<G>,
    app: &mut App,
) -> Answer<G> {
    match command {
        Command::Bare(word) => handle_word(word, controller, app),
        Command::Move(mv) if controller.mode() == Mode::Drill => drilling::play(controller, mv),
        Command::Move(mv) => playing::play(controller, mv),
        // The explorer is about other games, so a move there is not a note on this one.
        Command::Try(moves) if controller.only_visits() => studying::visit(controller, &moves),
        Command::Try(moves) => writing::add_line(controller, &moves, moves.len()),
        Command::StepInto(moves) => writing::add_line(controller, &moves, 1),
        Command::Visit(mv) => studying::visit(controller, &[mv]),
        Command::Replace(mv) => writing::replace(controller, mv),
        Command::Step(step) => studying::step(controller, step),
        Command::Level(level) if level_needs_rematch(controller) => {
            leaving::rematch_at(controller, level, app)
        }
        Command::Level(level) => playing::set_level(controller, level),
        Command::Theme(theme) => Ok(vec![Event::Said(app.choose_theme(theme))]),
        Command::Name(name) => writing::rename_player(controller, name, app),
        Command::Save(name) => files::export(controller, name, InTheWay::Ask),
        Command::Diagram(name) => files::draw_diagram(controller, &name, app),
        Command::Ballot(ballot) => leaving::play_ballot(controller, &ballot, app),
        Command::Resume(number) => leaving::resume(number, app),
        Command::Puzzle(wanted) => leaving::start_puzzles(controller, wanted, app),
        Command::Listed(number) if controller.mode() == Mode::Drill => {
            drilling::go_to(controller, number, app)
        }
        Command::Listed(number) => leaving::go_to_problem(controller, number, app),
        Command::Drill(side) => drilling::start(controller, Some(side), app),
        Command::Lesson(number) => learning::start(controller, Some(number), app),
        Command::Setup(games) => leaving::study_pasted(games, app),
        Command::Invite(inviting) => friends::invite(controller, inviting, app),
        Command::Join(pasted, via) => friends::join(controller, pasted, via, app),
        Command::Search(sought) => looking::search(controller, sought, app),
        Command::Open(number) => leaving::study_listed(controller, number, app),
        Command::Write(place, text) => writing::write_text(controller, place, text),
        Command::Mark(mark) => writing::mark(controller, mark),
        Command::Tag(edit) => writing::edit_tag(controller, &edit),
    }
}

/// Carries out a `word` that has nothing after it.
fn handle_word<G: Playable>(
    word: Word,
    controller: &mut Controller<G>,
    app: &mut App,
) -> Answer<G> {
    use Word::*;
    let is_full_screen = app.interface == Interface::FullScreen;
    let is_lesson = controller.mode() == Mode::Lesson;
    let is_drill = controller.mode() == Mode::Drill;
    let is_friends_game = controller.mode() == Mode::Friend;
    let has_friend = controller.session().carrier().is_some();
    match word {
        Learn => learning::start(controller, None, app),
        Hint if is_lesson => learning::hint(controller),
        Solution if is_lesson => learning::show_solution(controller),
        Retry | Undo if is_lesson => learning::retry(controller),
        Next | Skip if is_lesson => learning::next_lesson(controller, app),
        New if is_lesson => learning::play_game(controller, app),

        Drill => drilling::start(controller, None, app),
        Hint if is_drill => drilling::hint(controller),
        Solution if is_drill => drilling::show_solution(controller),
        Retry if is_drill => drilling::retry(controller, app),
        Next if is_drill => drilling::next_line(controller, app),
        Skip if is_drill => drilling::skip(controller, app),
        Close if is_drill => Ok(vec![Event::Close]),

        Invite => friends::invite(controller, Inviting::Live(app.listen.unwrap_or(LOOPBACK)), app),
        Draw if is_friends_game => friends::propose(controller, Proposal::Draw, app),
        Undo if is_friends_game => friends::propose(controller, Proposal::TakeBack, app),
        Rematch if has_friend => friends::rematch(controller, app),
        New if has_friend && !is_full_screen => friends::rematch(controller, app),

        Undo if controller.state.edits.is_empty() => playing::undo(controller),
        Undo => writing::undo_edit(controller),
        Redo => playing::redo(controller),
        Hint => playing::hint(controller),
        Resign => playing::resign(controller),
        Draw => playing::offer_draw(controller),
        Solution => playing::show_solution(controller),
        Go => Ok(vec![Event::Hurry]),
        Pause => Ok(vec![Event::Pause]),

        Help => looking::help(controller, app),
        Rules => looking::rules(controller),
        Board => Ok(vec![Event::Board]),
        Fen => Ok(vec![Event::Said(controller.shown_position().to_string())]),
        Moves => looking::legal_moves(controller),
        Tag => looking::tags(controller),
        Flip => looking::flip(controller),
        Numbers => looking::switch_numbers(app),
        Coach => looking::switch_coach(app),
        Tree => looking::tree(controller),
        Stats => looking::stats(controller),
        Games => looking::saved_games(controller, app),
        List => looking::exercises(controller),
        Ballots => looking::ballots(controller),
        Search => looking::search(controller, SoughtPosition::of(controller.shown_position()), app),
        Engine => Ok(vec![Event::Engine]),
        Openings => Ok(vec![Event::Openings]),

        New if is_full_screen => looking::new_game_dialog(controller),
        // Line by line there is no dialog, so a new game is one like this.
        New if controller.puzzles.is_some() => leaving::next_puzzle(controller, app),
        New | Rematch => leaving::rematch(controller, app),
        Swap => leaving::swap(controller, app),
        Harder => leaving::harder(controller, app),
        Easier => leaving::easier(controller, app),
        Ballot => leaving::draw_ballot(controller, app),
        Skip => leaving::skip_puzzle(controller, app),
        Next if controller.mode() == Mode::Puzzle => leaving::next_puzzle(controller, app),
        Continue => leaving::continue_offered(controller, app),
        Puzzle => leaving::start_puzzles(controller, Wanted::Mixed, app),
        Enter => leaving::enter_game(controller, app),
        Setup if is_full_screen => looking::editor(controller),
        Quit => Ok(vec![Event::Quit]),

        Review => studying::review(controller),
        Return => studying::come_back(controller),
        Next => studying::step(controller, Step::Next),
        Back => studying::step(controller, Step::Back),
        First => studying::step(controller, Step::To(0)),
        Last => studying::step(controller, Step::Last),
        Mistake => studying::step(controller, Step::NextMistake),
        Variation => studying::step(controller, Step::Variation(1)),
        Out => studying::step(controller, Step::Out),
        Main => studying::step(controller, Step::MainLine),
        Play => studying::play_from_here(controller),
        Retry => studying::retry(controller),
        Close => studying::close(controller),

        Better => writing::show_better_line(controller),
        Why => writing::show_punishment(controller),
        Promote => writing::promote(controller),
        Delete => writing::delete(controller),
        Update => files::update(controller),

        Yes | No | Add => answer(word, controller, app),

        Level | Strength | Theme | Name | Save | Diagram | Setup | Goto | Open | Try | Comment
        | Preface | Afterword | Mark | Replace | Join => Ok(vec![Event::NeedsArgument(word)]),
    }
}

/// Takes `word` as the answer to the question that stands, or else to the other player's offer.
fn answer<G: Playable>(word: Word, controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    match controller.state.question.take() {
        Some(Question::Overwrite { name, .. }) => match word {
            Word::Yes => files::export(controller, name, InTheWay::Replace),
            Word::Add => files::export(controller, name, InTheWay::AddTo),
            _ => Ok(vec![Event::Declined("Not saved.".into())]),
        },
        Some(Question::Leave(command)) if word == Word::Yes => handle(*command, controller, app),
        Some(Question::Leave(_)) => Ok(Vec::new()),
        None if controller.friends_offer().is_some() && word == Word::Yes => {
            friends::accept(controller, app)
        }
        None if controller.friends_offer().is_some() => friends::decline(controller),
        None if word == Word::Yes => playing::agree_draw(controller),
        None => playing::decline_draw(controller),
    }
}
