//! Renode, running the script that docs/firmware.md gives to users.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use super::image::Image;
use super::terminal::Terminal;
use crate::support::repository;

pub struct Renode {
    monitor: Terminal,
    /// The UART's pty.
    pub port: String,
}

impl Renode {
    /// The machine waits for the command `start`.
    pub fn load(image: &Image) -> Self {
        let port = image.elf.with_extension("pty").display().to_string();
        let _ = fs::remove_file(&port);
        let mut command = Command::new("renode");
        command.args(["--console", "--disable-gui", "--plain"]).current_dir(repository());
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let renode = Self {
            monitor: Terminal::of(child.expect("Renode, which .ci/install installs")),
            port,
        };
        renode.run(&format!("$elf = \"{}\"\n$port = \"{}\"", image.elf.display(), renode.port));
        renode.run("include @firmware-example/renode/nrf52840-dk.resc");
        renode
    }

    /// Runs commands of the monitor, and gives the numbers that they print.
    pub fn run(&self, commands: &str) -> Vec<u32> {
        // A line of our own marks the end of their output.
        self.monitor.type_in(&format!("{commands}\npython \"print('end' + '.')\"\n"));
        let mut numbers = Vec::new();
        loop {
            match self.monitor.line().trim() {
                "end." => return numbers,
                line if line.starts_with("0x") => {
                    let words = line.split([',', ' ']).filter_map(|word| word.strip_prefix("0x"));
                    numbers.extend(words.map(|digits| u32::from_str_radix(digits, 16).unwrap()));
                }
                line => assert!(
                    !line.contains("There was an error") && !line.contains("No such"),
                    "{line}"
                ),
            }
        }
    }

    pub fn start(&self) -> Terminal {
        let pty = File::options().read(true).write(true).open(&self.port).unwrap();
        self.run("start");
        Terminal::on(pty.try_clone().unwrap(), pty)
    }
}
