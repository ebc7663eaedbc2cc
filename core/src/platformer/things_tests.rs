//! Among things too, every state that the real body reaches must lie in a set of the model.

use std::sync::Arc;

use super::relaxed::ReachedAmong;
use crate::decide::search::{Target, search};
use crate::decide::{Audit, Precision, Reach, Solver};
use crate::make::dice::Dice;
use crate::platformer::body::{Body, Game, Inputs, Outcome, State};
use crate::platformer::cases::{EDGES, Family, LADDERS, PLAIN, PLANKS, RAMPS, WALL_JUMPS, WILD};
use crate::platformer::prover::Prover;
use crate::play::{Player, Verdict};
use crate::things::cases::rules;
use crate::things::{Equipped, Playing, Rules, ThingsGame, Wardrobe, WithThings};
use crate::{Cell, FindingKind, Level, Scratch, Thing};

const EVERY_THING: &str = "kkDDKqQl_!rruu1$$&j";

struct Case {
    player: Equipped<Prover>,
    level: Level,
}

fn equipped(body: &Body, air_jumps_with_boots: u32, rules: &Arc<Rules>) -> Equipped<Prover> {
    let mut booted = body.settings().clone();
    booted.air_jumps = air_jumps_with_boots;
    let outfits = [body.clone(), Body::new(&booted).unwrap()].map(|body| Prover::new(body).with_budget(60_000)).into();
    Equipped { wardrobe: Wardrobe { outfits, changes: vec![vec![1], vec![1]] }, rules: Arc::clone(rules) }
}

impl Case {
    fn new(family: Family, glyphs: &str, dice: &mut Dice) -> Self {
        let (body, mut level, count) = (dice.body(family), dice.level(family), dice.number(2, 8));
        dice.strew(&mut level, glyphs, count);
        Self { player: equipped(&body, dice.one_of(&[0, 1, 2]), &dice.rules()), level }
    }
}

/// Lets random play and then the search look for a tick that `is_denied`. Gives the state after it.
fn find(
    game: &ThingsGame<Prover>,
    start: &Playing<State>,
    dice: &mut Dice,
    is_denied: impl FnMut(&Playing<State>, Outcome) -> bool,
) -> Option<String> {
    struct Watch<F>(F, Option<String>);
    impl<F: FnMut(&Playing<State>, Outcome) -> bool> Target<Playing<State>> for Watch<F> {
        fn is_reached(&mut self, state: &Playing<State>, outcome: Outcome) -> bool {
            self.1 = self.1.take().or_else(|| self.0(state, outcome).then(|| format!("{outcome:?} in {state:?}")));
            self.1.is_some()
        }
    }
    let (mut watch, mut visited) = (Watch(is_denied, None), vec![start.clone()]);
    for _ in 0..120 {
        let (mut state, mut keys) = (visited[dice.number(0, visited.len() - 1)].clone(), dice.keys());
        for _ in 0..40 {
            keys = if dice.chance(15) { dice.keys() } else { keys };
            let outcome = game.step_plainly(&mut state, keys);
            if watch.is_reached(&state, outcome) || outcome != Outcome::Running {
                break;
            }
            visited.push(state.clone());
        }
    }
    search(game, start, &mut watch, 4000, &mut Inputs::default(), &mut Scratch::default());
    watch.1
}

/// Plays random cases against the model of what `weaken` makes of each. Gives the escapes, and how many were refuted.
fn play(family: Family, glyphs: &str, cases: u32, weaken: fn(&mut Case)) -> (Vec<String>, u32) {
    let (mut escapes, mut refuted, mut bounded) = (Vec::new(), 0, 0);
    for seed in Dice::seeds(cases) {
        let (dice, mut modelled) = (&mut Dice::new(seed), Case::new(family, glyphs, &mut Dice::new(seed)));
        let case = Case::new(family, glyphs, dice);
        weaken(&mut modelled);
        let (game, model) = (case.player.enter(&case.level), modelled.player.enter(&modelled.level));
        let (Ok(start), Ok(modelled_start)) = (game.start(0), model.start(0)) else { continue };
        let precision = dice.one_of(&[Precision::Coarse, Precision::Fine]);
        let Some(reach) = ReachedAmong::explore(&model, &modelled_start, precision, |_| false) else { continue };
        let is_denied = |state: &Playing<State>, outcome| match outcome {
            Outcome::Running => !reach.holds(state) || !reach.may_touch(game.cell_of(state)),
            Outcome::Won => !reach.may_win(),
            Outcome::Dead => !reach.may_die(),
        };
        let (level, body) = (&case.level, case.player.wardrobe.outfits[0].body().settings());
        escapes.extend(
            find(&game, &start, dice, is_denied)
                .map(|escape| format!("seed {seed}: {escape}\n{}{:?}\n{body:?}", level.to_text(), level.things)),
        );
        (refuted, bounded) = (refuted + u32::from(!reach.may_win()), bounded + 1);
    }
    assert!(bounded > cases / 2, "most cases should be within the model's limits");
    (escapes, refuted)
}

macro_rules! soundness_tests {
    ($($name:ident: $family:expr,)*) => {$(
        #[test]
        fn $name() {
            let (escapes, refuted) = play($family, EVERY_THING, 100, |_| ());
            assert!(escapes.is_empty(), "the body left the model in {} cases, first with {}", escapes.len(), escapes[0]);
            assert!(refuted >= 20, "only {refuted} cases were refuted");
        }
    )*};
}

soundness_tests! {
    the_model_covers_things_on_plain_ground: PLAIN,
    the_model_covers_things_among_ramps: RAMPS,
    the_model_covers_things_among_planks: PLANKS,
    the_model_covers_things_with_wall_jumps: WALL_JUMPS,
    the_model_covers_things_among_ladders: LADDERS,
    the_model_covers_things_at_the_edges: EDGES,
    the_model_covers_things_for_wild_bodies: WILD,
}

#[test]
fn a_model_with_weakened_things_is_caught() {
    fn rename(case: &mut Case, from: &str, to: &str) {
        case.level.things.iter_mut().filter(|thing| thing.name == from).for_each(|thing| thing.name = to.to_owned());
    }
    type Weakening = (&'static str, &'static str, fn(&mut Case));
    let weakenings: [Weakening; 5] = [
        ("boots that do nothing", "j", |case| {
            case.player.wardrobe.outfits[1] = case.player.wardrobe.outfits[0].clone()
        }),
        ("no portals", "1", |case| case.level.things.clear()),
        ("levers that only set", "lru", |case| rename(case, "lever", "plate")),
        ("gates that want another item", "qQ", |case| rename(case, "gate", "keyhole")),
        ("walls that never open", "_u", |case| rename(case, "plate", "trip")),
    ];
    for (name, glyphs, weaken) in weakenings {
        assert!(!play(PLAIN, glyphs, 40, weaken).0.is_empty(), "a model with {name} passed for sound");
    }
}

#[test]
fn witnesses_win_and_proved_dead_ends_hold() {
    let (mut completable, mut proved) = (0, 0);
    for seed in Dice::seeds(200) {
        let (dice, scratch, mut verdict) = (&mut Dice::new(seed), &mut Scratch::default(), Verdict::default());
        let Case { player, level } = Case::new(dice.one_of(&[PLAIN, PLANKS, EDGES]), EVERY_THING, dice);
        let (solver, game) =
            (WithThings::new(player.wardrobe.clone(), Arc::clone(&player.rules)), player.enter(&level));
        solver.prove_into(&level, scratch, &mut verdict);
        let Some(witness) = verdict.witness() else { continue };
        assert!(player.is_won_by(&level, witness), "seed {seed}");
        completable += 1;
        let findings = solver.audit(&Audit { dead_end: true, ..Audit::default() }, &level, &verdict, scratch).findings;
        for finding in findings.iter().filter(|finding| finding.kind == FindingKind::DeadEnd && finding.proved) {
            let (mut state, inputs) =
                (game.start(0).unwrap(), finding.witness.as_ref().unwrap().parse::<Inputs>().unwrap());
            assert!(inputs.keys().all(|keys| game.step_plainly(&mut state, keys) == Outcome::Running), "seed {seed}");
            assert_eq!(find(&game, &state, dice, |_, outcome| outcome == Outcome::Won), None, "seed {seed}");
            proved += 1;
        }
    }
    assert!(completable >= 20 && proved >= 5, "{completable} completable, with {proved} dead ends proved");
}

#[test]
fn a_box_that_dips_into_a_shut_door_meets_nothing_under_it() {
    let mut level = Level::from_text("......\nS./^.G\n######").unwrap();
    level.things.push(Thing::new("door", Cell::new(3, 1)));
    assert!(equipped(&Body::default(), 0, &rules(&[], false)).is_won_by(&level, &"90R".parse().unwrap()));
}
