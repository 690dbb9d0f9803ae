//! The one place that says whether a word applies now, whether it leaves the game, and whether it
//! is help.
//!
//! The suggestions, the bar, the help and the controller all ask here, so a word is on offer exactly
//! when it works.

use super::controller::Controller;
use super::friend::CUT_OFF;
use super::mode::Mode;
use super::state::View;
use super::word::{Effect, Word};
use crate::app::{App, Interface};
use crate::drill;
use crate::friend::{open_proposal, take_back_point};
use crate::game::draw::{self, DrawReason};
use crate::game::record::NodeId;
use crate::game::refusal::{Refusal, require};
use crate::game::settings::{Opponent, Seating};
use crate::game::study::{Step, Study};
use crate::game::talk::{Carrier, Proposal};
use crate::puzzle::{Puzzles, deck};
use crate::rules::{Playable, ballots};
use crate::text::listed;
use crate::tutorial::Stage;

/// Nothing if something is allowed, and otherwise why it is not.
type Permit = Result<(), Refusal>;

/// The words that apply now, the commonest and the least harmful first.
pub fn offered<G: Playable>(controller: &Controller<G>, app: &App) -> Vec<Word> {
    Word::all().filter(|&word| permit(word, controller, app).is_ok()).collect()
}

/// The reasons why any word, or a move, would be refused now.
pub fn refusals<G: Playable>(controller: &Controller<G>, app: &App) -> Vec<String> {
    let mut permits: Vec<Permit> = Word::all().map(|word| permit(word, controller, app)).collect();
    permits.push(permit_move(controller));
    permits.into_iter().filter_map(Result::err).map(|Refusal(reason)| reason).collect()
}

/// Says whether `word` applies to the game of `controller` as it stands.
pub fn permit<G: Playable>(word: Word, controller: &Controller<G>, app: &App) -> Permit {
    use Word::*;
    if let Some(question) = controller.question() {
        let is_allowed = question.answers().contains(&word) || matches!(word, Help | Quit);
        return if is_allowed { Ok(()) } else { Err(answer_first(question.answers())) };
    }
    if let Some(stage) = controller.lesson_stage() {
        return permit_in_lesson(word, stage, controller, app);
    }
    if let Some(drill) = controller.drill() {
        return permit_in_drill(word, drill, controller);
    }
    if let Some(answer) = permit_with_friend(word, controller, app) {
        return answer;
    }
    let session = controller.session();
    match word {
        Invite | Join => Ok(()),
        Quit | Help | Rules | Board | Fen | Flip | Theme | Stats | Tree | Review => Ok(()),
        Name | Save | Diagram | Tag | Comment | Mark | Setup | Enter => Ok(()),
        Moves if controller.ending().is_some() => Err(Refusal::game_over()),
        Moves => Ok(()),
        Numbers => permit_numbers(controller),

        Yes | No if controller.open_offer().is_some() => Ok(()),
        Yes | No | Add => Err("There is no question to answer.".into()),

        Undo => permit_undo(controller),
        Redo => require(session.can_redo(), "There is no move to redo."),
        Hint => permit_hint(controller),
        Coach => require(controller.mode() != Mode::Study, PLAY_FIRST),
        Resign => permit_acting(controller),
        Draw => permit_draw(controller),
        Go => {
            let is_thinking = controller.is_computers_turn() && !is_against_bot(controller);
            require(is_thinking, "The computer is not thinking.")
        }
        Pause => require(controller.mode() == Mode::Watching, "Only a watched game pauses."),
        Return => {
            let came_from_study =
                matches!(controller.state.view, View::Playing { came_from: Some(_) });
            require(came_from_study, "Play did not go on from a study.")
        }

        New => Ok(()),
        Learn => require(G::INFO.lessons != "[]", "This game has no lessons. Type rules instead."),
        Rematch | Swap | Harder | Easier | Level | Strength | Ballot | Ballots => {
            permit_rematch(word, controller)
        }
        Continue => permit_continue(controller, app),
        Games => app.folder().map(drop).map_err(Refusal::from),
        Puzzle => Ok(deck::check(&session.position().fresh())?),
        Skip | Solution => {
            require(controller.puzzles.is_some(), "This is not a puzzle. Type puzzle for one.")
        }
        List => require(
            controller.puzzles().is_some_and(Puzzles::is_from_file),
            "Only a drill and the problems of a file have a list. Type games for your games.",
        ),
        Next if controller.mode() == Mode::Puzzle => require(
            is_puzzle_over(controller),
            "This puzzle is not solved yet. Type skip to give it up.",
        ),

        Next | Back | First | Last | Goto | Mistake | Variation | Out | Main | Better | Why
        | Retry | Engine | Openings | Search | Open | Try | Play | Preface | Afterword | Update
        | Drill | Replace | Promote | Delete | Close => match controller.study() {
            Some(study) => permit_in_study(word, &study, controller, app),
            None => {
                Err(Refusal(format!("Type review first: {} is for studying a game.", word.text())))
            }
        },
    }
}

/// Says whether a person may make a move in the position shown. An offer of a draw does not stop
/// its maker from moving.
pub fn permit_move<G: Playable>(controller: &Controller<G>) -> Permit {
    if let Some(question) = controller.question() {
        return Err(answer_first(question.answers()));
    }
    let session = controller.session();
    if let Some(stage) = controller.lesson_stage() {
        permit_lesson_move(stage)
    } else if controller.is_studying() {
        permit_trying(controller.shown_position())
    } else if controller.is_line_done() {
        Err(LINE_DONE.into())
    } else if controller.shows_solution() {
        Err(SOLUTION_SHOWN.into())
    } else if controller.is_cut_off() {
        Err(CUT_OFF.into())
    } else if session.awaits_human() || session.may_pass_draw() {
        Ok(())
    } else if session.outcome().is_some() {
        Err(Refusal::game_over())
    } else if controller.mode() == Mode::Friend {
        Err("It is your friend's move.".into())
    } else if controller.mode() == Mode::Watching {
        Err(ONLY_WATCHING.into())
    } else if controller.mode() == Mode::Drill {
        Err("Wait for the other side's move.".into())
    } else {
        Err("Wait for the computer, or type go to make it move now.".into())
    }
}

/// Whether `word` would go away from the game, and from any notes on it that are not saved.
pub(super) fn leaves<G: Playable>(word: Word, controller: &Controller<G>, app: &App) -> bool {
    match word {
        // The full screen's list of games opens one without another word.
        Word::Search => app.interface == Interface::FullScreen,
        Word::Close => controller.source.is_some() || controller.drill.is_some(),
        Word::Next => controller.mode() == Mode::Puzzle,
        Word::Level => level_needs_rematch(controller),
        _ => word.effect() == Effect::Leaves,
    }
}

/// Whether a new level can only be had in a rematch, because this game has ended.
pub(super) fn level_needs_rematch<G: Playable>(controller: &Controller<G>) -> bool {
    let session = controller.session();
    let has_own_result = session.result().is_some() && session.facts().origin.is_players_own();
    session.outcome().is_some() || has_own_result
}

/// Whether `word` reveals which moves are good in the position shown. That is help, in this game
/// and in any other that waits meanwhile.
pub(super) fn is_advice<G: Playable>(word: Word, controller: &Controller<G>) -> bool {
    match word {
        // The game of a file's problem holds the author's solution.
        Word::Save => {
            controller.puzzles().is_some_and(|puzzles| puzzles.is_from_file() && !puzzles.is_over())
        }
        // A drill's hint comes from its file.
        Word::Hint => controller.drill.is_none(),
        Word::Tree | Word::Engine | Word::Openings => true,
        // The editor opens on the game's own position, where it can be solved or studied.
        Word::Setup => !controller.session().history().moves().is_empty(),
        _ => false,
    }
}

/// Whether `word`, given now, would count as help in a game that could otherwise move the player's
/// rating. A front end says so before the word is given.
pub fn costs_rating<G: Playable>(word: Word, controller: &Controller<G>) -> bool {
    let session = controller.session();
    if !session.is_at_stake() || !controller.file.joins_saved_games() {
        return false;
    }
    let plies = session.history().moves().len();
    match word {
        Word::Coach | Word::Undo => true,
        Word::Review => plies > 0,
        Word::Level | Word::Strength => plies > session.ballot_plies(),
        _ => is_advice(word, controller),
    }
}

/// A sentence that names those of `words` that would cost the game its rating, if any would.
pub fn cost_warning<G: Playable>(words: &[Word], controller: &Controller<G>) -> Option<String> {
    let costly = words.iter().filter(|&&word| costs_rating(word, controller));
    let names: Vec<String> = costly.map(|word| word.text().into()).collect();
    if names.is_empty() {
        return None;
    }
    Some(format!("If you use {}, this game is not rated.", listed(&names, "or")))
}

/// Whether advice is on show with no word asking for it: a study judges every move that it has,
/// the coach values every move of a game that goes on, and the explorer values the moves that it lists.
pub(super) fn shows_advice<G: Playable>(controller: &Controller<G>, app: &App) -> bool {
    let session = controller.session();
    let has_moves = !session.record().children(NodeId::START).is_empty();
    let is_study = controller.is_studying() || controller.source.is_some();
    let is_coached = app.coach && !controller.is_studying() && session.outcome().is_none();
    (is_study && has_moves) || is_coached || controller.is_explorer()
}

/// The reasons to suggest `draw`, where that word applies.
pub fn draw_reasons<G: Playable>(controller: &Controller<G>) -> Vec<DrawReason> {
    let is_scripted = matches!(controller.mode(), Mode::Lesson | Mode::Drill);
    if is_scripted || permit_draw(controller).is_err() {
        return Vec::new();
    }
    let mut reasons = draw::reasons(controller.session().history());
    if controller.mode() == Mode::Friend {
        // That reason comes from the solver, and so would be help.
        reasons.retain(|&reason| reason != DrawReason::Dead);
    }
    reasons
}

/// The refusal, in a study, of a word that is only for a game in play.
const PLAY_FIRST: &str = "This is a study. Type play first, to play on from here.";
/// The refusal, in a watched game, of what only a player can do.
const ONLY_WATCHING: &str = "You are only watching. Type new for a game of your own.";

/// The refusal of a move at the end of a drill's line.
const LINE_DONE: &str = "This line is done. Type list to choose another.";
/// The refusal of a move while a problem's solution is on the board.
const SOLUTION_SHOWN: &str =
    "This is the solution. Type review to step through it, or next to go on.";

/// The refusal of anything but the `answers` to a question.
fn answer_first(answers: &[Word]) -> Refusal {
    let answers: Vec<String> = answers.iter().map(|word| word.text().into()).collect();
    Refusal(format!("Answer first: type {}.", listed(&answers, "or")))
}

/// Whether the player's opponent is another program.
fn is_against_bot<G: Playable>(controller: &Controller<G>) -> bool {
    controller.session().facts().opponent == Opponent::Bot
}

/// Says whether the board has square numbers to show or hide.
fn permit_numbers<G: Playable>(controller: &Controller<G>) -> Permit {
    require(
        controller.session().position().has_square_numbers(),
        "This board has no square numbers to show or hide. Only 8x8 checkers and pool have them.",
    )
}

/// Says whether there is an edit, a move or a result to take back.
fn permit_undo<G: Playable>(controller: &Controller<G>) -> Permit {
    if !controller.state.edits.is_empty() {
        return Ok(());
    }
    // Undo leaves a study, and the player may then have another side than they have now.
    let mut session = controller.session().clone();
    if controller.is_studying() && controller.source().is_some_and(|source| source.any_side) {
        session.take_side_to_move();
    }
    session.plies_to_undo().map(drop)
}

/// Says whether a person is playing a game that goes on, and so could give it up.
fn permit_acting<G: Playable>(controller: &Controller<G>) -> Permit {
    match controller.mode() {
        Mode::Study => Err(PLAY_FIRST.into()),
        Mode::Watching => Err(ONLY_WATCHING.into()),
        _ if controller.session().outcome().is_some() => Err(Refusal::game_over()),
        _ if controller.shows_solution() => Err(SOLUTION_SHOWN.into()),
        _ => Ok(()),
    }
}

/// Says whether there is a person to move, who could have a hint.
fn permit_hint<G: Playable>(controller: &Controller<G>) -> Permit {
    permit_acting(controller)?;
    require(controller.session().awaits_human(), "Wait for the computer's move.")
}

/// Says whether there is an opponent to offer a draw to.
fn permit_draw<G: Playable>(controller: &Controller<G>) -> Permit {
    permit_acting(controller)?;
    require(
        controller.mode() != Mode::Puzzle,
        "There are no draws in a puzzle, unless they are played out.",
    )?;
    require(
        !is_against_bot(controller),
        "A bot only answers with moves, so it cannot agree a draw.",
    )
}

/// Whether the game is a puzzle that is over: solved, lost, or with its solution shown.
fn is_puzzle_over<G: Playable>(controller: &Controller<G>) -> bool {
    controller.puzzles().is_some_and(|puzzles| puzzles.is_over())
}

/// Says whether the game can be played again, or at another level, in the way that `word` asks.
fn permit_rematch<G: Playable>(word: Word, controller: &Controller<G>) -> Permit {
    if controller.puzzles.is_some() {
        let way_on = if is_puzzle_over(controller) && !controller.is_studying() {
            "Type next for another puzzle."
        } else {
            "Type skip to go on to another puzzle."
        };
        return Err(Refusal(format!(
            "This is a puzzle, and {} is for a game. {way_on}",
            word.text()
        )));
    }
    let settings = controller.session().settings();
    match word {
        Word::Ballot | Word::Ballots => Ok(ballots::check(controller.session().position())?),
        Word::Level | Word::Strength | Word::Harder | Word::Easier
            if settings.seating == Seating::TwoPlayer =>
        {
            Err(Refusal(format!(
                "Two people are playing, and {} is for a game against the computer.",
                word.text()
            )))
        }
        Word::Harder | Word::Easier if is_against_bot(controller) => {
            Err("A bot has no levels. Type level to play the computer instead.".into())
        }
        Word::Harder => {
            require(settings.harder_level().is_some(), "There is no level above this one.")
        }
        Word::Easier => {
            require(settings.easier_level().is_some(), "There is no level below this one.")
        }
        Word::Swap => {
            require(settings.you().is_some(), "You have no one side to swap. Type rematch instead.")
        }
        _ => Ok(()),
    }
}

/// Says whether there is a saved game to go on with.
fn permit_continue<G: Playable>(controller: &Controller<G>, app: &App) -> Permit {
    app.folder()?;
    let reason = match controller.source() {
        Some(_) => "There are no earlier notes to continue. Type games for your saved games.",
        None => "There is no other unfinished game to continue.",
    };
    require(controller.offer.is_some(), reason)
}

/// Says whether `word` applies, if the game is against a friend and that makes any difference to it.
fn permit_with_friend<G: Playable>(
    word: Word,
    controller: &Controller<G>,
    app: &App,
) -> Option<Permit> {
    use Word::*;
    let session = controller.session();
    let carrier = session.carrier()?;
    let is_rematch = word == Rematch || (word == New && app.interface == Interface::Lines);
    if is_rematch {
        return Some(permit_friends_rematch(controller));
    }
    if !session.is_friends_game_on() {
        let takes_back_play = word == Undo && controller.state.edits.is_empty();
        let is_for_computer =
            matches!(word, Swap | Harder | Easier | Level | Strength | Ballot | Ballots);
        let refusal =
            format!("This game was against a friend, and {} is not for that.", word.text());
        return if takes_back_play || is_for_computer { Some(Err(Refusal(refusal))) } else { None };
    }
    let is_waiting = session.facts().talk.mine.is_some();
    Some(match word {
        Draw | Undo | Yes | No if controller.is_cut_off() => Err(CUT_OFF.into()),
        Draw if open_proposal(session) == Some(Proposal::Draw) => Ok(()),
        Undo if carrier == Carrier::Messages => {
            Err("A move cannot be taken back in a game by message.".into())
        }
        Draw | Undo if is_waiting => Err("Your friend has not yet answered what you asked.".into()),
        Undo => require(
            take_back_point(session, session.acting_side()).is_some(),
            "There is no move to undo.",
        ),
        Draw => Ok(()),
        Hint | Tree | Review | Coach | Setup | Enter => {
            Err("A game against a friend has no help until it is over.".into())
        }
        Quit | Help | Rules | Board | Fen | Flip | Theme | Numbers | Moves | Stats | Save
        | Diagram | Resign | Yes | No | Add | New | Learn | Puzzle | Games | Continue | Invite
        | Join | Name => return None,
        _ => {
            Err(Refusal(format!("You are playing a friend, and {} is not for that.", word.text())))
        }
    })
}

/// Says whether the player may ask their friend for another game.
fn permit_friends_rematch<G: Playable>(controller: &Controller<G>) -> Permit {
    let session = controller.session();
    require(session.result().is_some(), "Finish this game first, or resign it.")?;
    require(
        !controller.is_friend_away(),
        "Your friend is not connected. Type invite for a new game.",
    )?;
    let is_asked = open_proposal(session) == Some(Proposal::Rematch);
    let has_asked = session.facts().talk.mine == Some(Proposal::Rematch);
    require(is_asked || !has_asked, "Your friend has not yet answered what you asked.")
}

/// Says whether `word` applies in a lesson that has come to this `stage`.
fn permit_in_lesson<G: Playable>(
    word: Word,
    stage: Stage,
    controller: &Controller<G>,
    app: &App,
) -> Permit {
    use Word::*;
    match word {
        Quit | Help | Rules | Board | Fen | Flip | Theme | Tree | New | Learn | Skip | Join => {
            Ok(())
        }
        Numbers => permit_numbers(controller),
        Moves | Hint | Solution => permit_lesson_move(stage),
        Retry | Undo => require(stage != Stage::Asking, "You have not moved yet."),
        Next => require(stage == Stage::Done, "Find the move first, or type skip."),
        Continue => permit_continue(controller, app),
        _ => Err(Refusal(format!(
            "This is a lesson, and {} is for a game. Type new to play one.",
            word.text()
        ))),
    }
}

/// Says whether `word` applies in `drill`.
fn permit_in_drill<G: Playable>(
    word: Word,
    drill: &drill::Drill<G>,
    controller: &Controller<G>,
) -> Permit {
    use Word::*;
    match word {
        Quit | Help | Rules | Board | Fen | Flip | Theme | List | Retry | Close => Ok(()),
        Numbers => permit_numbers(controller),
        Moves | Hint | Solution => permit_move(controller),
        Next => {
            require(controller.is_line_done(), "Play this line to its end, or type skip.")?;
            require(drill.has_more(), "No more lines are due. Type list to practise any of them.")
        }
        Skip => require(drill.has_other(), "No other line is due. Type list to choose one."),
        _ => Err(Refusal(format!(
            "This is a drill, and {} is not for that. Type close to leave it.",
            word.text()
        ))),
    }
}

/// Says whether a lesson that has come to this `stage` waits for the player's move.
fn permit_lesson_move(stage: Stage) -> Permit {
    match stage {
        Stage::Asking => Ok(()),
        Stage::Showing => Err("Wait, and see what your move leads to.".into()),
        Stage::Failed => Err("Type retry to try again.".into()),
        Stage::Done => Err("This lesson is done. Type next to go on.".into()),
    }
}

/// Says whether `word`, which is for studying, applies at the place that `study` shows.
fn permit_in_study<G: Playable>(
    word: Word,
    study: &Study<G>,
    controller: &Controller<G>,
    app: &App,
) -> Permit {
    let session = study.session;
    let record = session.record();
    let node = study.node();
    let can_step = |step: Step| study.step(step).map(drop);
    match word {
        Word::Next => can_step(Step::Next),
        Word::Back => can_step(Step::Back),
        Word::Mistake => can_step(Step::NextMistake),
        Word::Variation => can_step(Step::Variation(1)),
        Word::Out | Word::Main | Word::Promote => can_step(Step::Out),
        Word::Better | Word::Why | Word::Retry => study.mistake().map(drop),
        Word::Drill => {
            let has_moves = !controller.state.written().record().children(NodeId::START).is_empty();
            require(has_moves, "This game has no moves to learn.")
        }
        Word::Try => permit_trying(study.position()),
        Word::Play => permit_playing_on(study),
        Word::Delete => session.check_deletion(node).map(drop),
        Word::Replace => {
            let before = session.check_deletion(node)?;
            require(
                record.position(before).legal_moves().len() > record.children(before).len(),
                "There is no other legal move here, so any slip came before it.",
            )
        }
        Word::Openings | Word::Search | Word::Open => require(
            app.files.is_some() || app.home.is_some(),
            "There is no opened file and no folder of saved games to look in.",
        ),
        // A text that is left from before the variations were rearranged can still be edited.
        Word::Preface => require(
            record.is_variation(node) || record.annotation(node).preface.text().is_some(),
            "A preface stands before the first move of a variation.",
        ),
        Word::Afterword => {
            let has_variations = record.alternatives(node).len() > 1 && !record.is_variation(node);
            require(
                has_variations || record.annotation(node).afterword.text().is_some(),
                "An afterword stands after the variations of a move.",
            )
        }
        Word::Update => {
            require(
                controller.file.origin.is_some(),
                "This version of the game is in no file: save FILE adds it to one.",
            )?;
            require(
                !(session.facts().is_standard && session.is_past_finish()),
                "You have played on past the end of this game. Delete those moves, or give tag Result again to make them a part of it.",
            )
        }
        _ => Ok(()),
    }
}

/// Says whether a study's `position` has a move to try.
fn permit_trying<G: Playable>(position: &G) -> Permit {
    if position.outcome().is_some() { Err(Refusal::game_over()) } else { Ok(()) }
}

/// Says whether play can go on from the place that `study` shows. A game that is still open must
/// not get its result by a jump to the end of a line that was only tried.
fn permit_playing_on<G: Playable>(study: &Study<G>) -> Permit {
    let facts = study.session.facts();
    let is_open = facts.finish.is_none() && facts.origin.forbids_rewriting();
    let is_elsewhere = study.node() != facts.now.node;
    let is_over = study.session.record().history_to(study.node()).outcome().is_some();
    require(!(is_open && is_elsewhere && is_over), "This line is over. Step back to play on.")
}
