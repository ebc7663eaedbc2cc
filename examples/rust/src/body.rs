//! How the player moves. Speeds are in 256ths of a pixel a tick, and stay under a tile so that no wall is skipped.

use crate::pad::Pad;
use crate::scene::Scene;
use crate::shape::{Cell, PIXEL, Rect, TILE};

const RUN_SPEED: i32 = 320;
const GROUND_GRIP: i32 = 44;
const AIR_GRIP: i32 = 26;
const GRAVITY: i32 = 56;
const FALL_SPEED: i32 = 720;
const JUMP_SPEED: i32 = 830;
const SPRING_SPEED: i32 = 1400;
const DASH_SPEED: i32 = 800;
/// `DASH_SPEED` over the root of two.
const SLANTED_DASH_SPEED: i32 = 566;
const DASH_TICKS: u8 = 10;
const COYOTE_TICKS: u8 = 5;
/// A wall jump cannot be steered for this long, which keeps a single wall from being climbed.
const KICK_TICKS: u8 = 10;

#[derive(Clone)]
pub struct Body {
    pub rect: Rect,
    pub dashes: u8,
    speed: [i32; 2],
    facing: i32,
    on_ground: bool,
    /// The lift underfoot.
    riding: Option<usize>,
    /// True on the way up from a jump, which letting go cuts short.
    jumping: bool,
    coyote_left: u8,
    dash_left: u8,
    kick_left: u8,
    last_pad: Pad,
}

impl Body {
    /// A body 6 px square, at the bottom of `cell`.
    pub fn new(cell: Cell) -> Self {
        Self {
            rect: Rect::of_cell(cell).grown(-PIXEL, -PIXEL).moved(0, PIXEL),
            dashes: 1,
            speed: [0, 0],
            facing: 1,
            on_ground: false,
            riding: None,
            jumping: false,
            coyote_left: 0,
            dash_left: 0,
            kick_left: 0,
            last_pad: Pad::default(),
        }
    }

    pub fn step(&mut self, pad: Pad, scene: &mut Scene) {
        if pad.dash && !self.last_pad.dash && self.dashes > 0 && self.dash_left == 0 {
            self.start_dash(pad.aim());
        }
        if self.dash_left == 0 {
            self.steer(pad.aim()[0]);
            if pad.jump && !self.last_pad.jump {
                self.try_jump(scene);
            }
            self.fall(pad.jump);
        }
        self.travel(scene);
        self.count_down();
        self.last_pad = pad;
    }

    /// Leaves a spring.
    pub fn bounce(&mut self) {
        self.speed = [self.speed[0].clamp(-RUN_SPEED, RUN_SPEED), -SPRING_SPEED];
        self.dashes = 1;
        self.dash_left = 0;
        self.coyote_left = 0;
        self.jumping = false;
    }

    fn start_dash(&mut self, aim: [i32; 2]) {
        let aim = if aim == [0, 0] { [self.facing, 0] } else { aim };
        let speed = if aim.contains(&0) { DASH_SPEED } else { SLANTED_DASH_SPEED };
        self.speed = aim.map(|part| part * speed);
        self.dashes -= 1;
        self.dash_left = DASH_TICKS;
        self.kick_left = 0;
        self.jumping = false;
    }

    fn steer(&mut self, side: i32) {
        if self.kick_left > 0 {
            return;
        }
        if side != 0 {
            self.facing = side;
        }
        let grip = if self.on_ground { GROUND_GRIP } else { AIR_GRIP };
        self.speed[0] += (side * RUN_SPEED - self.speed[0]).clamp(-grip, grip);
    }

    fn try_jump(&mut self, scene: &Scene) {
        if self.coyote_left == 0 {
            let is_wall = |side: &i32| scene.blocks(self.rect.moved(side * PIXEL, 0));
            let Some(wall) = [-1, 1].into_iter().find(is_wall) else { return };
            self.facing = -wall;
            self.speed[0] = -wall * RUN_SPEED;
            self.kick_left = KICK_TICKS;
        }
        self.speed[1] = -JUMP_SPEED;
        self.coyote_left = 0;
        self.jumping = true;
    }

    fn fall(&mut self, jump_held: bool) {
        self.jumping &= self.speed[1] < 0;
        let pull = if self.jumping && !jump_held { 3 * GRAVITY } else { GRAVITY };
        self.speed[1] = FALL_SPEED.min(self.speed[1] + pull);
    }

    fn travel(&mut self, scene: &mut Scene) {
        let carried = self.riding.take().map_or([0, 0], |lift| {
            let [before, now] = scene.lift(lift);
            [now.left - before.left, now.top - before.top]
        });
        let feet_before = self.rect.bottom;
        self.on_ground = false;
        self.move_across(self.speed[0] + carried[0], scene);
        self.move_down(self.speed[1] + carried[1], scene);
        for lift in 0..scene.room.lifts.len() {
            let [before, now] = scene.lift(lift);
            if feet_before <= before.top && self.rect.bottom >= now.top && self.rect.shares_columns(now) {
                self.land(now.top);
                self.riding = Some(lift);
            }
        }
    }

    fn move_across(&mut self, distance: i32, scene: &Scene) {
        self.rect = self.rect.moved(distance, 0);
        if scene.blocks(self.rect) {
            let back =
                if distance > 0 { -self.rect.right.rem_euclid(TILE) } else { (-self.rect.left).rem_euclid(TILE) };
            self.rect = self.rect.moved(back, 0);
            self.speed[0] = 0;
        }
    }

    fn move_down(&mut self, distance: i32, scene: &mut Scene) {
        let next_floor = self.rect.bottom + (-self.rect.bottom).rem_euclid(TILE);
        self.rect = self.rect.moved(0, distance);
        if self.rect.bottom > next_floor {
            // Counted, not searched, so that every tile underfoot starts to crumble.
            let soles = Rect { top: next_floor, ..self.rect };
            if soles.cells().filter(|&cell| scene.tread(cell)).count() > 0 {
                self.land(next_floor);
            }
        } else if distance < 0 && scene.blocks(self.rect) {
            self.rect = self.rect.moved(0, (-self.rect.top).rem_euclid(TILE));
            self.speed[1] = 0;
        }
    }

    fn land(&mut self, floor: i32) {
        self.rect = self.rect.moved(0, floor - self.rect.bottom);
        self.speed[1] = 0;
        self.on_ground = true;
    }

    fn count_down(&mut self) {
        if self.dash_left == 1 {
            self.speed = self.speed.map(|part| part / 2);
        }
        self.dash_left = self.dash_left.saturating_sub(1);
        self.kick_left = self.kick_left.saturating_sub(1);
        self.coyote_left = if self.on_ground { COYOTE_TICKS } else { self.coyote_left.saturating_sub(1) };
        if self.on_ground && self.dash_left == 0 {
            self.dashes = 1;
        }
    }
}
