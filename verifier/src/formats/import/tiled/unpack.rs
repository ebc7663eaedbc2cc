//! Turns a layer's stored data into gids, never unpacking more than the layer has room for.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::document::Data;
use crate::formats::import::quoted;

pub(super) fn gids(data: Data, compression: &str, width: usize, height: usize) -> Result<Vec<u32>, String> {
    let cells = width * height;
    let gids = match data {
        Data::Gids(gids) => gids,
        Data::Base64(mut text) => {
            text.retain(|c| !c.is_ascii_whitespace());
            let packed = STANDARD.decode(text).map_err(|cause| format!("its data is not base64: {cause}"))?;
            let damaged = |cause| format!("its {compression} data is damaged: {cause}");
            let unpacker: Box<dyn Read> = match compression {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..]).map_err(damaged)?),
                other => return Err(format!("the compression {} is not zlib, gzip or zstd", quoted(other))),
            };
            let mut bytes = Vec::new();
            unpacker.take(4 * (cells as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
            let (whole, []) = bytes.as_chunks() else { return Err("its data ends in the middle of a tile".to_owned()) };
            whole.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
        }
    };
    match gids.len() {
        found if found > cells => Err(format!("its data unpacks to more than its {width} x {height} tiles")),
        found if found < cells => Err(format!("its data has {found} tiles, not {width} x {height}")),
        _ => Ok(gids),
    }
}
