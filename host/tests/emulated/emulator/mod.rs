//! The firmware's images, and QEMU running them.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

pub mod debugger;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{fs, thread};

use crate::support::{repository, scratch, stdout};

pub const PATIENCE: Duration = Duration::from_secs(300);

pub struct Image {
    pub name: &'static str,
    target: &'static str,
    features: &'static str,
    /// The command line of a QEMU that has this machine.
    pub qemu: Option<&'static str>,
    elf: OnceLock<PathBuf>,
}

pub static MICROBIT: Image =
    Image::new("microbit", "thumbv6m-none-eabi", "", Some("qemu-system-arm -M microbit"));
pub static MICROBIT_256K: Image = Image::new(
    "microbit-256k",
    "thumbv6m-none-eabi",
    "ram-256k",
    Some("qemu-system-arm -M microbit -global nrf51-soc.sram-size=262144"),
);
pub static NRF52840_DK: Image = Image::new("nrf52840-dk", "thumbv7em-none-eabihf", "", None);
pub static VIRT: Image = Image::new(
    "virt",
    "riscv32imac-unknown-none-elf",
    "",
    Some("qemu-system-riscv32 -M virt -bios none"),
);

impl Image {
    const fn new(
        name: &'static str,
        target: &'static str,
        features: &'static str,
        qemu: Option<&'static str>,
    ) -> Self {
        Self { name, target, features, qemu, elf: OnceLock::new() }
    }

    /// Builds the image on first use.
    pub fn elf(&self) -> &PathBuf {
        // Two images come out at the same path.
        static BUILDING: Mutex<()> = Mutex::new(());
        self.elf.get_or_init(|| {
            let _turn = BUILDING.lock();
            let mut cargo = Command::new(env!("CARGO"));
            cargo.current_dir(repository()).args(["build", "--release", "-p", "bessie-firmware"]);
            stdout(cargo.args(["--target", self.target, "--features", self.features]), "");
            let built = scratch("..").join(self.target).join("release/bessie-firmware");
            fs::copy(built, scratch(self.name)).unwrap();
            scratch(self.name)
        })
    }

    /// The address of the one symbol whose name ends so.
    pub fn symbol(&self, name: &str) -> u32 {
        let table = stdout(Command::new("nm").arg("--demangle").arg(self.elf()), "");
        let found: Vec<_> = table.lines().filter(|line| line.ends_with(name)).collect();
        assert_eq!(found.len(), 1, "{name} in {}: {found:?}", self.name);
        // The lowest bit of a Thumb function is not part of its address.
        u32::from_str_radix(&found[0][..8], 16).unwrap() & !1
    }
}

/// A running QEMU, which ends when this is dropped.
pub struct Machine {
    qemu: Child,
    input: Sender<Vec<u8>>,
    lines: Receiver<String>,
}

impl Machine {
    /// `serial` is `stdio` for `type_in` and `line`, or `pty`.
    pub fn start(image: &Image, serial: &str, more_args: &[String]) -> Self {
        let mut words = image.qemu.expect("an image that QEMU can run").split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).args(["-display", "none", "-monitor", "none", "-serial", serial]);
        command.args(more_args).arg("-kernel").arg(image.elf());
        let qemu = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut qemu = qemu.expect("QEMU, which .ci/install installs");

        let (mut stdin, stdout) = (qemu.stdin.take().unwrap(), qemu.stdout.take().unwrap());
        let ((input, to_type), (said, lines)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::spawn(move || to_type.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| said.send(line))
        });
        Self { qemu, input, lines }
    }

    pub fn type_in(&self, text: &str) {
        self.input.send(text.into()).unwrap();
    }

    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a line from QEMU")
    }

    /// The lines before the next `# ready`, and the largest M that it gives.
    pub fn until_ready(&self) -> (Vec<String>, u32) {
        let mut lines = Vec::new();
        loop {
            let line = self.line();
            match line.strip_prefix("# ready max-m=") {
                Some(rest) => return (lines, rest.split(' ').next().unwrap().parse().unwrap()),
                None => lines.push(line),
            }
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.qemu.kill().and_then(|()| self.qemu.wait());
    }
}
