//! A fit as a recipe's `[body]` table, with what the trace leaves open in comments.

use tileproof_core::body::{Edge, Edges};

use super::leeway::Told;
use super::space::Knob::{self, *};
use super::{Fit, Setting};

impl Fit {
    /// Round joined rooms, edges that are not given are walls, so with `has_rooms` open ones are written too.
    pub(crate) fn table(&self, has_rooms: bool) -> String {
        let mut text = format!("[body]\nhz = {}\ntile_size = {}\n", self.body.hz, self.body.tile_size);
        if has_rooms || self.body.edges != Edges::default() {
            let Edges { left, right, top, bottom } = self.body.edges;
            let [left, right, top, bottom] =
                [left, right, top, bottom].map(|edge: Edge| format!("{edge:?}").to_lowercase());
            text += &format!("edges = {{ left = {left:?}, right = {right:?}, top = {top:?}, bottom = {bottom:?} }}\n");
        }
        let headings = [
            "The trace tells these.",
            "It only bounds these, so each is a guess. To learn one, record what its line says.",
            "It does not tell these, so they are left as they were. To learn one, record what its line says.",
        ];
        for (group, heading) in headings.into_iter().enumerate() {
            let lines: String = self.settings.iter().filter(|one| one.group() == group).map(Setting::line).collect();
            if !lines.is_empty() {
                text += &format!("\n# {heading}\n{lines}");
            }
        }
        text
    }
}

impl Setting {
    fn group(&self) -> usize {
        match self.told {
            Told::Value | Told::Instant => 0,
            Told::Between(..) => 1,
            Told::Nothing => 2,
        }
    }

    fn line(&self) -> String {
        let (key, lesson) = self.knob.words();
        let told = match self.told {
            Told::Instant => "instant".into(),
            Told::Between(Some(least), Some(most)) => format!("from {least} to {most}: {lesson}"),
            Told::Between(Some(least), None) if self.knob == WallSlideSpeed => {
                format!("off, or at least {least}: {lesson}")
            }
            Told::Between(Some(least), None) => format!("at least {least}: {lesson}"),
            Told::Between(None, Some(most)) => format!("at most {most}: {lesson}"),
            Told::Between(None, None) => format!("another setting could do the same: {lesson}"),
            Told::Nothing => lesson.into(),
            Told::Value => String::new(),
        };
        let was = (self.value != self.was).then(|| format!("was {}", self.was));
        let remarks: Vec<_> = was.into_iter().chain(Some(told).filter(|told| !told.is_empty())).collect();
        let entry = format!("{key} = {}", self.value);
        if remarks.is_empty() { entry + "\n" } else { format!("{entry:<22} # {}\n", remarks.join("; ")) }
    }
}

impl Knob {
    /// Its key, and what a trace must have to tell it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Width => ("width", "a walk into a wall"),
            Height => ("height", "a jump into a ceiling"),
            RunSpeed => ("run_speed", "a long run"),
            GroundAccel => ("ground_accel", "a run from rest"),
            GroundDecel => ("ground_decel", "a turn about from a full run"),
            AirAccel => ("air_accel", "steering in a jump from rest"),
            AirDecel => ("air_decel", "a turn about in a running jump"),
            Gravity => ("gravity", "a full jump"),
            FallGravity => ("fall_gravity", "a jump and its landing"),
            MaxFall => ("max_fall", "the longest fall in your levels"),
            JumpSpeed => ("jump_speed", "a full jump"),
            JumpCut => ("jump_cut", "a jump let go of early"),
            CoyoteTime => ("coyote_time", "presses 1, 2, 3... ticks after running off a ledge"),
            JumpBuffer => ("jump_buffer", "presses 1, 2, 3... ticks before landing"),
            AirJumps => ("air_jumps", "more presses in one jump than the game answers"),
            WallSlideSpeed => ("wall_slide_speed", "a long fall, steering into a wall"),
            WallJumpX => ("wall_jump_x", "a press in the air, at a wall"),
            WallJumpY => ("wall_jump_y", "a press in the air, at a wall"),
            WallJumpLock => ("wall_jump_lock", "steering back after a wall jump"),
            ClimbSpeed => ("climb_speed", "a climb on a ladder"),
            OffsetX | OffsetY => unreachable!("an offset is no setting"),
        }
    }
}
