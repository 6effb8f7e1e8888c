//! The programs for bare metal.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use super::terminal::Terminal;
use crate::support::{repository, run, scratch, shell, spawn_piped, stdout};

#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub name: &'static str,
    pub target: &'static str,
    /// What `cargo build` needs beside the target.
    args: &'static str,
    /// Where in the profile's folder it comes out.
    program: &'static str,
    /// The command line of a QEMU that has this machine. Renode has the other.
    pub qemu: Option<&'static str>,
}

pub const MICROBIT: Board = Board {
    name: "microbit",
    target: "thumbv6m-none-eabi",
    args: "",
    program: "bessie-firmware",
    qemu: Some("qemu-system-arm -M microbit"),
};
pub const MICROBIT_256K: Board = Board {
    name: "microbit-256k",
    args: "--features ram-256k",
    qemu: Some("qemu-system-arm -M microbit -global nrf51-soc.sram-size=262144"),
    ..MICROBIT
};
pub const NRF52840_DK: Board =
    Board { name: "nrf52840-dk", target: "thumbv7em-none-eabihf", qemu: None, ..MICROBIT };
pub const VIRT: Board = Board {
    name: "virt",
    target: "riscv32imac-unknown-none-elf",
    qemu: Some("qemu-system-riscv32 -M virt -bios none"),
    ..MICROBIT
};
pub const FROM_FLASH: Board = Board {
    name: "from_flash",
    args: "-p bessie-firmware --features from-flash --example from_flash",
    program: "examples/from_flash",
    ..MICROBIT
};
pub const INSTRUCTIONS: Board = Board {
    name: "instructions",
    args: "-p bessie-instructions",
    program: "bessie-instructions",
    qemu: Some("qemu-system-arm -M microbit -global nrf51-soc.sram-size=4194304"),
    ..MICROBIT
};

pub struct Image {
    pub board: Board,
    pub elf: PathBuf,
}

/// Counts the images. Different ones come out at the same path, so each is copied before the next.
static BUILT: Mutex<u32> = Mutex::new(0);

impl Board {
    pub fn release(self) -> Image {
        self.build(".", "release", &[])
    }

    /// Builds from a folder of the repository, for the `debug` or `release` profile.
    pub fn build(self, folder: &str, profile: &str, variables: &[(&str, &str)]) -> Image {
        let mut built = BUILT.lock().unwrap();
        let output = scratch("..").join(self.target).join(profile).join(self.program);
        let _ = fs::remove_file(&output);

        stdout(&mut self.cargo(folder, profile, variables), "");
        *built += 1;
        let elf = scratch(&format!("{}-{built}.elf", env!("CARGO_CRATE_NAME")));
        fs::copy(output, &elf).unwrap();
        Image { board: self, elf }
    }

    /// What a build that must fail says.
    pub fn refusal(self, variables: &[(&str, &str)]) -> String {
        let _built = BUILT.lock().unwrap();
        let output = run(&mut self.cargo(".", "release", variables), "");
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }

    fn cargo(self, folder: &str, profile: &str, variables: &[(&str, &str)]) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(repository().join(folder)).envs(variables.iter().copied());
        cargo.args(["build", "--target", self.target]).args(self.args.split_whitespace());
        cargo.args((profile == "release").then_some("--release"));
        cargo
    }
}

/// Follows a `cargo run` of the manual, and gives the first line from the board too.
pub fn run_as_told(recipe: &str) -> (Terminal, String) {
    let _built = BUILT.lock().unwrap();
    // With `exec`, ending the shell ends QEMU.
    let uart = Terminal::of(spawn_piped(&mut shell(&format!("exec env {recipe}"), repository())));
    let first = uart.line();
    (uart, first)
}

impl Image {
    /// The address of a symbol.
    pub fn symbol(&self, name: &str) -> u32 {
        let table = stdout(Command::new("nm").arg("--demangle").arg(&self.elf), "");
        let line = table.lines().find(|line| line.get(11..) == Some(name));
        u32::from_str_radix(&line.unwrap_or_else(|| panic!("no symbol {name}"))[..8], 16).unwrap()
    }

    pub fn flash(&self) -> u32 {
        let sizes = stdout(Command::new("size").arg(&self.elf), "");
        let text_and_data = sizes.lines().nth(1).unwrap().split_whitespace().take(2);
        text_and_data.map(|size| size.parse::<u32>().unwrap()).sum()
    }
}
