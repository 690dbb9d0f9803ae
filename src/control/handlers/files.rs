//! The handlers that write to a file of the player's.

use crate::app::App;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event};
use crate::control::question::Question;
use crate::print::is_page;
use crate::rules::{Playable, diagram};
use crate::storage::file;
use crate::storage::saver::{Exported, InTheWay};
use crate::storage::typed_name::expanded;

/// Writes the game to the file called `name`, as PDN or as a page, or asks what to do about a file that is there.
pub fn export<G: Playable>(
    controller: &mut Controller<G>,
    name: String,
    how: InTheWay,
) -> Answer<G> {
    let session = controller.state.written();
    let path = expanded(&name);
    let exported = if is_page(&path) {
        controller.file.print(&session, controller.near(), &path, how)?
    } else {
        controller.file.export(&session, controller.is_studying(), &path, how)?
    };
    match exported {
        Exported::Done(report) => {
            // A page cannot be opened again, so it does not keep the notes.
            if !is_page(&path) {
                controller.state.has_unsaved_notes = false;
            }
            Ok(vec![Event::Said(report)])
        }
        Exported::Blocked(file) => {
            let question = Question::Overwrite { name, file };
            let asked = Event::Asked(question.text());
            controller.state.question = Some(question);
            Ok(vec![asked])
        }
    }
}

/// Writes the game back to its place in the file that it came from.
pub fn update<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let report = controller.file.update(&controller.state.written())?;
    controller.state.has_unsaved_notes = false;
    Ok(vec![Event::Said(report)])
}

/// Draws the position shown in the file called `name`, the way up that the board is.
pub fn draw_diagram<G: Playable>(controller: &Controller<G>, name: &str, app: &App) -> Answer<G> {
    let svg = diagram::svg(controller.shown_position(), controller.near());
    Ok(vec![Event::Said(file::write_diagram(name, &svg, &app.saver.backups)?)])
}
