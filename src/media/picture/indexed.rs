//! PNG files with a palette, as dedale writes its screenshots.

use std::io::Cursor;

/// More than a screenshot has.
const MOST_PIXELS: usize = 1 << 20;

/// `palette` has three bytes a colour, and `pixels` a byte each.
pub fn indexed_png((width, height): (u32, u32), palette: &[u8], pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.expect("a picture of the right size can be written to memory");
    bytes
}

/// Whether [`indexed_png`] gives these very bytes. A paint program would pack them otherwise.
pub fn is_our_indexed_png(file: &[u8]) -> bool {
    let written_again = || {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let (size, palette) = (reader.info().size(), reader.info().palette.clone()?);
        let count = (size.0 as usize).checked_mul(size.1 as usize)?;
        if count > MOST_PIXELS || reader.output_buffer_size() != Some(count) {
            return None;
        }
        let mut pixels = vec![0; count];
        reader.next_frame(&mut pixels).ok()?;
        Some(indexed_png(size, &palette, &pixels))
    };
    written_again().is_some_and(|again| again == file)
}
