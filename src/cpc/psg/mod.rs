//! The PSG (programmable sound generator): an AY-3-8912. It has three square-wave channels, which
//! share one noise generator and one volume envelope, and an I/O port that reads the keyboard.
//!
//! Each of those five generators is driven by a divider, which counts ticks of the clock and
//! *fires* when it reaches its period. The emulation jumps from one audible firing to the next, and
//! hands each change of the output level to the resampler.

mod resampler;

pub use resampler::SAMPLE_RATE;

use super::time::Micros;
use resampler::Resampler;

/// The chip divides its 1 MHz clock by 8 before anything counts it.
const TICK: Micros = Micros(8);

// The registers. 0 to 5 hold the three tones' periods.
const NOISE_PERIOD: usize = 6;
pub const MIXER: usize = 7;
const VOLUME_A: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
const IO_PORT: usize = 14;
/// The bits that each register has.
const REGISTER_MASKS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];
/// In the mixer register.
pub const IO_PORT_IS_OUTPUT: u8 = 0x40;
/// In a volume register.
const USES_ENVELOPE: u8 = 0x10;

// The bits of the envelope's shape.
const HOLD: u8 = 1;
const ALTERNATE: u8 = 2;
const ATTACK: u8 = 4;
const CONTINUE: u8 = 8;
const RAMP_STEPS: u8 = 16;

const NOISE_BITS: u32 = 17;
/// The noise is a shift register with feedback from bits 0 and 3, so it can be shifted this many
/// places in one operation.
const NOISE_STRIDE: u64 = 14;

/// The output at each volume, as measured on a chip.
const LEVELS: [f32; 16] = [
    0.0, 0.010, 0.014, 0.021, 0.031, 0.046, 0.064, 0.107, 0.127, 0.205, 0.292, 0.373, 0.493, 0.635,
    0.806, 1.0,
];
/// The stereo mix: A goes left and C right through 10 kΩ, and B goes to both through 22 kΩ.
const SIDE_SHARE: f32 = 22.0 / 32.0;
const MIDDLE_SHARE: f32 = 10.0 / 32.0;

// Indices among the five dividers. 0 to 2 are those of the tones A, B and C.
const NOISE: usize = 3;
const ENVELOPE: usize = 4;

#[derive(Clone)]
pub struct Psg {
    /// The first microsecond that has not been run.
    pub time: Micros,
    pub registers: [u8; 16],
    /// The selected register. A value above 15 deselects the chip.
    pub selected: u8,
    /// The ticks that each divider has counted.
    pub counts: [u32; 5],
    /// The level of each channel's square wave, in bits 0 to 2.
    pub tones: u8,
    /// The noise's shift register, whose bit 0 is its output.
    pub noise: u32,
    /// The envelope's position in two ramps of 16 steps. One that does not repeat stays at 16.
    pub envelope_step: u8,
    resampler: Resampler,
}

impl Default for Psg {
    fn default() -> Self {
        Self {
            time: Micros::ZERO,
            registers: [0; 16],
            selected: 0,
            counts: [0; 5],
            tones: 0,
            noise: 1,
            envelope_step: 0,
            resampler: Resampler::default(),
        }
    }
}

impl Psg {
    pub fn reset(&mut self) {
        *self = Self {
            time: self.time,
            resampler: self.resampler.clone(),
            ..Self::default()
        };
    }

    /// Writes the selected register. Call [`Self::catch_up`] first.
    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        let Some(mask) = REGISTER_MASKS.get(register) else {
            return;
        };
        self.registers[register] = value & mask;
        if register == ENVELOPE_SHAPE {
            (self.counts[ENVELOPE], self.envelope_step) = (0, 0);
        }
    }

    /// Reads the selected register, or returns `None` if the chip is deselected. `pins` is what the
    /// keyboard puts on the I/O port.
    pub fn read(&self, pins: u8) -> Option<u8> {
        let register = usize::from(self.selected);
        let value = *self.registers.get(register)?;
        let Some(port) = register.checked_sub(IO_PORT) else {
            return Some(value);
        };
        // Register 15 is a second I/O port, which has no pins on the 8912.
        let pins = if port == 0 { pins } else { 0xFF };
        let is_output = self.registers[MIXER] & IO_PORT_IS_OUTPUT << port != 0;
        Some(if is_output { value & pins } else { pins })
    }

    pub fn catch_up(&mut self, now: Micros, samples: Option<&mut Vec<[i16; 2]>>) {
        if now <= self.time {
            return;
        }
        let (mut tick, last_tick) = (self.time / TICK, now / TICK);
        let periods = self.periods();
        if let Some(samples) = samples {
            let audible = self.audible_dividers();
            self.resampler.resume(self.time, self.level(), samples);
            loop {
                let dividers = (0..periods.len()).filter(|&divider| audible[divider]);
                let wait = dividers
                    .map(|d| ticks_left(self.counts[d], periods[d]))
                    .min();
                let Some(wait) = wait.filter(|wait| tick + wait <= last_tick) else {
                    break;
                };
                self.advance(wait, &periods);
                tick += wait;
                self.resampler.step(TICK * tick, self.level(), samples);
            }
            self.resampler.emit(now, samples);
        }
        self.advance(last_tick - tick, &periods);
        self.time = now;
    }

    /// Each divider's period, in ticks. A register that holds 0 acts as 1.
    fn periods(&self) -> [u32; 5] {
        let r = &self.registers;
        let word = |low: usize| u32::from(u16::from_le_bytes([r[low], r[low + 1]])).max(1);
        let noise = u32::from(r[NOISE_PERIOD]).max(1);
        [
            word(0),
            word(2),
            word(4),
            2 * noise,
            2 * word(ENVELOPE_PERIOD),
        ]
    }

    /// Which dividers can change the output by firing, with the registers as they are.
    fn audible_dividers(&self) -> [bool; 5] {
        let mut audible = [false; 5];
        for channel in 0..3 {
            let volume = self.registers[VOLUME_A + channel];
            let off = self.registers[MIXER] >> channel;
            audible[channel] = volume != 0 && off & 1 == 0;
            audible[NOISE] |= volume != 0 && off & 8 == 0;
            audible[ENVELOPE] |= volume & USES_ENVELOPE != 0;
        }
        audible
    }

    /// Advances the tones, the noise and the envelope by this many ticks.
    #[inline]
    fn advance(&mut self, ticks: u64, periods: &[u32; 5]) {
        let mut fired = |divider: usize| divide(&mut self.counts[divider], periods[divider], ticks);
        for channel in 0..3 {
            self.tones ^= (fired(channel) as u8 & 1) << channel;
        }
        let (mut shifts, steps) = (fired(NOISE), fired(ENVELOPE));
        while shifts > 0 {
            let stride = shifts.min(NOISE_STRIDE) as u32;
            let feedback = (self.noise ^ self.noise >> 3) & ((1 << stride) - 1);
            self.noise = self.noise >> stride | feedback << (NOISE_BITS - stride);
            shifts -= u64::from(stride);
        }
        let step = u64::from(self.envelope_step) + steps;
        self.envelope_step = if self.envelope_repeats() {
            step as u8 % (2 * RAMP_STEPS)
        } else {
            step.min(RAMP_STEPS.into()) as u8
        };
    }

    fn envelope_repeats(&self) -> bool {
        self.registers[ENVELOPE_SHAPE] & (CONTINUE | HOLD) == CONTINUE
    }

    pub fn envelope_volume(&self) -> u8 {
        let shape = self.registers[ENVELOPE_SHAPE];
        let second_ramp = self.envelope_step >= RAMP_STEPS;
        let rising = (shape & ATTACK != 0) != (second_ramp && shape & ALTERNATE != 0);
        let step = self.envelope_step % RAMP_STEPS;
        if second_ramp && !self.envelope_repeats() {
            15 * u8::from(rising && shape & CONTINUE != 0)
        } else if rising {
            step
        } else {
            15 - step
        }
    }

    /// The left and right output levels, from 0 to 1.
    #[inline]
    fn level(&self) -> [f32; 2] {
        let mixer = self.registers[MIXER];
        let noise = if self.noise & 1 == 0 { 0 } else { 7 };
        // A set bit of the mixer disables a tone or the noise, which then counts as high.
        let open = (self.tones | mixer) & (noise | mixer >> 3);
        let [a, b, c] = [0, 1, 2].map(|channel| {
            let volume = match self.registers[VOLUME_A + channel] {
                _ if open >> channel & 1 == 0 => 0,
                fixed @ ..USES_ENVELOPE => fixed,
                _ => self.envelope_volume(),
            };
            LEVELS[usize::from(volume)]
        });
        [a, c].map(|side| side * SIDE_SHARE + b * MIDDLE_SHARE)
    }
}

/// The ticks until a divider fires. If its period was set below its count, it fires at the next.
#[inline(always)]
fn ticks_left(count: u32, period: u32) -> u64 {
    period.saturating_sub(count).max(1).into()
}

/// Advances a divider by `ticks`, and returns the number of times that it fired.
#[inline(always)]
fn divide(count: &mut u32, period: u32, ticks: u64) -> u64 {
    let Some(after_first) = ticks.checked_sub(ticks_left(*count, period)) else {
        *count += ticks as u32;
        return 0;
    };
    let period = u64::from(period);
    if after_first < period {
        *count = after_first as u32;
        return 1;
    }
    *count = (after_first % period) as u32;
    1 + after_first / period
}
