//! Typing at a program, and reading its lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

pub const PATIENCE: Duration = Duration::from_secs(300);

pub struct Terminal {
    input: Sender<Vec<u8>>,
    pub lines: Receiver<String>,
    /// It ends when this is dropped.
    program: Option<Child>,
}

impl Terminal {
    pub fn on(mut keys: impl Write + Send + 'static, screen: impl Read + Send + 'static) -> Self {
        let ((input, to_type), (said, lines)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::spawn(move || to_type.iter().try_for_each(|bytes| keys.write_all(&bytes)));
        thread::spawn(move || {
            BufReader::new(screen)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| said.send(line))
        });
        Self { input, lines, program: None }
    }

    /// On a program's piped standard streams.
    pub fn of(mut program: Child) -> Self {
        let mut terminal = Self::on(program.stdin.take().unwrap(), program.stdout.take().unwrap());
        terminal.program = Some(program);
        terminal
    }

    pub fn type_in(&self, text: &str) {
        self.input.send(text.into()).unwrap();
    }

    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a line from the emulator")
    }

    /// The lines before the next `# ready`, and the first number that it gives.
    pub fn until_ready(&self) -> (Vec<String>, u32) {
        let mut lines = Vec::new();
        loop {
            let line = self.line();
            match line.strip_prefix("# ready ") {
                Some(rest) => {
                    return (lines, rest.split([' ', '=']).nth(1).unwrap().parse().unwrap());
                }
                None => lines.push(line),
            }
        }
    }

    /// The next problem's answers, as the host prints them.
    pub fn solved(&self) -> String {
        let (mut lines, _) = self.until_ready();
        assert!(lines.pop().is_some_and(|line| line.starts_with("# done crc32=")), "{lines:?}");
        lines.iter().map(|line| format!("{line}\n")).collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Some(program) = &mut self.program {
            let _ = program.kill().and_then(|()| program.wait());
        }
    }
}
