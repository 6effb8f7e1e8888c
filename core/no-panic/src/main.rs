//! Calls all of the core's public API, on values that the optimiser cannot see.
//!
//! On bare metal the panic handler calls a function that does not exist, so this links
//! only if nothing reaches it. `.ci/check-no-panic` builds it, and sees that no function
//! is left out, so each call names its type. It is never run.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::fmt::{self, Write as _};
use core::hint::black_box as any;

use bessie_core::{
    Builder, Error, ErrorKind, Excerpt, Numbers, OwnedShuffle, Pile, Shuffle, Solver,
};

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
    if let Ok(owned) = any(OwnedShuffle::from_bytes(any(&*buffer))) {
        any(OwnedShuffle::shuffle(&owned));
    }
}

fn from_numbers(buffer: &mut [u8]) -> Result<(), Error> {
    any(Shuffle::new(buffer, any(&[1][..]))?);
    let mut builder = any(Builder::new(buffer, any(1))?);
    Builder::push(any(&mut builder), any(1))?;
    any(Builder::remaining(&builder));
    any(Builder::finish(builder)?);
    let owned = any(OwnedShuffle::new(any([0; 64]), any(&[1][..]))?);
    any(OwnedShuffle::shuffle(&owned));
    any(OwnedShuffle::into_buffer(owned.clone()));
    any(OwnedShuffle::new_or_recover(buffer, any(&[1][..])).is_ok());
    Ok(())
}

fn ask(shuffle: Shuffle) -> Result<(), Error> {
    let shuffle = any(&shuffle);
    any((Shuffle::m(shuffle), Shuffle::stride(shuffle), Shuffle::stored_size(shuffle)));
    any(Shuffle::write_to(shuffle, |piece| any((piece, Ok::<_, ()>(()))).1)).ok();
    Shuffle::positions(shuffle).for_each(|destination| _ = any(destination));
    any(Shuffle::positions(shuffle).len());
    let pile = &any(Shuffle::deal(shuffle, any(1))?);
    any((Pile::n(pile), Pile::card_at(pile, any(1))?, Pile::position_of(pile, any(1))?));
    let mut cards = any(Pile::cards(pile));
    any((cards.next(), cards.next_back(), cards.size_hint()));
    any((cards.nth(any(1)), cards.nth_back(any(1))));
    Ok(())
}

fn from_text(buffer: &mut [u8]) -> Result<(), Error> {
    let [mut numbers, _] = any([Numbers::new(), Numbers::default()]);
    any(Numbers::push(&mut numbers, any(1))?);
    any(Numbers::take_queries(&mut numbers, any(&mut &[][..]), any(1), any(&mut [][..])));
    show(Numbers::spelling(&numbers));
    any(Numbers::line(&numbers));

    let mut solver = any(Solver::inverse(Solver::new(buffer), any(true)));
    any(Solver::feed(&mut solver, any(&mut &[][..]))?);
    any(Solver::take_queries(any(&mut solver), any(&mut &[][..]), any(&mut [][..])));
    any(Solver::finish(any(&mut solver))?);
    any((Solver::header(&solver), Solver::shuffle(&solver), Solver::line(&solver)));
    any(Solver::set_buffer(any(&mut solver), any(&mut [])).is_ok());
    Solver::reset(any(&mut solver));
    let whole = Solver::solve(any(&mut solver), &mut Port);
    let split = Solver::solve_split(any(&mut solver), &mut Port, &mut Port);
    whole.and(split).inspect_err(|error| show(error)).ok();
    if let Err(solver) = any(Solver::into_shuffle(solver)) {
        any(Solver::into_buffer(solver));
    }
    Ok(())
}

fn show_error(error: Option<Error>) {
    let Some(error) = any(error) else { return };
    any((Error::line(&error), any(&error) == &error.clone()));
    if let ErrorKind::NotANumber { found, .. } = Error::kind(&error) {
        any(Excerpt::as_bytes(found));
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
