//! Result files of every version open whole.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::support::{Folder, fixture, tileproof};

const SHARDS_1: [&str; 2] = ["results-v1-1of2.bin", "results-v1-2of2.bin"];
const MERGED_2: &str = "results-v2.bin";

/// Files of version 1, the same run in version 2, and its JSON. Between them they hold every sign, and
/// every tag that `legend/covered.bin` does not.
const RUNS: [(&[&str], &str, &str); 2] = [
    (&SHARDS_1, MERGED_2, "results-v1.json"),
    (&["results-v1-every-field.bin"], "results-v2-every-field.bin", "results-v1-every-field.json"),
];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(fixture(&format!("formats/{name}"))).unwrap()
}

fn with_samples(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| _ = folder.write(name, sample(name)));
    folder
}

#[test]
fn each_version_gives_the_same_results_and_the_stored_pictures() {
    for (version_1, version_2, json) in RUNS {
        let expected: Value = serde_json::from_slice(&sample(json)).unwrap();
        let stored = version_1.iter().flat_map(|name| sample(name)).collect::<Vec<_>>();
        let pages = [version_1, &[version_2]].map(|names| {
            let folder = with_samples(names);
            assert_eq!(folder.run(&[&["merge", "--json", "--html", "page"], names].concat()).exits(1).json(), expected);
            folder.read("page")
        });
        assert!(pages[0] == pages[1]);
        let images: Vec<_> = pages[0].split("<image ").skip(1).collect();
        assert!(images.len() >= 10 && pages[0].contains("data-route"), "{} pictures", images.len());
        for image in images {
            let png =
                BASE64_STANDARD.decode(image.split_once("base64,").unwrap().1.split('"').next().unwrap()).unwrap();
            assert!(memchr::memmem::find(&stored, &png).is_some());
        }
    }
}

#[test]
fn a_version_1_shard_merges_with_a_new_one() {
    let folder = with_samples(&[SHARDS_1[0], SHARDS_1[1], "recipe-v1.toml", "recipe-v1.regressions.txt"]);
    folder.run(&["verify", "recipe-v1.toml", "roads", "--seeds", "1..=4", "--shard", "2/2", "--out", "new"]).exits(1);
    let merged = |second| folder.run(&["merge", "--json", SHARDS_1[0], second]).exits(1).timeless();
    // Version 1 has no mends.
    let mut new = merged("new");
    let causes = new["recipes"][0]["failures"].as_array_mut().unwrap().iter_mut().map(|record| &mut record["cause"]);
    assert_eq!(causes.filter_map(|cause| cause.as_object_mut()?.remove("mend")).count(), 1);
    assert_eq!(new, merged(SHARDS_1[1]));
}

#[test]
fn a_version_1_checkpoint_resumes() {
    let folder = with_samples(&["checkpoint.toml", "results-v1-checkpoint.bin"]);
    let run = ["verify", "checkpoint.toml", "--json", "--out", "results-v1-checkpoint.bin"];
    let resumed = folder.run(&run).exits(0).says("4,096 seeds already done; resuming").timeless();
    assert_eq!(resumed, folder.run(&run[..3]).timeless());
    assert_eq!(folder.run(&run).says("12,000 seeds already done").timeless(), resumed);
}

/// The writer's version, and each section of a file of version 2.
type Payload = (String, BTreeMap<String, Vec<u8>>);

fn payload(file: &[u8]) -> Payload {
    assert_eq!(file[8..12], [2, 0, 0, 0]);
    bincode::decode_from_slice(&file[12..], bincode::config::standard()).unwrap().0
}

#[test]
fn what_is_written_is_version_2_and_names_its_writer() {
    for (version_1, version_2, _) in RUNS {
        let folder = with_samples(version_1);
        folder.run(&[&["merge", "--out", "new"], version_1].concat()).exits(1);
        let (writer, sections) = payload(&std::fs::read(folder.path("new")).unwrap());
        assert_eq!(format!("tileproof {writer}\n"), tileproof(&["--version"]).stdout);
        assert!(sections == payload(&sample(version_2)).1);
    }
}

#[test]
fn what_a_later_release_stored_is_refused_by_name() {
    let (folder, mut file) = (Folder::new(), sample(MERGED_2));
    let (_, mut sections) = payload(&file);
    sections.insert("rooms".to_owned(), vec![1]);
    file.truncate(12);
    file.extend(bincode::encode_to_vec(("7.0.0", sections), bincode::config::standard()).unwrap());
    file.extend(*blake3::hash(&file).as_bytes());
    folder.write("later", &file).run(&["merge", "later"]).exits(2).says("later: tileproof 7.0.0 stored `rooms` in it");
    file[8] = 3;
    folder.write("later", &file).run(&["merge", "later"]).exits(2).says("result format version 3");
}

/// `Results` and `Seeds` implement serde, so programs may have stored them in that form.
#[test]
fn the_serde_form_of_results_only_gains_keys() {
    /// Takes out the keys that `old` lacks, which must hold nothing.
    fn drop_new_keys(new: &mut Value, old: &Value) {
        match new {
            Value::Array(items) => {
                items.iter_mut().enumerate().for_each(|(index, item)| drop_new_keys(item, &old[index]))
            }
            Value::Object(members) => {
                members.retain(|key, value| {
                    old.get(key).is_some() || !["null", "[]", "{}"].contains(&&*value.to_string())
                });
                members.iter_mut().for_each(|(key, value)| drop_new_keys(value, &old[key]));
            }
            _ => {}
        }
    }
    let stored: Value = serde_json::from_slice(&sample("results-serde.json")).unwrap();
    let mut written =
        serde_json::to_value(serde_json::from_value::<tileproof::Results>(stored.clone()).unwrap()).unwrap();
    drop_new_keys(&mut written, &stored);
    assert_eq!(written, stored);
}

#[test]
fn stored_stories_and_rooms_open_whole() {
    let folder = with_samples(&["things.toml", "things.jsonl", "results-v2-things.bin"]);
    let stored = folder.run(&["merge", "results-v2-things.bin", "--json", "--html", "page.html"]).exits(1).timeless();
    let (stored, now) =
        (&stored["recipes"][0], &folder.run(&["verify", "things.toml", "--json"]).timeless()["recipes"][0]);
    assert_eq!((&stored["digest"], &stored["rooms"]), (&now["digest"], &serde_json::json!({ "hall": 1, "vault": 1 })));
    let [first, second] = [0, 1].map(|index| &stored["failures"][index]);
    assert_eq!(
        [&first["story"][2]["thing"], &first["findings"][0]["room"], &second["cause"]["room"]],
        ["stairs", "hall", "vault"]
    );
    assert!(folder.read("page.html").contains("[[1,[1,0,1,1],false],[3,[3,0,1,1],false]]"));
}

#[test]
fn stored_mends_open_whole() {
    let folder = with_samples(&["results-v2-mend.bin"]);
    let ran = folder.run(&["merge", "results-v2-mend.bin", "--out", "new", "--json", "--html", "page"]).exits(1);
    let mend = &ran.json()["recipes"][0]["failures"][0]["cause"]["mend"];
    assert_eq!((&mend["edits"][0]["shape"], &mend["body"]["jump_speed"]), (&"solid".into(), &324.into()));
    assert!(mend["witness"].is_string() && folder.read("page").contains("solid to add"));
    assert!(payload(&std::fs::read(folder.path("new")).unwrap()).1 == payload(&sample("results-v2-mend.bin")).1);
}

#[test]
fn stored_mosaics_and_ways_open_whole() {
    let folder = with_samples(&["results-v2-ways.bin"]);
    let page = folder.run(&["merge", "results-v2-ways.bin", "--out", "new", "--html", "-"]).exits(1);
    page.prints("data-mosaic=").prints("The way into the dead end").prints("spends a `key` on the `door` at (2, 1)");
    assert!(payload(&std::fs::read(folder.path("new")).unwrap()).1 == payload(&sample("results-v2-ways.bin")).1);
}

#[test]
fn stored_counts_of_traps_open_whole() {
    let folder = with_samples(&["results-v2-traps.bin"]);
    let found = folder.run(&["merge", "results-v2-traps.bin", "--out", "new", "--json"]).exits(1).json();
    let recipe = &found["recipes"][0];
    assert_eq!((&recipe["traps"]["ruled_out"], &recipe["failures"][0]["traps"]), (&2.into(), &"found".into()));
    assert!(payload(&std::fs::read(folder.path("new")).unwrap()).1 == payload(&sample("results-v2-traps.bin")).1);
}
