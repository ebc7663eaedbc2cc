//! Files that are cut short, mangled or past a limit.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{CAVES, caves, in_base64, packed, tmx};
use crate::support::{BINARY, Folder, Ran, json_lines};

const MUTANTS: usize = 400;

const ODD_NUMBERS: [&str; 16] = [
    "0",
    "-1",
    "1",
    "0.5",
    "8193",
    "32768",
    "2147483647",
    "-2147483648",
    "4294967295",
    "268435455",
    "536870911",
    "18446744073709551615",
    "1e308",
    "-1e308",
    "NaN",
    "null",
];

fn mangled(clean: &[u8], random: &mut Pcg32) -> Vec<u8> {
    let mut bytes = clean.to_vec();
    let mut below = |limit: usize| random.next_u32() as usize % limit.max(1);
    for _ in 0..=below(2) {
        let at = below(bytes.len());
        let end = bytes.len().min(at + below(40));
        match below(8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            3 => drop(bytes.splice(at..end.min(at + 1), [below(256) as u8])),
            // Most changes of a byte stop at the parser; those of a number get past it.
            _ => {
                let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(start..end, ODD_NUMBERS[below(ODD_NUMBERS.len())].bytes());
            }
        }
    }
    bytes
}

#[test]
fn no_mangled_file_panics_a_reader() {
    let seed = std::env::var("TILEPROOF_TEST_SEED").map_or(6, |seed| seed.parse().unwrap());
    let (folder, mut random) = (caves(), Pcg32::seed_from_u64(seed));
    let chunk = "<data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>1,2</chunk></data>";
    folder.write(
        "infinite.tmx",
        tmx("width='2' height='1' infinite='1'", &format!("<layer offsetx='0'>{chunk}</layer>")),
    );
    let layers = ["zlib", "gzip", "zstd"].map(|how| format!("<layer>{}</layer>", packed(&[1, 0, 0, 0], how)));
    folder.write("packed.tmx", tmx("width='1' height='1'", &layers.concat()));
    let more = ["infinite.tmx", "packed.tmx", "cave.tsx", "exit.tx"].map(|file| (file, "none.toml"));
    for (file, recipe) in CAVES.into_iter().chain(more) {
        let clean = folder.read(file);
        let write = |index| {
            let name = format!("{index}-{file}");
            folder.write(&name, mangled(clean.as_bytes(), &mut random));
            if !["cave.tsx", "exit.tx"].contains(&file) {
                return name;
            }
            folder.write(&format!("{name}.tmx"), folder.read("cave.tmx").replace(file, &name));
            name + ".tmx"
        };
        let names: Vec<_> = (0..MUTANTS).map(write).collect();
        let generator = format!("generator = {{ kind = 'files', paths = {names:?} }}\n");
        folder.write("r.toml", generator + &folder.read(recipe));
        folder.run(&["verify", "r.toml", "--each", "each"]).exits(1);
        let records = json_lines(&folder.read("each"));
        let (refused, read): (Vec<_>, Vec<_>) = records.iter().partition(|record| record["verdict"] == "error");
        assert!(records.len() >= MUTANTS && !read.is_empty(), "{file}");
        for record in refused {
            assert_eq!(record["cause"]["kind"], "bad_level", "{record}");
        }
    }
}

/// `check`, with too little memory to hold what the file stands for.
#[cfg(target_os = "linux")]
fn check_in_400_mib(folder: &Folder, file: &str) -> Ran {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -d 409600 && exec "$0" check --jobs 1 "$1""#, BINARY, file]);
    shell.current_dir(folder.path("")).output().unwrap().into()
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_past_a_limit_is_refused_before_it_fills_the_memory() {
    // Zstandard frames can be strung together, so this unpacks to 16 GiB.
    let bomb = in_base64(&super::zstd(&vec![0; 1 << 22]).repeat(1 << 12), "zstd");
    let layer = format!("<layer>{bomb}</layer>");
    let chunks = "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>\
                  <chunk x='9000000' y='9000000' width='1' height='1'>1</chunk></data></layer>";
    let huge_box = "<objectgroup name='Walls'><object width='1e8' height='1e8'/></objectgroup>";
    let laughs: String = (1..30).map(|n| format!("<!ENTITY e{n} '&e{0};&e{0};'>", n - 1)).collect();
    let folder = caves();
    let cases = [
        ("tmx", tmx("width='10' height='10'", &layer), "unpacks to more than its 10 x 10 tiles"),
        ("tmx", tmx("width='4096' height='4096'", &layer), "unpacks to more than its 4096 x 4096 tiles"),
        ("tmx", tmx("width='4096' height='4096'", &layer.repeat(5)), "256 MiB"),
        ("tmx", tmx("width='8193' height='1'", &layer), "8192"),
        ("tmx", tmx("width='8192' height='8192'", &layer), "16777216"),
        ("tmx", tmx("width='1' height='1' infinite='1'", chunks), "8192"),
        ("tmx", tmx("width='1' height='1'", huge_box), "8192"),
        ("tmx", tmx("width='1' height='1'", &("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "limit of 60"),
        ("tmx", format!("<!DOCTYPE map [<!ENTITY e0 'ha'>{laughs}]><map class='&e29;'/>"), "DTD"),
        ("tmj", format!(r#"{{"tilewidth": 1, "layers": {}"#, r#"[{"layers":"#.repeat(50_000)), "cut short"),
        ("ldtk", folder.read("cave.ldtk").replace("192", "4000000000"), "8192"),
        ("txt", "#".repeat(8193), "8192"),
        ("txt", "#".repeat(8000) + &"\n#".repeat(8000), "16777216"),
        ("csv", "0,".repeat(100_000), "8192"),
        ("json", format!(r#"{{"grid": [[{}0]]}}"#, "0,".repeat(8192)), "8192"),
    ];
    for (extension, text, limit) in cases {
        let file = format!("big.{extension}");
        let refusal = check_in_400_mib(folder.write(&file, text), &file).exits(2).stderr;
        assert!(refusal.replace(',', "").contains(limit), "no {limit:?} in {refusal}");
    }
    std::fs::File::create(folder.path("big.txt")).unwrap().set_len(1 << 32).unwrap();
    check_in_400_mib(&folder, "big.txt").exits(2).says("256 MiB");
}
