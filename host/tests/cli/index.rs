//! `--index`.

use std::io::Write;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use crate::support::*;
use crate::{index_of, mend_checksum, model, parts, refusal};

const STARTS_BLANK: &str = "the bytes start blank, but an index must start at the first byte";

fn stored(name: &str) -> String {
    repository().join(format!("core/tests/stored/v1-{name}.index")).display().to_string()
}

fn on_sample(args: &str) -> Command {
    let mut command = bessie(&["--index", &stored("sample")]);
    command.args(args.split_whitespace());
    command
}

#[test]
fn it_gives_back_the_answers_and_the_shuffle_of_every_shape() {
    for (shape, memory) in SHAPES.into_iter().zip(["231654", "900000"].into_iter().cycle()) {
        let input = generate(&format!("--shape {shape}"));
        let path = write_scratch("back", "");
        stdout(&mut bessie(&["--save-index", &path, "--memory", memory]), &input);
        let read = |args: &[&str], text: &str| stdout(bessie(&["--index", &path]).args(args), text);
        let (_, destinations, queries) = parts(&input);
        let queries = model::lines(&queries);
        let cards = answers(&input);
        assert!(read(&["--n", "1000000000"], &queries) == cards, "{shape}");
        assert!(read(&["--n", "1000000000", "--inverse"], &cards) == queries, "{shape}");
        assert!(read(&["--destinations"], "") == model::lines(&destinations), "{shape}");
    }
}

/// 8,192 walks lead to a denser index, and half of M to kept answers. Each pass goes past both.
#[test]
fn many_queries_get_the_answers_of_the_text_in_both_directions() {
    for shape in SHAPES {
        let input = generate(&format!("--n 90000 --m 30000 --q 80000 --shape {shape}"));
        let (n, destinations, queries) = parts(&input);
        let path = write_scratch("many.index", "");
        stdout(&mut bessie(&["--save-index", &path]), &input);
        for direction in [&[][..], &["--inverse"]] {
            let expected = stdout(&mut bessie(direction), model::text(n, &destinations, &queries));
            // In batches, tidy or not, and with signs that make each query come alone.
            for separator in ["\n", " \r\n", "\n+"] {
                let mut command = bessie(&["--index", &path, "--n", "90000"]);
                let text = model::lines(&queries).trim_end().replace('\n', separator);
                assert!(stdout(command.args(direction), text) == expected, "{shape} {direction:?}");
            }
        }
    }
}

#[test]
fn a_bad_position_among_many_keeps_its_line_and_the_answers_before_it() {
    for line_end in ["\n", "\r\n", " \r\n\t", "\r", "\n+"] {
        for (bad, cause) in [("6", "the position is 6"), ("1x", "a number was expected")] {
            let text = format!("{0}{bad}\n{0}", "1\n".repeat(40_000)).replace('\n', line_end);
            let (printed, message) = refusal(&mut on_sample("--n 5"), text);
            assert!(printed == "4\n".repeat(40_000), "{} bytes", printed.len());
            assert!(message.starts_with(&format!("line 40001: {cause}")), "{message}");
        }
    }
}

#[test]
fn a_forged_index_is_called_damaged_once_it_proves_to_hold_no_permutation() {
    let mut bytes = fs::read(stored("cycles-stride-128")).unwrap();
    bytes[100..200].fill(0);
    mend_checksum(&mut bytes);
    let path = write_scratch("forged.index", bytes);
    let queries = model::lines(&Vec::from_iter(1..600)).repeat(20);
    let (printed, message) = refusal(&mut bessie(&["--index", &path, "--n", "999"]), queries);
    assert!(
        message.starts_with(&format!("{path}: the index is damaged: position 1 ")),
        "{message}"
    );
    assert!(printed.lines().count() > 8000);
}

#[test]
fn every_stored_version_opens() {
    for (name, destinations) in [
        ("sample", vec![3, 1, 2]),
        ("cycles-stride-128", model::with_cycles(&model::scrambled(599, 1), 130, 129)),
        ("random-stride-4", model::scrambled(300, 1)),
    ] {
        let read =
            |args: &[&str], text| stdout(bessie(&["--index", &stored(name)]).args(args), text);
        let bytes = fs::read(stored(name)).unwrap();
        let checksum = u32::from_le_bytes(*bytes.last_chunk().unwrap());
        let m = destinations.len();
        let size = bytes.len();
        assert_eq!(read(&[], "".into()), format!("m={m} bytes={size} crc32={checksum:08x}\n"));
        assert_eq!(read(&["--destinations"], "".into()), model::lines(&destinations));
        let positions = model::lines(&Vec::from_iter(1..=999));
        assert_eq!(numbers(&read(&["--n", "999"], positions)), model::simulate(999, &destinations));
    }
}

#[test]
fn bytes_may_follow_the_index() {
    for problem in [SAMPLE.into(), generate("")] {
        let index = index_of(&problem);
        let partition = [&index[..], &[0xff; 300_000]].concat();
        let described = |bytes| stdout(&mut bessie(&["--index", "-"]), bytes);
        assert_eq!(described(&partition), described(&index));
    }
}

#[test]
fn an_index_on_a_pipe_that_stays_open_is_answered() {
    let mut child = spawn_piped(&mut bessie(&["--index", "-", "--destinations"]));
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&fs::read(stored("sample")).unwrap()).unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    let output = receiver.recv_timeout(Duration::from_secs(60)).expect("it waits for the pipe");
    assert_eq!(output.stdout, b"3\n1\n2\n");
}

#[test]
fn a_whole_problem_as_the_queries_is_answered_with_a_warning() {
    let warning = "bessie: standard input: it starts with an N and this M, so it looks like a";
    for (args, text, printed, warnings, status) in [
        ("--n 5", "5 3 2  3 1 2  1 2          ", "2 3 5 3 4 5 4 5", 1, 0),
        ("--n 5 --inverse", "+5\r\n03", "2 3", 1, 0),
        // Q is no position, and its error follows the warning.
        ("--n 5", "5 3 0  3 1 2", "2 3", 1, 1),
        ("--n 5", "5 3 5 3 5 3                ", "2 3 2 3 2 3", 1, 0),
        // A smaller deck than that of `--n`, and a larger one.
        ("--n 5", "3 3", "3 3", 1, 0),
        ("--n 5", "1000000000000000000 3 1  3 1 2  1", "", 1, 1),
        // Another M, and decks that this shuffle cannot deal.
        ("--n 5", "5 2 5 3                    ", "2 5 2 3", 0, 0),
        ("--n 5", "2 3", "5 3", 0, 0),
        ("--n 5", "1000000000000000001 3 1  3 1 2  1", "", 0, 1),
    ] {
        let output = run(&mut on_sample(args), text);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(numbers(str::from_utf8(&output.stdout).unwrap()), numbers(printed), "{text}");
        assert_eq!(said.matches(warning).count(), warnings, "{text}: {said}");
        assert_eq!(output.status.code(), Some(status), "{text}: {said}");
    }
}

#[test]
fn positions_are_read_like_any_other_input() {
    let utf16: Vec<_> = "\u{feff}1\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = ["1 2", "1\n2", "\n1\n2\n", "\u{feff}+1\u{a0}02\r\n\x1a"].map(Vec::from);
    for text in others.into_iter().chain([utf16]) {
        assert_eq!(stdout(&mut on_sample("--n 5"), &text), "4\n5\n");
        assert_eq!(stdout(on_sample("--n 5").arg(write_scratch("positions", text)), ""), "4\n5\n");
    }
    assert_eq!(stdout(&mut on_sample("--n 5"), ""), "");
}

#[test]
fn a_number_in_groups_is_refused_before_any_part_of_it_is_answered() {
    for (space, name) in [('\u{a0}', "U+00A0"), ('\u{2009}', "U+2009"), ('\u{202f}', "U+202F")] {
        for (text, first, second) in [
            ("12_345", "12", "345"),
            ("012_045", "012", "045"),
            ("1_000_000\n5\n", "1", "000"),
            ("+999_999,00\n", "+999", "999"),
        ] {
            let text = format!("1\r\n\r\n{text}").replace('_', &space.to_string());
            let (printed, message) = refusal(&mut on_sample("--n 1000000"), text);
            let cause = format!("line 3: \"{first}\" and \"{second}\" have {name} between them");
            assert!(printed == "999999\n" && message.starts_with(&cause), "{printed}{message}");
        }
    }
}

#[test]
fn a_number_in_groups_is_found_wherever_a_block_of_the_file_ends() {
    // The decoder's first read is of three bytes.
    for padding in 32 * 1024 - 10..32 * 1024 + 5 {
        let blanks = " ".repeat(padding);
        let ask = |text| {
            let path = write_scratch("grouped", format!("{blanks}{text}"));
            run(on_sample("--n 9999").arg(path), "")
        };
        assert!(crate::refusal_in(ask("12\u{202f}345\n")).1.contains("may be one number"));
        assert_eq!(ask("12\u{202f}3456\n").stdout, b"9988\n6544\n");
    }
}

#[test]
fn those_spaces_are_blanks_anywhere_else() {
    let text = "1234_567\n0012_345\n12_0345\n12_34\n12_3456\n12__345\n12_ 345\n12 _345\n12_+345\n12_\n345\n12_";
    let plain = stdout(&mut on_sample("--n 9999"), text.replace('_', " "));
    assert_eq!(stdout(&mut on_sample("--n 9999"), text.replace('_', "\u{a0}")), plain);

    let other_blanks = ('\0'..=char::MAX).filter(|blank| blank.is_whitespace());
    let other_blanks = other_blanks.filter(|blank| !"\u{a0}\u{2009}\u{202f}".contains(*blank));
    let text: String = other_blanks.map(|blank| format!("12{blank}345\n")).collect();
    assert_eq!(stdout(&mut on_sample("--n 9999"), text), "9988\n9655\n".repeat(22));

    assert_eq!(answers("9999 3 2  3 1 2  12\u{a0}345"), "9988\n9655\n");
}

#[test]
fn a_bad_position_names_its_line_after_the_answers_before_it() {
    for (args, bad, cause) in [
        ("--n 5", "6\n1", "line 3: the position is 6; positions run from 1 to 5"),
        ("--n 5 --inverse", "0", "line 3: the card is 0; cards run from 1 to 5"),
        ("--n 5", "x", "line 3: a number was expected, but \"x\" was found"),
        ("--n 5", "99999999999999999999", "line 3: a number is too large"),
    ] {
        let (printed, message) = refusal(&mut on_sample(args), format!("1\n\n{bad}"));
        assert!(printed == "4\n" && message.starts_with(cause), "{message}");
    }
    assert!(refusal(&mut on_sample("--n 2"), "").1.ends_with("index: M (3) is larger than N (2)"));
}

#[test]
fn it_does_not_read_its_own_answers() {
    // The bad word would end a faulty build, which must not fill the disk.
    let path = write_scratch("own-answers", "1 2 x ");
    let appended = fs::File::options().append(true).open(&path).unwrap();
    let output = on_sample("--n 5").arg(&path).stdout(appended).output().unwrap();
    assert!(crate::refusal_in(output).1.ends_with("and read as more queries"));
    assert_eq!(fs::read(path).unwrap(), b"1 2 x ");
}

#[test]
fn a_bad_index_is_named_with_its_fault() {
    let large = index_of(&generate(""));
    let flipped = [&large[..99_999], &[!large[99_999]], &large[100_000..]].concat();
    for (bytes, cause) in [
        (SAMPLE.as_bytes(), "the bytes are not an index"),
        (&[0xff; 100_000], STARTS_BLANK),
        (&[&[0xff; 4096], &large[..]].concat(), STARTS_BLANK),
        (&[], "the index is cut short: it ends after 0 bytes, and needs 36"),
        (&large[..40], "the index is cut short: it ends after 40 bytes, and needs 214228"),
        (&large[..65_536], "the index is cut short: it ends after 65536 bytes, and needs 214228"),
        (&large[..99_999], "the index is cut short: it ends after 99999 bytes, and needs 214228"),
        (&flipped, "the index is damaged"),
    ] {
        let path = write_scratch("bad.index", bytes);
        for args in [&[][..], &["--n", "200000"], &["--destinations"]] {
            let refused = refusal(bessie(&["--index", &path]).args(args), "1");
            assert_eq!(refused, ("".into(), format!("{path}: {cause}")));
        }
    }
}

#[test]
fn a_word_that_has_only_part_of_an_indexs_start_is_not_called_one() {
    for text in [&b"\x89 1"[..], b"\x89BS 1", b"\x89PNG\r\n"] {
        let (_, message) = refusal(&mut bessie(&[]), text);
        assert!(message.starts_with("line 1: a number was expected"), "{message}");
    }
}

#[test]
fn every_command_that_is_given_an_index_for_text_points_here() {
    let index = stored("sample");
    let problem = write_scratch("checked.in", SAMPLE);
    for args in [
        &[][..],
        &["--save-index", "-"],
        &["--index", &index, "--n", "5"],
        &["pile"],
        &["trace"],
        &["explain", "1"],
        &["validate"],
        &["check", &index],
        &["check", &problem],
        &["send", "--port", "x"],
    ] {
        let (_, message) = refusal(bessie(args).arg(&index), "");
        assert!(message.starts_with(&index) && message.ends_with("`bessie --index PATH`"));
    }
}
