//! The names that need no mapping. A whole name must match: `Enemy Spawn` is not a spawn.

use tileproof_core::Shape;

use crate::settings::Meaning;

const OBVIOUS: [(Meaning, &str); 9] = [
    (
        Meaning::Solid,
        "solid collision collide collider collidable wall ground terrain platform block blocked blocking obstacle",
    ),
    (Meaning::OneWay, "oneway onewayplatform plank jumpthrough jumpthru dropthrough semisolid solidtop"),
    (Meaning::Hazard, "hazard spike lava lethal deadly death kill killzone deathzone damaging danger donttouch"),
    (Meaning::Ladder, "ladder climbable"),
    (Meaning::Pickup, "pickup pickupable coin gem collectible collectable"),
    (Meaning::Spawn, "spawn spawnpoint player playerspawn playerstart spawnplayer start startpoint startposition hero"),
    (Meaning::Goal, "goal exit finish levelend levelexit endpoint goalflag"),
    (Meaning::Ignore, "enemy enemie mob monster moving movingplatform"),
    (
        Meaning::None,
        "none air empty passable background bg backdrop foreground fg decor deco decoration scenery sky parallax",
    ),
];

/// The shapes whose own names are obvious. Neither this nor the list above grows: a file that already uses a name
/// would give another level.
const OBVIOUS_SHAPES: usize = 12;

/// These say what a cell is made of, which means solid only on a layer of collisions.
const MATERIALS: &str = "dirt earth stone rock brick metal floor";

/// What `name` means, whatever its case, spacing, plural, number, `is` before it or `layer` after it.
pub(super) fn obvious(name: &str) -> Option<Meaning> {
    let word = squeezed(name);
    let is_named = |shape: &Shape| shape.name().bytes().filter(|&byte| byte != b'_').eq(word.bytes());
    let (shape, forms) = (Shape::all().take(OBVIOUS_SHAPES).find(is_named), forms(&word));
    shape.map(Meaning::of).or_else(|| OBVIOUS.iter().find(|entry| is_among(forms, entry.1)).map(|entry| entry.0))
}

/// One game's platform is a block, and the next one's a plank or a lift.
pub(super) fn is_platform(name: &str) -> bool {
    is_among(forms(&squeezed(name)), "platform")
}

pub(super) fn is_material(name: &str) -> bool {
    is_among(forms(&squeezed(name)), MATERIALS)
}

fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A squeezed name without its number, without its ending too, and without `is`. Then the singular of each.
fn forms(word: &str) -> [&str; 6] {
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = ["layer", "tiles", "tile"].iter().find_map(|tail| word.strip_suffix(tail)).unwrap_or(word);
    let bare = stem.strip_prefix("is").unwrap_or(stem);
    let [first, second, third] = [word, stem, bare].map(|form| form.strip_suffix('s').unwrap_or(form));
    [word, stem, bare, first, second, third]
}

fn is_among(forms: [&str; 6], known: &str) -> bool {
    known.as_bytes().split(|&byte| byte == b' ').any(|known| forms.iter().any(|form| form.as_bytes() == known))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_is_forgiven_but_other_words_are_not() {
        for (name, meaning) in [
            ("Collision Layer 2", Some(Meaning::Solid)),
            ("isLethal", Some(Meaning::Hazard)),
            ("Don't Touch", Some(Meaning::Hazard)),
            ("slope_r_low", Some(Meaning::SlopeRLow)),
            ("Moving Platforms", Some(Meaning::Ignore)),
            ("Player", Some(Meaning::Spawn)),
            ("Enemy Spawn", None),
            ("Tile Layer 1", None),
            ("", None),
        ] {
            assert_eq!(obvious(name), meaning, "{name}");
        }
    }
}
