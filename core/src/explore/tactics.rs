//! What a run sets out to do, and the inputs of each of its legs.

use std::collections::VecDeque;

use super::areas::{Areas, Pick};
use super::controls::Held;
use super::dice::Dice;
use super::engine::Point;
use super::guide::Guide;
use super::odds::{Odds, Yield};
use super::session::{GameSettings, Step};
use super::steering::{Manner, Steering, pull_of};

/// Where a run starts. `None` is a place that has just been reached much sooner than before.
const PICKS: [Option<Pick>; 9] = [
    Some(Pick::NewestPlace),
    Some(Pick::AnyCell),
    Some(Pick::LeastWornCell),
    Some(Pick::LeastWornBlock),
    Some(Pick::LeastWornProgress),
    Some(Pick::FurthestFromTheStart),
    None,
    Some(Pick::TowardsTheGoal),
    Some(Pick::NearestToTheGoal),
];
const PICK_WEIGHTS: [f64; 9] = [1.8, 1.4, 6.8, 1.4, 7.4, 14.0, 0.55, 7.4, 1.5];
const PICKS_WITHOUT_A_GUIDE: usize = 7;
const PICK_EAGERNESS: f64 = 0.96;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Anywhere,
    /// The way that the route to here was going.
    Onwards,
    /// Towards the least worn of the blocks around.
    Outwards,
    /// Inputs that made a find elsewhere, a little changed.
    AsBefore,
    AlongTheGuide,
}

const AIMS: [Aim; 5] = [Aim::Anywhere, Aim::Onwards, Aim::Outwards, Aim::AsBefore, Aim::AlongTheGuide];
const AIM_WEIGHTS: [f64; 5] = [1.0, 2.7, 2.4, 0.9, 4.7];
const AIM_EAGERNESS: f64 = 2.2;
const PULL: f64 = 3.6;
const PULL_OF_THE_GUIDE: f64 = 2.2;
/// The guide is followed as if at this share of the usual speed, looking so many cells ahead.
const PACE_ALONG_THE_GUIDE: f64 = 0.65;
const LOOK_AHEAD: f64 = 4.7;
const AROUND: [[f64; 2]; 8] =
    [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];

/// A leg's inputs are remembered if it lived and made so many finds.
const WORTH_REPEATING: f64 = 1.2;
const MAX_REMEMBERED: usize = 1024;

pub(super) struct Tactic {
    pick: usize,
    aim: usize,
    manners: Vec<Manner>,
    /// For [`Aim::Onwards`].
    pub heading: [f64; 2],
}

impl Tactic {
    pub(super) fn pick(&self) -> Option<Pick> {
        PICKS[self.pick]
    }
}

pub(super) struct Tactics<'a> {
    settings: &'a GameSettings,
    guide: Option<&'a Guide<'a>>,
    pub steering: Steering,
    picks: Odds,
    aims: Odds,
    /// The newest first.
    remembered: VecDeque<Vec<Held>>,
}

impl<'a> Tactics<'a> {
    pub(super) fn new(settings: &'a GameSettings, guide: Option<&'a Guide<'a>>) -> Self {
        let picks = if guide.is_some() { PICKS.len() } else { PICKS_WITHOUT_A_GUIDE };
        Self {
            settings,
            guide,
            steering: Steering::new(settings),
            picks: Odds::new(PICK_WEIGHTS.into_iter().take(picks), PICK_EAGERNESS),
            aims: Odds::new(AIM_WEIGHTS.into_iter().take(AIMS.len() - usize::from(guide.is_none())), AIM_EAGERNESS),
            remembered: VecDeque::new(),
        }
    }

    pub(super) fn choose(&self, dice: &mut Dice) -> Tactic {
        Tactic {
            pick: self.picks.choose(dice),
            aim: self.aims.choose(dice),
            manners: self.steering.manners(dice),
            heading: [0.0; 2],
        }
    }

    /// The inputs of a leg that follows the step `last`.
    pub(super) fn inputs(
        &self,
        tactic: &Tactic,
        last: Step,
        ticks: usize,
        areas: &Areas,
        dice: &mut Dice,
    ) -> Vec<Held> {
        let draw = |pull: &dyn Fn(usize) -> [f64; 2], dice: &mut Dice| {
            self.steering.draw(last.held, ticks, &tactic.manners, pull, dice)
        };
        let heading = match (AIMS[tactic.aim], self.guide) {
            (Aim::Onwards, _) => tactic.heading,
            (Aim::Outwards, _) => self.outwards(last.point, areas, dice),
            (Aim::AlongTheGuide, Some(guide)) => return draw(&self.along(guide, last.point, ticks), dice),
            (Aim::Anywhere | Aim::AsBefore | Aim::AlongTheGuide, _) => [0.0; 2],
        };
        let (pull, is_a_repeat) =
            (pull_of(heading, PULL), AIMS[tactic.aim] == Aim::AsBefore && !self.remembered.is_empty());
        let mut inputs = draw(&|_| pull, dice);
        if is_a_repeat {
            inputs.iter_mut().zip(self.recall(dice)).for_each(|(input, held)| *input = held);
        }
        inputs
    }

    fn outwards(&self, from: Point, areas: &Areas, dice: &mut Dice) -> [f64; 2] {
        let reach = 1.7 * self.settings.cell;
        let wear = |[x, y]: [f64; 2]| {
            areas.wear_at(self.settings, Point { x: from.x + x * reach, y: from.y + y * reach, ..from })
        };
        AROUND[dice.weighted(&AROUND.map(|way| 1.0 / (1.0 + wear(way))))]
    }

    fn along(&self, guide: &Guide<'_>, from: Point, ticks: usize) -> impl Fn(usize) -> [f64; 2] + use<> {
        let cells_a_tick = PACE_ALONG_THE_GUIDE / self.steering.ticks_a_cell();
        let cells: Vec<_> = guide
            .way_from(self.settings.cell_of(from))
            .take((ticks as f64 * cells_a_tick + LOOK_AHEAD) as usize + 2)
            .collect();
        move |tick| {
            let done = tick as f64 * cells_a_tick;
            let (here, ahead) = (
                cells[(done as usize).min(cells.len().saturating_sub(2))],
                cells[((done + LOOK_AHEAD) as usize).min(cells.len() - 1)],
            );
            pull_of([f64::from(ahead.x - here.x), f64::from(ahead.y - here.y)], PULL_OF_THE_GUIDE)
        }
    }

    /// With a few ticks added or dropped.
    fn recall(&self, dice: &mut Dice) -> Vec<Held> {
        let mut inputs = self.remembered[dice.of_any_size(self.remembered.len() as u32) as usize - 1].clone();
        let (at, count) = (dice.below(inputs.len() as u32) as usize, dice.of_any_size(4) as usize);
        if dice.chance(0.5) {
            inputs.drain(at..inputs.len().min(at + count));
        } else {
            inputs.splice(at..at, std::iter::repeat_n(inputs[at], count));
        }
        inputs
    }

    /// `survived` has the leg's inputs, if it did.
    pub(super) fn learn(&mut self, tactic: &Tactic, brought: Yield, survived: Option<&[Held]>) {
        self.picks.learn(tactic.pick, brought);
        self.aims.learn(tactic.aim, brought);
        if AIMS[tactic.aim] != Aim::AsBefore {
            self.steering.learn(&tactic.manners, brought);
        }
        if let Some(inputs) = survived.filter(|_| brought.finds >= WORTH_REPEATING) {
            self.remembered.push_front(inputs.to_vec());
            self.remembered.truncate(MAX_REMEMBERED);
        }
    }
}
