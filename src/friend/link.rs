//! A live game's link to the friend, which outlasts any one connection.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use super::armour::Pasted;
use super::invitation::Invitation;
use super::letter::{Letter, Report};
use super::line::{Line, Message, News, Waker};
use super::{calling, hosting};

/// How long a host that has let a guest in may take to tell them of the game.
const LONGEST_WELCOME: Duration = Duration::from_secs(2);

/// All that is needed to get in touch with the friend again, after a restart. It holds the secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Contact {
    /// The player made this invitation, and listens at this address.
    Host { invitation: String, listen: SocketAddr },
    /// The player was sent this invitation, and calls `via` in place of its addresses if that is given.
    Guest { invitation: String, via: Option<String> },
}

/// The link to the friend. Dropping it hangs up, and closes any port.
pub struct Link {
    pub contact: Contact,
    /// Whether the friend is there, as far as the game has heard.
    pub is_connected: bool,
    line: Arc<Line>,
    news: Receiver<News>,
    /// News that has been read ahead, and comes before any more. The last of it is the first.
    read_ahead: Vec<News>,
    /// The letter that the friend was last sent over the present connection.
    last_sent: Option<Letter>,
}

impl Link {
    /// A link for this `contact`, whose connections are made by `work` on another thread.
    fn start(contact: Contact, work: impl FnOnce(&Arc<Line>) + Send + 'static) -> Link {
        let (line, news) = Line::new();
        let shared = Arc::clone(&line);
        thread::spawn(move || work(&shared));
        Link { contact, is_connected: false, line, news, read_ahead: Vec::new(), last_sent: None }
    }

    /// Opens a port at `address`, and waits there for a friend with a new invitation. Port 0 is any.
    pub fn host(address: SocketAddr) -> anyhow::Result<Link> {
        let listener =
            TcpListener::bind(address).with_context(|| format!("cannot listen at {address}"))?;
        let listen = listener.local_addr()?;
        let invitation = Invitation::new(listen).context("cannot find this machine's addresses")?;
        let secret = invitation.secret;
        let contact = Contact::Host { invitation: Pasted::Invitation(invitation).text(), listen };
        Ok(Link::start(contact, move |line| hosting::listen(&listener, secret, line)))
    }

    /// Joins the game of `invitation`, at the address `via` if that is given. Returns the link, and the
    /// host's first report.
    pub fn join(invitation: Invitation, via: Option<String>) -> anyhow::Result<(Link, Report)> {
        let connection = calling::call(&invitation, via.as_deref())?;
        let text = Pasted::Invitation(invitation.clone()).text();
        let contact = Contact::Guest { invitation: text, via: via.clone() };
        let mut link = Link::start(contact, move |line| {
            calling::stay_in_touch(Some(connection), &invitation, via.as_deref(), line);
        });
        while let Ok(news) = link.news.recv_timeout(LONGEST_WELCOME) {
            match news {
                News::Connected => {}
                News::Report(report) => {
                    link.read_ahead = vec![News::Report(report.clone()), News::Connected];
                    return Ok((link, *report));
                }
                News::Disconnected | News::Replaced | News::Trouble(_) => break,
            }
        }
        bail!("your friend's plyboard answered, but told nothing of a game. Try again")
    }

    /// Gets in touch again by a stored `contact`, without waiting for the friend.
    pub fn resume(contact: Contact) -> anyhow::Result<Link> {
        let (Contact::Host { invitation, .. } | Contact::Guest { invitation, .. }) = &contact;
        let Pasted::Invitation(invitation) = Pasted::read(invitation)? else {
            bail!("what is stored for this game is not an invitation");
        };
        Ok(match contact.clone() {
            Contact::Host { listen, .. } => Link::start(contact, move |line| {
                hosting::listen_again(listen, invitation.secret, line)
            }),
            Contact::Guest { via, .. } => Link::start(contact, move |line| {
                calling::stay_in_touch(None, &invitation, via.as_deref(), line);
            }),
        })
    }

    /// The text of the invitation, if the player is the host.
    pub fn own_invitation(&self) -> Option<&str> {
        match &self.contact {
            Contact::Host { invitation, .. } => Some(invitation),
            Contact::Guest { .. } => None,
        }
    }

    /// Has `waker` called whenever there is news.
    pub fn wake_with(&self, waker: Waker) {
        self.line.wake_with(waker);
    }

    /// The next piece of news, if there is any. This never waits.
    pub fn next_news(&mut self) -> Option<News> {
        let news = self.read_ahead.pop().or_else(|| self.news.try_recv().ok())?;
        if news == News::Connected {
            self.last_sent = None;
        }
        Some(news)
    }

    /// Sends `report`, unless the friend has had its letter already.
    pub fn tell(&mut self, report: Report) {
        if self.is_connected && self.last_sent.as_ref() != Some(&report.letter) {
            self.last_sent = Some(report.letter.clone());
            self.line.send(&Message::Report(Box::new(report)));
        }
    }
}

impl Drop for Link {
    /// Hangs up, and stops any listening.
    fn drop(&mut self) {
        self.line.close();
        if let Contact::Host { listen, .. } = self.contact {
            hosting::wake_listener(listen);
        }
    }
}
