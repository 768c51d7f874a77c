//! The host's sound card.

use super::sound::{self, Drain, Feed};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The card is asked to take its samples this many times a second.
const PERIODS_A_SECOND: u32 = 50;

pub struct Speaker {
    pub feed: Feed,
    lost: Arc<AtomicBool>,
    stream: Option<cpal::Stream>,
}

impl Speaker {
    pub fn open() -> Result<Self, cpal::Error> {
        // Without a card, ALSA prints a page of its own on the terminal.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
        let offered = device.default_output_config()?;
        let start = match offered.sample_format() {
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::I32 => Self::start::<i32>,
            _ => Self::start::<f32>,
        };
        let short_periods = StreamConfig {
            buffer_size: BufferSize::Fixed(offered.sample_rate() / PERIODS_A_SECOND),
            ..offered.config()
        };
        start(&device, short_periods).or_else(|_| start(&device, offered.config()))
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
    ) -> Result<Self, cpal::Error> {
        let (feed, mut drain) = sound::pipe(config.sample_rate);
        let channels = usize::from(config.channels);
        let lost = Arc::new(AtomicBool::new(false));
        let report = Arc::clone(&lost);
        let stream = device.build_output_stream(
            config,
            move |buffer: &mut [T], _| fill(buffer, channels, &mut drain),
            move |error| {
                use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
                if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
                    report.store(true, Ordering::Relaxed);
                }
            },
            None,
        )?;
        stream.play()?;
        Ok(Self {
            feed,
            lost,
            stream: Some(stream),
        })
    }

    /// Moves to whichever card is now the default, if this one was unplugged.
    pub fn recover(&mut self) {
        if self.lost.load(Ordering::Relaxed) {
            // A broken stream's thread would spin.
            drop(self.stream.take());
            if let Ok(speaker) = Self::open() {
                *self = speaker;
            }
        }
    }
}

fn fill<T: SizedSample + FromSample<f32>>(buffer: &mut [T], channels: usize, drain: &mut Drain) {
    let samples = drain.take(buffer.len() / channels);
    for (slots, [left, right]) in buffer.chunks_mut(channels).zip(samples) {
        slots.fill(T::EQUILIBRIUM);
        match slots {
            [first, second, ..] => {
                (*first, *second) = (T::from_sample(left), T::from_sample(right))
            }
            mono => mono.fill(T::from_sample((left + right) / 2.0)),
        }
    }
}
