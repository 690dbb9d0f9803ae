//! The ways to come by a game against a friend: by inviting them, or from what they have sent.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use anyhow::{bail, ensure};
use plyboard::{History, Side};

use super::App;
use super::open_game::{AnyOpenGame, OpenGame};
use crate::friend::{Contact, Invitation, Letter, Link, Pasted, hear};
use crate::game::identity::GameId;
use crate::game::session::{AnySession, Session};
use crate::game::settings::Settings;
use crate::game::talk::Carrier;
use crate::rules::Playable;
use crate::rules::any::{each_game, map_game};
use crate::storage::folder::{self, Resumable};
use crate::storage::saver::{GameFile, Saver};
use crate::storage::{contacts, names};
use crate::text::sentence;

/// How a friend is invited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inviting {
    ByMessage,
    /// To a live game, for which the host listens at this address.
    Live(SocketAddr),
}

/// Any free port of this machine, as only this machine can reach it.
pub const LOOPBACK: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// Any free port of this machine, on all of its networks.
pub const EVERY_INTERFACE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

/// The refusal of a message that brings nothing new.
pub const OLD_MESSAGE: &str = "that message is old: your game has all of it already";

impl App {
    /// The saver of games against friends. They have to last between messages, so they are saved even
    /// when moves come through a pipe, unless the player has asked for no saving.
    fn friends_saver(&self) -> Saver {
        let mut saver = self.saver.clone();
        if saver.folder.is_none() && !self.saves_nothing {
            saver.folder = self.home.clone();
        }
        saver
    }

    /// The places in which a new game against a friend is saved, under a name by which it is found again.
    pub fn friends_file<G: Playable>(&self, session: &Session<G>) -> GameFile {
        self.friends_saver().new_game(Some(names::friend_ending_of(session)))
    }

    /// Stores how to get in touch over `link` for the game of `session`. A failure adds a warning.
    pub fn keep_contact<G: Playable>(&mut self, session: &Session<G>, link: &Link) {
        let Some(folder) = self.friends_saver().folder else { return };
        if let Err(error) = contacts::keep(&folder, names::friend_ending_of(session), &link.contact)
        {
            self.warnings
                .push(sentence(&format!("{error:#}. This game cannot go on after a restart")));
        }
    }

    /// Opens a new game from `opening` with these `settings`, to which a friend is to be invited.
    pub fn invite<G: Playable>(
        &mut self,
        opening: &History<G>,
        settings: Settings,
        inviting: Inviting,
    ) -> anyhow::Result<OpenGame<G>> {
        ensure!(opening.outcome().is_none(), "that game is over before it has begun");
        let (carrier, link, clock) = match inviting {
            Inviting::ByMessage => (Carrier::Messages, None, None),
            Inviting::Live(address) => {
                (Carrier::Connection, Some(Link::host(address)?), settings.clock)
            }
        };
        let settings = Settings { seating: settings.seating, clock, ..Settings::default() };
        let session = Session::against_friend(opening, settings, GameId::random_short(), carrier);
        let file = self.friends_file(&session);
        Ok(self.linked(OpenGame::to_play(session, file), link))
    }

    /// Gives `game` its `link`, if it has one, and stores how to make that again.
    fn linked<G: Playable>(&mut self, game: OpenGame<G>, link: Option<Link>) -> OpenGame<G> {
        if let Some(link) = &link {
            self.keep_contact(&game.session, link);
        }
        OpenGame { link, ..game }
    }

    /// Opens the game that a friend has sent as `pasted` text. An invitation is followed to the address
    /// `via`, if that is given.
    pub fn join(&mut self, pasted: Pasted, via: Option<String>) -> anyhow::Result<AnyOpenGame> {
        match pasted {
            Pasted::Invitation(invitation) => self.join_live(invitation, via),
            Pasted::Letter(_) if via.is_some() => {
                bail!("--via is for an invitation, and that is a message")
            }
            Pasted::Letter(letter) => self.join_by_letter(letter),
        }
    }

    /// Opens the game of `letter`, which is heard once the game is in view. Fails if it would be refused.
    fn join_by_letter(&mut self, letter: Letter) -> anyhow::Result<AnyOpenGame> {
        let saved = self.saved_friends_game(letter.id(), letter.sender().other())?;
        let is_known = saved.is_some();
        if !is_known && self.saved_friends_game(letter.id(), letter.sender())?.is_some() {
            bail!("that message is your own: send it to your friend");
        }
        let mut game = match saved {
            Some(saved) => self.reopen(saved),
            None => map_game!(letter.rules()?.start(), usual => {
                let session = letter.first_session(&usual, Carrier::Messages, None)?;
                let file = self.friends_file(&session);
                OpenGame::to_play(session, file)
            }),
        };
        each_game!(&mut game, game => {
            let has_news = !hear(&mut game.session.clone(), &letter)?.is_empty();
            if is_known && !has_news {
                // The friend's latest message is still a way to its game.
                ensure!(letter.has_same_game(&Letter::of(&game.session)), OLD_MESSAGE);
                self.warnings.push(sentence(OLD_MESSAGE));
            }
            game.letter = Some(letter);
        });
        Ok(game)
    }

    /// Calls the host of `invitation`, and opens their game.
    fn join_live(
        &mut self,
        invitation: Invitation,
        via: Option<String>,
    ) -> anyhow::Result<AnyOpenGame> {
        let (link, report) = Link::join(invitation, via)?;
        let letter = &report.letter;
        let game = match self.saved_friends_game(letter.id(), letter.sender().other())? {
            Some(saved) => self.reopen(saved),
            None => map_game!(letter.rules()?.start(), usual => {
                let mut session = letter.first_session(&usual, Carrier::Connection, report.time_control())?;
                let you = session.acting_side();
                session.set_clock(you, report.time_left()[you as usize]);
                let file = self.friends_file(&session);
                OpenGame::to_play(session, file)
            }),
        };
        Ok(map_game!(game, game => self.linked(game, Some(link))))
    }

    /// The saved game against a friend that has this `id`, and in which the player has this `side`.
    fn saved_friends_game(&self, id: GameId, side: Side) -> anyhow::Result<Option<Resumable>> {
        match self.friends_saver().folder {
            Some(folder) => newest_ending_with(&folder, &names::friend_ending(id, side)),
            None => Ok(None),
        }
    }

    /// Opens a `saved` game against a friend in its own file, with no link.
    fn reopen(&self, saved: Resumable) -> AnyOpenGame {
        let Resumable { path, text, session } = saved;
        map_game!(session, session => {
            let file = self.friends_file(&session).continuing(path, text);
            OpenGame::to_play(session, file)
        })
    }

    /// Opens a `saved` game against a friend. If it is live and unfinished, this gets in touch again.
    pub(super) fn resume_with_friend(&self, saved: Resumable) -> anyhow::Result<AnyOpenGame> {
        let mut game = self.reopen(saved);
        each_game!(&mut game, game => {
            if game.session.carrier() == Some(Carrier::Connection) && game.session.result().is_none() {
                let stored = contacts::all(&self.folder()?)?.remove(&names::friend_ending_of(&game.session));
                game.link = stored.map(Link::resume).transpose()?;
            }
        });
        Ok(game)
    }

    /// Opens the live game that the player hosted last, and listens for the friend again. It may be
    /// finished, since the friend may not have heard its end.
    pub fn host_again(&self) -> anyhow::Result<AnyOpenGame> {
        let folder = self.folder()?;
        let contacts = contacts::all(&folder)?;
        for saved in folder::list(&folder, "")? {
            let name = saved.path.file_stem().unwrap_or_default().to_string_lossy();
            for (ending, contact) in &contacts {
                if name.ends_with(ending) && matches!(contact, Contact::Host { .. }) {
                    let link = Some(Link::resume(contact.clone())?);
                    return Ok(
                        map_game!(self.reopen(saved.resume()?), game => OpenGame { link, ..game }),
                    );
                }
            }
        }
        bail!("you have hosted no live game; `plyboard host` starts one")
    }

    /// Fails if `session`, which was read from any file, is an unfinished game against a friend, unless
    /// the player's own saved game shows that it has ended since. A study of it would be help.
    pub(super) fn check_fair_play(&self, session: &AnySession) -> anyhow::Result<()> {
        let is_on =
            |session: &AnySession| each_game!(session, session => session.is_friends_game_on());
        if !is_on(session) {
            return Ok(());
        }
        if let Some(home) = &self.home
            && let Some(id) = each_game!(session, session => session.facts().id)
        {
            for side in [Side::First, Side::Second] {
                let saved = newest_ending_with(home, &names::friend_ending(id, side))?;
                if saved.is_some_and(|saved| !is_on(&saved.session)) {
                    return Ok(());
                }
            }
        }
        bail!("that game against a friend is unfinished, so it cannot be studied yet")
    }
}

/// The last changed of the saved games in `folder` whose file's name has this `ending`.
fn newest_ending_with(folder: &Path, ending: &str) -> anyhow::Result<Option<Resumable>> {
    folder::list(folder, ending)?.first().map(|saved| saved.resume()).transpose()
}
