//! Chooses the board from the target, and tells the linker about its memory.

use std::path::{Path, PathBuf};
use std::{env, fs};

#[cfg(feature = "from-flash")]
mod make_index;

/// Each target with its board, whose memory map is `memory/BOARD.x`.
const BOARDS: &[(&str, &str)] = &[
    ("thumbv6m-none-eabi", "microbit"),
    ("thumbv7em-none-eabihf", "nrf52840-dk"),
    ("riscv32imac-unknown-none-elf", "virt"),
];

/// The linker takes the first `memory.x` that it finds, and looks in the workspace's root first. So
/// our map gets a mark, and a second script looks for it.
const MARK: &str = "\n_bessie_map = 1;\n";
const MARK_CHECK: &str = r#"
ASSERT(DEFINED(_bessie_map), "another program's memory.x was found before this board's map.
If it is your own map for this board, it belongs in memory/BOARD.x: move it there.
If it is another package's, in the workspace's root, move this package out of that workspace.
If a crate brings it, turn off the feature that does so.");
"#;

const NO_RAM_LINE: &str = r#"
ASSERT(0, "RAM's line was not found, so the map cannot be checked.
In memory/BOARD.x, give RAM a line of its own, with both its ORIGIN and its LENGTH.");
"#;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(board, values(any()))");
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rerun-if-env-changed=DEFMT_LOG");
    if !cfg!(feature = "boards") || env::var("CARGO_CFG_TARGET_OS").unwrap() != "none" {
        return;
    }
    let target = env::var("TARGET").unwrap();
    let Some(&(_, board)) = BOARDS.iter().find(|(known, _)| *known == target) else {
        let known: Vec<_> = BOARDS.iter().map(|&(known, _)| known).collect();
        return println!(
            "cargo::error=there is no board for {target}, only for {}. Add one by \
             docs/firmware.md, or use `Server` alone with `default-features = false`",
            known.join(", ")
        );
    };
    println!(r#"cargo::rustc-cfg=board="{board}""#);

    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap();
    if env::var("OPT_LEVEL").unwrap() == "0" && !flags.contains("opt-level") {
        println!(
            "cargo::warning=unoptimised, the image overflows its stack: add -Copt-level=z to RUSTFLAGS"
        );
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let map =
        if board == "microbit" && cfg!(feature = "ram-256k") { "microbit-256k" } else { board };
    link(map, &out, &flags);
    // defmt's own default is errors only.
    if env::var_os("DEFMT_LOG").is_none() {
        println!("cargo::rustc-env=DEFMT_LOG=info");
    }
    #[cfg(feature = "from-flash")]
    make_index::write_into(&out);
}

fn link(map: &str, out: &Path, flags: &str) {
    let map = fs::read_to_string(format!("memory/{map}.x")).expect("the board's memory map");
    fs::write(out.join("stack-below-data.x"), stack_script(&map)).expect("room in OUT_DIR");
    fs::write(out.join("memory.x"), map + MARK).expect("room in OUT_DIR");
    fs::write(out.join("bessie.x"), MARK_CHECK).expect("room in OUT_DIR");
    println!("cargo::rustc-link-search={}", out.display());
    // This is `--nmagic`, as gcc too knows it. Without it, the ELF's header is loaded below a FLASH
    // that starts off a 64 KiB boundary, where it would overwrite a bootloader.
    println!("cargo::rustc-link-arg=-n");

    // A parent folder's .cargo/config.toml may pass these too, and a script given twice fails.
    for script in ["-Tlink.x", "-Tdefmt.x"].into_iter().filter(|script| !flags.contains(script)) {
        println!("cargo::rustc-link-arg={script}");
    }
    // After link.x, which includes the map.
    println!("cargo::rustc-link-arg=-Tbessie.x");
    if flags.contains("-Tmemory.x") {
        println!(
            "cargo::error=link.x includes memory.x already: take -Tmemory.x out of RUSTFLAGS, or \
             of a parent folder's .cargo/config.toml"
        );
    }
}

/// `memory/stack-below-data.x`, after the copy of RAM that it checks. A plain map does not include it.
fn stack_script(map: &str) -> String {
    let script = include_str!("memory/stack-below-data.x");
    match without_comments(map).split(['\n', '}']).find_map(extent_of_ram) {
        Some(extent) => format!("MEMORY\n{{\n  WRITTEN_RAM :{extent}\n}}\n{script}"),
        None => NO_RAM_LINE.into(),
    }
}

/// The `ORIGIN = …, LENGTH = …` of a line that defines RAM, and nothing else.
fn extent_of_ram(line: &str) -> Option<&str> {
    let (name_and_attributes, extent) = line.split_once(':')?;
    let name = name_and_attributes.split('(').next()?.trim();
    (name == "RAM" && extent.matches('=').count() == 2).then_some(extent)
}

fn without_comments(mut script: &str) -> String {
    let mut kept = String::new();
    while let Some((before, comment)) = script.split_once("/*") {
        kept += before;
        script = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + script
}
