//! Keeping what is seen and heard: screenshots, GIF films and WAV sound.

use crate::cpc::{self, FRAME_MICROS, Frame, SAMPLE_RATE};
use crate::diagnostic::Diagnostic;
use crate::files::{Kind, Outputs};
use crate::media::picture;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

/// One frame in this many becomes an image, since viewers slow down a GIF with shorter delays.
const FRAMES_PER_IMAGE: u64 = 2;
const MICROS_PER_DELAY: u64 = 10_000;
/// How far the encoder may fall behind before the machine waits for it.
const BACKLOG: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Monitor {
    #[default]
    Colour,
    Green,
}

impl Monitor {
    /// The red, green and blue of each hardware colour.
    pub fn palette(self) -> [[u8; 3]; 32] {
        std::array::from_fn(|colour| match self {
            Self::Colour => cpc::rgb(colour as u8),
            Self::Green => {
                // The firmware numbers the colours by their brightness on this monitor, from 0 to 26.
                let level = u16::from(picture::from_hardware(colour as u8));
                [2, 9, 3].map(|step| (step * (level + 2)) as u8)
            }
        })
    }
}

/// The first of `dedale-001`, `dedale-002`… that the current folder has with none of these
/// extensions. It is given the first of them.
pub fn free_name(extensions: &[&str]) -> PathBuf {
    let outputs = Outputs::default();
    let is_free = |stem: &PathBuf| {
        (extensions.iter()).all(|end| outputs.allows(&stem.with_extension(end), Kind::New))
    };
    let mut stems = (1u32..).map(|number| format!("dedale-{number:03}").into());
    (stems.find(is_free).unwrap_or_default()).with_extension(extensions[0])
}

/// Writes a file of a [`free_name`]. Returns what to tell the user.
pub fn keep(extension: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let path = free_name(&[extension]);
    Outputs::default().write(&path, Kind::New, bytes)?;
    Ok(format!("wrote {}", path.display()))
}

/// A WAV file of the samples, in 16-bit stereo.
///
/// # Panics
/// Beyond the format's 4 GB.
pub fn wav(samples: &[[i16; 2]]) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut bytes, format).and_then(|mut writer| {
        for chunk in samples.as_flattened().chunks(SAMPLE_RATE as usize) {
            let mut buffer = writer.get_i16_writer(chunk.len() as u32);
            chunk.iter().for_each(|&sample| buffer.write_sample(sample));
            buffer.flush()?;
        }
        writer.finalize()
    });
    written.expect("sound can be written to memory");
    bytes.into_inner()
}

/// A GIF that is being encoded, in a thread so that the machine keeps its pace.
pub struct Film {
    images: SyncSender<Frame>,
    encoder: JoinHandle<Vec<u8>>,
    frames: u64,
}

impl Film {
    pub fn start(monitor: Monitor) -> Self {
        let (images, inbox) = mpsc::sync_channel(BACKLOG);
        let encode = move || encode(inbox.into_iter(), monitor).expect("memory takes any film");
        Self {
            images,
            encoder: thread::spawn(encode),
            frames: 0,
        }
    }

    /// Adds a frame. Call it for every frame, though only some become images.
    pub fn add(&mut self, frame: &Frame) {
        if self.frames.is_multiple_of(FRAMES_PER_IMAGE) {
            // If the encoder has failed, `finish` says so.
            let _ = self.images.send(frame.clone());
        }
        self.frames += 1;
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn finish(self) -> Vec<u8> {
        drop(self.images);
        self.encoder.join().expect("the encoder does not panic")
    }
}

/// Encodes a GIF. Each image holds only the rows that changed, and lasts until the next change.
fn encode(
    images: impl Iterator<Item = Frame>,
    monitor: Monitor,
) -> Result<Vec<u8>, gif::EncodingError> {
    let (width, height) = (Frame::WIDTH as u16, 2 * Frame::HEIGHT as u16);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, monitor.palette().as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let delays = |images: u64| images * FRAMES_PER_IMAGE * FRAME_MICROS / MICROS_PER_DELAY;
    let (mut shown, mut pending) = (None::<Frame>, None::<gif::Frame>);
    for (index, image) in (0..).zip(images) {
        let row = |frame: &'_ Frame, row: usize| {
            frame.pixels()[row * Frame::WIDTH..][..Frame::WIDTH].to_vec()
        };
        let differs = |&at: &usize| {
            shown
                .as_ref()
                .is_none_or(|shown| row(shown, at) != row(&image, at))
        };
        if let Some((top, bottom)) = (0..Frame::HEIGHT)
            .find(differs)
            .zip((0..Frame::HEIGHT).rfind(differs))
        {
            let rows = (top..=bottom).flat_map(|at| row(&image, at).repeat(2));
            let next = gif::Frame {
                top: 2 * top as u16,
                width,
                height: 2 * (bottom + 1 - top) as u16,
                buffer: rows.collect(),
                ..gif::Frame::default()
            };
            (pending.replace(next).iter()).try_for_each(|done| encoder.write_frame(done))?;
        }
        if let Some(pending) = &mut pending {
            pending.delay =
                (pending.delay).saturating_add((delays(index + 1) - delays(index)) as u16);
        }
        shown = Some(image);
    }
    pending
        .iter()
        .try_for_each(|last| encoder.write_frame(last))?;
    encoder.into_inner()
}
