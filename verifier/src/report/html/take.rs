//! A route that the page can play: its line, what it is called, and how it ends.

use maud::{Markup, html};
use tileproof_core::FindingKind;
use tileproof_core::body::Outcome;

use super::album::Drawn;
use super::line;
use crate::examined::FindingRecord;
use crate::picture::{Illustration, Route};

pub(super) struct Take<'a> {
    pub(super) id: String,
    pub(super) route: &'a Route,
    of: &'a Illustration,
    /// What it leads to, unless it is the seed's own route.
    finding: Option<&'a FindingRecord>,
}

impl<'a> Take<'a> {
    /// The seed's witness, or else its best try.
    pub(super) fn own(Drawn { id, illustration }: &Drawn<'a>) -> Option<Self> {
        Some(Self { id: format!("{id}-route"), route: illustration.route.as_ref()?, of: illustration, finding: None })
    }

    /// The way to the finding with this place in the seed's record.
    pub(super) fn way(Drawn { id, illustration }: &Drawn<'a>, index: usize) -> Option<Self> {
        let (route, finding) = (illustration.ways.get(&(index as u64))?, illustration.record.findings.get(index));
        Some(Self { id: format!("{id}-way{index}"), route, of: illustration, finding })
    }

    pub(super) fn all(drawn: &Drawn<'a>) -> impl Iterator<Item = Self> {
        let ways = drawn.illustration.ways.keys().filter_map(|&index| Self::way(drawn, index as usize));
        Self::own(drawn).into_iter().chain(ways)
    }

    pub(super) fn is_witness(&self) -> bool {
        self.finding.is_none() && self.of.record.witness.is_some()
    }

    /// What it is, and what becomes of a body that is still alive at its end.
    fn words(&self) -> (&'static str, &'static str) {
        let leads_to = |kind: FindingKind| self.finding.is_some_and(|finding| finding.kind == kind.name());
        match () {
            () if self.is_witness() => ("The route to the goal", "Reaches the goal"),
            () if leads_to(FindingKind::SoftLock) => ("The way into the trap", "Is trapped"),
            () if leads_to(FindingKind::DeadEnd) => ("The way into the dead end", "Can no longer win"),
            () if leads_to(FindingKind::LostWitness) => ("The earlier witness", "Stops short of the goal"),
            () if self.finding.is_some() => ("The way to the finding", "Gets there"),
            () if self.route.missed_from.is_some() => ("The jump that misses", "Falls short"),
            () => ("The run that got furthest", "Gets no further"),
        }
    }

    fn ending(&self) -> &'static str {
        let is_below = |&place: &[i32; 2]| i64::from(Route::cell_of(place).y) >= i64::from(self.of.size[1]);
        match self.route.outcome.as_deref() {
            _ if self.is_witness() => self.words().1,
            _ if self.route.places.last().is_some_and(is_below) => "Falls out of the map",
            Some(outcome) if outcome == Outcome::Dead.name() => "Dies",
            _ => self.words().1,
        }
    }

    pub(super) fn definition(&self) -> Markup {
        let [before, after] = self.route.before_and_after_the_miss();
        let lines = [("route", before), ("missed", after)].into_iter().filter(|(_, places)| places.len() > 1);
        html! {
            g #(self.id) data-route=(self.json()) transform={ "scale(" (1.0 / f64::from(Route::PARTS_OF_A_CELL)) ")" } {
                @for (name, places) in lines {
                    path #{ (self.id) "-" (name) } .line d=(path(places)) {}
                    use.(name) href={ "#" (self.id) "-" (name) } {}
                }
            }
        }
    }

    /// As `player.js` reads it.
    fn json(&self) -> String {
        let Route { inputs, hz, body, changes, events, .. } = self.route;
        let events = if events.is_empty() && self.is_witness() { &self.of.record.story } else { events };
        let events: Vec<_> =
            events.iter().map(|event| (event.tick, line(&event.message), line(&event.hand()))).collect();
        let mut before = [0; 3];
        let steps = self.route.timed_places().flat_map(|(tick, [x, y])| {
            let now = [tick as i64, x.into(), y.into()];
            let before = std::mem::replace(&mut before, now);
            [0, 1, 2].map(|part| now[part] - before[part])
        });
        let json = serde_json::json!({
            "inputs": inputs, "steps": steps.collect::<Vec<_>>(), "hz": hz, "body": body, "parts": Route::PARTS_OF_A_CELL,
            "changes": changes, "events": events, "title": self.words().0, "ending": self.ending(), "wins": self.is_witness(),
        });
        json.to_string()
    }
}

fn path(places: &[[i32; 2]]) -> String {
    let steps =
        places.array_windows().flat_map(|[from, to]| [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis])));
    format!("M{} {}l{}", places[0][0], places[0][1], steps.map(|step| step.to_string()).collect::<Vec<_>>().join(" "))
}
