//! An invitation to a live game: where the host is, and the secret that lets the friend in.

use std::io;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

/// The most addresses in an invitation.
pub const MOST_ADDRESSES: usize = 6;

/// The key that only the two friends know.
pub type Secret = [u8; 32];

/// All that a friend needs to join a live game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub(super) secret: Secret,
    /// The addresses at which the host may be reached.
    pub(super) addresses: Vec<SocketAddr>,
}

impl Invitation {
    /// An invitation with a new secret, to a host that is `listening` at this address.
    pub(super) fn new(listening: SocketAddr) -> io::Result<Invitation> {
        // This generator is a cryptographic one, which the system seeds.
        let secret = rand::random();
        Ok(Invitation { secret, addresses: addresses_of(listening)? })
    }
}

/// The addresses that reach a host which is `listening` here. An address such as `0.0.0.0` stands for
/// those of all this machine's interfaces. Its own loopback is kept, for a friend on the same machine.
fn addresses_of(listening: SocketAddr) -> io::Result<Vec<SocketAddr>> {
    if !listening.ip().is_unspecified() {
        return Ok(vec![listening]);
    }
    let mut loopback = Vec::new();
    let mut others = Vec::new();
    for interface in if_addrs::get_if_addrs()? {
        let address = SocketAddr::new(interface.ip(), listening.port());
        if address.is_ipv4() == listening.is_ipv4() {
            if interface.is_loopback() { loopback.push(address) } else { others.push(address) }
        }
    }
    others.truncate(MOST_ADDRESSES - 1);
    others.extend(loopback.first());
    Ok(others)
}
