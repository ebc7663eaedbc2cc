//! Version 2 of the result file: every section's tag, and the type that it holds.
//!
//! A tag and its type never change, which the samples in `fixtures/formats/` hold. A field that is added to one of
//! these structs, or given another type, stops the build here.

use std::collections::BTreeMap;

use bincode::error::DecodeError;

use super::sections::{Sections, put, stored_as, take, unknown};
use super::{RecipeResults, Results, Shard};
use crate::base::Seeds;
use crate::examined::{CauseRecord, EventRecord, FindingRecord, MendRecord, SeedRecord};
use crate::picture::{Area, Illustration, Mosaic, Picture, Route, Sign};
use crate::recipe::Invocation;
use crate::settings::Budget;
use crate::summary::{Copies, Counts, Distinct, Extreme, Group, Lowest, Measure, Quantity};
use crate::summary::{RunDigest, Summary, TilingTally, Times, Variety};

macro_rules! sections {
    ($($name:ident { $($tag:ident: $type:ty),+ $(,)? })+) => {$(
        stored_as!($name, Sections, |whole| {
            let ($name { $($tag),+ }, mut sections) = (whole, Sections::new());
            $(put::<$type>(&mut sections, stringify!($tag), $tag)?;)+
            sections
        }, |mut sections| {
            let whole = $name { $($tag: take::<$type>(&mut sections, stringify!($tag))?),+ };
            sections.keys().next().map_or(Ok(whole), |tag| Err(unknown(tag)))?
        });
    )+};
}

sections! {
    Results { shard: Shard, recipes: Vec<RecipeResults>, listed_bytes: [Option<u64>; 2] }
    Shard { number: u64, count: u64 }
    RecipeResults {
        name: String, invocation: Invocation, fingerprint: [u8; 32], samples: Vec<Option<[u8; 32]>>, budget: Budget,
        checks: Vec<String>, seeds: Seeds, regression_seeds: Seeds, summary: Summary, regressions: Summary,
        nanoseconds: u64, other_files: Option<[u8; 32]>, caveats: Vec<String>,
    }
    Invocation { recipe: Option<String>, sets: Vec<String> }
    Budget { generate: Option<u64>, prove: Option<u64>, total: Option<u64> }
    Summary {
        seeds: u64, passed: u64, verdicts: BTreeMap<String, u64>, digest: RunDigest,
        failures: Lowest<u64, SeedRecord, 100>, causes: BTreeMap<String, Group>, warnings: BTreeMap<String, Group>,
        notes: Lowest<String, (), 50>, tiling: Option<TilingTally>, variety: Option<Variety>, generate_times: Times,
        total_times: Times, rooms: BTreeMap<String, u64>, traps: BTreeMap<String, u64>,
    }
    Group { seeds: u64, examples: Lowest<u64, SeedRecord, 10> }
    SeedRecord {
        seed: u64, file: Option<String>, passed: bool, verdict: String, witness: Option<String>, digest: Option<String>,
        cause: Option<CauseRecord>, stderr: Option<String>, findings: Vec<FindingRecord>, notes: Vec<String>,
        story: Vec<EventRecord>, traps: Option<String>,
    }
    EventRecord { tick: u64, thing: String, at: [i32; 2], message: String, hand: BTreeMap<String, u32> }
    CauseRecord {
        kind: String, at: Option<[i32; 2]>, message: String, room: Option<String>, mend: Option<MendRecord>,
        guess: Option<String>,
    }
    MendRecord {
        message: String, edits: Vec<([i32; 2], String)>, witness: Option<String>, setting: Option<(String, String)>,
    }
    FindingRecord {
        kind: String, at: [i32; 2], message: String, proved: bool, denied: bool, witness: Option<String>,
        room: Option<String>,
    }
    TilingTally { restarted_seeds: u64, restarts: u64, backtracks: u64, unused: Vec<(i16, String)> }
    Variety {
        measures: Vec<Measure>, distinct: Distinct, gallery: Lowest<u64, (), 12>,
        illustrations: BTreeMap<u64, Illustration>,
    }
    Measure { quantity: Quantity, name: String, counts: Counts, extremes: Option<[Extreme; 2]> }
    Extreme { value: u64, seed: u64 }
    Distinct { maps: u64, sample: BTreeMap<u64, Copies> }
    Illustration {
        record: SeedRecord, size: [u32; 2], overview: Picture, close_up: Option<Picture>, signs: Vec<Sign>,
        route: Option<Route>, mosaic: Option<Mosaic>, ways: BTreeMap<u64, Route>,
    }
    Mosaic { pieces: Vec<u8>, scale: u32, blocks: Vec<[u32; 2]>, side: u32, cells: Vec<u8> }
    Picture { area: Area, png: Vec<u8> }
    Area { corner: [u32; 2], size: [u32; 2] }
    Route {
        inputs: String, places: Vec<[i32; 2]>, stride: u64, ticks: u64, hz: u32, body: [i32; 2],
        missed_from: Option<u64>, changes: Vec<(u64, [i32; 4], bool)>, place_ticks: Vec<u64>, outcome: Option<String>,
        events: Vec<EventRecord>,
    }
}

stored_as!(RunDigest, [u64; 4], |digest| digest.0, |limbs| Self(limbs));
stored_as!(Times, Vec<(u64, u64)>, |times| times.counts().collect(), |counts| counts.into());
stored_as!(Counts, BTreeMap<u64, u64>, |counts| counts.iter().collect(), |counts| counts.into());
stored_as!(Copies, (u64, [u64; 2]), |copies| (copies.seeds, copies.lowest), |(seeds, lowest)| Self { seeds, lowest });
stored_as!(Lowest<u64, SeedRecord, 100>, BTreeMap<u64, SeedRecord>, |lowest| lowest.0, |map| Self(map));
stored_as!(Lowest<u64, SeedRecord, 10>, BTreeMap<u64, SeedRecord>, |lowest| lowest.0, |map| Self(map));
stored_as!(Lowest<u64, (), 12>, BTreeMap<u64, ()>, |lowest| lowest.0, |map| Self(map));
stored_as!(Lowest<String, (), 50>, BTreeMap<String, ()>, |lowest| lowest.0, |map| Self(map));
stored_as!(Seeds, Vec<std::ops::RangeInclusive<u64>>, |seeds| seeds.ranges().collect(), |ranges| {
    Self::from_ranges(ranges).ok_or(DecodeError::Other("too many seeds"))?
});
stored_as!(Sign, String, |sign| format!("{sign:?}"), |name| {
    Self::ALL.into_iter().find(|sign| format!("{sign:?}") == name).ok_or_else(|| unknown(&name))?
});
stored_as!(Quantity, (String, i16), |quantity| name_of(*quantity), |stored| {
    let all = [Self::Jumps, Self::Milliseconds, Self::TileShare(stored.1), Self::ShapeShare(stored.1)];
    all.into_iter().find(|quantity| name_of(*quantity) == stored).ok_or_else(|| unknown(&stored.0))?
});

fn name_of(quantity: Quantity) -> (String, i16) {
    match quantity {
        Quantity::Jumps => ("jumps".into(), 0),
        Quantity::Milliseconds => ("milliseconds".into(), 0),
        Quantity::TileShare(tile) => ("tile_share".into(), tile),
        Quantity::ShapeShare(shape) => ("shape_share".into(), shape),
    }
}
