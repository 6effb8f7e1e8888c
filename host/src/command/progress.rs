//! The progress bar of the commands that can take minutes.
//!
//! Not indicatif, whose estimates would have every run of the main job load libm.

use std::io::{self, IsTerminal, Write};

/// With its brackets and percentage the bar takes 39 columns. If it wrapped, each step would leave
/// a line behind, and some terminals wrap as soon as their last column is written.
const WIDTH: usize = 32;

/// It shows only if standard error is a terminal, and clears itself when dropped.
pub struct Progress {
    visible: bool,
    percent_drawn: Option<usize>,
}

impl Progress {
    pub fn new(wanted: bool) -> Self {
        Self { visible: wanted && io::stderr().is_terminal(), percent_drawn: None }
    }

    pub fn set(&mut self, done: u64, total: u64) {
        let percent = (u128::from(done) * 100 / u128::from(total)) as usize;
        if self.visible && self.percent_drawn != Some(percent) {
            let bar = "#".repeat(percent * WIDTH / 100);
            draw(&format!("[{bar:WIDTH$}] {percent:3}%"));
            self.percent_drawn = Some(percent);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.percent_drawn.is_some() {
            draw(&" ".repeat(WIDTH + "[] 100%".len()));
        }
    }
}

fn draw(line: &str) {
    // A terminal that has gone away is no reason to stop the work.
    let _ = io::stderr().write_all(format!("{line}\r").as_bytes());
}
