//! Saves a machine as an SNA snapshot, and restores it. The header holds what every emulator reads.
//! Chunks of our own hold the rest, so that a run continues from a snapshot exactly as it would
//! have.

mod chunks;
mod codec;

use super::{
    Config, CrtcType, Machine, Model, Registers,
    fdc::drive::{LAST_LARGE_CYLINDER, Motor},
    memory::{BASE_RAM, Mapping, Memory, ROMS_OFF},
    time::Micros,
    video::{
        crtc::{FrameEnd, Vsync},
        gate_array,
    },
};
use crate::media::{
    FormatError,
    sna::{self, Counters, Snapshot},
};

const MAX_RAM: usize = 2 * BASE_RAM;

impl Snapshot {
    /// The model whose ROMs the snapshot needs. If it names none, this is the 6128.
    pub fn model(&self) -> Model {
        let named = Model::ALL.get(usize::from(self.machine_type));
        named.copied().unwrap_or_default()
    }
}

impl Machine {
    /// Saves the machine's state, apart from its discs and its keys.
    pub fn snapshot(&self) -> Snapshot {
        let (board, video) = (&self.board, &self.board.video);
        let mapping = board.memory.mapping();
        Snapshot {
            machine_type: self.config.model as u8,
            cpu: saved_cpu(&self.cpu.registers),
            pen: video.gate_array.pen,
            inks: video.gate_array.inks,
            mode_and_roms: 0x80 | mapping.roms_off | video.gate_array.next_mode,
            banking: mapping.banking,
            upper_rom: mapping.upper_slot,
            crtc_selected: video.crtc.selected,
            crtc_registers: video.crtc.registers,
            ppi_ports: board.ppi.latches,
            ppi_control: board.ppi.control,
            psg_selected: board.psg.selected,
            psg_registers: board.psg.registers,
            counters: Some(self.counters()),
            ram: self.ram().to_vec(),
            chunks: chunks::save(self),
        }
    }

    fn counters(&self) -> Counters {
        let (video, fdc) = (&self.board.video, &self.board.fdc);
        let crtc = &video.crtc;
        let adjusting = crtc.frame_end == FrameEnd::Adjusting;
        Counters {
            motor: fdc.motor.on.into(),
            cylinders: fdc.drives.each_ref().map(|drive| drive.cylinder),
            crtc_type: crtc.kind as u8,
            column: crtc.column,
            row: crtc.row,
            raster: crtc.raster,
            extra_lines: crtc.adjust_lines,
            hsync_count: crtc.hsync_count,
            vsync_count: crtc.vsync_count,
            crtc_flags: u8::from(crtc.in_vsync()) * sna::IN_VSYNC
                + u8::from(crtc.hsync) * sna::IN_HSYNC
                + u8::from(adjusting) * sna::IN_VERTICAL_ADJUST,
            vsync_delay: video.gate_array.hsyncs_to_frame_sync().unwrap_or(0),
            interrupt_count: video.gate_array.interrupt_count,
            interrupt: video.gate_array.interrupt.into(),
        }
    }

    /// Restores a snapshot, with its model, its clock, and its CRTC type if it has one. The machine
    /// keeps its ROMs, its discs and its keys. After an error, nothing has changed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), FormatError> {
        if snapshot.machine_type > sna::UNKNOWN_MACHINE {
            let cause = "the snapshot is of a CPC Plus or a GX4000, which are not emulated";
            return Err(FormatError::new(cause));
        }
        let (ram, beyond) = snapshot.ram.split_at(snapshot.ram.len().min(MAX_RAM));
        if beyond.iter().any(|&byte| byte != 0) {
            let cause = "the snapshot uses more than 128K of RAM, which is not emulated";
            return Err(FormatError::new(cause));
        }
        let crtc = snapshot
            .counters
            .as_ref()
            .map(|counters| counters.crtc_type);
        let crtc = crtc.and_then(|number| CrtcType::ALL.get(usize::from(number)));
        let mut machine = Self::new(Config {
            model: snapshot.model(),
            crtc: crtc.copied().unwrap_or(self.config.crtc),
            roms: self.config.roms.clone(),
        });
        // A 464 or 664 that was saved with more RAM keeps its expansion.
        let size = ram
            .len()
            .next_multiple_of(BASE_RAM)
            .max(machine.ram().len());
        machine.board.memory = Memory::new(&self.config.roms, size);
        machine.board.memory.load(ram);
        machine.board.keyboard = self.board.keyboard.clone();
        machine.board.fdc.drives = self.board.fdc.drives.clone();
        machine.cpu.registers = restored_cpu(&snapshot.cpu);
        machine.restore_registers(snapshot);
        machine.restore_counters(&snapshot.counters.clone().unwrap_or_default());
        chunks::restore(&mut machine, &snapshot.chunks)?;
        *self = machine;
        Ok(())
    }

    /// Sets the registers through the chips' own methods, which drop the bits that a chip does not
    /// have.
    fn restore_registers(&mut self, snapshot: &Snapshot) {
        let board = &mut self.board;
        let video = &mut board.video;
        for (pen, colour) in (0..).zip(snapshot.inks) {
            video.set_ink(pen, colour);
        }
        video.gate_array.select_pen(snapshot.pen);
        video.gate_array.mode = snapshot.mode_and_roms & 3;
        video.gate_array.next_mode = snapshot.mode_and_roms & 3;
        video.crtc.load(snapshot.crtc_registers);
        video.crtc.select(snapshot.crtc_selected);
        for (register, value) in (0..).zip(snapshot.psg_registers) {
            board.psg.selected = register;
            board.psg.write(value);
        }
        board.psg.selected = snapshot.psg_selected;
        board.ppi.latches = snapshot.ppi_ports;
        board.ppi.control = snapshot.ppi_control | 0x80;
        board.memory.map(Mapping {
            banking: snapshot.banking & 0x3F,
            upper_slot: snapshot.upper_rom,
            roms_off: snapshot.mode_and_roms & ROMS_OFF,
        });
    }

    fn restore_counters(&mut self, counters: &Counters) {
        let (video, fdc) = (&mut self.board.video, &mut self.board.fdc);
        let crtc = &mut video.crtc;
        crtc.column = counters.column;
        crtc.row = counters.row & 0x7F;
        crtc.raster = counters.raster & 0x1F;
        crtc.adjust_lines = counters.extra_lines & 0x1F;
        if counters.crtc_flags & sna::IN_VSYNC != 0 {
            (crtc.vsync, crtc.vsync_count) = (Vsync::Counting, counters.vsync_count & 0x0F);
        }
        if counters.crtc_flags & sna::IN_HSYNC != 0 {
            (crtc.hsync, crtc.hsync_count) = (true, counters.hsync_count & 0x0F);
        }
        if counters.crtc_flags & sna::IN_VERTICAL_ADJUST != 0 {
            crtc.frame_end = FrameEnd::Adjusting;
        }
        video.assume_steady_frame();

        let gate_array = &mut video.gate_array;
        if let delay @ 1..=gate_array::FRAME_SYNC_AT = counters.vsync_delay {
            gate_array.hsyncs_since_vsync = gate_array::FRAME_SYNC_AT - delay;
        }
        gate_array.interrupt_count = counters.interrupt_count % gate_array::LINES_PER_INTERRUPT;
        gate_array.interrupt = counters.interrupt != 0;

        fdc.motor = Motor {
            on: counters.motor != 0,
            settles_at: Micros::ZERO,
        };
        for (number, cylinder) in counters.cylinders.into_iter().enumerate() {
            fdc.drives[number].cylinder = cylinder.min(LAST_LARGE_CYLINDER);
            fdc.units[number].cylinder = cylinder;
        }
        for number in 0..fdc.units.len() {
            fdc.units[number].was_ready = fdc.is_ready(number, Micros::ZERO);
        }
    }
}

fn saved_cpu(r: &Registers) -> sna::Cpu {
    sna::Cpu {
        main: [r.af(), r.bc(), r.de(), r.hl()],
        alternate: [r.af2, r.bc2, r.de2, r.hl2],
        ix: r.ix,
        iy: r.iy,
        sp: r.sp,
        pc: r.pc.wrapping_sub(r.halted.into()),
        i: r.i,
        r: r.r,
        iff: [r.iff1.into(), r.iff2.into()],
        im: r.im,
    }
}

fn restored_cpu(cpu: &sna::Cpu) -> Registers {
    let mut r = Registers::default();
    r.set_af(cpu.main[0]);
    r.set_bc(cpu.main[1]);
    r.set_de(cpu.main[2]);
    r.set_hl(cpu.main[3]);
    [r.af2, r.bc2, r.de2, r.hl2] = cpu.alternate;
    (r.ix, r.iy, r.sp, r.pc) = (cpu.ix, cpu.iy, cpu.sp, cpu.pc);
    (r.i, r.r, r.im) = (cpu.i, cpu.r, cpu.im.min(2));
    [r.iff1, r.iff2] = cpu.iff.map(|iff| iff & 1 != 0);
    r
}
