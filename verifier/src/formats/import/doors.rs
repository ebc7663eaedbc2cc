//! Makes portals of the doors that refer to each other.

use std::collections::BTreeMap;

use tileproof_core::internal::{Gather, Rules};
use tileproof_core::{Rect, Thing};

use super::{Draft, Note};

/// An object that is no thing of the recipe is a door if its name holds one of these.
const DOOR_WORDS: [&str; 5] = ["door", "portal", "teleport", "warp", "stair"];

/// With one of these too, it is what opens a door.
const OPENER_WORDS: [&str; 6] = ["switch", "button", "lever", "plate", "trigger", "key"];

pub(super) fn is_door_name(name: &str) -> bool {
    let holds = |word: &&str| name.to_lowercase().contains(word);
    DOOR_WORDS.iter().any(holds) && !OPENER_WORDS.iter().any(holds)
}

/// An object that may be one end of a link. It waits until all rooms have been read.
#[derive(Clone)]
pub(super) struct Door {
    /// A thing of the recipe, or else what the file calls it.
    pub name: String,
    pub is_thing: bool,
    pub id: Option<String>,
    pub refers_to: Vec<String>,
    pub rect: Rect,
    /// What notes call it.
    pub subject: String,
}

pub(super) fn link(draft: &mut Draft, rules: &Rules) -> Result<(), String> {
    let doors = std::mem::take(&mut draft.doors);
    let by_id: BTreeMap<_, _> =
        doors.iter().enumerate().filter_map(|(index, door)| Some((door.id.as_ref()?, index))).gather();
    let is_portal = |door: &Door| door.is_thing && rules.get(&door.name).is_some_and(|it| it.portal);
    let mut targets = Vec::new();
    for (index, door) in doors.iter().enumerate() {
        let mut found = door.refers_to.iter().filter_map(|id| by_id.get(id).copied()).filter(|&other| other != index);
        let first = found.next();
        if found.any(|other| Some(other) != first) {
            return Err(format!(
                "{} at {} refers to several doors, and can lead to only one",
                door.subject,
                door.rect.corner()
            ));
        }
        targets.push(first);
    }
    // One object that points at another kind of door more likely opens it than leads to it.
    let is_link = |from: usize, to: usize| {
        let are_alike = !doors[from].is_thing && doors[from].name.eq_ignore_ascii_case(&doors[to].name);
        targets[to] == Some(from) || are_alike || is_portal(&doors[from])
    };
    let mut targets: Vec<_> = (0..doors.len()).map(|from| targets[from].filter(|&to| is_link(from, to))).collect();
    // A portal of the recipe has two ends, whichever of them holds the reference.
    for (from, to) in targets.clone().into_iter().enumerate().filter_map(|(from, to)| Some((from, to?))) {
        targets[to] = targets[to].or(is_portal(&doors[to]).then_some(from));
    }
    for (index, door) in doors.iter().enumerate() {
        let mut thing = Thing::new(&door.name, door.rect);
        thing.leads_to = targets[index].map(|to| doors[to].rect);
        let is_cut_off = targets[index].is_none() && !door.refers_to.is_empty();
        let is_kept = thing.leads_to.is_some() || (door.is_thing && !(is_cut_off && is_portal(door)));
        let note = match targets[index] {
            Some(to) if targets[to] == Some(index) => {
                Some(Note::new("portals, since they refer to each other", &door.subject))
            }
            Some(_) => {
                Some(Note::new("portals that lead one way, since their far end does not refer back", &door.subject))
            }
            None if is_cut_off => Some(Note::loss("no portal, since no door of this level refers back", &door.subject)),
            None => (!is_kept && !targets.contains(&Some(index))).then(|| Note::left_out(&door.subject)),
        };
        if let Some(note) = note {
            draft.remarks.first_loss = draft.remarks.first_loss.or(note.is_loss.then_some(door.rect.corner()));
            draft.remarks.tally(note, 1);
        }
        draft.level.things.extend(is_kept.then_some(thing));
    }
    Ok(())
}
