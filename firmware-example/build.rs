//! Chooses the board from the target, and tells the linker about its memory.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!(r#"cargo::rustc-check-cfg=cfg(board, values("microbit", "nrf52840-dk", "virt"))"#);
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rerun-if-env-changed=DEFMT_LOG");
    if env::var("CARGO_CFG_TARGET_OS").unwrap() != "none" {
        return;
    }
    let more_ram = env::var_os("CARGO_FEATURE_RAM_256K").is_some();
    let (board, memory_map) = match env::var("TARGET").unwrap().as_str() {
        "thumbv6m-none-eabi" if more_ram => ("microbit", "memory/microbit-256k.x"),
        "thumbv6m-none-eabi" => ("microbit", "memory/microbit.x"),
        "thumbv7em-none-eabihf" => ("nrf52840-dk", "memory/nrf52840.x"),
        "riscv32imac-unknown-none-elf" => ("virt", "memory/virt.x"),
        target => return println!("cargo::error=no board for {target}: add one to build.rs"),
    };
    println!(r#"cargo::rustc-cfg=board="{board}""#);

    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    fs::copy(memory_map, out.join("memory.x")).unwrap();
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
    // defmt's own default is errors only.
    if env::var_os("DEFMT_LOG").is_none() {
        println!("cargo::rustc-env=DEFMT_LOG=info");
    }
}
