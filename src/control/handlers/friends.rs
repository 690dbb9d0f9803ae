//! The handlers of a game against a friend: inviting and joining, proposals, and what the friend sends.

use plyboard::History;

use super::leaving::{begin, open};
use super::playing::agree_draw;
use crate::app::App;
use crate::app::friends::{Inviting, OLD_MESSAGE};
use crate::control::commit::save;
use crate::control::controller::Controller;
use crate::control::event::{Answer, Event, Placement};
use crate::friend::{self, Letter, Link, News, Pasted, Report, Tiding};
use crate::game::identity::GameId;
use crate::game::refusal::require;
use crate::game::session::Session;
use crate::game::settings::{Seating, Settings};
use crate::game::talk::{Carrier, Proposal};
use crate::rules::Playable;
use crate::rules::any::map_game;
use crate::text::sentence;

/// Starts a game against a friend, with this game's rules and clock and the player's side in it.
pub fn invite<G: Playable>(
    controller: &Controller<G>,
    inviting: Inviting,
    app: &mut App,
) -> Answer<G> {
    let session = controller.session();
    let side = session.settings().you().unwrap_or(plyboard::Side::First);
    let settings = Settings { seating: Seating::Versus(side), ..session.settings() };
    let start = session.position().game_rules().start();
    let game = map_game!(start, start => app.invite(&History::new(start), settings, inviting)?);
    open(game, Placement::Alone)
}

/// Takes in the `pasted` message or invitation of a friend. An invitation is followed to any `via`.
pub fn join<G: Playable>(
    controller: &mut Controller<G>,
    pasted: Pasted,
    via: Option<String>,
    app: &mut App,
) -> Answer<G> {
    let own_invitation = controller.link.as_ref().and_then(Link::own_invitation);
    require(
        own_invitation != Some(&pasted.text()),
        "That invitation is your own: send it to your friend.",
    )?;
    // A saved game is read afresh, as another run may have gone on with it. One that is not saved is here.
    if let Pasted::Letter(letter) = &pasted
        && controller.file.path().is_none()
        && controller.session().facts().id == Some(letter.id())
    {
        let events = hear_letter(controller, letter)?;
        return if events.is_empty() {
            Err(anyhow::anyhow!(OLD_MESSAGE).into())
        } else {
            Ok(events)
        };
    }
    open(app.join(pasted, via)?, Placement::Alone)
}

/// Takes in a friend's `letter` about this game.
pub fn hear_letter<G: Playable>(controller: &mut Controller<G>, letter: &Letter) -> Answer<G> {
    let tidings = friend::hear(&mut controller.state.session, letter)?;
    Ok(events_of(tidings, controller))
}

/// Takes in `news` from the link to the friend.
pub fn hear_news<G: Playable>(
    controller: &mut Controller<G>,
    news: News,
    app: &mut App,
) -> Answer<G> {
    match news {
        News::Connected => {
            controller.set_connected(true);
            Ok(vec![Event::Said("Your friend is connected.".into())])
        }
        News::Disconnected => {
            controller.set_connected(false);
            let mut events = vec![Event::Said("Your friend is not connected.".into())];
            // The clocks stop here, so this is the last change to them for now.
            events.extend(save(controller, app));
            Ok(events)
        }
        News::Replaced => {
            controller.link = None;
            Ok(vec![Event::Said("This invitation has been used somewhere else.".into())])
        }
        News::Trouble(text) => Ok(vec![Event::Warned(text)]),
        News::Report(report) => hear_report(controller, &report, app),
    }
}

/// Takes in the friend's `report` of a live game. It may be of the rematch that the player has proposed.
fn hear_report<G: Playable>(
    controller: &mut Controller<G>,
    report: &Report,
    app: &mut App,
) -> Answer<G> {
    let facts = controller.session().facts();
    let id = Some(report.letter.id());
    let mut events = Vec::new();
    if facts.talk.mine == Some(Proposal::Rematch) && facts.id.map(GameId::of_rematch) == id {
        events = begin_rematch(controller, app);
    } else if facts.id != id {
        // The friend has not yet heard that the rematch has begun.
        return Ok(events);
    }
    // A refusal would put back the game before a rematch, so the report is tried on a copy.
    let mut session = controller.session().clone();
    match friend::hear_report(&mut session, report) {
        Ok(tidings) => {
            controller.state.session = session;
            events.extend(events_of(tidings, controller));
        }
        Err(why) => events.push(Event::Warned(sentence(&format!("{why}, and is not followed")))),
    }
    Ok(events)
}

/// The events that show these `tidings` of the game of `controller`.
fn events_of<G: Playable>(tidings: Vec<Tiding<G>>, controller: &Controller<G>) -> Vec<Event<G>> {
    let mut events = Vec::new();
    for tiding in tidings {
        match tiding {
            Tiding::Moved(played) => events.push(Event::Moved(played)),
            Tiding::Concluded => events.push(Event::Changed),
            Tiding::Proposed => events.extend(controller.open_offer().map(Event::Asked)),
            Tiding::TookBack => {
                events.push(Event::Said("Your friend lets you take your move back.".into()));
                events.push(Event::Changed);
            }
            Tiding::Declined(proposal) => {
                events.push(Event::Said(format!("Your friend declines the {}.", name(proposal))));
            }
        }
    }
    events
}

/// What `proposal` is called.
fn name(proposal: Proposal) -> &'static str {
    match proposal {
        Proposal::Draw => "draw",
        Proposal::TakeBack => "take-back",
        Proposal::Rematch => "rematch",
    }
}

/// Makes `proposal` to the friend. If they have proposed a draw or a rematch too, that is agreed.
pub fn propose<G: Playable>(
    controller: &mut Controller<G>,
    proposal: Proposal,
    app: &mut App,
) -> Answer<G> {
    let session = &mut controller.state.session;
    if proposal != Proposal::TakeBack && friend::open_proposal(session) == Some(proposal) {
        return accept(controller, app);
    }
    session.talk_mut().propose(proposal);
    if session.carrier() == Some(Carrier::Connection) {
        return Ok(vec![Event::Said(format!(
            "You have asked your friend for a {}.",
            name(proposal)
        ))]);
    }
    let mut events = vec![Event::Said("Your offer of a draw goes with your next message.".into())];
    if !session.awaits_human() {
        events.push(Event::Changed);
    }
    Ok(events)
}

/// Accepts the friend's proposal.
pub fn accept<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    let session = &mut controller.state.session;
    let proposal = friend::open_proposal(session);
    session.talk_mut().theirs = None;
    match proposal {
        None => Ok(Vec::new()),
        Some(Proposal::Draw) => {
            // A draw that is agreed with an offer of the player's own standing is one that they proposed.
            session.talk_mut().mine = None;
            agree_draw(controller)
        }
        Some(Proposal::Rematch) => Ok(begin_rematch(controller, app)),
        Some(Proposal::TakeBack) => {
            let point = friend::take_back_point(session, session.acting_side().other());
            session.take_back_to(point.unwrap_or(usize::MAX));
            session.talk_mut().take_backs = session.facts().talk.take_backs.saturating_add(1);
            Ok(vec![Event::Said("Your friend's move is taken back.".into()), Event::Changed])
        }
    }
}

/// Turns down the friend's proposal.
pub fn decline<G: Playable>(controller: &mut Controller<G>) -> Answer<G> {
    let declined = controller.state.session.talk_mut().theirs.take();
    Ok(Vec::from_iter(
        declined.map(|proposal| Event::Said(format!("The {} is declined.", name(proposal)))),
    ))
}

/// Plays the friend again. A live game needs their consent, and by message they simply need not answer.
pub fn rematch<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Answer<G> {
    if controller.session().carrier() == Some(Carrier::Connection) {
        propose(controller, Proposal::Rematch, app)
    } else {
        Ok(begin_rematch(controller, app))
    }
}

/// Puts a new game against the same friend, with the sides swapped, in the place of this one.
fn begin_rematch<G: Playable>(controller: &mut Controller<G>, app: &mut App) -> Vec<Event<G>> {
    let session = controller.session();
    let carrier = session.carrier().unwrap_or(Carrier::Messages);
    // Both programs of a live game have to come to the same identity.
    let id = match (carrier, session.facts().id) {
        (Carrier::Connection, Some(id)) => id.of_rematch(),
        _ => GameId::random_short(),
    };
    let settings = session.settings().playing(session.acting_side().other());
    let mut next = Session::against_friend(&session.opening(), settings, id, carrier);
    next.keep_as_played();
    if let Some(link) = &controller.link {
        app.keep_contact(&next, link);
    }
    let file = app.friends_file(&next);
    let mut events = begin(controller, next, app);
    controller.file = file;
    events.extend(save(controller, app));
    events
}
