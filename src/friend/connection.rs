//! One connection between two friends, authenticated and encrypted with their secret.
//!
//! The cryptography is the Noise protocol, as the `snow` crate has it. Whoever lacks the secret cannot
//! make its first message, and gets no answer. Each message is sent as two bytes of length, and then
//! its encrypted bytes.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use snow::{Builder, HandshakeState, StatelessTransportState};

use super::armour::version_advice;
use super::invitation::Secret;
use super::letter::VERSION;

/// The kind of Noise: no keys but the shared secret, which is mixed in from the first message on.
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// The most bytes in a message of the handshake, and in any later one.
const LONGEST_GREETING: usize = 256;
const LONGEST_MESSAGE: usize = 16_384;
/// How long the other side may be silent, or may leave what is sent unread, before it is given up.
const PATIENCE: Duration = Duration::from_secs(6);
/// How long the parts of one message may keep coming.
const LONGEST_FRAME_TIME: Duration = Duration::from_secs(2);

/// Why there is no connection.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The network failed, or the other side hung up.
    #[error(transparent)]
    Network(#[from] io::Error),
    /// What came was not made with the secret, or was changed on its way.
    #[error("the other side does not know the secret")]
    Secret(#[from] snow::Error),
    /// The other side knows the secret, but has this version.
    #[error("{}", version_advice(*.0))]
    Version(u8),
}

/// An open connection. One thread may receive on it while others send.
pub struct Connection {
    stream: TcpStream,
    cipher: StatelessTransportState,
    /// How many messages have been sent. Its lock keeps two senders from mixing their bytes.
    sent: Mutex<u64>,
    /// How many messages have been received.
    received: AtomicU64,
}

impl Connection {
    /// Greets the host at the other end of `stream`, as a guest whose program has this `version`.
    pub fn call(stream: TcpStream, secret: &Secret, version: u8) -> Result<Connection, Failure> {
        prepare(&stream)?;
        let mut handshake = builder(secret)?.build_initiator()?;
        greet(&stream, &mut handshake, version)?;
        let hosts_version = hear_greeting(&stream, &mut handshake)?;
        if hosts_version != version {
            return Err(Failure::Version(hosts_version));
        }
        Connection::over(stream, handshake)
    }

    /// Tells the host that the guest is going to use this connection. Until then the host lets nobody in.
    pub fn confirmed(self) -> Result<Connection, Failure> {
        self.send(&[])?;
        Ok(self)
    }

    /// Answers whoever is at the other end of `stream`, if they know the `secret`.
    pub fn answer(stream: TcpStream, secret: &Secret) -> Result<Connection, Failure> {
        prepare(&stream)?;
        let mut handshake = builder(secret)?.build_responder()?;
        let guests_version = hear_greeting(&stream, &mut handshake)?;
        greet(&stream, &mut handshake, VERSION)?;
        if guests_version != VERSION {
            return Err(Failure::Version(guests_version));
        }
        // A stranger could repeat a greeting that they had overheard, but could not follow it up.
        let connection = Connection::over(stream, handshake)?;
        connection.receive()?;
        Ok(connection)
    }

    /// The connection over `stream`, once its `handshake` is done.
    fn over(stream: TcpStream, handshake: HandshakeState) -> Result<Connection, Failure> {
        let cipher = handshake.into_stateless_transport_mode()?;
        Ok(Connection { stream, cipher, sent: Mutex::new(0), received: AtomicU64::new(0) })
    }

    /// Encrypts `message`, and sends it.
    pub fn send(&self, message: &[u8]) -> Result<(), Failure> {
        let mut sent = self.sent.lock().unwrap_or_else(PoisonError::into_inner);
        let mut encrypted = vec![0; LONGEST_MESSAGE];
        let length = self.cipher.write_message(*sent, message, &mut encrypted)?;
        *sent += 1;
        Ok(write_frame(&self.stream, &encrypted[..length])?)
    }

    /// Waits for the next message, and decrypts it.
    pub fn receive(&self) -> Result<Vec<u8>, Failure> {
        let encrypted = read_frame(&self.stream, LONGEST_MESSAGE)?;
        let number = self.received.fetch_add(1, Relaxed);
        let mut message = vec![0; encrypted.len()];
        let length = self.cipher.read_message(number, &encrypted, &mut message)?;
        message.truncate(length);
        Ok(message)
    }

    /// Ends the connection, which also ends any wait for a message.
    pub fn close(&self) {
        // It can only fail if the connection has ended already.
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Makes `stream` send each message at once, and wait for nothing for ever.
fn prepare(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))
}

/// The start of either side's handshake with this `secret`.
fn builder(secret: &Secret) -> Result<Builder<'_>, snow::Error> {
    Builder::new(NOISE.parse()?).psk(0, secret)
}

/// Sends this side's message of the `handshake`, which holds its `version`.
fn greet(stream: &TcpStream, handshake: &mut HandshakeState, version: u8) -> Result<(), Failure> {
    let mut greeting = [0; LONGEST_GREETING];
    let length = handshake.write_message(&[version], &mut greeting)?;
    Ok(write_frame(stream, &greeting[..length])?)
}

/// Waits for the other side's message of the `handshake`, and returns the version in it.
fn hear_greeting(stream: &TcpStream, handshake: &mut HandshakeState) -> Result<u8, Failure> {
    let greeting = read_frame(stream, LONGEST_GREETING)?;
    let mut content = [0; LONGEST_GREETING];
    handshake.read_message(&greeting, &mut content)?;
    Ok(content[0])
}

/// Writes the length of `bytes`, and then the bytes.
fn write_frame(mut stream: &TcpStream, bytes: &[u8]) -> io::Result<()> {
    let length = (bytes.len() as u16).to_be_bytes();
    stream.write_all(&[&length, bytes].concat())
}

/// Reads a length and then that many bytes, unless that is more than the `longest` allowed, or they
/// come too slowly.
fn read_frame(mut stream: &TcpStream, longest: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let length = usize::from(u16::from_be_bytes(length));
    if length > longest {
        return Err(io::ErrorKind::InvalidData.into());
    }
    // If the length was damaged, heartbeats could go on filling the frame for many minutes.
    let deadline = Instant::now() + LONGEST_FRAME_TIME;
    let mut bytes = vec![0; length];
    let mut filled = 0;
    while filled < length {
        if Instant::now() > deadline {
            return Err(io::ErrorKind::TimedOut.into());
        }
        match stream.read(&mut bytes[filled..]) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(bytes)
}
