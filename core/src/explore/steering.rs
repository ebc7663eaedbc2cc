//! Draws inputs. It learns which buttons take the character which way, and how they are best held.

use super::controls::Held;
use super::dice::Dice;
use super::engine::Point;
use super::odds::{Odds, Yield};
use super::session::{GameSettings, Step};

/// A group draws a button anew after about so many ticks, where a cell takes five.
const HOLDS: [f64; 5] = [1.0, 2.0, 5.0, 16.0, 60.0];
const HOLD_WEIGHTS: [f64; 5] = [2.7, 1.0, 1.3, 0.43, 0.53];
const HOLD_EAGERNESS: f64 = 2.8;
/// The weight of a habit against none: to hold nothing or a button, in a group of one button or of several.
const HABIT_OF_REST: [f64; 2] = [0.4, 0.089];
const HABIT_OF_A_BUTTON: [f64; 2] = [0.18, 2.4];
const HABIT_IN_TURNS: f64 = 0.2;
const HABIT_EAGERNESS: f64 = 3.7;
/// A habit makes its choice so many times as likely.
const FORCE_OF_HABIT: f64 = 6.6;
const FORCE_OF_HABIT_IN_TURNS: f64 = 1.5;
/// The weight of holding nothing against that of a button, in the same two kinds of group.
const REST: [f64; 2] = [0.19, 0.14];
/// The chance that a group draws anew in a leg's first tick.
const CHANGE_AT_ONCE: f64 = 0.82;
const FIRMEST_PULL: f64 = 12.0;

/// How one group of buttons is used throughout a run. Each is an option of the group's [`Odds`].
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// The choice that it favours. One past the last is for none.
    habit: usize,
    hold: usize,
}

struct Group {
    choices: Vec<Held>,
    /// For each choice, the ticks for which it was held and the cells moved in them.
    effects: Vec<(f64, [f64; 2])>,
    habits: Odds,
    holds: Odds,
}

impl Group {
    fn choice_in(&self, held: Held) -> usize {
        self.choices.iter().position(|choice| choice.0 & held.0 != 0).unwrap_or(0)
    }

    fn kind(&self) -> usize {
        usize::from(self.choices.len() > 2)
    }
}

pub(super) struct Steering {
    groups: Vec<Group>,
    cell: f64,
    is_turn_based: bool,
    /// The ticks in which the character moved, and by how many cells.
    moved: (f64, f64),
}

impl Steering {
    pub(super) fn new(settings: &GameSettings) -> Self {
        let is_turn_based = settings.controls.is_turn_based();
        let group = |choices: &Vec<Held>| {
            let kind = usize::from(choices.len() > 2);
            let habit = |choice: &Held| match choice.0 {
                _ if is_turn_based => HABIT_IN_TURNS,
                0 => HABIT_OF_REST[kind],
                _ => HABIT_OF_A_BUTTON[kind],
            };
            Group {
                choices: choices.clone(),
                effects: vec![(8.0, [0.0; 2]); choices.len()],
                habits: Odds::new(choices.iter().map(habit).chain([1.0]), HABIT_EAGERNESS),
                holds: Odds::new(
                    HOLD_WEIGHTS.into_iter().take(if is_turn_based { 2 } else { HOLDS.len() }),
                    HOLD_EAGERNESS,
                ),
            }
        };
        Self {
            groups: settings.controls.groups().iter().map(group).collect(),
            cell: settings.cell,
            is_turn_based,
            moved: (4.0, 1.0),
        }
    }

    /// How long the character usually takes to move by its own size. Other times are reckoned in this.
    pub(super) fn ticks_a_cell(&self) -> f64 {
        (self.moved.0 / self.moved.1).clamp(1.0, 64.0)
    }

    /// 1 where a cell takes five ticks. A slower game holds its buttons longer, but not in proportion.
    pub(super) fn slowness(&self) -> f64 {
        (self.ticks_a_cell() / 5.0).sqrt()
    }

    pub(super) fn watch(&mut self, mut from: Point, steps: &[Step]) {
        for &Step { held, point } in steps {
            let [x, y] = [point.x - from.x, point.y - from.y].map(|units| (units / self.cell).clamp(-1.0, 1.0));
            let length = (x * x + y * y).sqrt();
            (from, self.moved) = (point, (self.moved.0 + f64::from(length > 0.0), self.moved.1 + length));
            for group in &mut self.groups {
                let choice = group.choice_in(held);
                let (ticks, sum) = &mut group.effects[choice];
                (*ticks, *sum) = (*ticks + 1.0, [sum[0] + x, sum[1] + y]);
            }
        }
    }

    /// One for each group.
    pub(super) fn manners(&self, dice: &mut Dice) -> Vec<Manner> {
        self.groups
            .iter()
            .map(|group| Manner { habit: group.habits.choose(dice), hold: group.holds.choose(dice) })
            .collect()
    }

    pub(super) fn learn(&mut self, manners: &[Manner], brought: Yield) {
        for (group, manner) in self.groups.iter_mut().zip(manners) {
            group.habits.learn(manner.habit, brought);
            group.holds.learn(manner.hold, brought);
        }
    }

    /// Inputs that follow on from `held`. `pull` gives each tick's heading, whose length is how strongly it counts.
    pub(super) fn draw(
        &self,
        held: Held,
        ticks: usize,
        manners: &[Manner],
        pull: impl Fn(usize) -> [f64; 2],
        dice: &mut Dice,
    ) -> Vec<Held> {
        let (mut inputs, mut weights) = (vec![Held(0); ticks], Vec::new());
        for (group, manner) in self.groups.iter().zip(manners) {
            let (mut choice, hold) = (group.choice_in(held), HOLDS[manner.hold]);
            let change = 1.0 / if self.is_turn_based { hold } else { 1.0 + (hold - 1.0) * self.slowness() };
            let mut weighed_for = None;
            for (tick, input) in inputs.iter_mut().enumerate() {
                if dice.chance(if tick > 0 {
                    change
                } else if self.is_turn_based {
                    1.0
                } else {
                    CHANGE_AT_ONCE
                }) {
                    if weighed_for.replace(pull(tick)) != weighed_for {
                        self.weigh(group, manner.habit, pull(tick), &mut weights);
                    }
                    choice = dice.weighted(&weights);
                }
                input.0 |= group.choices[choice].0;
            }
        }
        inputs
    }

    fn weigh(&self, group: &Group, habit: usize, pull: [f64; 2], weights: &mut Vec<f64>) {
        let along =
            |(ticks, sum): &(f64, [f64; 2])| (sum[0] * pull[0] + sum[1] * pull[1]) / ticks * self.ticks_a_cell();
        weights.clear();
        weights.extend(group.effects.iter().map(|effect| libm::exp(along(effect).clamp(-30.0, 30.0))));
        weights[0] *= if self.is_turn_based { 1.0 } else { REST[group.kind()] };
        if let Some(weight) = weights.get_mut(habit) {
            *weight *= if self.is_turn_based { FORCE_OF_HABIT_IN_TURNS } else { FORCE_OF_HABIT };
        }
    }

    /// Inputs that make straight for a point, with few changes.
    pub(super) fn head_for(&self, from: Point, to: Point, ticks: usize, dice: &mut Dice) -> Vec<Held> {
        let hold = |dice: &mut Dice| if self.is_turn_based { 0 } else { HOLDS.len() - 1 - dice.below(3) as usize };
        let manner = |group: &Group| Manner {
            habit: if self.is_turn_based { group.choices.len() } else { 0 },
            hold: hold(dice),
        };
        let (manners, pull) =
            (self.groups.iter().map(manner).collect::<Vec<_>>(), pull_of([to.x - from.x, to.y - from.y], FIRMEST_PULL));
        self.draw(Held(0), ticks, &manners, |_| pull, dice)
    }

    pub(super) fn at_random(&self, ticks: usize, dice: &mut Dice) -> Vec<Held> {
        self.draw(Held(0), ticks, &self.manners(dice), |_| [0.0; 2], dice)
    }
}

/// `way`, at the length `strength`.
pub(super) fn pull_of(way: [f64; 2], strength: f64) -> [f64; 2] {
    let length = (way[0] * way[0] + way[1] * way[1]).sqrt();
    if length.is_normal() { way.map(|part| part / length * strength) } else { [0.0; 2] }
}
