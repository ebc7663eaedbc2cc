//! Shards, merging, checkpoints and interruptions.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::support::{Folder, Ran};
use crate::verify::with_boulders;

const RUN: [&str; 7] = ["verify", "boulders.toml", "platformer", "roads", "--json", "--seeds", "1..=40,900..920"];

fn run_shard(folder: &Folder, number: usize, more: &[&str]) -> Ran {
    folder.run(&[&RUN[..], &["--shard", &format!("{number}/7"), "--out", &format!("{number}.out")], more].concat())
}

fn seven_shards() -> Folder {
    let folder = with_boulders();
    folder.write("boulders.regressions.txt", "70..75");
    (1..=7).for_each(|number| _ = run_shard(&folder, number, &[]).json());
    folder
}

fn merge(folder: &Folder, numbers: &[usize]) -> Ran {
    let files = numbers.iter().map(|number| format!("{number}.out"));
    folder.command(&["merge", "--json"]).args(files).output().unwrap().into()
}

#[test]
fn shards_merged_in_any_order_equal_one_run() {
    let folder = seven_shards();
    let whole = folder.run(&RUN).exits(1).timeless();
    let mut words = Pcg32::new(1, 1);
    for _ in 0..6 {
        let mut order = [1, 2, 3, 4, 5, 6, 7];
        order.sort_by_cached_key(|_| words.next_u32());
        assert_eq!(merge(&folder, &order).exits(1).timeless(), whole, "{order:?}");
    }
}

#[test]
fn merging_refuses_whatever_is_not_exactly_one_run() {
    let folder = seven_shards();
    let all = [1, 2, 3, 4, 5, 6, 7];
    merge(&folder, &[1, 2, 6]).exits(4).says("3-5,7 of 7").says("--shard 3/7");
    merge(&folder, &[1, 2, 3, 4, 5, 6, 7, 2]).exits(2).says("both hold shard 2/7");
    let whole = std::fs::read(folder.path("4.out")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() - 1], &whole[..10]] {
        merge(folder.write("4.out", damaged), &all).exits(2).says("4.out: it is damaged").says("--shard 4/7");
    }
    merge(folder.write("4.out", "a note"), &all).exits(2).says("not a result file");
    std::fs::remove_file(folder.path("4.out")).unwrap();
    run_shard(&folder, 4, &["--set", "compat=njin"]);
    merge(&folder, &all).exits(2).says("the settings of \"boulders\" differ");
}

#[test]
fn a_merge_with_shards_missing_writes_every_report_as_incomplete() {
    let folder = seven_shards();
    let reports = ["--json", "--html", "p.html", "--junit", "j.xml", "--out", "all.out"];
    let json = folder.run(&[&["merge", "2.out", "7.out"], &reports[..]].concat()).exits(4).says("1,3-6 of 7").json();
    assert_eq!(
        (&json["complete"], &json["seeds_asked"], &json["recipes"][1]["seeds"]),
        (&false.into(), &185.into(), &18.into())
    );
    assert!(folder.read("p.html").contains("incomplete</span> 54 of 185 seeds checked"));
    assert!(folder.read("j.xml").contains(r#"<error message="checked 18 of 65 seeds" type="incomplete""#));
    assert!(!folder.path("all.out").exists());
}

#[test]
fn another_runs_file_is_never_replaced() {
    let folder = with_boulders();
    folder.run(&["verify", "boulders.toml", "--out", "run.out"]).exits(1);
    let stored = std::fs::read(folder.path("run.out")).unwrap();
    folder.run(&["verify", "boulders.toml", "--out", "run.out", "--seeds", "1"]).exits(2).says("seeds of");
    assert_eq!(std::fs::read(folder.path("run.out")).unwrap(), stored);
    folder.run(&["verify", "boulders.toml", "--out", "boulders.toml"]).exits(2).says("not a result file");
    folder.run(&["verify", "boulders.toml", "--out", "run.out"]).exits(1).says("60 seeds already done");
}

#[test]
fn stored_results_do_not_outlive_an_edit_of_their_levels() {
    let folder = Folder::new();
    folder.write("r.toml", "generator = { kind = 'files', paths = ['*.txt'] }\n[body]").write("a.txt", "S.G\n###");
    folder.run(&["verify", "r.toml", "--out", "run.out"]).exits(0);
    folder.write("a.txt", "S#G\n###").run(&["verify", "r.toml", "--out", "run.out"]).exits(2).says("the maps of");
}

#[test]
fn shard_auto_reads_gitlab() {
    let folder = with_boulders();
    let mut command = folder.command(&["verify", "boulders.toml", "--json", "--shard", "auto"]);
    let ran = Ran::from(command.env("CI_NODE_INDEX", "2").env("CI_NODE_TOTAL", "3").output().unwrap());
    assert_eq!(ran.timeless(), folder.run(&["verify", "boulders.toml", "--json", "--shard", "2/3"]).timeless());
    folder.run(&["verify", "boulders.toml", "--shard", "0/3"]).exits(2).says("numbered from 1");
}

fn start(folder: &Folder, arguments: &[&str]) -> Child {
    folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_until(mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < Duration::from_secs(120), "the run made no progress");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_second_run_is_kept_from_a_firsts_files_until_that_is_killed() {
    let folder = with_boulders();
    let run = |out, seeds| {
        ["verify", "boulders.toml", "--seeds", seeds, "--checkpoint", "1ms", "--passing", "list", "--out", out]
    };
    let mut first = start(&folder, &run("1.out", "0..=4294967295"));
    wait_until(|| folder.path("1.out").exists());
    let refused = [folder.run(&run("./1.out", "0..=4294967295")), folder.run(&run("2.out", "1"))];
    first.kill().unwrap();
    first.wait().unwrap();
    for (ran, file) in refused.into_iter().zip(["1.out", "list"]) {
        ran.exits(2).says(&format!("{file}: another run is writing this"));
    }
    std::fs::remove_file(folder.path("1.out")).unwrap();
    folder.run(&run("1.out", "1..=60")).exits(1);
    let mut left: Vec<_> = folder.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.retain(|name| name.to_string_lossy().ends_with("in-use"));
    assert!(left.is_empty(), "{left:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_a_clear_end() {
    let script = "ulimit -v 200000; exec \"$0\" verify platformer --seeds 1..=2 --set generator.width=8192 --set generator.height=2048";
    let ran =
        Folder::new().program("sh").args(["-c", script, crate::support::BINARY]).current_dir("/").output().unwrap();
    let ran = Ran::from(ran).exits(4).says("error: out of memory; each thread holds a level");
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn a_run_killed_at_twenty_moments_resumes_to_the_same_results() {
    let folder = with_boulders();
    // A batch ends after 4,096 listed seeds, so these are 25 checkpoints or more.
    let run =
        ["verify", "boulders.toml", "--json", "--jobs", "1", "--seeds", "1..=100000", "--set", "steps.0.chance=0.01"];
    let run = [&run[..], &["--set", "generator.width=8", "--set", "generator.height=8"]].concat();
    let whole = folder.run(&[&run[..], &["--passing", "whole"]].concat()).exits(1).timeless();
    let resumable = [&run[..], &["--passing", "pieces", "--out", "run.out", "--checkpoint", "1ms"]].concat();
    let (mut words, mut killed) = (Pcg32::new(2, 2), 0);
    for _ in 0..20 {
        let before = std::fs::read(folder.path("run.out")).ok();
        let mut child = start(&folder, &resumable);
        let listed = || folder.path("pieces.partial").metadata().map(|found| found.len()).ok();
        let listed_before = listed();
        // Half of the kills come just after a checkpoint, and half while one is being written.
        let after_checkpoint = words.next_u32().is_multiple_of(2);
        wait_until(|| {
            let moved = if after_checkpoint {
                std::fs::read(folder.path("run.out")).ok() != before
            } else {
                listed() > listed_before
            };
            moved || child.try_wait().unwrap().is_some()
        });
        std::thread::sleep(Duration::from_micros(u64::from(words.next_u32() % 3000)));
        child.kill().unwrap();
        killed += u32::from(child.wait().unwrap().code().is_none_or(|code| cfg!(windows) && code == 1));
    }
    assert!(killed >= 10, "only {killed} runs were still going");
    assert_eq!(folder.run(&resumable).exits(1).says("already done").timeless(), whole);
    assert!(folder.read("pieces") == folder.read("whole"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_was_done() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = with_boulders();
    let endless =
        ["verify", "boulders.toml", "--json", "--seeds", "0..=4294967295", "--out", "1.out", "--checkpoint", "1ms"];
    let child = start(&folder, &endless);
    wait_until(|| folder.path("1.out").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let stopped = Ran::from(child.wait_with_output().unwrap()).exits(4).says("interrupted").timeless();
    assert_eq!(stopped["complete"], false);
    let done = format!("0..{}", stopped["recipes"][0]["seeds"]);
    assert_eq!(
        folder.run(&["verify", "boulders.toml", "--json", "--seeds", &done]).timeless()["recipes"],
        stopped["recipes"]
    );
    merge(&folder, &[1]).exits(4).says("unfinished: shard 1 of 1");
}

/// As `timeout -s INT` does. The generator holds the run open until both signals are sent.
#[cfg(unix)]
#[test]
fn one_ctrl_c_delivered_twice_still_reports() {
    let script = "kill -INT $PPID; sleep 0.02; kill -INT $PPID; printf 'S.G\\n###\\n' # {seed}";
    let folder = Folder::new();
    folder.write("r.toml", format!("[generator]\nkind = 'command'\nrun = ['sh', '-c', \"{script}\"]\n"));
    folder.run(&["verify", "r.toml", "--jobs", "1"]).exits(4).prints("incomplete: stopped after");
    folder.run(&["explain", "r.toml", "--seeds", "1..=9"]).exits(4).says("stopped after 1 of 9");
}

#[test]
fn a_closed_pipe_is_a_clean_error() {
    let folder = Folder::new();
    let mut child = start(&folder, &["generate", "island", "--seeds", "1..=200"]);
    drop(child.stdout.take());
    Ran::from(child.wait_with_output().unwrap()).exits(4).says("cannot be written");
}

/// A limit on file size stands in for the full disk.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = with_boulders();
    folder.write("each", "old");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" verify boulders.toml --each each";
    let mut shell = std::process::Command::new("sh");
    let ran = shell.args(["-c", script, crate::support::BINARY]).current_dir(folder.path("")).output().unwrap();
    Ran::from(ran).exits(4).says("each: cannot be written");
    assert_eq!(folder.read("each"), "old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}
