//! What would make an impossible level completable, as it is kept.

use serde::{Deserialize, Serialize};
use tileproof_core::Shape;
use tileproof_core::internal::{Edit, Mend};

use crate::base::json::pair;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MendRecord {
    pub(crate) message: String,
    /// Each cell, with the name of the shape that it becomes.
    pub(crate) edits: Vec<([i32; 2], String)>,
    /// Wins the edited level.
    pub(crate) witness: Option<String>,
    /// A key of `[body]`, and the value that wins the level as it is.
    pub(crate) setting: Option<(String, String)>,
}

impl MendRecord {
    pub(super) fn of(Mend { edits, witness, setting }: &Mend) -> Option<Self> {
        let setting = setting.map(|it| (it.key.to_owned(), it.value.to_string()));
        let assignment = setting.as_ref().map(|(key, value)| format!("`{key} = {value}`"));
        let message = match (described(edits), assignment) {
            (Some(edits), Some(assignment)) => format!("{edits} makes it completable, or {assignment}"),
            (one, other) => format!("{} makes it completable", one.or(other)?),
        };
        Some(Self {
            message,
            edits: edits.iter().map(|edit| (pair(edit.at), edit.shape.name().to_owned())).collect(),
            witness: (!edits.is_empty()).then(|| witness.to_string()),
            setting,
        })
    }
}

/// `a solid at (4, 2) and (9, 2), with air at (7, 1),`
fn described(edits: &[Edit]) -> Option<String> {
    let of_shape = |shape, what| {
        let cells: Vec<_> = edits.iter().filter(|edit| edit.shape == shape).map(|edit| edit.at.to_string()).collect();
        Some(match cells.split_last()? {
            (only, []) => format!("{what} at {only}"),
            (last, others) => format!("{what} at each of {} and {last}", others.join(", ")),
        })
    };
    match (of_shape(Shape::Solid, "a solid"), of_shape(Shape::None, "air")) {
        (Some(solids), Some(air)) => Some(format!("{solids}, with {air},")),
        (solids, air) => solids.or(air),
    }
}
