//! The part of build.rs that makes the index of src/from_flash.rs.

use std::fs::{self, File};
use std::path::Path;
use std::{env, iter};

/// From the problem in the file that `BESSIE_SHUFFLE` names, or else one with M = 100,000.
pub fn write_to(index: &Path) {
    println!("cargo::rerun-if-env-changed=BESSIE_SHUFFLE");
    let written = match env::var("BESSIE_SHUFFLE") {
        Ok(path) => {
            println!("cargo::rerun-if-changed={path}");
            fs::read(&path).map_err(bessie::Error::Read)
        }
        Err(_) => Ok(example_problem().into()),
    }
    .and_then(|problem| bessie::write_index(&problem[..], File::create(index).unwrap()));
    if let Err(error) = written {
        println!("cargo::error=BESSIE_SHUFFLE: {error}");
    }
}

/// 7919 is prime, so its multiples take each value once.
fn example_problem() -> String {
    let destinations = (1..=100_000).map(|i| format!("{}\n", i * 7919 % 100_000 + 1));
    iter::once("100000 100000 0\n".into()).chain(destinations).collect()
}
