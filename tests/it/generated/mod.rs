//! Large games, and the made-up prose and pictures that fill them. The benchmarks use them too.

pub mod timing;
pub mod world;

use fastrand::Rng;

/// Made-up words, so that no sentence comes twice.
pub fn prose(random: &mut Rng, bytes: usize) -> String {
    let onsets = [
        "b", "ch", "d", "f", "gr", "l", "m", "n", "p", "qu", "r", "s", "t", "tr", "v", "",
    ];
    let rhymes = [
        "a", "an", "e", "é", "el", "er", "eu", "i", "in", "o", "oi", "on", "ou", "u",
    ];
    let mut text = String::new();
    while text.len() < bytes {
        for _ in 0..random.usize(1..4) {
            text += random.choice(onsets).unwrap();
            text += random.choice(rhymes).unwrap();
        }
        text += if random.u8(..9) == 0 { ", " } else { " " };
    }
    text + "fin."
}

/// A mode 0 view made of upright runs of random bytes: the shorter they are, the worse it packs.
pub fn picture(random: &mut Rng, longest_run: usize) -> Vec<u8> {
    let mut pens = vec![0; 160 * 128];
    for x in (0..160).step_by(2) {
        let (mut pair, mut left) = ([0, 0], 0);
        for y in 0..128 {
            if left == 0 {
                (pair, left) = (
                    [random.u8(..16), random.u8(..16)],
                    random.usize(1..=longest_run),
                );
            }
            pens[160 * y + x..][..2].copy_from_slice(&pair);
            left -= 1;
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 160, 128);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        (0..16)
            .flat_map(dedale::internals::media::picture::rgb)
            .collect::<Vec<_>>(),
    );
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pens)
        .unwrap();
    file
}
