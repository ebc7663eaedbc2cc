//! Turns a layer's stored data into gids, never unpacking more than the layer has room for.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};

use super::document::Data;
use crate::formats::import::quoted;

pub(super) fn gids(data: Data, compression: &str, width: usize, height: usize) -> Result<Vec<u32>, String> {
    let cells = width * height;
    let gids = match data {
        Data::Gids(gids) => gids,
        Data::Base64(mut text) => {
            text.retain(|c| !c.is_ascii_whitespace());
            let packed = STANDARD.decode(text).map_err(|cause| format!("its data is not base64: {cause}"))?;
            let (mut bytes, most) = (Vec::new(), 4 * (cells as u64 + 1));
            let mut unpack = |unpacker: &mut dyn Read| unpacker.take(most).read_to_end(&mut bytes).map(drop);
            match compression {
                "" => unpack(&mut &packed[..]),
                "zlib" => unpack(&mut flate2::bufread::ZlibDecoder::new(&packed[..])),
                "gzip" => unpack(&mut flate2::bufread::GzDecoder::new(&packed[..])),
                "zstd" => unpack_zstd(&packed, most, &mut bytes),
                other => return Err(format!("the compression {} is not zlib, gzip or zstd", quoted(other))),
            }
            .map_err(|cause| format!("its {compression} data is damaged: {cause}"))?;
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

/// ruzstd reads one frame at a time, and leaves its length and its checksum to the caller.
fn unpack_zstd(mut packed: &[u8], most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    while !packed.is_empty() {
        let mut frame = match StreamingDecoder::new(&mut packed) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                packed = packed.get(length as usize..).ok_or(io::ErrorKind::UnexpectedEof)?;
                continue;
            }
            Err(FrameDecoderError::ReadFrameHeaderError(_)) => return Err(io::Error::other("a frame has no header")),
            frame => frame.map_err(io::Error::other)?,
        };
        let length = frame.by_ref().take(most - bytes.len() as u64).read_to_end(bytes)?;
        if bytes.len() as u64 == most {
            break;
        }
        if ![0, length as u64].contains(&frame.decoder.content_size()) {
            return Err(io::Error::other("a frame has another length than it says"));
        }
        let checksum = frame.decoder.get_checksum_from_data();
        if checksum.is_some() && checksum != frame.decoder.get_calculated_checksum() {
            return Err(io::Error::other("its checksum does not match"));
        }
    }
    Ok(())
}
