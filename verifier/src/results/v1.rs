//! Reads version 1 of the result file, which is these types in order, with no names.
//!
//! Frozen. It knows no live type: it gives the bytes of version 2, whose tags are the names of these fields.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::sections::{Sections, config, put, stored_as};

/// `None` if `payload` is not of version 1.
pub(super) fn as_version_2(payload: &[u8]) -> Option<Vec<u8>> {
    let (results, _): (Results, _) = bincode::serde::decode_from_slice(payload, config()).ok()?;
    bincode::encode_to_vec(results, config()).ok()
}

macro_rules! structs {
    ($($name:ident { $($field:ident: $type:ty),+ $(,)? })+) => {$(
        #[derive(Deserialize)]
        struct $name {
            $($field: $type),+
        }

        stored_as!($name, Sections, |whole| {
            let mut sections = Sections::new();
            $(put(&mut sections, stringify!($field), &whole.$field)?;)+
            sections
        });
    )+};
}

structs! {
    Results { shard: Shard, recipes: Vec<RecipeResults>, listed_bytes: [Option<u64>; 2] }
    Shard { number: u64, count: u64 }
    RecipeResults {
        name: String, invocation: Invocation, fingerprint: [u8; 32], samples: Vec<Option<[u8; 32]>>, budget: Budget,
        checks: Vec<String>, seeds: Vec<Span>, regression_seeds: Vec<Span>, summary: Summary, regressions: Summary,
        nanoseconds: u64,
    }
    Invocation { recipe: Option<String>, sets: Vec<String> }
    Budget { generate: Option<u64>, prove: Option<u64>, total: Option<u64> }
    Summary {
        seeds: u64, passed: u64, verdicts: BTreeMap<String, u64>, digest: [u64; 4], failures: BTreeMap<u64, SeedRecord>,
        causes: BTreeMap<String, Group>, warnings: BTreeMap<String, Group>, notes: BTreeMap<String, ()>,
        tiling: Option<TilingTally>, variety: Option<Variety>, generate_times: Vec<(u64, u64)>,
        total_times: Vec<(u64, u64)>,
    }
    Group { seeds: u64, examples: BTreeMap<u64, SeedRecord> }
    SeedRecord {
        seed: u64, file: Option<String>, passed: bool, verdict: String, witness: Option<String>, digest: Option<String>,
        cause: Option<CauseRecord>, stderr: Option<String>, findings: Vec<FindingRecord>, notes: Vec<String>,
    }
    CauseRecord { kind: String, at: Option<[i32; 2]>, message: String }
    FindingRecord { kind: String, at: [i32; 2], message: String, proved: bool, denied: bool, witness: Option<String> }
    TilingTally { restarted_seeds: u64, restarts: u64, backtracks: u64, unused: Vec<(i16, String)> }
    Variety {
        measures: Vec<Measure>, distinct: Distinct, gallery: BTreeMap<u64, ()>,
        illustrations: BTreeMap<u64, Illustration>,
    }
    Measure { quantity: Quantity, name: String, counts: BTreeMap<u64, u64>, extremes: Option<[Extreme; 2]> }
    Extreme { value: u64, seed: u64 }
    Distinct { maps: u64, sample: BTreeMap<u64, (u64, [u64; 2])> }
    Illustration {
        record: SeedRecord, size: [u32; 2], overview: Picture, close_up: Option<Picture>, signs: Vec<Sign>,
        route: Option<Route>,
    }
    Picture { area: Area, png: Vec<u8> }
    Area { corner: [u32; 2], size: [u32; 2] }
    Route {
        inputs: String, places: Vec<[i32; 2]>, stride: u64, ticks: u64, hz: u32, body: [i32; 2],
        missed_from: Option<u64>,
    }
}

#[derive(Deserialize)]
struct Span {
    first: u64,
    last: u64,
    _seeds_before: u64,
}

#[derive(Debug, Deserialize)]
enum Sign {
    Spawn,
    Goal,
    Reachable,
    Route,
    Missed,
    Stop,
    Trap,
    OutOfReach,
    Finding,
    Possible,
}

#[derive(Deserialize)]
enum Quantity {
    Jumps,
    Milliseconds,
    TileShare(i16),
    ShapeShare(i16),
}

stored_as!(Span, (u64, u64), |span| (span.first, span.last));
stored_as!(Sign, String, |sign| format!("{sign:?}"));
stored_as!(Quantity, (&str, i16), |quantity| match *quantity {
    Self::Jumps => ("jumps", 0),
    Self::Milliseconds => ("milliseconds", 0),
    Self::TileShare(tile) => ("tile_share", tile),
    Self::ShapeShare(shape) => ("shape_share", shape),
});
