//! What `serve` adds to a generator's own time, and the time to read a Tiled map beside the `tiled` crate's.
//!
//! The generator is this program again. It answers at once, so all of its time is overhead.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::Criterion;
use tileproof::Recipe;
use tileproof_core::Level;

const SERVE: &str = "--serve";

fn sample() -> Level {
    Recipe::load("platformer", &[]).unwrap().level(7).unwrap()
}

fn serve(format: &str) {
    let level = sample();
    let answer = match format {
        "text" => level.to_text() + "\n",
        _ => format!("{{\"grid\":{:?}}}\n", level.grid.rows().collect::<Vec<_>>()).replace(' ', ""),
    };
    for _seed in std::io::stdin().lines() {
        std::io::stdout().write_all(answer.as_bytes()).unwrap();
    }
}

/// The least that any caller of a server pays: a seed down one pipe, and the answer's bytes up the other.
fn bare_pipes(format: &str, seeds: u64) -> Duration {
    let started = Instant::now();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut server = command.args([SERVE, format]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut answer) = (BufReader::with_capacity(1 << 16, server.stdout.take().unwrap()), Vec::new());
    for seed in 0..seeds {
        server.stdin.as_ref().unwrap().write_all(format!("{seed}\n").as_bytes()).unwrap();
        answer.clear();
        while !answer.ends_with(b"\n\n") && !answer.ends_with(b"}\n") {
            assert!(output.read_until(b'\n', &mut answer).unwrap() > 0);
        }
    }
    server.wait().unwrap();
    started.elapsed()
}

fn recipe(folder: &Path, generator: &str) -> Recipe {
    let path = folder.join("recipe.toml");
    std::fs::write(&path, format!("[generator]\n{generator}")).unwrap();
    Recipe::load(path.to_str().unwrap(), &[]).unwrap()
}

fn serving(criterion: &mut Criterion, folder: &Path) {
    for format in ["text", "json"] {
        let program = std::env::current_exe().unwrap();
        let recipe = recipe(folder, &format!("kind = 'command'\nserve = [{program:?}, '{SERVE}', '{format}']"));
        // With no body, this is the round trip, the reading and the digest.
        let verify = |seeds: u64| {
            let started = Instant::now();
            assert!(recipe.verify(1..=seeds as u32, 1).unwrap().passed());
            started.elapsed()
        };
        let mut group = criterion.benchmark_group(format!("serve {format}"));
        group.bench_function("tileproof", |bencher| bencher.iter_custom(verify));
        group.bench_function("bare pipes", |bencher| bencher.iter_custom(|seeds| bare_pipes(format, seeds)));
        group.finish();
    }
}

fn reading(criterion: &mut Criterion, folder: &Path) {
    let level = sample();
    let gids: Vec<_> = level.grid.cells().iter().map(|tile| (tile + 1).to_string()).collect();
    let size = format!(r#"width="{}" height="{}""#, level.grid.width(), level.grid.height());
    let tile = r#"tilewidth="16" tileheight="16""#;
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" {size} {tile}>
        <tileset firstgid="1" name="tiles" {tile} tilecount="256" columns="0"/>
        <layer name="Ground" {size}><data encoding="csv">{}</data></layer></map>"#,
        gids.join(",")
    );
    let path = folder.join("map.tmx");
    std::fs::write(&path, map).unwrap();
    let recipe = recipe(folder, "kind = 'files'\npaths = ['map.tmx']");
    let mut group = criterion.benchmark_group("read tmx");
    // Ours also decides each tile's shape and hashes the level.
    group.bench_function("tileproof", |bencher| bencher.iter(|| recipe.level(black_box(1)).unwrap()));
    group.bench_function("tiled", |bencher| bencher.iter(|| tiled::Loader::new().load_tmx_map(&path).unwrap()));
    group.finish();
}

fn main() {
    if let [_, role, format] = &std::env::args().collect::<Vec<_>>()[..]
        && role == SERVE
    {
        return serve(format);
    }
    let defaults = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let criterion = &mut defaults.measurement_time(Duration::from_secs(1)).configure_from_args();
    let folder = tempfile::tempdir().unwrap();
    serving(criterion, folder.path());
    reading(criterion, folder.path());
    criterion.final_summary();
}
