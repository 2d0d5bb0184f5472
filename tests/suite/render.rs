//! `gliderlab render`.

use crate::support::{gliderlab, refusal};

fn picture(name: &str, args: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join(name);
    gliderlab(&["render", "--out", out.to_str().unwrap()]).args(args).assert().success();
    std::fs::read(out).unwrap()
}

fn png_size(bytes: &[u8]) -> (u32, u32) {
    png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap().info().size()
}

#[test]
fn a_still_shows_the_generation_asked_for() {
    let svg =
        picture("a.svg", &["3o!", "--gens", "101", "--live-color", "#c00", "--cell-size", "1", "--area", "-1,-1,4,3"]);
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(r##"<path fill="#cc0000" d="M2 0h1v1h-1zM2 1h1v1h-1zM2 2h1v1h-1z"/>"##), "{svg}");
}

#[test]
fn sizes_follow_the_options() {
    assert_eq!(png_size(&picture("a.png", &["--random", "50x20", "--edges", "wrap", "--cell-size", "3"])), (150, 60));
    assert_eq!(png_size(&picture("a.PNG", &["glider", "--pixels", "70", "--no-grid"])), (70, 70));
    assert_eq!(png_size(&picture("a.png", &["glider", "--spacetime", "--pixels", "300"])), (300, 300));
}

#[test]
fn a_gif_has_the_frames_asked_for() {
    let bytes = picture("a.gif", &["pulsar", "--frames", "4", "--fps", "5", "--theme", "print", "--cell-size", "2"]);
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    let live = |frame: &gif::Frame| frame.buffer.iter().filter(|shade| (1..=32).contains(*shade)).count() / 4;
    assert_eq!(frames.iter().map(live).collect::<Vec<_>>(), [48, 56, 72, 48]);
    assert_eq!(frames[0].delay, 20);
}

#[test]
fn bad_options_are_refused_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&str, &[&str], i32, &str); 7] = [
        ("a.jpg", &[], 1, ".png, .svg or .gif"),
        ("a.png", &["--frames", "3"], 2, "for a .gif"),
        ("a.gif", &["--spacetime"], 2, "draws a .png"),
        ("a.png", &["--theme", "pink"], 2, "paper, night"),
        ("a.png", &["--cell-size", "9000"], 1, "16384 pixels"),
        ("a.png", &["--spacetime", "--tilt", "120"], 1, "from 0 to 90"),
        ("a.gif", &["--fps", "0"], 1, "0 frames a second"),
    ];
    for (name, args, status, cause) in cases {
        let out = folder.path().join(name);
        let message = refusal(&[&["render", "glider", "--out", out.to_str().unwrap()], args].concat(), status);
        assert!(message.contains(cause) && !out.exists(), "{message}");
    }
}

#[test]
fn a_rate_that_a_gif_cannot_have_gets_a_note() {
    let folder = crate::support::Folder::new();
    let notes = |fps| {
        crate::support::refusal(&["render", "glider", "--frames", "2", "--fps", fps, "--out", &folder.file("a.gif")], 0)
    };
    assert!(notes("60").contains("this one shows 50") && notes("30").contains("this one shows 33.3"));
    assert_eq!(notes("25"), "");
}
