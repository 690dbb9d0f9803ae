//! The guest's side of a live game: reaching the host, and reaching them again.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::connection::{Connection, Failure};
use super::invitation::{Invitation, MOST_ADDRESSES, Secret};
use super::letter::VERSION;
use super::line::{End, Line};
use crate::text::clipped;

/// How long a call may take in all.
const LONGEST_CALL: Duration = Duration::from_secs(7);
/// How long to wait before calling again.
const PAUSE: Duration = Duration::from_millis(500);

/// What to try, if the host cannot be reached at all.
const WAYS_ROUND: &str = "A live game needs one network, a VPN or a tunnel, for which there is --via. \
                          `plyboard host --by-message` works anywhere";

/// Calls the host of `invitation`, or the address `via` in place of the invitation's own. An error says
/// why that failed, and what to try.
///
/// Only one of a host's addresses need be in reach, so they are all called at once.
pub fn call(invitation: &Invitation, via: Option<&str>) -> anyhow::Result<Connection> {
    let deadline = Instant::now() + LONGEST_CALL;
    let (sender, answers) = mpsc::channel();
    let own_addresses = invitation.addresses.iter().take(MOST_ADDRESSES).map(SocketAddr::to_string);
    let places: Vec<String> = via.map_or(own_addresses.collect(), |via| vec![via.to_owned()]);
    for place in places.clone() {
        let secret = invitation.secret;
        let sender = sender.clone();
        thread::spawn(move || call_place(&place, &secret, &sender));
    }
    drop(sender);

    let mut failures = Vec::new();
    while let Ok(answer) = answers.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        match answer {
            Ok(connection) => return Ok(connection.confirmed()?),
            Err(failure) => failures.push(failure),
        }
    }
    Err(anyhow!(explanation(&failures, places.len(), &clipped(&places.join(", "), 200))))
}

/// Calls the host at `place`, which is a name or an address with a port, and sends on what came of it.
fn call_place(place: &str, secret: &Secret, answers: &Sender<Result<Connection, Failure>>) {
    // Nobody is listening any more if another place has answered first.
    let _ =
        answers.send(connect(place).and_then(|stream| Connection::call(stream, secret, VERSION)));
}

/// Opens a stream to the first address of `place` that takes one.
fn connect(place: &str) -> Result<TcpStream, Failure> {
    let mut result = Err(ErrorKind::NotFound.into());
    for address in place.to_socket_addrs().map_err(|_| std::io::Error::from(ErrorKind::NotFound))? {
        result = TcpStream::connect_timeout(&address, LONGEST_CALL);
        if result.is_ok() {
            break;
        }
    }
    Ok(result?)
}

/// Says why no call to these `places` got through, and what to try. Of the `count` calls, those that
/// are not among the `failures` had no answer.
fn explanation(failures: &[Failure], count: usize, places: &str) -> String {
    let has_kind = |kinds: &[ErrorKind]| {
        failures.iter().any(
            |failure| matches!(failure, Failure::Network(error) if kinds.contains(&error.kind())),
        )
    };
    let is_wrong_answer = failures.iter().any(|failure| matches!(failure, Failure::Secret(_)));
    let hung_up = [ErrorKind::UnexpectedEof, ErrorKind::ConnectionReset, ErrorKind::InvalidData];
    if let Some(mismatch) = failures.iter().find(|failure| matches!(failure, Failure::Version(_))) {
        mismatch.to_string()
    } else if is_wrong_answer || has_kind(&hung_up) {
        format!(
            "what answers at {places} does not know this invitation. Ask your friend for their latest one, and check any tunnel"
        )
    } else if has_kind(&[ErrorKind::NotFound]) {
        format!(
            "there is no such address as {places}. Give --via a host and a port, as in localhost:4000"
        )
    } else if failures.len() == count && has_kind(&[ErrorKind::ConnectionRefused]) {
        format!(
            "nobody is hosting at {places}. If your friend has left, `plyboard host --resume` brings them back. {WAYS_ROUND}"
        )
    } else {
        format!("no answer came from {places}. A firewall may be in the way. {WAYS_ROUND}")
    }
}

/// Carries any `first` connection on `line`, and calls the host again whenever there is none, until the
/// line is closed.
pub fn stay_in_touch(
    first: Option<Connection>,
    invitation: &Invitation,
    via: Option<&str>,
    line: &Line,
) {
    let mut first = first;
    while !line.is_closed() {
        let connection = first.take().or_else(|| call(invitation, via).ok());
        if let Some(connection) = connection
            && line.carry(connection) == End::Replaced
        {
            return;
        }
        thread::sleep(PAUSE);
    }
}
