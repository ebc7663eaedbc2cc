//! What a table of times was measured on.

use tileproof_core::simd::SimdLevel;

/// Prints the CPU, and warns if the peers were built for a lesser one: unlike us, they do not choose at run time.
pub fn introduce() {
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| cpus.lines().find_map(|line| line.strip_prefix(name)?.trim_start().strip_prefix(": "));
    let [name, family, model] = ["model name", "cpu family", "model"].map(|name| field(name).unwrap_or("unknown"));
    println!("{name} (family {family}, model {model}), with {}\n", SimdLevel::active());
    let built_for =
        [(SimdLevel::Avx2, cfg!(target_feature = "avx2")), (SimdLevel::Avx512, cfg!(target_feature = "avx512f"))];
    if built_for.contains(&(SimdLevel::active(), false)) {
        eprintln!(
            "warning: the peers were not built for this CPU, which flatters us; set RUSTFLAGS='-C target-cpu=native'"
        );
    }
}
