#![no_main]

use bessie_core::max_m;
use bessie_firmware::Server;
use bessie_fuzz::Case;
use bessie_fuzz::reference::{Cause, read_next};
use crc::{CRC_32_ISO_HDLC, Crc};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

const CTRL_C: u8 = 0x03;
/// The port turns this byte into a failed read.
const DAMAGED: u8 = 0xfe;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, Case)| {
    let (write_size, block_size, case) = input;
    let (text, mut buffer) = (end_long_words(case.text()), case.buffer());
    let expected: Vec<_> =
        text.split(|&byte| byte == CTRL_C).flat_map(|part| replies(part, buffer.len())).collect();

    let mut port = Port { input: &text, output: Vec::new(), write_size: 1 + write_size as usize };
    let mut server = Server::new(&mut buffer, 32);
    while server.step_block(&mut port, &mut vec![0; block_size.into()], |_| ()).unwrap() {}

    let output = String::from_utf8(port.output).unwrap();
    let lines: Vec<_> = output.split_inclusive("\r\n").collect();
    assert_eq!(lines.len(), expected.len(), "{lines:?} {expected:?}");
    for (line, start) in lines.iter().zip(&expected) {
        assert!(line.starts_with(start), "{lines:?} {expected:?}");
    }
});

/// The server may refuse a long word before its end, which the reference waits for.
fn end_long_words(text: Vec<u8>) -> Vec<u8> {
    let (mut ended, mut word_length) = (Vec::new(), 0);
    for byte in text.into_iter().chain([CTRL_C]) {
        if matches!(byte, CTRL_C | DAMAGED) && word_length >= 20 {
            ended.push(b' ');
        }
        word_length = if byte.is_ascii_whitespace() { 0 } else { word_length + 1 };
        ended.push(byte);
    }
    ended
}

/// How each line starts that the server sends, from one Ctrl-C to the next.
fn replies(text: &[u8], buffer_size: usize) -> Vec<String> {
    let ready = format!("# ready max-m={} window=32\r\n", max_m(buffer_size));
    let mut rest = text.split(|&byte| byte == DAMAGED).next().unwrap().to_vec();
    let mut lines = Vec::new();
    loop {
        lines.push(ready.clone());
        let mut begun = false;
        rest.retain(|byte| {
            begun |= byte.is_ascii_graphic();
            begun || *byte != 0
        });
        let mut unread = &rest[..];
        let (problem, outcome) = read_next(&mut unread, buffer_size);
        rest = unread.to_vec();
        let answers = problem.cards_at(&problem.queries);
        lines.extend(answers.iter().map(|answer| format!("{answer}\r\n")));
        if let Err((cause, line)) = outcome {
            lines.extend(match cause {
                Cause::Missing => text.contains(&DAMAGED).then(|| "# error line ".into()),
                _ => Some(format!("# error line {line}: ")),
            });
            return lines;
        }
        let mut numbers = vec![problem.n, problem.destinations.len() as u64, answers.len() as u64];
        numbers.extend(problem.destinations.into_iter().map(u64::from));
        numbers.extend(problem.queries.into_iter().zip(answers).flat_map(<[u64; 2]>::from));
        let bytes: Vec<_> = numbers.into_iter().flat_map(u64::to_le_bytes).collect();
        let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes);
        lines.push(format!("# done crc32={checksum:08x}\r\n"));
    }
}

struct Port<'a> {
    input: &'a [u8],
    output: Vec<u8>,
    write_size: usize,
}

impl ErrorType for Port<'_> {
    type Error = ErrorKind;
}

impl Read for Port<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        if let Some(rest) = self.input.strip_prefix(&[DAMAGED]) {
            self.input = rest;
            return Err(ErrorKind::InvalidData);
        }
        let length =
            self.input.iter().take(buffer.len()).take_while(|&&byte| byte != DAMAGED).count();
        buffer[..length].copy_from_slice(self.input.split_off(..length).unwrap());
        Ok(length)
    }
}

impl Write for Port<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let length = bytes.len().min(self.write_size);
        self.output.extend(&bytes[..length]);
        Ok(length)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
