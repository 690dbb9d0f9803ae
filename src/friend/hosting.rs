//! The host's side of a live game: listening for the friend, whoever else comes.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::connection::{Connection, Failure};
use super::invitation::Secret;
use super::line::{Line, News, lock};
use crate::text::sentence;

/// The most callers that may be waiting to prove that they know the secret.
const MOST_UNPROVED: usize = 64;
/// How long to wait before trying again, when the system refuses a port or a connection.
const PAUSE: Duration = Duration::from_millis(200);

/// The callers that have not yet proved that they know the secret, the oldest first.
type Unproved = Arc<Mutex<VecDeque<Arc<TcpStream>>>>;

/// Lets in each caller at `listener` who knows the `secret`, until `line` is closed.
///
/// Each caller gets a thread, so a silent one holds up nobody. If there are too many, the one that has
/// waited longest is dropped. The friend needs only a moment, and so gets in.
pub fn listen(listener: &TcpListener, secret: Secret, line: &Arc<Line>) {
    let unproved = Unproved::default();
    for stream in listener.incoming().take_while(|_stream| !line.is_closed()) {
        let Ok(stream) = stream else {
            thread::sleep(PAUSE);
            continue;
        };
        let stream = Arc::new(stream);
        make_room_for(&stream, &unproved);
        let unproved = Arc::clone(&unproved);
        let line = Arc::clone(line);
        // A caller for whom there is no thread is dropped in turn, like a silent one.
        let _ = thread::Builder::new().spawn(move || receive(&stream, &secret, &unproved, &line));
    }
}

/// Does what [`listen`] does at an `address` that was used before. If that is taken, it says so and
/// keeps trying.
pub fn listen_again(address: SocketAddr, secret: Secret, line: &Arc<Line>) {
    // The game that was open just before this one may take a moment to let go of the port.
    const TRIES_BEFORE_WARNING: usize = 3;
    for tries in (1..).take_while(|_tries| !line.is_closed()) {
        match TcpListener::bind(address) {
            Ok(listener) => return listen(&listener, secret, line),
            Err(error) if tries == TRIES_BEFORE_WARNING => {
                let advice = "If this game is open in another window, close that";
                line.post(News::Trouble(format!("Cannot listen at {address}: {error}. {advice}.")));
            }
            Err(_) => {}
        }
        thread::sleep(PAUSE);
    }
}

/// Makes the thread that is listening at `address` see that its line is closed, by calling it.
pub fn wake_listener(mut address: SocketAddr) {
    if address.ip().is_unspecified() {
        let is_ipv4 = address.is_ipv4();
        address.set_ip(if is_ipv4 {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let _ = TcpStream::connect_timeout(&address, PAUSE);
}

/// Adds `stream` to the `unproved` callers, and drops the oldest of them if there are too many.
fn make_room_for(stream: &Arc<TcpStream>, unproved: &Unproved) {
    let mut unproved = lock(unproved);
    unproved.push_back(Arc::clone(stream));
    if unproved.len() > MOST_UNPROVED
        && let Some(oldest) = unproved.pop_front()
    {
        let _ = oldest.shutdown(Shutdown::Both);
    }
}

/// Answers the caller on `stream`, and carries their connection on `line` if they know the `secret`.
fn receive(stream: &Arc<TcpStream>, secret: &Secret, unproved: &Unproved, line: &Line) {
    let own_stream = stream.try_clone().map_err(Failure::from);
    let answered = own_stream.and_then(|own_stream| Connection::answer(own_stream, secret));
    lock(unproved).retain(|other| !Arc::ptr_eq(other, stream));
    match answered {
        Ok(connection) => drop(line.carry(connection)),
        Err(failure @ Failure::Version(_)) => {
            line.post(News::Trouble(sentence(&failure.to_string())))
        }
        // The player hears nothing of strangers, so that they cannot disturb the game.
        Err(_) => {}
    }
}
