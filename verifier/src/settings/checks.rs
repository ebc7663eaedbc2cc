//! The `[checks]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use tileproof_core::body::Body;
use tileproof_core::internal::platformer;
use tileproof_core::prove::Prover;
use tileproof_core::{Error, FindingKind};

use crate::checks::Checks;

const TIGHT_JUMP_TICKS: u32 = 3;
const MAX_TIGHT_JUMP_TICKS: u32 = 60;

/// Each check is off unless asked for.
#[derive(Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ChecksTable {
    /// A place that the body can reach alive, and can then neither finish from nor die in.
    soft_lock: Severity,
    /// A plank that the body cannot stand on.
    unreachable_platform: Severity,
    /// A pickup that the body cannot touch.
    unreachable_pickup: Severity,
    /// Something in a level file that the model leaves out or simplifies, such as an enemy.
    left_out: Severity,
    /// The best route found needs a press inside fewer than `tight_jump_ticks`. It can only warn.
    tight_jump: Severity,
    /// 3 unless given.
    tight_jump_ticks: Option<u32>,
    /// The steps that the search may take in one level before the verdict is `undecided`.
    search_steps: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Severity {
    #[default]
    Off,
    Warn,
    Deny,
}

impl ChecksTable {
    pub(super) fn build(&self, body: Option<Body>) -> Result<Checks, Error> {
        if self.tight_jump == Severity::Deny {
            let cause = "another route may be easier than the one found, so this check cannot deny; write \"warn\"";
            return Err(Error::setting("tight_jump", cause));
        }
        let tight_jump_ticks = self.tight_jump_ticks.unwrap_or(TIGHT_JUMP_TICKS);
        if !(2..=MAX_TIGHT_JUMP_TICKS).contains(&tight_jump_ticks) {
            return Err(Error::setting("tight_jump_ticks", format!("must be from 2 to {MAX_TIGHT_JUMP_TICKS}")));
        }
        if body.is_none() && *self != Self::default() {
            return Err(Error::setting("", "these checks need a body; add a [body] table, even an empty one"));
        }
        let severities = [
            (FindingKind::SoftLock, self.soft_lock),
            (FindingKind::UnreachablePlatform, self.unreachable_platform),
            (FindingKind::UnreachablePickup, self.unreachable_pickup),
            (FindingKind::TightJump, self.tight_jump),
            (FindingKind::LeftOut, self.left_out),
        ];
        let budget = self.search_steps.unwrap_or(Prover::DEFAULT_BUDGET);
        let mut checks = Checks {
            solver: body.map(|body| platformer(Prover::new(body).with_budget(budget))),
            warnings: severities.iter().filter(|check| check.1 != Severity::Deny).map(|check| check.0).collect(),
            tight_jump_ticks,
            left_out: self.left_out != Severity::Off,
            ..Checks::default()
        };
        checks.audit.soft_lock = self.soft_lock != Severity::Off;
        checks.audit.unreachable_platform = self.unreachable_platform != Severity::Off;
        checks.audit.unreachable_pickup = self.unreachable_pickup != Severity::Off;
        checks.audit.tight_jump = (self.tight_jump != Severity::Off).then_some(tight_jump_ticks);
        Ok(checks)
    }
}
