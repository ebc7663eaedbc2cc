//! A run, told by the things that it meets: key, door, lever, goal.

use super::board::{Board, Effect, Keep, Parts, Progress};
use super::game::Equipped;
use crate::Level;
use crate::play::{Change, Event, Game, Inputs, Outcome, Player, Story};

/// "the `door` at (3, 1)"
pub(crate) fn placed(board: &Board, part: u32) -> String {
    let at = board.parts[part as usize].rect.corner();
    match board.effect(part) {
        Effect::Goal => format!("the goal at {at}"),
        _ => format!("the `{}` at {at}", board.name_of(part)),
    }
}

/// What a character does with a part, which leaves it with `progress`.
pub(crate) fn deed(board: &Board, part: u32, progress: &Progress) -> String {
    let (thing, rules) = (placed(board, part), board.rules);
    match board.effect(part) {
        Effect::Door { item, .. } => format!("spends a `{}` on {thing}", rules.items[item]),
        Effect::Gate { item } => format!("passes {thing} with a `{}`", rules.items[item]),
        Effect::Wall { .. } | Effect::Only(_) => format!("passes {thing}"),
        Effect::Gift { .. } => format!("takes {thing}"),
        Effect::Switch { bit, .. } => {
            let verb = if progress.contains(bit) { "sets" } else { "clears" };
            format!("{verb} `{}` with {thing}", rules.flags[bit as usize])
        }
        Effect::Portal(to) => format!("goes through {thing} to {}", to.corner()),
        Effect::Goal => format!("reaches {thing}"),
    }
}

struct Teller<'a> {
    board: &'a Board<'a>,
    story: Story,
    /// The gifts and barriers, each with whether it is there.
    shown: Vec<(u32, bool)>,
}

impl Teller<'_> {
    fn tell(&mut self, tick: u64, parts: &[u32], progress: &Progress) {
        let board = self.board;
        for &part in parts {
            let counts = board.rules.items.iter().enumerate().map(|(item, name)| (name, board.in_hand(progress, item)));
            self.story.events.push(Event {
                tick,
                thing: board.name_of(part).to_owned(),
                rect: board.parts[part as usize].rect,
                deed: deed(board, part, progress),
                hand: counts.filter(|(_, count)| *count > 0).map(|(name, count)| (name.clone(), count)).collect(),
            });
        }
    }

    fn note_changes(&mut self, tick: u64, progress: &Progress) {
        for (part, was_there) in &mut self.shown {
            let is_there = match self.board.effect(*part) {
                Effect::Gift { bit, .. } => !progress.contains(bit),
                _ => !self.board.is_open(progress, *part),
            };
            if std::mem::replace(was_there, is_there) != is_there {
                self.story.changes.push(Change { tick, thing: self.board.parts[*part as usize].thing, is_there });
            }
        }
    }
}

pub(crate) fn story<P: Player>(player: &Equipped<P>, level: &Level, inputs: &Inputs) -> Story {
    let game = player.enter_keeping(level, Keep::All);
    let (Some((mut state, acted)), board) = (level.spawn.and_then(|at| game.appear(at, 0)), &game.board) else {
        return Story::default();
    };
    let shown = board.those(|effect| effect.is_barrier() || matches!(effect, Effect::Gift { .. }));
    let mut teller = Teller { board, story: Story::default(), shown: shown.map(|part| (part, true)).collect() };
    teller.tell(0, &acted, &state.situation.progress);
    teller.note_changes(0, &state.situation.progress);
    let (mut outcome, mut overlapped) = (game.outcome_at_start(&state), Parts::new());
    for (tick, keys) in (1..).zip(inputs.keys()) {
        if outcome != Outcome::Running {
            break;
        }
        let acted;
        (outcome, acted) = game.tick(&mut state, keys, true);
        let before = std::mem::replace(&mut overlapped, board.in_rect(game.covered(&state.own)));
        let progress = &state.situation.progress;
        // A gate of several cells is passed once.
        let is_new = |part: u32| !before.iter().any(|&other| board.name_of(other) == board.name_of(part));
        let passed = overlapped.iter().copied().find(|&part| {
            matches!(board.effect(part), Effect::Gate { .. } | Effect::Only(_))
                && board.is_open(progress, part)
                && is_new(part)
        });
        let goal =
            overlapped.iter().copied().find(|&part| outcome == Outcome::Won && board.effect(part) == Effect::Goal);
        teller.tell(tick, &passed.into_iter().chain(acted.iter().copied()).chain(goal).collect::<Parts>(), progress);
        if !acted.is_empty() {
            teller.note_changes(tick, progress);
        }
    }
    teller.story
}
