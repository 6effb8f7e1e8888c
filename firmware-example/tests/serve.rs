//! The serve loop, on a mock UART.

use bessie_core::{StreamError, min_buffer_size};
use bessie_firmware::{Report, Server};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

const SAMPLE: &str = "5 3 5\n3\n1\n2\n1\n2\n3\n4\n5\n";
const READY: &str = "# ready max-m=1000 window=255\r\n";
/// The checksum is zlib's `crc32` of the numbers, by docs/protocol.md.
const SOLVED: &str = "4\r\n5\r\n3\r\n1\r\n2\r\n# done crc32=0663bf88\r\n";

/// In its input, `!` stands for an overrun, `~` for an interruption and `.` for a timeout.
#[derive(Default)]
struct Uart {
    input: Vec<u8>,
    unflushed: Vec<u8>,
    sent: String,
    writes: usize,
    largest_read: usize,
    /// What reads give once the input is used up, if that is not simply its end.
    end: Option<ErrorKind>,
    /// The write that goes wrong, and what it returns.
    fault: Option<(usize, Result<usize, ErrorKind>)>,
}

impl ErrorType for Uart {
    type Error = ErrorKind;
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        assert_eq!(self.unflushed, [], "it would block with a line unsent");
        if let Some(kind) = self.end.filter(|_| self.input.is_empty()) {
            return Err(kind);
        }
        let is_fault = |byte: &u8| b"!~.".contains(byte);
        let length =
            self.input.iter().take(buffer.len()).take_while(|byte| !is_fault(byte)).count();
        let taken: Vec<_> = self.input.drain(..length.max(1).min(self.input.len())).collect();
        self.largest_read = self.largest_read.max(buffer.len());
        match taken[..] {
            [b'!'] => Err(ErrorKind::InvalidData),
            [b'~'] => Err(ErrorKind::Interrupted),
            [b'.'] => Err(ErrorKind::TimedOut),
            _ => Ok((&taken[..]).read(buffer).unwrap()),
        }
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.writes += 1;
        if let Some((_, result)) = self.fault.take_if(|(write, _)| *write == self.writes) {
            return result;
        }
        self.unflushed.push(bytes[0]);
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.sent.extend(self.unflushed.drain(..).map(char::from));
        Ok(())
    }
}

/// What is sent after the first `# ready`, and what is logged. Blocks of any size must
/// give the same as single bytes.
fn serve_and_log(input: &str) -> (String, Vec<&'static str>) {
    let serve_in = |block: Option<usize>| {
        let (mut uart, mut log) = (Uart { input: input.into(), ..Uart::default() }, Vec::new());
        let mut buffer = [0xa5; min_buffer_size(1000)];
        let mut server = Server::new(&mut buffer, 255);
        let mut note = |report: Report<_>| log.push(name(report));
        while match block {
            None => server.step(&mut uart, &mut note).unwrap(),
            Some(size) => server.step_block(&mut uart, &mut vec![0; size], &mut note).unwrap(),
        } {}
        assert_eq!(uart.largest_read, block.unwrap_or(1).max(1));
        (uart.sent.strip_prefix(READY).unwrap().into(), log)
    };
    let by_bytes = serve_in(None);
    for size in (0..=input.len().min(70)).chain([input.len()]) {
        assert_eq!(serve_in(Some(size)), by_bytes, "in blocks of {size}");
    }
    by_bytes
}

fn name(report: Report<ErrorKind>) -> &'static str {
    match report {
        Report::Begun(_) => "begun",
        Report::Solved => "solved",
        Report::Abandoned => "abandoned",
        Report::Refused(_) => "refused",
        Report::Damaged(_) => "damaged",
        _ => panic!("{report:?}"),
    }
}

fn serve(input: &str) -> String {
    serve_and_log(input).0
}

#[test]
fn the_checksum_is_the_same_whatever_the_blanks() {
    for blank in ["\n", "\r", "\r\n", "\r\0", " ", "\u{a0}", "~\t\n.\n"] {
        let twice = format!("\0{SAMPLE}\0\0{SAMPLE}").replace('\n', blank);
        assert_eq!(serve(&twice), [SOLVED, READY].concat().repeat(2), "{blank:?}");
    }
}

#[test]
fn an_answer_comes_as_soon_as_its_query_ends() {
    assert_eq!(serve("5 3 5 3 1 2 1\x03"), READY);
    assert_eq!(serve("5 3 5 3 1 2 1\r\x03"), format!("4\r\n{READY}"));
}

#[test]
fn ctrl_c_abandons_a_problem_at_any_byte() {
    for text in [SAMPLE, "5\u{3000}x 1 1", "5 3!"] {
        for cut in (0..text.len()).filter(|&cut| text.is_char_boundary(cut)) {
            let sent = serve(&format!("{}\x03{SAMPLE}", &text[..cut]));
            assert!(sent.ends_with(&[READY, SOLVED, READY].concat()), "{sent}");
        }
    }
}

#[test]
fn after_an_error_all_is_ignored_until_ctrl_c() {
    for (text, cause) in [
        ("5 3 5\r\n3\r\n3\r\n", "line 3: position 3 is used twice, by P[1] and P[2]"),
        ("5 3 5\r\0\r\0\0\r", "line 3: a number was expected, but \"\\u{0}\" was found"),
        ("5 3 5\n3\n!", "line 3: InvalidData"),
        ("5 3\0 ", "line 1: a number was expected, but \"3\\u{0}\" was found"),
        ("2000 1001 1\n", "line 1: M (1001) is too large for a buffer of 1421 bytes"),
    ] {
        // Lines count from the header, not from the blanks before it.
        let sent = serve(&format!("{SAMPLE}\r\n\n{text}{SAMPLE}!\x03{SAMPLE}"));
        let (error, rest) = sent.split_once("; press Ctrl-C\r\n").unwrap();
        assert!(error.starts_with(&format!("{SOLVED}{READY}# error {cause}")), "{error}");
        assert_eq!(rest, [READY, SOLVED, READY].concat());
    }
}

#[test]
fn each_outcome_is_logged() {
    let (_, log) = serve_and_log(&format!("{SAMPLE}\r\n\x035\x033 5 \x03!\x03"));
    assert_eq!(log, ["begun", "solved", "abandoned", "refused", "damaged"]);
}

#[test]
fn every_failed_read_is_logged_and_the_sender_told_once() {
    let (sent, log) = serve_and_log("!!!!");
    assert_eq!(
        (&*sent, log),
        ("# error line 1: InvalidData; press Ctrl-C\r\n", vec!["damaged"; 4])
    );
}

#[test]
fn a_connection_that_is_gone_is_an_error_and_its_problem_is_dropped() {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, NotConnected};

    for kind in [ConnectionReset, ConnectionAborted, NotConnected, BrokenPipe] {
        let mut uart = Uart { input: "50 3 1 3 1 2 1".into(), end: Some(kind), ..Uart::default() };
        let mut buffer = [0; min_buffer_size(1000)];
        let (mut server, mut log) = (Server::new(&mut buffer, 255), Vec::new());
        let mut step = |uart: &mut Uart| {
            server.step_block(uart, &mut [0; 32], |report| log.push(name(report)))
        };
        let gone = Err(StreamError::Read(kind));
        assert_eq!([(); 4].map(|()| step(&mut uart)), [Ok(true), Ok(true), gone.clone(), gone]);

        // The port comes back, and has lost a digit meanwhile.
        uart.input = "\n\x03".into();
        assert_eq!((step(&mut uart), uart.sent), (Ok(true), READY.repeat(2)));
        // A program may leave its loop at that report, and not at the error.
        assert_eq!(log, ["begun", "damaged", "damaged"]);
    }
}

/// What each client is sent, when one server serves each in turn until the end of its input.
fn serve_clients<const COUNT: usize>(inputs: [&[u8]; COUNT], block_size: usize) -> [String; COUNT] {
    let mut buffer = [0; min_buffer_size(1000)];
    let mut server = Server::new(&mut buffer, 255);
    inputs.map(|input| {
        let mut uart = Uart { input: input.into(), ..Uart::default() };
        while server.step_block(&mut uart, &mut vec![0; block_size], |_| ()).unwrap() {}
        uart.sent
    })
}

#[test]
fn after_a_close_at_any_byte_the_next_client_gets_its_own_answers_or_none() {
    let solved = [SOLVED, READY].concat();
    for first in ["1000 3 2  3 1 2  1 20\r\n", "\u{feff}+1000\u{a0}3 2\r\x003 1 2 1 20\n\x1a"] {
        for cut in 0..=first.len() {
            for block_size in [1, 32] {
                let after_ctrl_c = format!("\x03{SAMPLE}");
                let clients =
                    [&first.as_bytes()[..cut], SAMPLE.as_bytes(), after_ctrl_c.as_bytes()];
                let [_, second, third] = serve_clients(clients, block_size);
                let has_no_answer = second.lines().all(|line| line.starts_with("# error "));
                assert!(second == solved || has_no_answer, "cut at {cut}: {second}");
                assert_eq!(third, format!("{READY}{solved}"), "cut at {cut}");
            }
        }
    }
}

#[test]
fn an_end_in_a_problem_is_an_error_and_a_query_that_it_cuts_gets_no_answer() {
    let (sent, log) = serve_and_log("1000 3 2\n3 1 2\n1 2");
    assert_eq!(sent, "999\r\n# error line 3: the input ends mid-problem; press Ctrl-C\r\n");
    assert_eq!(log, ["begun", "abandoned"]);
}

#[test]
fn an_end_between_problems_changes_nothing() {
    let solved = [SOLVED, READY].concat();
    let clients = ["", SAMPLE, "\0\r\n ", SAMPLE].map(str::as_bytes);
    assert_eq!(serve_clients(clients, 32), [READY, &solved, "", &solved]);
}

#[test]
fn an_end_drops_the_problem_once_even_if_that_cannot_be_told() {
    for failed_write in [Ok(0), Err(ErrorKind::BrokenPipe)] {
        let fault = Some((READY.len() + 1, failed_write));
        let mut uart = Uart { input: "50 3 1 3 1 2 1".into(), fault, ..Uart::default() };
        let mut buffer = [0; min_buffer_size(1000)];
        let (mut server, mut log) = (Server::new(&mut buffer, 255), Vec::new());
        let mut step = |uart: &mut Uart| {
            server.step_block(uart, &mut [0; 32], |report| log.push(name(report))).unwrap()
        };
        assert_eq!([(); 4].map(|()| step(&mut uart)), [true, true, false, false]);

        uart.input = SAMPLE.into();
        assert!(step(&mut uart));
        assert_eq!((uart.fault, &*uart.sent), (None, READY));
        assert_eq!(log, ["begun", "abandoned"]);
    }
}

#[test]
fn a_larger_problem_is_the_same_in_any_blocks() {
    let destinations: String = (1..=1000).map(|i| format!("{}\r\n", i * 77 % 1000 + 1)).collect();
    let good = format!("1000000000000 1000 3\n{destinations}1\n0999\n999999999999\n");
    let sent = serve(&format!("{good}{}\x03{good}", good.replace("\n540\r", "\n540x\r")));
    assert_eq!(sent.matches("# done").count(), 2);
    assert!(
        sent.contains("# error line 8: a number was expected, but \"540x\" was found"),
        "{sent}"
    );
}

#[test]
fn debug_output_leaves_out_the_buffer() {
    let shown = format!("{:?}", Server::new(&mut [0; min_buffer_size(1000)], 255));
    assert_eq!(shown, "Server { state: Starting, max_m: 1000, .. }");
}

#[test]
fn a_failed_write_at_any_byte_drops_the_problem() {
    let whole = [READY, SOLVED, READY].concat();
    for (write, size) in (1..=whole.len()).flat_map(|write| [(write, 1), (write, 7), (write, 99)]) {
        for (result, expected) in [
            (Ok(0), Some(StreamError::WriteZero)),
            (Err(ErrorKind::TimedOut), Some(StreamError::Write(ErrorKind::TimedOut))),
            (Err(ErrorKind::Interrupted), None),
        ] {
            // The timeout ends a block, so the Ctrl-C is never in the one that fails.
            let input = format!("{SAMPLE}.\x03{SAMPLE}").into();
            let mut uart = Uart { input, fault: Some((write, result)), ..Uart::default() };
            let mut buffer = [0; min_buffer_size(1000)];
            let (mut server, mut failure) = (Server::new(&mut buffer, 255), None);
            while !uart.input.is_empty() {
                if let Err(error) = server.step_block(&mut uart, &mut vec![0; size], |_| ()) {
                    failure = Some(error);
                    uart.flush().unwrap();
                }
            }
            let first = if expected.is_some() { &whole[..write - 1] } else { &whole };
            assert_eq!((failure, uart.sent), (expected, format!("{first}{whole}")));
        }
    }
}

#[test]
fn a_ctrl_c_in_the_block_of_a_failed_write_is_lost_and_another_is_heard() {
    let fault = Some((READY.len() + 1, Err(ErrorKind::TimedOut)));
    let mut uart = Uart { input: format!("{SAMPLE}\x03").into(), fault, ..Uart::default() };
    let mut buffer = [0; min_buffer_size(1000)];
    let mut server = Server::new(&mut buffer, 255);
    let mut step = |uart: &mut Uart| server.step_block(uart, &mut [0; 32], |_| ());
    let failed = Err(StreamError::Write(ErrorKind::TimedOut));
    assert_eq!([(); 3].map(|()| step(&mut uart)), [Ok(true), failed, Ok(false)]);
    assert_eq!(uart.sent, READY);

    uart.input = format!("\x03{SAMPLE}").into();
    assert_eq!(step(&mut uart), Ok(true));
    assert_eq!(uart.sent, [READY, READY, SOLVED, READY].concat());
}

#[test]
fn after_a_failed_write_at_any_byte_the_next_client_gets_its_own_answers_or_none() {
    // Each kind of line is followed by a Ctrl-C and a problem, whose queries the sample could be.
    let unfinished = "\x031000 3 12  3 1 2\n";
    let first = format!("{SAMPLE}{unfinished}1\n{unfinished}x\n{unfinished}");
    let [sent_if_all_goes_well] = serve_clients([first.as_bytes()], 1);
    let solved = [SOLVED, READY].concat();
    for write in 1..=sent_if_all_goes_well.len() {
        for block_size in [1, 7, 32, first.len()] {
            let mut buffer = [0; min_buffer_size(1000)];
            let mut server = Server::new(&mut buffer, 255);
            let mut serve_client = |input: &str, fault| {
                let mut uart = Uart { input: input.into(), fault, ..Uart::default() };
                let mut block = vec![0; block_size];
                while server.step_block(&mut uart, &mut block, |_| ()) == Ok(true) {}
                assert_eq!(uart.fault, None, "write {write} was never made");
                uart.sent
            };
            serve_client(&first, Some((write, Err(ErrorKind::TimedOut))));
            let place = format!("write {write}, in blocks of {block_size}");
            assert_eq!(serve_client(SAMPLE, None), "", "{place}");
            let after_ctrl_c = serve_client(&format!("\x03{SAMPLE}"), None);
            assert_eq!(after_ctrl_c, format!("{READY}{solved}"), "{place}");
        }
    }
}
