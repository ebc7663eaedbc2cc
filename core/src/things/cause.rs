//! Names the thing that makes a level impossible, and why it stays shut. Nothing here decides a verdict.

use super::board::{Board, Effect};
use super::rules::Need;
use super::story::placed;
use crate::map::flood::{Links, Next, flood, neighbours};
use crate::play::{Cause, CauseKind};
use crate::{Cell, Shape};

/// How many things in a row a cause may blame on the next.
const LONGEST_CHAIN: usize = 3;

struct Inquiry<'a> {
    board: &'a Board<'a>,
    is_touched: &'a dyn Fn(Cell) -> bool,
    terrain_cause: &'a dyn Fn(&[Cell], &str) -> Cause,
}

/// Why a level is impossible for a character that gets no further than `is_touched`. `terrain_cause` says what keeps
/// it from some cells if no thing does; it is also told what to call them.
pub(crate) fn blame(
    board: &Board,
    is_touched: &dyn Fn(Cell) -> bool,
    terrain_cause: &dyn Fn(&[Cell], &str) -> Cause,
) -> Cause {
    let terrain_cause =
        &|targets: &[Cell], what: &str| with_failed_portal(board, is_touched, terrain_cause(targets, what));
    let (inquiry, goals) = (Inquiry { board, is_touched, terrain_cause }, &board.level.goals);
    if !board.rules.goal.anywhere && !goals.iter().any(|&goal| is_touched(goal)) {
        return match inquiry.obstacle(goals) {
            Some(part) => inquiry.blame_obstacle(part),
            None => inquiry.with_missed_help(terrain_cause(goals, "goal")),
        };
    }
    let needed = || board.items.iter().enumerate().filter_map(|(item, it)| Some((item, it.need?)));
    let Some((item, need)) = needed().find(|&(item, need)| inquiry.is_lacking(item, need)).or_else(|| needed().next())
    else {
        return inquiry.with_missed_help(terrain_cause(goals, "goal"));
    };
    let name = &board.rules.items[item];
    let amount = match need {
        Need::All => "every".to_owned(),
        Need::Count(1) => "a".to_owned(),
        Need::Count(count) => count.to_string(),
    };
    let gifts = inquiry.gifts(item);
    let (at, why) = match gifts.iter().find(|&&gift| !inquiry.is_met(gift)) {
        _ if matches!(need, Need::Count(count) if gifts.len() < count as usize) => (
            None,
            format!(
                "the level has {}",
                if gifts.is_empty() { "none".to_owned() } else { format!("only {}", gifts.len()) }
            ),
        ),
        Some(&gift) if inquiry.is_lacking(item, need) => {
            (Some(gift), inquiry.whereabouts(gift, gifts.len(), &mut Vec::new()))
        }
        _ => (gifts.first().copied(), inquiry.cannot_be_brought(item, "to it")),
    };
    let at = at.map(|part| inquiry.cell(part)).or(goals.first().copied());
    Cause::new(CauseKind::MissingItem, at, format!("the goal needs {amount} `{name}`, and {why}"))
}

fn with_failed_portal(board: &Board, is_touched: &dyn Fn(Cell) -> bool, mut cause: Cause) -> Cause {
    let failed = (0..).zip(&board.parts).find_map(|(index, part)| match part.effect {
        Effect::Portal(to) if part.rect.cells().any(is_touched) && !to.cells().any(is_touched) => {
            Some((index, to.corner()))
        }
        _ => None,
    });
    if let Some((portal, to)) = failed {
        cause.message += &format!("; {} leads to {to}, where there is no safe room to stand", placed(board, portal));
    }
    cause
}

impl Inquiry<'_> {
    fn cells(&self, part: u32) -> Vec<Cell> {
        self.board.parts[part as usize].rect.cells().collect()
    }

    fn cell(&self, part: u32) -> Cell {
        self.board.parts[part as usize].rect.corner()
    }

    fn is_met(&self, part: u32) -> bool {
        self.board.parts[part as usize].rect.cells().any(self.is_touched)
    }

    fn gifts(&self, of: usize) -> Vec<u32> {
        self.board.those(|effect| matches!(effect, Effect::Gift { item, .. } if item == of)).collect()
    }

    /// Whether too few of an item's gifts can even be touched.
    fn is_lacking(&self, item: usize, need: Need) -> bool {
        let gifts = self.gifts(item);
        let met = gifts.iter().filter(|&&gift| self.is_met(gift)).count();
        met < if let Need::Count(count) = need { count as usize } else { gifts.len() }
    }

    /// The barrier or one-way thing at which a way from `targets` first meets what is touched.
    fn obstacle(&self, targets: &[Cell]) -> Option<u32> {
        let (board, grid) = (self.board, &self.board.level.grid);
        let mut portals_to = Links::new(grid.cells().len());
        for (index, part) in board.parts.iter().enumerate() {
            if let Effect::Portal(to) = part.effect {
                grid.index(to.x, to.y).into_iter().for_each(|cell| portals_to.add(cell, index));
            }
        }
        let (mut is_seen, mut found) = (vec![false; grid.cells().len()], None);
        flood(&mut targets.iter().copied().collect(), Next::Nearest, |cell: Cell| {
            let index = grid.index(cell.x, cell.y).filter(|&index| !is_seen[index] && found.is_none())?;
            is_seen[index] = true;
            if (self.is_touched)(cell) || [Shape::Solid, Shape::Hazard].contains(&board.level.shape(cell.x, cell.y)) {
                return None;
            }
            let is_one_way = |part: &u32| matches!(board.effect(*part), Effect::Only(_));
            let own = board.at(cell).find(|part| board.effect(*part).is_obstacle());
            let mut touched = neighbours(cell).into_iter().filter(|&next| (self.is_touched)(next));
            found = touched.find_map(|next| own.or_else(|| board.at(next).find(is_one_way)));
            Some(neighbours(cell).into_iter().chain(portals_to.from(index).map(|portal| self.cell(portal as u32))))
        });
        found
    }

    fn blame_obstacle(&self, part: u32) -> Cause {
        let (thing, at) = (placed(self.board, part), Some(self.cell(part)));
        let why = self.why_shut(part, &mut vec![part]);
        match self.board.effect(part) {
            Effect::Only(_) => Cause::new(CauseKind::WrongWay, at, format!("{thing} is in the way: {why}")),
            // It has been named.
            _ if why.ends_with(&thing) => Cause::new(CauseKind::Locked, at, why),
            _ => Cause::new(CauseKind::Locked, at, format!("{thing} stays shut: {why}")),
        }
    }

    /// `chain` holds the obstacles that have been named.
    fn why_shut(&self, part: u32, chain: &mut Vec<u32>) -> String {
        let (board, rules) = (self.board, self.board.rules);
        let (openers, lack) = match board.effect(part) {
            Effect::Door { item, .. } | Effect::Gate { item } => {
                (self.gifts(item), format!("the level has no `{}`", rules.items[item]))
            }
            Effect::Wall { bit: flag, solid_when } => {
                let opens = |effect| matches!(effect, Effect::Switch { bit, value } if bit == flag && value != Some(solid_when));
                let verb = if solid_when { "clears" } else { "sets" };
                (board.those(opens).collect(), format!("nothing in the level {verb} `{}`", rules.flags[flag as usize]))
            }
            Effect::Only(way) => {
                let words = [((0, -1), "up"), ((1, 0), "right"), ((0, 1), "down")];
                return format!("it only leads {}", words.iter().find(|it| it.0 == way).map_or("left", |it| it.1));
            }
            Effect::Gift { .. } | Effect::Switch { .. } | Effect::Portal(_) | Effect::Goal => {
                (Vec::new(), String::new())
            }
        };
        match (openers.iter().find(|&&opener| !self.is_met(opener)), board.effect(part)) {
            (_, Effect::Wall { bit, solid_when: true }) => {
                let flag = &rules.flags[bit as usize];
                format!(
                    "every way to it sets `{flag}`, and {}",
                    if openers.is_empty() { &lack } else { "none clears it in time" }
                )
            }
            _ if openers.is_empty() => lack,
            (Some(&opener), _) => {
                let before = if openers.iter().any(|&other| self.is_met(other)) {
                    "what can be reached is not enough, and "
                } else {
                    ""
                };
                format!("{before}{}", self.whereabouts(opener, openers.len(), chain))
            }
            (None, Effect::Door { item, .. } | Effect::Gate { item }) => self.cannot_be_brought(item, "here"),
            (None, _) => {
                format!("{} can be reached, but no way leads back that leaves it open", placed(board, openers[0]))
            }
        }
    }

    /// Where a gift or a switch is that is never touched. It is one `of` so many.
    fn whereabouts(&self, part: u32, of: usize, chain: &mut Vec<u32>) -> String {
        let (board, name, at) = (self.board, self.board.name_of(part), self.cell(part));
        let thing = if of == 1 { format!("the only `{name}`, at {at},") } else { placed(board, part) };
        if self.cells(part).iter().all(|cell| board.level.shape(cell.x, cell.y) == Shape::Solid) {
            return format!("{thing} is inside a wall");
        }
        let Some(obstacle) = self.obstacle(&self.cells(part)) else {
            return format!(
                "{thing} is out of reach: {}",
                (self.terrain_cause)(&self.cells(part), &format!("`{name}`"))
            );
        };
        let is_same = |other: &u32| {
            *other == obstacle
                || (matches!(board.effect(obstacle), Effect::Door { .. })
                    && board.effect(*other) == board.effect(obstacle))
        };
        if let Some(&named) = chain.iter().find(|other| is_same(other)) {
            return format!("{thing} lies behind {}", placed(board, named));
        }
        chain.push(obstacle);
        let why =
            if chain.len() <= LONGEST_CHAIN { format!("; {}", self.why_shut(obstacle, chain)) } else { String::new() };
        format!("{thing} lies behind {}{why}", placed(board, obstacle))
    }

    /// For an item of which enough can be touched.
    fn cannot_be_brought(&self, item: usize, where_to: &str) -> String {
        let (board, gifts) = (self.board, self.gifts(item));
        let takes_it = |effect| matches!(effect, Effect::Door { item: taken, .. } if taken == item);
        let (name, door) = (&board.rules.items[item], board.those(takes_it).find(|&door| self.is_met(door)));
        match (door, &gifts[..]) {
            (Some(door), [_]) => format!("the only `{name}` is spent on {} first", placed(board, door)),
            (Some(door), _) => {
                format!("the level's {} are spent first, on doors such as {}", gifts.len(), placed(board, door))
            }
            (None, &[only]) => {
                format!("the only `{name}`, at {}, can be reached but not brought {where_to}", self.cell(only))
            }
            (None, _) => format!("they can be reached, but no one run brings them {where_to}"),
        }
    }

    /// An ability, or a switch that makes a floor, may be what the terrain was meant to be crossed with.
    fn with_missed_help(&self, mut cause: Cause) -> Cause {
        let may_help = |effect| matches!(effect, Effect::Gift { ability: Some(_), .. } | Effect::Switch { .. });
        if let Some(part) = self.board.those(may_help).find(|&part| !self.is_met(part)) {
            cause.message += &format!("; {} might help, but cannot be reached", placed(self.board, part));
        }
        cause
    }
}
