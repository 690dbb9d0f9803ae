//! Printing what the full screen gives a view of its own: the help, trees and lists.

use std::io::{self, Write};

use plyboard::{Basis, Limit, TreeSearch};

use crate::app::App;
use crate::cli::analyze::monte_carlo;
use crate::cli::output::Output;
use crate::cli::tree::outline;
use crate::cli::tree::printout::Printout;
use crate::cli::{exercises, games, openings, stats};
use crate::control::controller::Controller;
use crate::control::event::{Show, TreeSubject};
use crate::control::word::HelpGroup;
use crate::pdn::find::Words;
use crate::rules::Playable;
use crate::rules::figure::{self, Figure};

/// Prints what a command has to `show`.
pub fn print<G: Playable>(show: Show<G>, app: &App, out: &mut Output) -> anyhow::Result<()> {
    match show {
        Show::Tree(subject) => print_tree(&subject, out)?,
        Show::Games(file, sought) => {
            games::list_places(&file.games().reaching(sought), out)?;
            writeln!(out, "Type open N to study one from this position.")?;
        }
        Show::SavedGames { folder, .. } => {
            games::list_saved(&folder, &Words::default(), false, "Type games N to open one.", out)?
        }
        Show::Positions(list) => {
            exercises::print_list(&list.entries, list.standing, false, out)?;
            writeln!(out, "Type {} N to play one.", list.word.text())?;
        }
        Show::Stats(_) => stats::print(app.home.as_deref(), false, out)?,
        // The controller gives these only to the full screen.
        Show::NewGame(_) | Show::Editor(..) => {}
    }
    Ok(())
}

/// Prints the `paragraphs` of the rules, and then their `figures`.
pub fn print_rules(paragraphs: &[String], figures: &[Figure], out: &mut Output) -> io::Result<()> {
    const WIDTH: usize = 79;
    writeln!(out, "{}", paragraphs.join("\n"))?;
    writeln!(out, "{}", figure::lines(figures, WIDTH).join("\n"))
}

/// Prints the words on offer in their `groups`.
pub fn print_help(groups: &[HelpGroup], out: &mut Output) -> io::Result<()> {
    writeln!(out, "Type a move, or one of these words.")?;
    for (heading, rows) in groups {
        writeln!(out, "\n{heading}")?;
        for (form, help) in rows {
            writeln!(out, "  {form:<16} {help}")?;
        }
    }
    Ok(())
}

/// Prints the moves that other games played in the position that `controller` shows, with the engine's view.
pub fn print_openings<G: Playable>(
    controller: &Controller<G>,
    app: &App,
    out: &mut Output,
) -> anyhow::Result<()> {
    let games = controller.library(app).read()?.games();
    openings::print(&games, &controller.shown_game(), Some(&app.endings), false, out)
}

/// Prints the tree behind the computer's last move. If there is none, or it is too long to read,
/// prints a shallow tree of the position shown.
fn print_tree<G: Playable>(subject: &TreeSubject<G>, out: &mut Output) -> io::Result<()> {
    const MOST_NODES: u64 = 200;
    if let Some(thought) = &subject.thought {
        let position = &thought.position;
        let its_move = format!("{}'s {}", position.mover(), position.name_move(thought.mv));
        match &thought.basis {
            Basis::MonteCarlo(search) => {
                writeln!(out, "The playouts behind {its_move}:")?;
                return monte_carlo::print(position, search, out);
            }
            Basis::Tree(tree) if tree.nodes_searched() <= MOST_NODES => {
                writeln!(out, "The tree behind {its_move}:")?;
                return outline::print(tree, Printout::Key, true, out);
            }
            _ => {}
        }
    }
    let tree = TreeSearch::new(2).deepen_with(&subject.weights, &subject.game, &Limit::default());
    writeln!(out, "The tree of this position, 2 plies deep:")?;
    outline::print(&tree, Printout::Key, true, out)
}
