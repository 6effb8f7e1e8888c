//! `bessie validate`: would the judge use this file as a test?

use std::io::{self, Read, Write};

use bessie_core::Header;

use super::failure::{Failure, quote};
use super::input::Input;
use super::magic;
use super::output::print;
use super::{layout, limits};
use crate::lines::write_lines;
use crate::{Error, Options};

/// A valid test is under 700 KB, so a longer file has its first fault in here.
const ENOUGH: usize = 1 << 20;

const UTF_16_MARKS: [[u8; 2]; 2] = [[0xff, 0xfe], [0xfe, 0xff]];

struct Fault {
    line: u64,
    cause: String,
}

pub fn run(input: &Input) -> Result<(), Failure> {
    let mut text = Vec::new();
    input.read_up_to(ENOUGH, &mut text)?;
    let is_cut = text.len() == ENOUGH;
    // On one line, the fault in the numbers wins: it says more.
    let faults = [check_numbers(&text, is_cut).err(), check_layout(&text, is_cut).err()];
    match faults.into_iter().flatten().min_by_key(|fault| fault.line) {
        Some(Fault { line, cause }) => Err(input.fault(format_args!("line {line}: {cause}"))),
        None => print(|output| writeln!(output, "valid")),
    }
}

/// What follows the text. A cut must not pass for the end of the file, nor end a number.
struct Rest {
    is_cut: bool,
}

impl Read for Rest {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if self.is_cut { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(0) }
    }
}

fn check_numbers(text: &[u8], is_cut: bool) -> Result<(), Fault> {
    let last_line = text.split(|&byte| byte == b'\n').count() as u64;
    let fault = |error| match error {
        Error::Input(error) if magic::is_an_index(&error) => {
            Fault { line: 1, cause: magic::AN_INDEX.into() }
        }
        Error::Input(error) => {
            Fault { line: error.line().unwrap_or(last_line), cause: error.kind().to_string() }
        }
        // It lies past every line, so the fault in their layout wins.
        Error::Read(cut) => Fault { line: last_line + 1, cause: cut.to_string() },
        error => Fault { line: 1, cause: error.to_string() },
    };
    let mut reader = Options::new().read(text.chain(Rest { is_cut })).map_err(fault)?;
    check_limits(reader.header())?;
    while reader.next_answer().map_err(fault)?.is_some() {}
    Ok(())
}

fn check_limits(Header { n, m, q, .. }: Header) -> Result<(), Fault> {
    for (name, value, min, max) in [
        ("N", n, 2, limits::MAX_N),
        ("M", m.into(), 2, limits::MAX_M.into()),
        ("Q", q, 1, limits::MAX_Q.min(n)),
    ] {
        if !(min..=max).contains(&value) {
            let cause = format!("{name} is {value}; the judge allows {min} to {max}");
            return Err(Fault { line: 1, cause });
        }
    }
    Ok(())
}

/// Compares the file with its own digits, written out in the judge's layout.
/// That works up to a fault in the numbers too, so the first fault is found.
fn check_layout(text: &[u8], is_cut: bool) -> Result<(), Fault> {
    let runs = text.split(|byte| !byte.is_ascii_digit());
    let mut numbers = runs.filter_map(|run| str::from_utf8(run).ok()?.parse().ok());
    // A whole problem has its header's line, M destinations and Q queries.
    let m_and_q = numbers.clone().skip(1).take(2);
    let lines_due = m_and_q.fold(1, u64::saturating_add);
    for (line, found) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
        let mut wanted = Vec::new();
        let written = match line {
            1 => layout::write_problem(&mut wanted, numbers.by_ref().take(3)),
            _ => write_lines(&mut wanted, numbers.next()),
        };
        written.expect("writing to a vector cannot fail");
        if wanted == found {
            continue;
        }
        let has_run_out_of_numbers = !wanted.ends_with(b"\n");
        let wanted = if line > lines_due {
            "the end of the file".into()
        } else if UTF_16_MARKS.iter().any(|mark| found.starts_with(mark)) {
            "ASCII, not UTF-16".into()
        } else if has_run_out_of_numbers && is_cut {
            "`N M Q` on line 1, and then one number a line".into()
        } else if has_run_out_of_numbers {
            "more numbers".into()
        } else {
            quote(&wanted)
        };
        let cause = format!("{} was found, but the judge's layout has {wanted}", quote(found));
        return Err(Fault { line, cause });
    }
    Ok(())
}
