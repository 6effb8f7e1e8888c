//! The part of build.rs that makes the index and the N of src/from_flash.rs.

use std::fs::{self, File};
use std::path::{self, Path};
use std::{env, iter};

use bessie::{Error, Options};

/// From the problem in the file that `BESSIE_SHUFFLE` names, or else one with M = 100,000.
pub fn write_into(out: &Path) {
    println!("cargo::rerun-if-env-changed=BESSIE_SHUFFLE");
    let Some(name) = env::var_os("BESSIE_SHUFFLE") else {
        return write(example_problem().as_bytes(), out).unwrap();
    };
    // In full, since a relative path starts from this folder and not from the user's.
    let path = path::absolute(&name).unwrap_or(name.into());
    println!("cargo::rerun-if-changed={}", path.display());
    if let Err(error) = fs::read(&path).map_err(Error::Read).and_then(|text| write(&text, out)) {
        println!("cargo::error=BESSIE_SHUFFLE: {}: {error}", path.display());
    }
}

fn write(problem: &[u8], out: &Path) -> Result<(), Error> {
    let n = Options::new().read(problem)?.header().n;
    fs::write(out.join("n.rs"), n.to_string()).map_err(Error::Write)?;
    bessie::write_index(problem, File::create(out.join("shuffle.index")).map_err(Error::Write)?)
}

/// 7919 is prime, so its multiples take each value once.
fn example_problem() -> String {
    let destinations = (1..=100_000).map(|i| format!("{}\n", i * 7919 % 100_000 + 1));
    iter::once("1000000000 100000 0\n".into()).chain(destinations).collect()
}
