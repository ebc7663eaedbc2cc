//! Pictures, the page, what CI systems display, and `init`. `.ci/reports` tests the page in a browser.

mod ci;
mod init;
mod page;
mod pictures;
mod users_text;

/// Arguments under which some of the platformer's pits are too wide.
const WIDE_PITS: [&str; 7] =
    ["platformer", "--set", "generator.pit_max=7", "--set", "generator.pit_min=7", "--set", "generator.width=36"];

/// A recipe that proves the files in `levels/`.
const FILES: &str = "[generator]\nkind = 'files'\npaths = ['levels/*.txt']\n[body]\n";
const FLAT: &str = "S........G\n##########\n";
const WALLED: &str = "....#.....\n....#.....\n....#.....\n....#.....\nS...#....G\n##########\n";
