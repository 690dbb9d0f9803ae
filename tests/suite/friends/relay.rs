//! A bad network on the loopback address. It splits and delays all that passes, and does worse on request.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// What is done to the next message that is longer than a heartbeat.
#[derive(Clone, Copy, Debug)]
pub enum Harm {
    /// It is lost, and the connection is cut.
    Cut,
    /// It is lost, and the connection stays.
    Drop,
    /// One of its bits is changed.
    Damage,
    /// Its length is made far longer.
    Stretch,
}

/// The bytes of a heartbeat: its length, itself, and the cipher's tag.
const HEARTBEAT: usize = 2 + 1 + 16;

#[derive(Default)]
struct Shared {
    harm: Option<Harm>,
    passed: Vec<u8>,
}

pub struct Relay {
    pub address: SocketAddr,
    shared: Arc<Mutex<Shared>>,
}

impl Relay {
    pub fn to(host: SocketAddr) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Relay { address: listener.local_addr().unwrap(), shared: Arc::default() };
        let shared = Arc::clone(&relay.shared);
        thread::spawn(move || {
            for guest in listener.incoming().map_while(Result::ok) {
                let Ok(host) = TcpStream::connect(host) else { continue };
                for (from, to) in [(&guest, &host), (&host, &guest)] {
                    let from = from.try_clone().unwrap();
                    let to = to.try_clone().unwrap();
                    let shared = Arc::clone(&shared);
                    thread::spawn(move || pass(from, to, &shared));
                }
            }
        });
        relay
    }

    pub fn harm_next(&self, harm: Harm) {
        self.shared.lock().unwrap().harm = Some(harm);
    }

    pub fn has_done_harm(&self) -> bool {
        self.shared.lock().unwrap().harm.is_none()
    }

    /// All that has passed, as someone listening in would have it.
    pub fn overheard(&self) -> Vec<u8> {
        self.shared.lock().unwrap().passed.clone()
    }
}

fn pass(mut from: TcpStream, mut to: TcpStream, shared: &Mutex<Shared>) {
    let _ = to.set_nodelay(true);
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let bytes = &mut buffer[..length];
        let harm = {
            let mut shared = shared.lock().unwrap();
            shared.passed.extend(&*bytes);
            shared.harm.take_if(|_| length > HEARTBEAT)
        };
        match harm {
            Some(Harm::Cut) => break,
            Some(Harm::Drop) => continue,
            Some(Harm::Damage) => bytes[length / 2] ^= 4,
            Some(Harm::Stretch) => bytes[0] ^= 16,
            None => {}
        }
        for piece in bytes.chunks(7) {
            thread::sleep(Duration::from_millis(1));
            let _ = to.write_all(piece);
        }
    }
    let _ = from.shutdown(Shutdown::Both);
    let _ = to.shutdown(Shutdown::Both);
}
