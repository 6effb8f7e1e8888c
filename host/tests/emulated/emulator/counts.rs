//! Cortex-M0 instructions, from `core/instructions`.

use std::process::Stdio;

use super::image::Image;
use super::qemu;
use crate::support::{answers, bessie, numbers, run, write_scratch};

/// The buffer of microbit-256k, which gives a stride of 32.
const BUFFER_SIZE: &str = "258048";

#[derive(Debug)]
pub struct Counts {
    pub in_blocks: u64,
    pub longest_step: u64,
    pub by_bytes: u64,
    pub driver: u64,
    pub opening: u64,
    /// The slowest query in RAM, in the same index when stored, and in the smallest one.
    pub slowest: [u64; 3],
}

pub fn count(image: &Image, input: &str) -> Counts {
    let index = |args| run(bessie(&["--save-index", "-"]).args::<&[&str], _>(args), input).stdout;
    let mut command = qemu::command(image, "stdio");
    command.args(["-icount", "shift=10,sleep=off"]).stderr(Stdio::null());
    for (megabyte, bytes) in
        (1..).zip([input.into(), index(&["--memory", BUFFER_SIZE]), index(&[])])
    {
        let name = format!("{}-loaded-{megabyte}", env!("CARGO_CRATE_NAME"));
        let file = write_scratch(&name, [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat());
        command.args([
            "-device",
            &format!("loader,file={file},addr=0x20{megabyte}00000,force-raw=on"),
        ]);
    }
    let counts = numbers(&qemu::spawn(&mut command).line());
    let [
        in_blocks,
        longest_step,
        sent,
        by_bytes,
        _,
        sent_by_bytes,
        driver,
        opening,
        ram,
        same,
        smallest,
    ] = counts[..]
    else {
        panic!("{counts:?}");
    };
    // Two `# ready` lines and a `# done`, and a CR for each answer.
    let expected = 2 * 33 + 23 + answers(input).replace('\n', "\r\n").len() as u64;
    assert_eq!([sent, sent_by_bytes], [expected; 2], "the whole problem must be solved");
    Counts { in_blocks, longest_step, by_bytes, driver, opening, slowest: [ram, same, smallest] }
}
