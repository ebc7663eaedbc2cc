//! The `--out` file: the magic number, the format version as 4 little-endian bytes, bincode in its standard
//! configuration, and the BLAKE3 hash of all that. From version 2 on, the bincode starts with the version of the
//! tileproof that wrote it.

use std::path::Path;

use bincode::error::DecodeError;

use super::sections::config;
use super::{Results, Shard, v1};
use crate::base::{Problem, Result, input, output, printable};

const MAGIC: &[u8; 8] = b"TILEPRF\n";
const VERSION: u32 = 2;
const THIS_TILEPROOF: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn write(path: &Path, results: &Results) -> Result<()> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    bincode::encode_into_std_write((THIS_TILEPROOF, results), &mut bytes, config())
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
    let (writer, sections) = if version == 1 {
        (String::new(), &v1::as_version_2(payload).ok_or(DAMAGED)?[..])
    } else {
        let (writer, length): (String, _) = bincode::decode_from_slice(payload, config()).map_err(|_| DAMAGED)?;
        (printable(&writer), &payload[length..])
    };
    let (results, _): (Results, _) = bincode::decode_from_slice(sections, config()).map_err(|error| match error {
        DecodeError::OtherString(name) => {
            let name = printable(&name);
            format!("tileproof {writer} stored `{name}` in it, which this {THIS_TILEPROOF} does not know; upgrade")
        }
        _ => DAMAGED.to_owned(),
    })?;
    Shard::new(results.shard.number, results.shard.count)?;
    Ok(results)
}
