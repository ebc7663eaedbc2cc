//! One seed's dealings with a game: requests go out in batches, and answers are checked and counted.

use super::controls::{Controls, Held};
use super::engine::{Answer, Answers, Engine, Fault, Point, Progress, Request};
use crate::play::Outcome;
use crate::{Cell, Digest};

/// A longer play is cut into several, since a game's time-out is for one answer.
const MAX_PLAY_TICKS: usize = 256;

/// What a recipe says of a game.
#[derive(Clone, Debug)]
pub struct GameSettings {
    /// Its buttons.
    pub controls: Controls,
    /// About the character's size, in the game's units.
    pub cell: f64,
    /// How many ticks may be played in search of a verdict.
    pub ticks: u64,
}

impl GameSettings {
    /// The cell that holds a point.
    pub fn cell_of(&self, point: Point) -> Cell {
        let [x, y] = self.square_of(point, 1.0);
        Cell::new(x, y)
    }

    /// The same for squares with a side of so many cells.
    pub(super) fn square_of(&self, point: Point, cells: f64) -> [i32; 2] {
        const FAR: f64 = (1 << 29) as f64;
        [point.x, point.y].map(|place| (place / (self.cell * cells)).floor().clamp(-FAR, FAR) as i32)
    }
}

/// One tick: the buttons held in it, and where it left the character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The buttons.
    pub held: Held,
    /// The character afterwards.
    pub point: Point,
}

/// Some inputs, as they played from the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// Tick 0.
    pub start: Point,
    /// Each tick that was played.
    pub steps: Vec<Step>,
    /// How it stands after the last.
    pub outcome: Outcome,
}

impl Run {
    /// The buttons of each tick.
    pub fn inputs(&self) -> Vec<Held> {
        inputs_of(&self.steps)
    }

    /// Where it is after each tick, from tick 0.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        std::iter::once(self.start).chain(self.steps.iter().map(|step| step.point))
    }

    pub(super) fn end(&self) -> Point {
        self.steps.last().map_or(self.start, |step| step.point)
    }
}

pub(super) fn inputs_of(steps: &[Step]) -> Vec<Held> {
    steps.iter().map(|step| step.held).collect()
}

/// It ends with the shorter of the two.
pub(super) fn steps_of<'a>(inputs: &'a [Held], path: &'a [Point]) -> impl Iterator<Item = Step> + 'a {
    inputs.iter().zip(path).map(|(&held, &point)| Step { held, point })
}

/// Where an answer will be among those of the batch.
pub(super) type Ticket = usize;

/// A game that has started on a seed.
pub struct Session<'a> {
    engine: &'a mut dyn Engine,
    pub(super) settings: &'a GameSettings,
    /// The answer to the first `Start`.
    pub(super) first: Answer,
    pub(super) can_save: bool,
    ticks: u64,
    batch: Vec<Request>,
    /// For each ticket, how many answers make it up.
    pieces: Vec<usize>,
    answers: Answers,
    /// How the game stands now, and in each slot.
    outcome: Outcome,
    slots: Vec<Outcome>,
    /// Since the last start, with the batch counted in. The first holds that start.
    slots_in_use: u32,
    is_at_start: bool,
    /// Each `Start` empties the slots, so those who hold one watch this.
    pub(super) starts: u64,
}

impl<'a> Session<'a> {
    /// Starts the game.
    pub fn open(engine: &'a mut dyn Engine, settings: &'a GameSettings) -> Result<Self, Fault> {
        let mut session = Self {
            engine,
            settings,
            first: Answer::default(),
            can_save: false,
            ticks: 0,
            batch: Vec::new(),
            pieces: Vec::new(),
            answers: Answers::default(),
            outcome: Outcome::Running,
            slots: Vec::new(),
            slots_in_use: 0,
            is_at_start: false,
            starts: 0,
        };
        session.start();
        session.first = session.send()?.swap_remove(0);
        session.can_save = session.answers.can_save;
        Ok(session)
    }

    pub(super) fn is_remote(&self) -> bool {
        self.engine.is_remote()
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Of the answer to `Start`, for a game that shows no level. Locks store it, so the encoding never changes.
    pub fn digest(&self) -> Digest {
        let (Answer { outcome, state, path: _ }, Point { x, y, progress }) = (&self.first, self.origin());
        let mut hasher = blake3::Hasher::new();
        hasher.update(b"tileproof start 1\n");
        // Adding 0 turns -0.0 into 0.0.
        hasher.update(&(x + 0.0).to_le_bytes()).update(&(y + 0.0).to_le_bytes());
        hasher.update(&self.answers.progress(progress).0).update(&state.unwrap_or_default());
        Digest(hasher.update(outcome.name().as_bytes()).finalize().into())
    }

    /// Plays `inputs` from a start that nothing else has followed.
    pub fn replay(&mut self, inputs: &[Held]) -> Result<Run, Fault> {
        let is_untouched = self.starts == 1 && self.is_at_start && self.slots_in_use == 0;
        let (started, played) = ((!is_untouched).then(|| self.start()), self.play(inputs));
        let answers = self.send()?;
        let (start, played) = (started.map_or(&self.first, |started| &answers[started]), &answers[played]);
        let outcome = if inputs.is_empty() { start.outcome } else { played.outcome };
        Ok(Run { start: start.path[0], steps: steps_of(inputs, &played.path).collect(), outcome })
    }

    /// A point's progress, cut short if it is very long.
    pub fn progress(&self, point: Point) -> &str {
        self.answers.progress_name(point.progress)
    }

    /// A run of another session, whose progress at each tick is given by name, in this one's numbers.
    pub(super) fn renumbered(&mut self, run: &Run, progress: &[Progress]) -> Run {
        let mut run = run.clone();
        let points = std::iter::once(&mut run.start).chain(run.steps.iter_mut().map(|step| &mut step.point));
        points.zip(progress).for_each(|(point, progress)| point.progress = self.answers.number(progress.clone()));
        run
    }

    pub(super) fn progress_along(&self, run: &Run) -> Vec<Progress> {
        run.points().map(|point| self.answers.progress(point.progress)).collect()
    }

    pub(super) fn progress_count(&self) -> usize {
        self.answers.progress_count()
    }

    /// `(24, 48.5) with progress "key"`
    pub(super) fn describe(&self, point: Point) -> String {
        let [x, y] =
            [point.x, point.y].map(|units| if units.abs() < 1e15 { units.to_string() } else { format!("{units:e}") });
        match self.progress(point) {
            "" => format!("({x}, {y})"),
            progress => format!("({x}, {y}) with progress {progress:?}"),
        }
    }

    /// Where the character starts.
    pub(super) fn origin(&self) -> Point {
        self.first.path[0]
    }

    /// Slots are handed out from 0 up, so that a game can keep them in a list. Save in it before taking another.
    pub(super) fn new_slot(&mut self) -> u32 {
        self.slots_in_use += 1;
        self.slots.resize(self.slots.len().max(self.slots_in_use as usize), Outcome::Running);
        self.slots_in_use - 1
    }

    /// By the quickest way. Unless nothing has been saved since the last start, that keeps all slots.
    pub(super) fn go_to_start(&mut self) {
        if self.slots_in_use > 0 {
            return self.load(0);
        }
        if !self.is_at_start {
            self.start();
        }
        if self.can_save {
            let slot = self.new_slot();
            self.save(slot);
        }
    }

    pub(super) fn start(&mut self) -> Ticket {
        (self.starts, self.slots_in_use, self.is_at_start) = (self.starts + 1, 0, true);
        self.batch.push(Request::Start);
        self.pieces.push(1);
        self.pieces.len() - 1
    }

    pub(super) fn play(&mut self, inputs: &[Held]) -> Ticket {
        self.is_at_start &= inputs.is_empty();
        self.batch.extend(inputs.chunks(MAX_PLAY_TICKS).map(|piece| Request::Play(piece.to_vec())));
        self.pieces.push(inputs.len().div_ceil(MAX_PLAY_TICKS));
        self.pieces.len() - 1
    }

    pub(super) fn save(&mut self, slot: u32) {
        self.batch.push(Request::Save(slot));
    }

    pub(super) fn load(&mut self, slot: u32) {
        self.batch.push(Request::Load(slot));
    }

    /// Sends the batch. Tickets are places in what comes back.
    pub(super) fn send(&mut self) -> Result<Vec<Answer>, Fault> {
        self.engine.ask(&self.batch, &mut self.answers)?;
        self.check()?;
        self.batch.clear();
        let mut answers = self.answers.list.drain(..);
        let join = |whole: Answer, piece: Answer| match piece.path[..] {
            [] => whole,
            _ => Answer { path: [whole.path, piece.path].concat(), ..piece },
        };
        let whole = |count| answers.by_ref().take(count).reduce(join).unwrap_or_default();
        Ok(self.pieces.drain(..).map(whole).collect())
    }

    fn check(&mut self) -> Result<(), Fault> {
        let mut answers = self.answers.list.iter();
        let ticks_before = self.ticks;
        for request in &self.batch {
            let asked = match request {
                Request::Save(slot) => {
                    self.slots[*slot as usize] = self.outcome;
                    continue;
                }
                Request::Load(slot) => {
                    self.outcome = self.slots[*slot as usize];
                    continue;
                }
                Request::Start => None,
                Request::Play(inputs) => Some(inputs.len()),
            };
            let answer = answers.next().ok_or_else(|| Fault::bad_answer("a request was not answered"))?;
            check_answer(asked, self.outcome, answer).map_err(Fault::bad_answer)?;
            self.outcome = answer.outcome;
            self.ticks += asked.map_or(0, |_| answer.path.len() as u64);
        }
        // A game that is over whenever it starts must still use up its budget.
        self.ticks += u64::from(self.ticks == ticks_before && self.starts > 1);
        Ok(())
    }
}

/// `asked` is the ticks of a `Play`, or nothing for a `Start`.
fn check_answer(asked: Option<usize>, before: Outcome, answer: &Answer) -> Result<(), String> {
    let (given, outcome) = (answer.path.len(), answer.outcome.name());
    if let Some(point) = answer.path.iter().find(|point| !(point.x.is_finite() && point.y.is_finite())) {
        return Err(format!("a position is ({}, {}); x and y must be finite", point.x, point.y));
    }
    let Some(asked) = asked else {
        return if given == 1 { Ok(()) } else { Err(format!("the `path` of `start` has {given} points, not 1")) };
    };
    if before != Outcome::Running && (given > 0 || answer.outcome != before) {
        Err(format!("after `{}`, a `play` must give an empty `path` and the same `outcome`", before.name()))
    } else if before == Outcome::Running && given == 0 && answer.outcome != before {
        Err(format!(
            "`play` gave `{outcome}` with an empty `path`, in a game that was running; `start` and `load` must bring back the outcome too"
        ))
    } else if given > asked || (given < asked && answer.outcome == Outcome::Running) {
        Err(format!(
            "`play` was asked for {asked} ticks, and gave `{outcome}` with a `path` of {given}; give one point for each tick played"
        ))
    } else {
        Ok(())
    }
}
