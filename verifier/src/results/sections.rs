//! How version 2 stores a struct: as a bincode map from each field's name, its tag, to the field's own bincode.
//!
//! A section that would be the one byte 0 (`None`, `false`, 0, or anything empty) is left out, and one that is missing
//! is read as that. So a new field of such a type needs no migration, and older releases still read the files that do
//! not use it. A section that a release does not know is refused, never dropped.

use std::collections::BTreeMap;

use bincode::config::{Config, standard};
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use crate::base::input::MAX_INPUT_BYTES;

const NOTHING: &[u8] = &[0];

pub(super) type Sections = BTreeMap<String, Vec<u8>>;

pub(super) fn config() -> impl Config {
    standard().with_limit::<{ MAX_INPUT_BYTES as usize }>()
}

pub(super) fn put<T: Encode>(sections: &mut Sections, tag: &str, value: &T) -> Result<(), EncodeError> {
    let bytes = bincode::encode_to_vec(value, config())?;
    sections.extend((bytes != NOTHING).then(|| (tag.to_owned(), bytes)));
    Ok(())
}

pub(super) fn take<T: Decode<()>>(sections: &mut Sections, tag: &str) -> Result<T, DecodeError> {
    Ok(bincode::decode_from_slice(sections.remove(tag).as_deref().unwrap_or(NOTHING), config())?.0)
}

/// For a section or a name that only a later release writes.
pub(super) fn unknown(name: &str) -> DecodeError {
    DecodeError::OtherString(name.to_owned())
}

/// Stores a type as another. `$write` and `$read` convert, and may use `?`.
macro_rules! stored_as {
    ($type:ty, $form:ty, |$value:ident| $write:expr $(, |$stored:pat_param| $read:expr)?) => {
        #[doc(hidden)]
        impl bincode::Encode for $type {
            fn encode<E: bincode::enc::Encoder>(&self, out: &mut E) -> Result<(), bincode::error::EncodeError> {
                let $value = self;
                <$form>::encode(&$write, out)
            }
        }
        $(#[doc(hidden)]
        impl<C> bincode::Decode<C> for $type {
            fn decode<D: bincode::de::Decoder<Context = C>>(from: &mut D) -> Result<Self, bincode::error::DecodeError> {
                let $stored = <$form>::decode(from)?;
                Ok($read)
            }
        })?
    };
}
pub(super) use stored_as;
