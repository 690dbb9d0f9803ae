//! What a live game shares with the threads that keep it connected.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::letter::Report;

/// How often a side says that it is still there.
const HEARTBEAT: Duration = Duration::from_millis(1500);
/// The most news that may wait to be read. After that the friend's connection has to wait.
const MOST_UNREAD: usize = 64;

/// Something that has happened on the line to the friend.
#[derive(Debug, PartialEq)]
pub enum News {
    Connected,
    Disconnected,
    /// The host has let in another guest with this invitation, so this line is at an end.
    Replaced,
    /// The friend's game stands like this.
    Report(Box<Report>),
    /// Something is wrong, as this sentence says.
    Trouble(String),
}

/// One message over a connection.
#[derive(Serialize, Deserialize)]
pub enum Message {
    /// The sender is still there.
    Heartbeat,
    /// The host has let in another connection in the place of this one.
    Replaced,
    Report(Box<Report>),
}

/// Why a connection has ended.
#[derive(PartialEq)]
pub enum End {
    Lost,
    Replaced,
}

/// A function that wakes a front end, so that it reads the news.
pub type Waker = Box<dyn Fn() + Send>;

/// The line to the friend: its present connection, if it has one, and the way to tell the game of news.
pub struct Line {
    connection: Mutex<Option<Arc<Connection>>>,
    news: SyncSender<News>,
    waker: Mutex<Option<Waker>>,
    is_closed: AtomicBool,
}

/// Locks `mutex`. What the mutexes here hold stays sound even if a thread has panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends `message` over `connection`, and says whether that worked. A failure ends the connection.
fn send_over(connection: &Connection, message: &Message) -> bool {
    let bytes = postcard::to_stdvec(message).expect("a list can hold any bytes");
    let is_sent = connection.send(&bytes).is_ok();
    if !is_sent {
        connection.close();
    }
    is_sent
}

impl Line {
    /// A line with no connection yet, and the end at which its news is read.
    pub fn new() -> (Arc<Line>, Receiver<News>) {
        let (news, receiver) = sync_channel(MOST_UNREAD);
        let line = Line {
            connection: Mutex::new(None),
            news,
            waker: Mutex::new(None),
            is_closed: AtomicBool::new(false),
        };
        (Arc::new(line), receiver)
    }

    /// Has `waker` called after each piece of news, and once now for any that has come already.
    pub fn wake_with(&self, waker: Waker) {
        lock(&self.waker).insert(waker)();
    }

    /// Tells the game some `news`.
    pub fn post(&self, news: News) {
        if self.news.send(news).is_ok()
            && let Some(wake) = &*lock(&self.waker)
        {
            wake();
        }
    }

    /// Sends `message`, if there is a connection. Nothing is kept for later, as the next connection
    /// starts with a report of the whole game.
    pub fn send(&self, message: &Message) {
        let connection = lock(&self.connection).clone();
        if let Some(connection) = connection {
            send_over(&connection, message);
        }
    }

    /// Makes `connection` the line's, in place of any other, and passes on what comes over it until it ends.
    pub fn carry(&self, connection: Connection) -> End {
        let connection = Arc::new(connection);
        let old = lock(&self.connection).replace(Arc::clone(&connection));
        if let Some(old) = old {
            send_over(&old, &Message::Replaced);
            old.close();
        }
        let end = if self.is_closed() { End::Lost } else { self.listen_to(&connection) };
        connection.close();
        let was_current =
            lock(&self.connection).take_if(|current| Arc::ptr_eq(current, &connection));
        if was_current.is_some() {
            self.post(if end == End::Replaced { News::Replaced } else { News::Disconnected });
        }
        end
    }

    /// Keeps `connection` alive and passes on its reports, until it fails or is replaced.
    fn listen_to(&self, connection: &Arc<Connection>) -> End {
        self.post(News::Connected);
        let beating = Arc::clone(connection);
        thread::spawn(move || {
            while send_over(&beating, &Message::Heartbeat) {
                thread::sleep(HEARTBEAT);
            }
        });
        while let Ok(bytes) = connection.receive() {
            match postcard::from_bytes(&bytes) {
                Ok(Message::Heartbeat) => {}
                Ok(Message::Report(report)) => self.post(News::Report(report)),
                Ok(Message::Replaced) => return End::Replaced,
                Err(_) => break,
            }
        }
        End::Lost
    }

    /// Whether the game has been left, so that no more connections are wanted.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// Ends the line and its connection for good.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
        if let Some(connection) = &*lock(&self.connection) {
            connection.close();
        }
    }
}
