//! The probe as a program, for targets that have a command line.

use std::io::{self, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let reply = tileproof_probe::answer(&arguments, &io::read_to_string(io::stdin())?)?;
    Ok(io::stdout().write_all(reply.as_bytes())?)
}
