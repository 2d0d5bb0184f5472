//! PNG, PBM and PGM as input.

use gliderlab::{ErrorKind, PatternFile};
use png::{BitDepth, ColorType};

use super::{cornered, full_rule, glider, has_note, listed, options, read, try_read};

const BOARD: [u8; 12] = [0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 1, 0];

fn png((width, height): (u32, u32), color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(vec![200, 0, 0, 0, 0, 200]);
    }
    let mut writer = encoder.write_header().unwrap();
    if !data.is_empty() {
        writer.write_image_data(data).unwrap();
    }
    drop(writer);
    bytes
}

fn pixels(dead: &[u8], alive: &[u8]) -> Vec<u8> {
    BOARD.iter().flat_map(|&cell| if cell == 1 { alive } else { dead }).copied().collect()
}

#[test]
fn the_commonest_colour_is_dead() {
    use {BitDepth::*, ColorType::*};
    for bytes in [
        png((4, 3), Grayscale, Eight, &pixels(&[255], &[0])),
        png((4, 3), Grayscale, Eight, &pixels(&[0], &[1])),
        png((4, 3), Grayscale, Eight, &[255, 9, 250, 255, 247, 255, 0, 255, 30, 0, 4, 252]),
        png((4, 3), Grayscale, Sixteen, &pixels(&[0, 0], &[0, 1])),
        png((4, 3), Grayscale, One, &[0x40, 0x20, 0xe0]),
        png((4, 3), Indexed, Two, &[0b0100_0101, 0b0101_0001, 0b0000_0001]),
        png((4, 3), Rgb, Eight, &pixels(&[68, 1, 84], &[253, 231, 36])),
        png((4, 3), Rgba, Eight, &pixels(&[0, 0, 0, 0], &[0, 0, 0, 255])),
        b"P2\n# grey\n4 3\n15\n0 15 0 0\n0 0 15 0\n15 15 15 0\n".into(),
        [&b"P5 4 3 255\n"[..], &pixels(&[255], &[0])].concat(),
        [&b"P5 4 3 1000\n"[..], &pixels(&[0, 0], &[3, 0])].concat(),
        [&b"P6 4 3 255\n"[..], &pixels(&[0, 0, 0], &[0, 255, 0])].concat(),
    ] {
        let file = read(bytes);
        assert_eq!((cornered(file.pattern()), full_rule(&file)), (glider(), "B3/S23:P4,3".into()));
        assert!(has_note(file.notes(), "commonest colour"));
    }
}

#[test]
fn black_is_alive_in_a_bitmap_however_common() {
    for bytes in [&b"P1\r\n3 3\r\n010\r\n001\r\n111\r\n"[..], b"P4\n3 3\n\x40\x20\xe0"] {
        let file = read(bytes);
        assert_eq!((cornered(file.pattern()), file.notes()), (glider(), &[][..]));
    }
    assert_eq!(cornered(read("P2\n...\nOOO\n...").pattern()), listed("0,0 1,0 2,0"));
}

#[test]
#[cfg(feature = "cli")]
fn what_render_drew_is_read_back_with_its_pixels_per_cell() {
    use crate::support::{Folder, refusal, stdout};

    let folder = Folder::new();
    let picture = folder.file("board.png");
    for (rule, gens, look) in [
        ("life", "0", &["--theme", "paper"][..]),
        ("life", "0", &["--no-grid"]),
        ("B34/S34", "9", &["--theme", "paper"]),
        ("B34/S34", "9", &["--theme", "neon"]),
        ("B34/S34", "9", &["--theme", "ember"]),
        ("345/2/4", "5", &["--theme", "night"]),
    ] {
        let board = ["--random", "13x9", "--density", "0.7", "--edges", "dead", "--rule", rule, "--gens", gens];
        stdout(&[&["render", "--cell-size", "6", "--out", &picture], &board[..], look].concat());
        let expected = stdout(&[&["run", "--out", "-", "--format", "csv"], &board[..]].concat());
        let back =
            ["run", &picture, "--pixels-per-cell", "6", "--rule", rule, "--gens", "0", "--out", "-", "--format", "csv"];
        assert_eq!(stdout(&back), expected, "{rule} {look:?}");
    }
    assert!(refusal(&["run", &picture, "--pixels-per-cell", "5"], 1).contains("its cells seem to be 6 pixels wide"));
    let as_pixels = PatternFile::read_path(&picture, &options(|_| ())).unwrap();
    assert!(has_note(as_pixels.notes(), "its cells seem to be 6 pixels wide"));

    let redrawn = folder.file("redrawn.png");
    stdout(&["render", &picture, "--pixels-per-cell", "6", "--cell-size", "1", "--out", &redrawn]);
    assert_eq!(full_rule(&PatternFile::read_path(&redrawn, &options(|_| ())).unwrap()), "B3/S23:P13,9");
}

#[test]
fn a_header_that_claims_more_than_the_budget_is_refused_unread() {
    for header in [png((60_000, 60_000), ColorType::Grayscale, BitDepth::One, &[]), b"P4 60000 60000\n".into()] {
        let error = PatternFile::read(&header[..], &options(|options| options.memory = 64 << 20)).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("60000 by 60000"), "{error}");
    }
}

#[test]
fn damaged_images_are_refused() {
    let whole = png((4, 3), ColorType::Grayscale, BitDepth::Eight, &pixels(&[255], &[0]));
    for (bytes, cause) in [
        (&whole[..45], "the image ends early"),
        (b"P5 4 3 255\n\0\0", "the image ends early"),
        (b"P1 2 2\n0 1 2 0", "the image cannot be read"),
    ] {
        let message = try_read(bytes).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}
