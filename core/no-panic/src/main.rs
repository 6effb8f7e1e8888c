//! Calls all of the core's public API, on values that the optimiser cannot see.
//!
//! On bare metal the panic handler calls a function that does not exist, so this links
//! only if nothing reaches it. `.ci/check-no-panic` builds it, and sees that no function
//! is left out. It is never run.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::fmt::{self, Write as _};
use core::hint::black_box as any;

use bessie_core::{Builder, Error, ErrorKind, Numbers, Pile, Shuffle, Solver, StreamError};

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

#[cfg_attr(target_os = "none", unsafe(export_name = "_start"))]
fn main() {
    any(bessie_core::min_buffer_size(any(1)));
    any(bessie_core::max_buffer_size(any(1)));
    any(bessie_core::buffer_size_for(any(1), any(1)));
    any(bessie_core::max_m(any(1)));
    let buffer = any(&mut [][..]);
    show_error(from_numbers(buffer).err());
    show_error(from_text(buffer).err());
    match Shuffle::from_bytes(any(buffer)) {
        Ok(shuffle) => show_error(ask(shuffle).err()),
        Err(error) => show(&error),
    }
}

fn from_numbers(buffer: &mut [u8]) -> Result<(), Error> {
    any(Shuffle::new(buffer, any(&[1][..]))?);
    let mut builder = any(Builder::new(buffer, any(1))?);
    any(&mut builder).push(any(1))?;
    any(builder.remaining());
    any(builder.finish()?);
    Ok(())
}

fn ask(shuffle: Shuffle) -> Result<(), Error> {
    let shuffle = any(shuffle);
    any((shuffle.m(), shuffle.stored_size()));
    any(shuffle.write_to(|piece| any((piece, Ok::<_, ()>(()))).1)).ok();
    shuffle.positions().for_each(|destination| _ = any(destination));
    any(shuffle.positions().len());
    let pile: Pile = any(shuffle.deal(any(1))?);
    any((pile.n(), pile.card_at(any(1))?, pile.position_of(any(1))?));
    let mut cards = any(pile.cards());
    any((
        cards.next(),
        cards.next_back(),
        cards.nth(any(1)),
        cards.nth_back(any(1)),
        cards.size_hint(),
    ));
    Ok(())
}

fn from_text(buffer: &mut [u8]) -> Result<(), Error> {
    let mut numbers = any([Numbers::new(), Numbers::default()]);
    any(numbers[0].push(any(1))?);
    show(numbers[0].spelling());
    any(numbers[0].line());

    let mut solver = any(Solver::new(buffer).inverse(any(true)));
    any(solver.feed(any(&mut &[][..]))?);
    any(any(&mut solver).take_queries(any(&mut &[][..]), any(&mut [][..])));
    any(any(&mut solver).finish()?);
    any((solver.header(), solver.shuffle(), solver.line()));
    any(any(&mut solver).set_buffer(any(&mut [])).is_ok());
    any(&mut solver).reset();
    let solved: Result<_, StreamError<_>> = any(&mut solver).solve(&mut Port);
    solved
        .and(any(&mut solver).solve_split(&mut Port, &mut Port))
        .inspect_err(|error| show(error))
        .ok();
    any(solver.into_buffer());
    Ok(())
}

fn show_error(error: Option<Error>) {
    let Some(error) = any(error) else { return };
    any((error.line(), any(&error) == &error.clone()));
    if let ErrorKind::NotANumber { found, .. } = error.kind() {
        any(found.as_bytes());
    }
    show(&error);
}

fn show(value: &dyn fmt::Display) {
    any(write!(Port, "{value}")).ok();
}

/// Does whatever a port may, and more.
struct Port;

impl fmt::Write for Port {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        any((text, Ok(()))).1
    }
}

impl embedded_io::ErrorType for Port {
    type Error = embedded_io::ErrorKind;
}

impl embedded_io::Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, embedded_io::ErrorKind> {
        any((buffer, Ok(0))).1
    }
}

impl embedded_io::Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, embedded_io::ErrorKind> {
        any((bytes, Ok(0))).1
    }

    fn flush(&mut self) -> Result<(), embedded_io::ErrorKind> {
        any(Ok(()))
    }
}
