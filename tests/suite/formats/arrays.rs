//! NumPy's `.npy` files. Python's tests compare with NumPy itself.

use gliderlab::{ErrorKind, Format, PatternFile, WriteOptions};

use super::{cornered, full_rule, gzip, has_note, listed, options, read, try_read, under};

fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn every_type_of_number_in_either_order() {
    let ones: [(&str, &[u8]); 7] = [
        ("|b1", &[1]),
        ("|i1", &[1]),
        (">u2", &[0, 1]),
        ("<i4", &[1, 0, 0, 0]),
        ("<f2", &[0, 0x3c]),
        (">f4", &1f32.to_be_bytes()),
        ("<f8", &1f64.to_le_bytes()),
    ];
    for (descr, one) in ones {
        for (order, cells) in [("False", [1, 1, 0, 0, 0, 1]), ("True", [1, 0, 1, 0, 0, 1])] {
            let data: Vec<u8> = cells.iter().flat_map(|cell| one.iter().map(move |byte| byte * cell)).collect();
            let file = read(gzip(&npy(&format!("'{descr}'"), order, "(2, 3)", &data)));
            assert_eq!((cornered(file.pattern()), full_rule(&file)), (listed("0,0 1,0 2,1"), "B3/S23:P3,2".into()));
        }
    }
}

#[test]
fn long_doubles_are_refused() {
    // These bytes are 1 on Arm, and on x86 a 0 with padding that NumPy left as it was.
    let file = npy("'<f16'", "False", "(1, 1)", &(0x3fffu128 << 112).to_le_bytes());
    let error = gliderlab::PatternFile::read(&file[..], &Default::default()).unwrap_err();
    assert!(error.to_string().contains("save the array as uint8"), "{error}");
}

#[test]
fn the_first_of_several_boards_is_read() {
    let two_files = npy("'|u1'", "False", "(2, 2)", &[1, 1, 0, 1]).repeat(2);
    for bytes in [
        npy("'|u1'", "False", "(2, 2, 2)", &[1, 1, 0, 1, 0, 0, 1, 0]),
        npy("'|u1'", "True", "(2, 2, 2)", &[1, 0, 0, 1, 1, 0, 1, 0]),
        two_files,
    ] {
        let file = read(bytes);
        assert_eq!(cornered(file.pattern()), listed("0,0 1,0 1,1"));
        assert!(has_note(file.notes(), "first"));
    }
}

#[test]
fn a_board_is_written_with_its_size_and_states() {
    let file = PatternFile::parse("0,1,2\n0,0,0", &under("/2/3")).unwrap();
    let mut writing = WriteOptions::default();
    let mut bytes = Vec::new();
    writing.format = Some(Format::Npy);
    file.write(&mut bytes, &writing).unwrap();
    assert!(bytes.ends_with(b"\n\0\x01\x02\0\0\0"));
    let back = PatternFile::read(&bytes[..], &under("/2/3")).unwrap();
    assert_eq!((back.pattern(), back.topology()), (file.pattern(), file.topology()));
}

#[test]
fn bad_arrays_get_their_cause() {
    for (bytes, cause) in [
        (npy("'|i1'", "False", "(1, 2)", &[0, 255]), "row 1, column 2 is -1, but a cell must be 0 or 1"),
        (npy("'<f2'", "True", "(2, 1)", &[0, 0, 0, 0x38]), "row 2, column 1 is 0.5"),
        (npy("'<f4'", "False", "(1,)", &f32::NAN.to_le_bytes()), "row 1, column 1 is NaN"),
        (npy("'|u1'", "False", "(2, 2)", &[0]), "the .npy file ends early"),
        (npy("'|u1'", "False", "(0, 2)", &[]), "the array has no cells"),
        (npy("'|u1'", "False", "(1, 1, 1, 1)", &[0]), "a board has 2 dimensions, but this array has 4"),
        (npy("'|O'", "False", "(1, 1)", &[0]), "the array must hold integers"),
        (npy("[('a', '|u1')]", "False", "(1, 1)", &[0]), "the array must hold integers"),
        (npy("'|u1'", "False", "(4294967296, 4294967296)", &[]), "the input is larger"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".into(), "the .npy file is damaged"),
    ] {
        let message = try_read(bytes).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn a_header_that_claims_more_than_the_budget_is_refused_unread() {
    let header = npy("'|u1'", "False", "(2000, 2000)", &[]);
    let error = PatternFile::read(&header[..], &options(|options| options.memory = 1 << 20)).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("2000 by 2000"), "{error}");
}
