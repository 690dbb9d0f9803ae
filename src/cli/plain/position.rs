//! What is printed about a game in play: the board, the clocks, the result, and any advice.

use std::io::{self, Write};

use plyboard::{Limit, Side};

use super::console::Console;
use crate::analysis::analyst::{Analyst, Valued};
use crate::app::App;
use crate::cli::output::Output;
use crate::control::controller::Controller;
use crate::control::permit::{draw_reasons, permit};
use crate::control::ways_on::ways_on;
use crate::control::word::Word;
use crate::drill::Drill;
use crate::game::clock::Reading;
use crate::game::narration::Ending;
use crate::game::pair;
use crate::game::settings::Seating;
use crate::rules::Playable;
use crate::text::{listed, sentence};

/// Prints the board, and then the result or whose turn it is. A puzzle that `is_newly_solved` is
/// announced as solved.
pub fn print<G: Playable>(
    controller: &Controller<G>,
    is_newly_solved: bool,
    app: &App,
    console: &mut Console,
) -> io::Result<()> {
    let out = &mut *console.out;
    writeln!(out, "\n{}\n", app.diagram(controller.session().position(), controller.near()))?;
    if let Some(drill) = controller.drill()
        && controller.is_line_done()
    {
        return print_end_of_line(drill, out);
    }
    if controller.has_shown_solution() && controller.ending().is_none() {
        return writeln!(out, "That is the solution. Type new for the next problem, or review.");
    }
    if is_newly_solved {
        print_standing(controller, out)?;
    }
    if controller.session().settings().clock.is_some() {
        print_clocks(controller, out)?;
    }
    if let Some(ending) = controller.ending() {
        print_result(controller, &ending, app, console)?;
        print_for_friend(controller, console.out)?;
        if controller.session().settings().seating != Seating::Watch {
            let news = if is_newly_solved { "Solved! " } else { "" };
            writeln!(console.out, "{news}{}", what_to_type(controller, app))?;
        }
        return Ok(());
    }
    if is_newly_solved {
        writeln!(out, "Solved! Type new for the next problem, or play it out.")?;
    }
    print_turn(controller, out)?;
    print_for_friend(controller, out)?;
    if app.coach {
        print_coach(controller, app, console)?;
    }
    Ok(())
}

/// Prints how the line of `drill` went, and after the last one how the lines stand.
fn print_end_of_line<G: Playable>(drill: &Drill<G>, out: &mut Output) -> io::Result<()> {
    writeln!(out, "Done! {}", sentence(&drill.verdict()))?;
    if !drill.has_more() {
        writeln!(out, "That is all for today. {}", drill.standing().sentences.join(" "))?;
        writeln!(out, "Type list to practise any line, or quit.")?;
    }
    Ok(())
}

/// Prints any message that is to be sent to a friend, and what to do with it.
fn print_for_friend<G: Playable>(controller: &Controller<G>, out: &mut Output) -> io::Result<()> {
    let Some(message) = controller.message_line() else { return Ok(()) };
    writeln!(out, "{message}")?;
    writeln!(out, "{}", controller.wait_for_friend().unwrap_or("Send that to your friend."))
}

/// Prints how the player is doing with puzzles or a drill, if that is kept.
pub fn print_standing<G: Playable>(controller: &Controller<G>, out: &mut Output) -> io::Result<()> {
    if let Some(standing) = controller.standing() {
        writeln!(out, "{}", standing.sentences.join(" "))?;
    }
    Ok(())
}

/// Prints both clocks on one line.
fn print_clocks<G: Playable>(controller: &Controller<G>, out: &mut Output) -> io::Result<()> {
    let position = controller.session().position();
    let clock =
        |side| format!("{} {}", position.side_name(side), Reading::of(controller.time_left(side)));
    writeln!(out, "Clocks: {}, {}", clock(Side::First), clock(Side::Second))
}

/// Prints the `ending` of the game, and what it means for the player's record.
fn print_result<G: Playable>(
    controller: &Controller<G>,
    ending: &Ending,
    app: &App,
    console: &mut Console,
) -> io::Result<()> {
    let session = controller.session();
    let out = &mut *console.out;
    writeln!(out, "Result: {}", ending.announcement)?;
    if ending.has_detail {
        writeln!(out, "{}", sentence(&ending.reason))?;
    }
    if let Some(score) = pair::score(session) {
        writeln!(out, "{score}")?;
    }
    if app.saver.folder.is_some() && session.is_rated() {
        let aftermath = app.results()(&console.limit).after(session);
        writeln!(out, "{}", aftermath.record.join(" "))?;
        for line in [aftermath.rating, aftermath.advice].into_iter().flatten() {
            writeln!(out, "{line}")?;
        }
    }
    if session.may_pass_draw() {
        writeln!(out, "If nobody claims it, type the next move.")?;
    }
    Ok(())
}

/// The sentence that says what can be typed now that the game has ended.
fn what_to_type<G: Playable>(controller: &Controller<G>, app: &App) -> String {
    if controller.puzzles().is_some() {
        return "Type new for the next puzzle, or quit.".into();
    }
    let on_offer = |words: &[Word]| {
        let permitted = words.iter().filter(|&&word| permit(word, controller, app).is_ok());
        let texts: Vec<String> = permitted.map(|word| word.text().into()).collect();
        listed(&texts, "or")
    };
    let usual = on_offer(&[Word::New, Word::Review, Word::Undo, Word::Quit]);
    let mut other_rematches = ways_on(controller.session()).to_vec();
    other_rematches.retain(|word| matches!(word, Word::Swap | Word::Harder | Word::Easier));
    let rematches = on_offer(&other_rematches);
    if rematches.is_empty() {
        format!("Type {usual}.")
    } else {
        format!("Type {usual}, or {rematches} for another kind of rematch.")
    }
}

/// Prints whose turn it is, and any reason for them to offer a draw.
fn print_turn<G: Playable>(controller: &Controller<G>, out: &mut Output) -> io::Result<()> {
    let position = controller.session().position();
    let mut line = format!("{} to move", position.mover());
    if let Some((now, most)) = position.move_count() {
        line += &format!(" (move {now} of {most})");
    }
    line += ".";
    if let Some(notice) = position.notice() {
        line += &format!(" {notice}");
    }
    writeln!(out, "{line}")?;
    for reason in draw_reasons(controller) {
        writeln!(out, "{}", reason.suggestion())?;
    }
    Ok(())
}

/// The value of every move in the position shown, the best first.
fn advice<G: Playable>(controller: &Controller<G>, app: &App, limit: &Limit) -> Vec<Valued<G>> {
    let game = controller.shown_game();
    Analyst::new(&app.endings, &game, limit).advise(&game)
}

/// Prints the coach's value of every move.
fn print_coach<G: Playable>(
    controller: &Controller<G>,
    app: &App,
    console: &mut Console,
) -> io::Result<()> {
    let advice = advice(controller, app, &console.limit);
    if let Some((_, best)) = advice.first() {
        writeln!(console.out, "Coach ({}):", best.legend::<G>())?;
    }
    for (mv, value) in advice {
        let label = controller.shown_position().label_move(mv);
        writeln!(console.out, "  {label} {}", value.label::<G>())?;
    }
    Ok(())
}

/// Prints a hint for the position shown.
pub fn print_hint<G: Playable>(
    controller: &Controller<G>,
    app: &App,
    console: &mut Console,
) -> io::Result<()> {
    if let Some(&best) = advice(controller, app, &console.limit).first() {
        writeln!(console.out, "{}", controller.hint(best))?;
    }
    Ok(())
}

/// Prints what the computer believes after its move, and with the coach on how much it searched.
pub fn print_belief<G: Playable>(
    controller: &Controller<G>,
    app: &App,
    out: &mut Output,
) -> io::Result<()> {
    let Some(thought) = controller.thought() else { return Ok(()) };
    let mut line = thought.belief(controller.session().settings().you());
    if app.coach
        && let Some(figures) = thought.figures()
    {
        line += &format!(" {}.", figures.join(", "));
    }
    writeln!(out, "  ({line})")
}
