//! The build on a small stack. An overflow ends the process, so this is a program of its own.
//!
//! `.ci/run` runs it unoptimised too.

#[path = "model/mod.rs"]
mod model;

use std::thread;

use bessie_core::{Shuffle, Solver, buffer_size_for, max_buffer_size, min_buffer_size};

#[test]
fn every_way_of_building_fits_a_thread_of_16_kib() {
    // One walk, many, and many with scouts.
    for m in [1000, 1 << 16, 1 << 20] {
        let destinations = model::scrambled(m, 1);
        let text = model::text(m.into(), &destinations, &[1]);
        for size in [min_buffer_size(m), max_buffer_size(m), buffer_size_for(m, u64::MAX)] {
            let build = || {
                let mut buffer = vec![0; size];
                let from_numbers = Shuffle::new(&mut buffer, &destinations).unwrap().stored_size();
                let (mut solver, mut rest) = (Solver::new(buffer), text.as_bytes());
                while solver.feed(&mut rest).unwrap().is_some() {}
                assert_eq!(solver.shuffle().unwrap().stored_size(), from_numbers);
            };
            let small = thread::Builder::new().stack_size(16 * 1024);
            thread::scope(|scope| small.spawn_scoped(scope, build).unwrap().join().unwrap());
        }
    }
}
