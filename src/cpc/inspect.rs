//! Views of the chips' state, for the debugger.

use super::video::monitor::{FIRST_VISIBLE_PIXEL, PIXELS_PER_CHARACTER};
use super::{Frame, Machine, Matrix};

/// A chip's registers and counters, as names and values to display.
pub struct Chip {
    pub name: &'static str,
    pub fields: Vec<(String, String)>,
}

impl Chip {
    fn new(name: &'static str) -> Self {
        let fields = Vec::new();
        Self { name, fields }
    }

    fn with(mut self, name: impl ToString, value: impl ToString) -> Self {
        self.fields.push((name.to_string(), value.to_string()));
        self
    }

    fn byte(self, name: impl ToString, value: u8) -> Self {
        self.with(name, format!("&{value:02X}"))
    }

    fn numbered(self, prefix: &str, values: &[u8]) -> Self {
        let values = values.iter().enumerate();
        values.fold(self, |chip, (n, &it)| chip.byte(format!("{prefix}{n}"), it))
    }
}

/// Where the CRTC is in its frame, from the top left corner of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raster {
    pub line: u16,
    /// In characters, each of which lasts a microsecond.
    pub column: u8,
    pub last_column: u8,
}

impl Machine {
    /// Describes every chip but the Z80.
    pub fn chips(&self) -> Vec<Chip> {
        let board = &self.board;
        let (crtc, gate_array) = (&board.video.crtc, &board.video.gate_array);
        let (ppi, fdc, mapping) = (&board.ppi, &board.fdc, board.memory.mapping());
        let page = |address| match board.memory.is_rom(address) {
            true => format!("ROM over RAM {}", board.memory.block(address)),
            false => format!("RAM {}", board.memory.block(address)),
        };
        let bytes =
            |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ");
        let phase = match (&fdc.transfer, fdc.results.len(), fdc.received) {
            (Some(_), ..) => "execution",
            (None, 0, 0) => "idle",
            (None, 0, _) => "command",
            _ => "result",
        };
        let results = Vec::from_iter(fdc.results.iter().rev().copied());
        vec![
            Chip::new("CRTC")
                .numbered("R", &crtc.registers)
                .with("selected", crtc.selected)
                .with("C0", crtc.column)
                .with("C4", crtc.row)
                .with("C9", crtc.raster)
                .with("address", format!("&{:04X}", crtc.address))
                .with("HSYNC", u8::from(crtc.hsync))
                .with("VSYNC", u8::from(crtc.in_vsync())),
            Chip::new("Gate Array")
                .numbered("ink", &gate_array.inks[..16])
                .byte("border", gate_array.inks[16])
                .with("pen", gate_array.pen)
                .with("mode", gate_array.mode)
                .with("next mode", gate_array.next_mode)
                .with("R52", gate_array.interrupt_count)
                .with("INT", u8::from(gate_array.interrupt)),
            Chip::new("Banking")
                .byte("RAM", 0xC0 | mapping.banking)
                .with("upper ROM", mapping.upper_slot)
                .with("&0000", page(0x0000))
                .with("&4000", page(0x4000))
                .with("&8000", page(0x8000))
                .with("&C000", page(0xC000)),
            Chip::new("PSG")
                .numbered("R", &board.psg.registers)
                .with("selected", board.psg.selected),
            Chip::new("PPI")
                .byte("A", ppi.latches[0])
                .byte("B", ppi.latches[1])
                .byte("C", ppi.latches[2])
                .byte("control", ppi.control),
            Chip::new("FDC")
                .with("phase", phase)
                .with(
                    "command",
                    bytes(&fdc.command.0[..fdc.command.length().into()]),
                )
                .with("results", bytes(&results))
                .byte("data", fdc.data)
                .with("motor", u8::from(fdc.motor.on))
                .with("track A", fdc.drives[0].cylinder)
                .with("track B", fdc.drives[1].cylinder),
        ]
    }

    pub fn raster(&self) -> Raster {
        let crtc = &self.board.video.crtc;
        let lines_per_row = u16::from(crtc.registers[9]) + 1;
        Raster {
            line: u16::from(crtc.row) * lines_per_row + u16::from(crtc.raster),
            column: crtc.column,
            last_column: crtc.registers[0],
        }
    }

    /// The pixel of a [`Frame`] that the beam is at, or nearest to in its line. Returns `None`
    /// while the beam is above or below the frame.
    pub fn beam(&self) -> Option<(usize, usize)> {
        let monitor = &self.board.video.monitor;
        let x = usize::from(monitor.x.saturating_sub(FIRST_VISIBLE_PIXEL));
        Some((x.min(Frame::WIDTH - 1), monitor.row()?))
    }

    /// Where the monitor's beam is: the lines since its flyback, and the microseconds since its line
    /// began. Unlike the raster, this does not start again where a program splits the CRTC's frame.
    pub fn monitor_position(&self) -> (usize, usize) {
        let monitor = &self.board.video.monitor;
        (monitor.y.into(), (monitor.x / PIXELS_PER_CHARACTER).into())
    }

    /// The hardware colours of the 16 pens, and then of the border.
    pub fn inks(&self) -> [u8; 17] {
        self.board.video.gate_array.inks
    }

    pub fn keys(&self) -> Matrix {
        self.board.keyboard.clone()
    }

    pub fn set_keys(&mut self, keys: &Matrix) {
        self.board.keyboard.clone_from(keys);
    }

    /// Counts the changes made to the machine from outside, other than to its keys. A caller
    /// compares two counts to learn whether there was one in between.
    pub fn edits(&self) -> u64 {
        self.edits
    }
}
