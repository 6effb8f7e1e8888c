//! The programs for bare metal.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use crate::support::{repository, scratch, stdout};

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

impl Board {
    pub fn release(self) -> Image {
        self.build(".", "release", &[])
    }

    /// Builds from a folder of the repository, for the `debug` or `release` profile.
    pub fn build(self, folder: &str, profile: &str, variables: &[(&str, &str)]) -> Image {
        // Different images come out at the same path, so each is copied before the next.
        static BUILT: Mutex<u32> = Mutex::new(0);
        let mut built = BUILT.lock().unwrap();
        let output = scratch("..").join(self.target).join(profile).join(self.program);
        let _ = fs::remove_file(&output);

        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(repository().join(folder)).envs(variables.iter().copied());
        cargo.args(["build", "--target", self.target]).args(self.args.split_whitespace());
        stdout(cargo.args((profile == "release").then_some("--release")), "");
        *built += 1;
        let elf = scratch(&format!("{}-{built}.elf", env!("CARGO_CRATE_NAME")));
        fs::copy(output, &elf).unwrap();
        Image { board: self, elf }
    }
}

impl Image {
    /// The address of a symbol that is not mangled.
    pub fn symbol(&self, name: &str) -> u32 {
        let table = stdout(Command::new("nm").arg(&self.elf), "");
        let line = table.lines().find(|line| line.get(11..) == Some(name));
        u32::from_str_radix(&line.unwrap_or_else(|| panic!("no symbol {name}"))[..8], 16).unwrap()
    }

    pub fn flash(&self) -> u32 {
        let sizes = stdout(Command::new("size").arg(&self.elf), "");
        let text_and_data = sizes.lines().nth(1).unwrap().split_whitespace().take(2);
        text_and_data.map(|size| size.parse::<u32>().unwrap()).sum()
    }
}
