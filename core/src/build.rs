//! How this copy of the crate was compiled, so that a build matrix can tell its builds apart.

/// Each fact's name and value.
pub const FACTS: [(&str, &str); 6] = [
    ("version", env!("CARGO_PKG_VERSION")),
    ("target", env!("TILEPROOF_BUILD_TARGET")),
    ("opt_level", env!("TILEPROOF_BUILD_OPT_LEVEL")),
    ("cpu", env!("TILEPROOF_BUILD_CPU")),
    ("features", env!("TILEPROOF_BUILD_FEATURES")),
    ("rustc", env!("TILEPROOF_BUILD_RUSTC")),
];
