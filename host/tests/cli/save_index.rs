//! `--save-index`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use bessie::bessie_core::{Shuffle, min_buffer_size};

use crate::support::*;
use crate::{index_of, mend_checksum, parts, refusal};

/// Once these blanks are written, the command has begun to read.
pub static MORE_THAN_A_PIPE_HOLDS: [u8; 1 << 21] = [b' '; 1 << 21];

const NOT_AN_INDEX: &str = "this is not an index, so it is not replaced";

fn saved(folder: &Path, args: &[&str], input: &str) -> Vec<u8> {
    assert_eq!(
        stdout(bessie(&["--save-index", "index"]).args(args).current_dir(folder), input),
        ""
    );
    fs::read(folder.join("index")).unwrap()
}

#[test]
fn it_writes_what_a_buffer_of_that_size_holds() {
    let folder = empty_folder("save-sizes");
    let input = generate("");
    let (n, destinations, queries) = parts(&input);
    let least = min_buffer_size(100_000);
    for (args, size) in [
        (&[][..], least),
        (&["--memory", "258048"], 258_048),
        (&["--memory", "9000000"], 9_000_000),
    ] {
        let bytes = saved(&folder, args, &input);
        let mut buffer = vec![0xa5; size];
        let mut expected = Vec::new();
        let shuffle = Shuffle::new(&mut buffer, &destinations).unwrap();
        shuffle.write_to(|piece| expected.write_all(piece)).unwrap();
        assert!(bytes == expected, "{args:?}");
        let pile = Shuffle::from_bytes(&bytes).unwrap().deal(n).unwrap();
        assert!(
            queries.iter().map(|&query| pile.card_at(query).unwrap()).eq(numbers(&answers(&input)))
        );
    }
}

#[test]
fn what_follows_the_permutation_is_ignored() {
    let expected = fs::read(repository().join("core/tests/stored/v1-sample.index")).unwrap();
    for input in [SAMPLE, "5 3 5 3 1 2", "3 3 0 3 1 2 9 junk"] {
        assert_eq!(saved(&empty_folder("save-ignores"), &[], input), expected);
        assert_eq!(index_of(input), expected);
    }
}

#[test]
fn a_second_save_replaces_the_first() {
    let folder = empty_folder("save-twice");
    // A longer one, and then a shorter.
    for input in [SAMPLE, &generate("--m 100"), SAMPLE] {
        assert_eq!(saved(&folder, &[], input), index_of(input));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_save_gives_the_file_a_new_time() {
    let folder = empty_folder("save-time");
    let long_ago = UNIX_EPOCH + Duration::from_secs(1_386_892_800);
    fs::File::create(folder.join("index")).unwrap().set_modified(long_ago).unwrap();
    saved(&folder, &[], SAMPLE);
    assert_ne!(fs::metadata(folder.join("index")).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_file_that_is_not_an_index_is_never_replaced() {
    let folder = empty_folder("save-over-others");
    fs::write(folder.join("second"), SAMPLE).unwrap();
    let titled = format!("Test 1\n{SAMPLE}");
    for old in [
        SAMPLE.as_bytes(),
        titled.as_bytes(),
        SAMPLE_ANSWERS.as_bytes(),
        b"int main() {}\n",
        b"\n",
        b"\x7fELF\x02\x01",
        b"\x1f\x8b\x08\x00",
        b"\x89PNG\r\n",
        &[0x00; 100],
        &[0xff; 100],
    ] {
        fs::write(folder.join("first"), old).unwrap();
        // Two files, a pipe, and a file before the index that is to be made of it.
        for args in [&["first", "second"][..], &["first"], &["first", "new.index"]] {
            let mut command = bessie(&["--save-index"]);
            let (_, message) = refusal(command.args(args).current_dir(&folder), SAMPLE);
            assert!(message.starts_with(&format!("first: {NOT_AN_INDEX}")), "{message}");
            assert!(message.contains("path comes first") && message.ends_with("delete it first"));
            assert_eq!(fs::read(folder.join("first")).unwrap(), old);
        }
    }
}

#[test]
fn a_problem_that_arrives_while_it_reads_is_not_replaced() {
    let folder = empty_folder("save-over-late-problem");
    let mut child = spawn_piped(bessie(&["--save-index", "late"]).current_dir(&folder));
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&MORE_THAN_A_PIPE_HOLDS).unwrap();
    fs::write(folder.join("late"), SAMPLE).unwrap();
    pipe.write_all(SAMPLE.as_bytes()).unwrap();
    let (_, message) = crate::refusal_in(child.wait_with_output().unwrap());
    assert!(message.starts_with(&format!("late: {NOT_AN_INDEX}")), "{message}");
    assert_eq!(fs::read_to_string(folder.join("late")).unwrap(), SAMPLE);
}

#[test]
fn an_empty_file_and_an_index_in_any_state_are_replaced() {
    let folder = empty_folder("save-over-indexes");
    let index = index_of(SAMPLE);
    let damaged = [&index[..30], b"junk", &index[34..]].concat();
    let in_a_partition = [&index[..], &[0xff; 100_000]].concat();
    let mut later_version = index.clone();
    later_version[4] = 2;
    mend_checksum(&mut later_version);

    for old in [b"", &index[..2], &index[..20], &damaged, &in_a_partition, &later_version] {
        fs::write(folder.join("index"), old).unwrap();
        assert_eq!(saved(&folder, &[], SAMPLE), index);
    }
}

#[test]
fn its_input_is_refused_by_another_name() {
    let folder = empty_folder("save-hard-link");
    fs::write(folder.join("problem"), SAMPLE).unwrap();
    fs::hard_link(folder.join("problem"), folder.join("link")).unwrap();
    let mut command = bessie(&["--save-index", "link"]);
    command.current_dir(&folder).stdin(fs::File::open(folder.join("problem")).unwrap());
    let (_, message) = crate::refusal_in(command.output().unwrap());
    assert_eq!(message, "link: the index would replace its own input");
}

#[test]
#[cfg(windows)] // Unix has locks of another kind.
fn a_file_that_another_program_has_open_is_saved_over_unless_that_may_write_it() {
    use std::os::windows::fs::OpenOptionsExt;

    // As C's `fopen` shares it: others may read and write it, but not delete it.
    const SHARE_READ_AND_WRITE: u32 = 3;
    let folder = empty_folder("save-held");
    let path = folder.join("index");
    let old = saved(&folder, &[], "1 1 0 1");

    let writer = fs::File::options().write(true).open(&path).unwrap();
    let (_, message) = refusal(bessie(&["--save-index", "index"]).current_dir(&folder), SAMPLE);
    assert!(message.starts_with("index: cannot write: "), "{message}");
    assert_eq!(fs::read(&path).unwrap(), old);
    drop(writer);

    let _reader =
        fs::File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(&path).unwrap();
    assert_eq!(saved(&folder, &[], SAMPLE), index_of(SAMPLE));
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let folder = empty_folder("save-fails");
    let old = index_of("1 1 0 1");
    fs::write(folder.join("old"), &old).unwrap();
    for (args, input, cause) in [
        ("old", "5 3 5 3 3 ", "line 1: position 3 is used twice"),
        ("new", "5 3 5 3", "the input ends after 1 of"),
        ("old --memory 6", SAMPLE, "line 1: M (3) is too large for a buffer of 6 bytes"),
        ("old absent", "", "absent: cannot open: "),
        ("old ./old", "", "old: the index would replace its own input"),
        ("absent/new", SAMPLE, "absent/new: cannot write: "),
        (".", SAMPLE, ".: cannot write: "),
    ] {
        let (_, message) =
            refusal(bessie(&["--save-index"]).args(args.split(' ')).current_dir(&folder), input);
        assert!(message.starts_with(cause), "{message}");
        assert_eq!(fs::read(folder.join("old")).unwrap(), old);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn being_killed_while_it_reads_leaves_nothing() {
    let folder = empty_folder("save-killed");
    let mut child = spawn_piped(bessie(&["--save-index", "index"]).current_dir(&folder));
    child.stdin.as_mut().unwrap().write_all(&MORE_THAN_A_PIPE_HOLDS).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
