//! The loopback connection of a program that cannot read a pipe.

use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

/// What stands for each in the arguments of `connect`.
pub(crate) const PORT: &str = "{port}";
pub(crate) const TOKEN: &str = "{token}";

/// So many connections at a time may be silent. The oldest makes room for the next.
const MAX_CALLERS: usize = 32;

/// A port on 127.0.0.1 that lets in one connection: the first to send the token as its first line.
pub(crate) struct Door {
    listener: TcpListener,
    token: String,
    /// Each with what it has sent so far.
    callers: Vec<(TcpStream, Vec<u8>)>,
    /// Whether any has been dropped.
    pub(crate) has_refused: bool,
}

impl Door {
    pub(crate) fn open() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(io::Error::other)?;
        let token = format!("{:032x}", u128::from_le_bytes(token));
        Ok(Self { listener, token, callers: Vec::new(), has_refused: false })
    }

    pub(crate) fn blanks(&self) -> io::Result<[(&'static str, String); 2]> {
        Ok([(PORT, self.listener.local_addr()?.port().to_string()), (TOKEN, self.token.clone())])
    }

    /// The connection, once it has come. This does not wait.
    pub(crate) fn let_in(&mut self) -> Option<TcpStream> {
        let accepted = std::iter::from_fn(|| self.listener.accept().ok()).take(MAX_CALLERS);
        let ready = accepted.filter(|(stream, _)| stream.set_nonblocking(true).is_ok());
        self.callers.extend(ready.map(|(stream, _)| (stream, Vec::new())));
        for (mut stream, mut line) in std::mem::take(&mut self.callers) {
            // With a byte order mark and CRLF.
            match read_line(&mut stream, &mut line, self.token.len() + 5) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.callers.push((stream, line)),
                Ok(()) if String::from_utf8_lossy(&line).trim_matches(['\u{feff}', '\r', '\n']) == self.token => {
                    return Some(stream);
                }
                _ => self.has_refused = true,
            }
        }
        self.callers.drain(..self.callers.len().saturating_sub(MAX_CALLERS));
        None
    }
}

/// A byte at a time, so that nothing after the line is lost.
fn read_line(stream: &mut TcpStream, line: &mut Vec<u8>, most_bytes: usize) -> io::Result<()> {
    while !line.ends_with(b"\n") && line.len() < most_bytes {
        let mut byte = [0];
        stream.read_exact(&mut byte)?;
        line.extend(byte);
    }
    Ok(())
}
