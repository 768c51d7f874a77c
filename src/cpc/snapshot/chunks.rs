//! Our own chunks of an SNA file, for the state that its header has no place for.
//!
//! Each chunk starts with a version byte, and one function here lists its fields. Those functions
//! define the format: to change one, raise the version and keep reading the old one.

use super::codec::{Codec, Coded};
use crate::{
    cpc::{
        Machine,
        fdc::{
            seek::Seek,
            transfer::{Event, Transfer},
        },
        time::Micros,
        video::{
            crtc::{ADDRESS_MASK, FrameEnd, Vsync, VsyncDelay},
            gate_array::{BLANKED_LINES, LONGEST_HSYNC},
            monitor::{LINE_PIXELS, LONGEST_FRAME, LONGEST_LINE},
        },
    },
    media::{
        FormatError,
        dsk::{SectorId, sector_size},
        sna::Chunk,
    },
};

const VERSION: u8 = 1;
/// The latest clock that a file may hold: some two thousand years of T-states, which is still too
/// few to overflow the arithmetic.
const LATEST_CLOCK: u64 = 1 << 58;

type Fields = fn(&mut Codec, &mut Machine) -> Coded;

/// The chunk with the clock comes first, since the others store times relative to it.
const CHUNKS: [(&str, Fields); 5] = [
    ("DDZ8", processor),
    ("DDVI", video),
    ("DDAY", sound),
    ("DDFD", disc_controller),
    ("DDCR", crtc_latches),
];

pub fn save(machine: &Machine) -> Vec<Chunk> {
    let mut machine = machine.clone();
    let chunks = CHUNKS.map(|(name, fields)| {
        let mut data = vec![VERSION];
        fields(&mut Codec::Writing(&mut data), &mut machine).expect("every choice is listed");
        let name = std::array::from_fn(|index| name.as_bytes()[index]);
        Chunk { name, data }
    });
    chunks.into()
}

/// Applies the chunks to a machine that has already been restored from the header.
pub fn restore(machine: &mut Machine, chunks: &[Chunk]) -> Result<(), FormatError> {
    for (name, fields) in CHUNKS {
        let Some(chunk) = chunks.iter().find(|chunk| chunk.name == name.as_bytes()) else {
            continue;
        };
        let fault = match chunk.data.split_first() {
            Some((&VERSION, data)) => match fields(&mut Codec::Reading(data), machine) {
                Some(()) => continue,
                None => "is damaged",
            },
            Some((&version, _)) if version > VERSION => "was written by a later version of dedale",
            _ => "is damaged",
        };
        return Err(FormatError::new(format!(
            "the snapshot's {name} chunk {fault}"
        )));
    }
    machine.board.video.time = machine.now();
    machine.board.psg.time = machine.now();
    machine.board.fdc.time = machine.now();
    Ok(())
}

fn processor(codec: &mut Codec, machine: &mut Machine) -> Coded {
    let (registers, aftermath) = (&mut machine.cpu.registers, &mut machine.cpu.aftermath);
    codec.number(&mut machine.t_states.0, LATEST_CLOCK)?;
    codec.number(&mut registers.memptr, u16::MAX)?;
    codec.byte(&mut aftermath.q)?;
    codec.flag(&mut aftermath.defers_interrupt)?;
    codec.flag(&mut aftermath.read_iff2)?;
    codec.flag(&mut registers.halted)?;
    // The header has PC on the `HALT`, for other emulators. Ours keeps it just after.
    if matches!(codec, Codec::Reading(_)) && registers.halted {
        registers.pc = registers.pc.wrapping_add(1);
    }
    Some(())
}

fn video(codec: &mut Codec, machine: &mut Machine) -> Coded {
    use FrameEnd::{AboutToAdjust, Adjusting, LastLine, NotYet, Undecided};
    use Vsync::{Complete, Counting, Ghost, Lingering, Off, StartedMidLine};
    let now = machine.now();
    let video = &mut machine.board.video;
    let crtc = &mut video.crtc;
    codec.choice(
        &mut crtc.frame_end,
        &[NotYet, Undecided, LastLine, Adjusting, AboutToAdjust],
    )?;
    codec.choice(
        &mut crtc.vsync,
        &[Off, StartedMidLine, Counting, Complete, Lingering, Ghost],
    )?;
    codec.flag(&mut crtc.vsync_row_seen)?;
    codec.flag(&mut crtc.horizontal_border)?;
    codec.flag(&mut crtc.vertical_border)?;
    codec.flag(&mut crtc.in_first_row)?;
    codec.flag(&mut crtc.frozen)?;
    codec.number(&mut crtc.display_history, 3)?;
    codec.number(&mut crtc.address, ADDRESS_MASK)?;
    codec.number(&mut crtc.row_address, ADDRESS_MASK)?;

    codec.number(&mut video.delayed.address, ADDRESS_MASK)?;
    codec.number(&mut video.delayed.raster, 0x1F)?;
    codec.flag(&mut video.delayed.display)?;
    codec.number(&mut video.gate_array.mode, 3)?;
    codec.number(&mut video.gate_array.hsync_length, LONGEST_HSYNC)?;
    codec.number(&mut video.gate_array.hsyncs_since_vsync, BLANKED_LINES)?;
    let mut only_just_raised = video.interrupt_since == now;
    codec.flag(&mut only_just_raised)?;
    video.interrupt_since = if only_just_raised { now } else { Micros::ZERO };

    codec.number(&mut video.monitor.x, LONGEST_LINE - 1)?;
    codec.number(&mut video.monitor.y, LONGEST_FRAME - 1)?;
    codec.option(&mut video.monitor.phase_error, |codec, error| {
        let mut shifted = (LINE_PIXELS / 2).wrapping_add_signed(*error);
        codec.number(&mut shifted, LINE_PIXELS - 1)?;
        *error = shifted as i16 - (LINE_PIXELS / 2) as i16;
        Some(())
    })
}

fn crtc_latches(codec: &mut Codec, machine: &mut Machine) -> Coded {
    let crtc = &mut machine.board.video.crtc;
    let (interlace, last_line) = (&mut crtc.interlace, &mut crtc.last_line);
    let delays = [VsyncDelay::None, VsyncDelay::MidLine, VsyncDelay::NextLine];
    codec.choice(&mut crtc.vsync_delay, &delays)?;
    codec.number(&mut crtc.vsync_count, 0x0F)?;
    codec.number(&mut crtc.frame_count, 0x1F)?;
    codec.number(&mut interlace.half_raster, 0x1F)?;
    let flags = [
        &mut crtc.hsync_is_due,
        &mut crtc.vsync_is_blocked,
        &mut crtc.rupture_for_dummies,
        &mut interlace.odd_frame,
        &mut interlace.odd_next_frame,
        &mut interlace.odd_rasters,
        &mut interlace.in_extra_line,
        &mut interlace.doubles,
        &mut last_line.is_found,
        &mut last_line.can_still_be_found,
        &mut last_line.was_found_in_hsync,
        &mut last_line.began_on_last_raster,
    ];
    flags.into_iter().try_for_each(|flag| codec.flag(flag))
}

fn sound(codec: &mut Codec, machine: &mut Machine) -> Coded {
    let psg = &mut machine.board.psg;
    for count in &mut psg.counts {
        codec.number(count, 0x1_FFFF)?;
    }
    codec.number(&mut psg.tones, 7)?;
    codec.number(&mut psg.noise, 0x1_FFFF)?;
    codec.number(&mut psg.envelope_step, 31)
}

fn disc_controller(codec: &mut Codec, machine: &mut Machine) -> Coded {
    let now = machine.now();
    let fdc = &mut machine.board.fdc;
    codec.time(&mut fdc.motor.settles_at, now)?;
    for unit in &mut fdc.units {
        codec.byte(&mut unit.cylinder)?;
        codec.flag(&mut unit.was_ready)?;
        codec.option(&mut unit.interrupt, Codec::byte)?;
        codec.option(&mut unit.seek, |codec, seek: &mut Seek| {
            codec.time(&mut seek.due, now)?;
            codec.flag(&mut seek.recalibrating)?;
            codec.byte(&mut seek.goal)
        })?;
    }
    codec.bytes(&mut fdc.timings)?;
    codec.bytes(&mut fdc.command.0)?;
    codec.number(&mut fdc.received, 8)?;
    codec.time(&mut fdc.busy_until, now)?;
    codec.list(&mut fdc.results, 7)?;
    codec.byte(&mut fdc.data)?;
    codec.option(&mut fdc.transfer, |codec, state| {
        transfer(codec, state, now)
    })
}

fn transfer(codec: &mut Codec, transfer: &mut Transfer, now: Micros) -> Coded {
    use Event::{Deadline, End, FieldEnd, Id, Index, Request, TrackStart};
    let events = [TrackStart, Index, Id, Request, Deadline, FieldEnd, End];
    let longest_field = sector_size(u8::MAX) as u16;
    let mut id = transfer.id.to_bytes();
    codec.choice(&mut transfer.event, &events)?;
    codec.time(&mut transfer.due, now)?;
    codec.bytes(&mut id)?;
    transfer.id = SectorId::from_bytes(id);
    codec.bytes(&mut transfer.status)?;
    codec.number(&mut transfer.index_holes, 1)?;
    codec.flag(&mut transfer.saw_an_id)?;
    codec.byte(&mut transfer.sector_index)?;
    codec.byte(&mut transfer.sectors_done)?;
    codec.list(&mut transfer.field, longest_field)?;
    codec.number(&mut transfer.position, longest_field)?;
    codec.flag(&mut transfer.requesting)
}
