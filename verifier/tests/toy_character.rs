//! A character that is no platformer gets verdicts, causes, checks and replays from this file alone.

use std::collections::HashSet;
use std::sync::Arc;

use tileproof::Recipe;
use tileproof_core::audit::Audit;
use tileproof_core::body::{Keys, Outcome};
use tileproof_core::internal::{
    Appearance, Character, Game, Next, Player, Pose, Precision, Reach, Scale, Solver, flood,
};
use tileproof_core::prove::{CauseKind, Verdict};
use tileproof_core::{Cell, Error, FindingKind, Generator, Level, Pipeline, Scratch, Seed, Shape};

const STEPS: [(Keys, i32, i32); 3] = [(Keys::LEFT, -1, 0), (Keys::RIGHT, 1, 0), (Keys::DOWN, 0, 1)];

/// Seen from above, it slides one cell a tick to the left, to the right or down, but never up.
struct Sledge;

struct Slope<'a>(&'a Level);

impl Game for Slope<'_> {
    type State = Cell;

    fn level(&self) -> &Level {
        self.0
    }

    fn scale(&self) -> Scale {
        Scale { px: 1, tile: 2, half_width: 1, height: 2 }
    }

    fn spawn(&self, cell: Cell, _nudge: i64) -> Option<Cell> {
        self.0.grid.index(cell.x, cell.y).filter(|_| self.0.shape(cell.x, cell.y) != Shape::Solid).map(|_| cell)
    }

    fn step(&self, at: &mut Cell, keys: Keys) -> Outcome {
        let step = STEPS.iter().find(|step| step.0 == keys);
        *at = step.and_then(|(_, x, y)| self.spawn(Cell::new(at.x + x, at.y + y), 0)).unwrap_or(*at);
        match self.0.shape(at.x, at.y) {
            Shape::Hazard => Outcome::Dead,
            _ if self.0.goals.contains(at) => Outcome::Won,
            _ => Outcome::Running,
        }
    }

    fn is_dead(&self, at: &Cell) -> bool {
        self.0.shape(at.x, at.y) == Shape::Hazard
    }

    fn pose(&self, at: &Cell) -> Pose {
        Pose { x: (2 * at.x + 1).into(), y: (2 * at.y + 2).into(), pace: 0, grounded: true, has_footing: true }
    }

    fn moves(&self, _at: &Cell, _detail: u8) -> impl Iterator<Item = (Keys, u32)> {
        STEPS.map(|(keys, ..)| (keys, 1)).into_iter()
    }

    fn bucket(&self, at: &Cell, _detail: u8) -> u64 {
        (at.x as u64) << 32 | at.y as u64
    }
}

/// Every state that it can be in, so this bound is exact.
#[derive(Default)]
struct AllStates {
    cells: HashSet<Cell>,
    outcomes: HashSet<Outcome>,
}

impl Reach for AllStates {
    fn may_win(&self) -> bool {
        self.outcomes.contains(&Outcome::Won)
    }

    fn may_die(&self) -> bool {
        self.outcomes.contains(&Outcome::Dead)
    }

    fn may_touch(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    fn may_stand_on(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }
}

impl Player for Sledge {
    type State = Cell;
    type Game<'a> = Slope<'a>;

    fn enter<'a>(&'a self, level: &'a Level) -> Slope<'a> {
        Slope(level)
    }

    fn appearance(&self) -> Appearance {
        Appearance { hz: 4, tile_size: 2.0, size: [2.0; 2], side_view: false }
    }
}

impl Character for Sledge {
    type Reach = AllStates;

    fn budget(&self) -> u64 {
        100_000
    }

    fn bound(
        game: &Slope,
        from: &Cell,
        _: Precision,
        mut gives_up: impl FnMut(&AllStates) -> bool,
    ) -> Option<AllStates> {
        let (mut all, mut is_given_up) = (AllStates::default(), false);
        flood(&mut [(*from, Outcome::Running)].into(), Next::Nearest, |(at, outcome)| {
            all.outcomes.insert(outcome);
            is_given_up |= gives_up(&all);
            let after = |(keys, _, _)| {
                let mut next = at;
                let outcome = game.step(&mut next, keys);
                (next, outcome)
            };
            (all.cells.insert(at) && outcome == Outcome::Running && !is_given_up).then(|| STEPS.map(after))
        });
        (!is_given_up).then_some(all)
    }
}

const SLEDGE: &dyn Solver = &Sledge;
/// The platformer would fall out of this at once.
const WINDING: &str = "S....\n####.\n.....\n.####\n....G";
const UPHILL: &str = "S#G\n...";

fn prove(text: &str) -> (Level, Verdict) {
    let (level, mut verdict) = (Level::from_text(text).unwrap(), Verdict::default());
    SLEDGE.prove_into(&level, &mut Scratch::default(), &mut verdict);
    (level, verdict)
}

#[test]
fn it_gets_a_witness_that_replays() {
    let (level, verdict) = prove(WINDING);
    let witness = verdict.witness().unwrap();
    assert_eq!(witness.to_string(), "4R 2D 4L 2D 4R");
    let frames: Vec<_> =
        SLEDGE.replay(&level, witness, 0.0).unwrap().map(|it| (it.tick, it.x, it.y, it.outcome)).collect();
    assert_eq!(frames[0], (0, 1.0, 2.0, Outcome::Running));
    assert_eq!(frames[16..], [(16, 9.0, 10.0, Outcome::Won)]);
    assert!(SLEDGE.is_won_by(&level, witness) && !SLEDGE.is_won_by(&level, &"4R 2D 4L 2D 3R".parse().unwrap()));
}

#[test]
fn an_impossible_level_gets_a_cause() {
    let cause = |text| match prove(text).1 {
        Verdict::Impossible(cause) => (cause.kind, cause.at),
        other => panic!("{other:?}"),
    };
    assert_eq!(cause(UPHILL), (CauseKind::Blocked, Some(Cell::new(2, 1))));
    assert_eq!(cause("#####\n#S#G#\n#####"), (CauseKind::Sealed, Some(Cell::new(1, 1))));
}

#[test]
fn its_levels_are_checked_and_surveyed() {
    let (level, verdict) = prove("o####\nS..oG\n#.#^#");
    let (mut audit, scratch) = (Audit::default(), &mut Scratch::default());
    (audit.soft_lock, audit.unreachable_pickup) = (true, true);
    let findings = SLEDGE.audit(&audit, &level, &verdict, scratch).findings;
    let found: Vec<_> = findings.iter().map(|it| (it.kind, it.at, it.proved, it.witness.as_deref())).collect();
    let trap = (FindingKind::SoftLock, Cell::new(1, 2), true, Some("1R 1D"));
    assert_eq!(found, [trap, (FindingKind::UnreachablePickup, Cell::new(0, 0), true, None)]);
    let survey = SLEDGE.survey(&level, &verdict, scratch);
    assert_eq!((survey.reached.len(), survey.traps), (6, vec![Cell::new(1, 2)]));
}

struct EveryThirdUphill;

impl Generator for EveryThirdUphill {
    fn generate_into(&self, seed: Seed, level: &mut Level, _: &mut Scratch) -> Result<(), Error> {
        *level = Level::from_text(if seed.value.is_multiple_of(3) { UPHILL } else { WINDING })?;
        Ok(())
    }
}

#[test]
fn the_verifier_runs_it_like_any_other() {
    let recipe = Recipe::from_solver("sledge", Pipeline::new(EveryThirdUphill), Some(Arc::new(Sledge))).unwrap();
    let results: serde_json::Value = serde_json::from_str(&recipe.verify(1..=300, 2).unwrap().to_json()).unwrap();
    assert_eq!(results["recipes"][0]["verdicts"], serde_json::json!({ "completable": 200, "impossible": 100 }));
    assert_eq!(results["recipes"][0]["causes"]["blocked"]["example"], "no move leads from (2, 1) to (2, 0)");
    assert!(recipe.prover().is_none());
}
