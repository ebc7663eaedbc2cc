//! The `--out` file, and the only place that knows about bincode.
//!
//! It is the magic number, the format version as 4 little-endian bytes, [`Results`] in bincode's standard
//! configuration, and the BLAKE3 hash of all that. Bincode stores no names, so any change to a type inside
//! `Results` is a new version, and the old types must then be kept here to read older files.

use std::path::Path;

use super::{Results, Shard};
use crate::base::problem::{Problem, Result};
use crate::base::{input, output};

const MAGIC: &[u8; 8] = b"TILEPRF\n";
const VERSION: u32 = 1;
const LIMIT: usize = input::MAX_INPUT_BYTES as usize;

pub(crate) fn write(path: &Path, results: &Results) -> Result<()> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    bincode::serde::encode_into_std_write(results, &mut bytes, bincode::config::standard())
        .map_err(|cause| Problem::in_file(path, cause))?;
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    output::update(path, &bytes)
}

pub(crate) fn read(path: &Path) -> Result<Results> {
    decode(&input::read_bytes(path)?).map_err(|cause| Problem::in_file(path, cause))
}

fn decode(bytes: &[u8]) -> Result<Results, String> {
    const DAMAGED: &str = "it is damaged or cut short; delete it and run its shard again";
    if !MAGIC.iter().zip(bytes).all(|(expected, found)| expected == found) {
        return Err("it is not a result file from `tileproof verify --out`".to_owned());
    }
    let (version, _) = bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or(DAMAGED)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(format!(
            "it has result format version {version}, and this tileproof reads up to {VERSION}; upgrade"
        ));
    }
    let (content, checksum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
    let payload = content.get(MAGIC.len() + 4..).filter(|_| blake3::hash(content) == *checksum).ok_or(DAMAGED)?;
    let config = bincode::config::standard().with_limit::<LIMIT>();
    let (results, _): (Results, _) = bincode::serde::decode_from_slice(payload, config).map_err(|_| DAMAGED)?;
    Shard::new(results.shard.number, results.shard.count)?;
    Ok(results)
}
