//! What is asked of a finished level: a level goes in, a verdict and findings come out.

use std::sync::Arc;

use tileproof_core::audit::Audit;
use tileproof_core::internal::Solver;
use tileproof_core::prove::Verdict;
use tileproof_core::{Finding, FindingKind, Level, Scratch, Tile, promises};

#[derive(Clone, Default)]
pub(crate) struct Checks {
    /// The character, whichever it is. Without one, levels are only valid or invalid.
    pub(crate) solver: Option<Arc<dyn Solver>>,
    pub(crate) audit: Audit,
    /// The window below which a press is tight, also while that check is off.
    pub(crate) tight_jump_ticks: u32,
    /// Whether it is a finding that a level lacks something of its file.
    pub(crate) left_out: bool,
    /// Findings of these kinds do not fail a seed.
    pub(crate) warnings: Vec<FindingKind>,
    /// Tiles that must form one area holding the spawn. With none, that is not checked.
    pub(crate) walkable: Vec<Tile>,
}

impl Checks {
    /// Turns every audit on. Those that were off only warn.
    pub(crate) fn audit_everything(&mut self) {
        let audit = &mut self.audit;
        (audit.soft_lock, audit.unreachable_platform, audit.unreachable_pickup) = (true, true, true);
        audit.tight_jump = Some(self.tight_jump_ticks);
    }

    /// Runs all that follows the proof.
    pub(crate) fn inspect(&self, level: &Level, verdict: Option<&Verdict>, scratch: &mut Scratch) -> Vec<Finding> {
        let mut findings = Vec::new();
        promises::check_connected(level, &self.walkable, scratch, &mut findings);
        if let Some((solver, verdict)) = self.solver.as_ref().zip(verdict) {
            findings.extend(solver.audit(&self.audit, level, verdict, scratch));
        }
        findings
    }

    /// Of those that are on: `reachability`, and the kind of finding that each of the others makes.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("reachability", self.solver.is_some()),
            (FindingKind::Disconnected.name(), !self.walkable.is_empty()),
            (FindingKind::SoftLock.name(), self.audit.soft_lock),
            (FindingKind::UnreachablePlatform.name(), self.audit.unreachable_platform),
            (FindingKind::UnreachablePickup.name(), self.audit.unreachable_pickup),
            (FindingKind::TightJump.name(), self.audit.tight_jump.is_some()),
            (FindingKind::LeftOut.name(), self.left_out),
        ];
        all.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))
    }
}
