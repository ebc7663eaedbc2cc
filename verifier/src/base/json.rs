//! What every JSON output shares.

use serde::Serialize;
use tileproof_core::Cell;

pub(crate) const FORMAT: u32 = 1;

/// One line, ending in a newline.
pub(crate) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("reports have only text as keys") + "\n"
}

/// Something to serialize as an object whose keys keep their order, which those of `json!` do not.
/// `key?: value` takes an `Option`, and leaves the key out for `None`.
macro_rules! object {
    (@optional $value:expr) => { $value };
    (@ $value:expr) => { Some($value) };
    // `$mark` is always empty: a bare `?` could not be repeated on the right.
    ($($(#[$attribute:meta])* $key:ident $(? $($mark:lifetime)?)?: $value:expr),+ $(,)?) => {{
        #[allow(non_camel_case_types, reason = "each field's type is named after it")]
        let object = {
            #[derive(serde::Serialize)]
            struct Object<$($key),+> {
                $($(#[$attribute])* #[serde(skip_serializing_if = "Option::is_none")] $key: Option<$key>),+
            }
            Object { $($key: $crate::base::json::object!(@ $(optional $($mark)?)? $value)),+ }
        };
        object
    }};
}
pub(crate) use object;

pub(crate) fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}
