//! The planks and pickups that a character has not been seen to reach, and the bounds that rule them out.

use super::places::Place;
use super::tour::Tour;
use super::visited::Visited;
use crate::decide::{Character, Places, Precision, Reach, Setup};
use crate::play::Game;
use crate::{Finding, Scratch};

pub(super) struct Missed<'a> {
    /// Each with whether it may still be within reach.
    places: Vec<(Place, bool)>,
    /// Only if any is missed.
    visited: Option<Visited<'a>>,
    has_overview: bool,
    has_asked_fine: bool,
}

impl<'a> Missed<'a> {
    pub fn new(game: &'a impl Game, known: Places, is_checked: impl Fn(&Place) -> bool) -> Self {
        let mut missed = Self {
            places: Vec::new(),
            visited: None,
            has_overview: !matches!(known, Places::Unknown),
            has_asked_fine: false,
        };
        let (stood_on, touched, bound) = match known {
            Places::AllReached => return missed,
            Places::Unknown => Default::default(),
            Places::Some { stood_on, touched, bound } => (stood_on, touched, bound),
        };
        let visited = missed.visited.insert(Visited::new(&game.level().grid));
        visited.add(&stood_on, &touched);
        missed
            .places
            .extend(Place::all(game).filter(|it| is_checked(it) && !it.is_visited(visited)).map(|it| (it, true)));
        missed.rule_out(bound.as_deref());
        missed
    }

    fn rule_out(&mut self, reach: Option<&(impl Reach + ?Sized)>) {
        self.places.iter_mut().for_each(|(place, is_doubtful)| *is_doubtful &= place.may_be_reached(reach));
    }

    fn has_doubts(&self) -> bool {
        self.places.iter().any(|(_, is_doubtful)| *is_doubtful)
    }

    pub fn doubtful(&self) -> impl Iterator<Item = Place> {
        self.places.iter().filter(|(_, is_doubtful)| *is_doubtful).map(|(place, _)| place.clone())
    }

    /// What an overview has missed is seldom within reach, so the bounds are asked first.
    pub fn is_worth_a_tour<C: Character>(&mut self, setup: &Setup<C>, scratch: &mut Scratch) -> bool {
        for precision in [Precision::Coarse, Precision::Fine] {
            if self.has_overview && self.has_doubts() {
                self.rule_out(scratch.planning(|scratch| setup.bound(precision, scratch)).as_ref());
                self.has_asked_fine = precision == Precision::Fine;
            }
        }
        self.has_doubts()
    }

    pub fn learn_from<C: Character>(&mut self, tour: Tour<'_, '_, C>) {
        self.places.retain(|(place, _)| !place.is_visited(&tour.visited));
        self.visited.iter_mut().for_each(|visited| visited.join(&tour.visited));
        self.rule_out(tour.reach.as_ref());
    }

    pub fn findings<C: Character>(mut self, setup: &Setup<C>, scratch: &mut Scratch) -> Vec<Finding> {
        if self.has_doubts() && !self.has_asked_fine {
            self.rule_out(setup.bound(Precision::Fine, scratch).as_ref());
        }
        let finding =
            |(place, is_doubtful): &(Place, bool)| place.finding(&setup.game, !is_doubtful, self.visited.as_ref()?);
        self.places.iter().filter_map(finding).collect()
    }
}
