//! Counts Cortex-M0 instructions for `cargo bench --bench footprint`, which runs it in QEMU.
//!
//! QEMU loads a problem, its index for this buffer and its smallest index, and gives each
//! instruction 1,024 ns on the clock. This prints three lines of counts.

#![no_std]
#![no_main]

use core::convert::Infallible;
use core::fmt::{self, Write as _};
use core::hint::black_box;
use core::slice;

use bessie_core::{Shuffle, Solver};
use bessie_firmware::Server;
use embedded_io::{ErrorType, Read, Write};
use nrf51_pac::{TIMER0, UART0};

/// At each is a length, and then that many bytes.
const LOADED: [usize; 3] = [0x2010_0000, 0x2020_0000, 0x2030_0000];

/// These two are those of the image microbit-256k.
const BUFFER_SIZE: usize = 252 * 1024;
const ALLOWANCE: usize = 255;

const N: u64 = 1_000_000_000;

/// The timer ticks at 16 MHz, and an instruction takes 1,024 ns.
const TICKS_PER_1000_INSTRUCTIONS: u64 = 16_384;

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: the benchmark has loaded them all, and nothing writes there.
    let [problem, index, smallest] = LOADED
        .map(|at| unsafe { slice::from_raw_parts((at + 4) as *const u8, *(at as *const usize)) });
    let buffer = &mut [0; BUFFER_SIZE][..];
    let clock = Clock::start();

    count_serving(&clock, buffer, problem, &mut [0; 32]);
    count_serving(&clock, buffer, problem, &mut [0]);

    let mut solver = Solver::new(buffer);
    let solve = clock.count(|| solver.solve(&mut Memory { input: problem, sent: 0 }).unwrap());
    let opening = clock.count(|| _ = black_box(Shuffle::from_bytes(smallest)));
    let in_ram = slowest_query(&clock, solver.shuffle().unwrap());
    let stored = slowest_query(&clock, Shuffle::from_bytes(index).unwrap());
    let in_smallest = slowest_query(&clock, Shuffle::from_bytes(smallest).unwrap());
    let _ = writeln!(Uart, "{solve} {opening} {in_ram} {stored} {in_smallest}");
    halt()
}

/// Prints the instructions in all, those of the longest call, and the bytes sent.
fn count_serving(clock: &Clock, buffer: &mut [u8], problem: &'static [u8], block: &mut [u8]) {
    let mut server = Server::new(buffer, ALLOWANCE);
    let mut port = Memory { input: problem, sent: 0 };
    let mut total = 0;
    let mut longest = 0;
    let mut has_more = true;
    while has_more {
        let call = clock.count(|| {
            has_more = server.step_block(&mut port, block, |_| ()) == Ok(true);
        });
        total += call;
        longest = longest.max(call);
    }
    let _ = writeln!(Uart, "{total} {longest} {}", port.sent);
}

fn slowest_query(clock: &Clock, shuffle: Shuffle) -> u32 {
    let pile = shuffle.deal(N).unwrap();
    let mut slowest = 0;
    // No later position takes longer walks.
    for position in 1..=shuffle.m().into() {
        slowest = slowest.max(clock.count(|| _ = black_box(pile.card_at(position))));
    }
    slowest
}

#[panic_handler]
fn panic(cause: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(Uart, "{cause}");
    halt()
}

fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

struct Uart;

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: nothing else uses this UART, 1 triggers a task, and any byte may be sent.
        unsafe {
            let uart = &*UART0::ptr();
            uart.enable.write(|w| w.enable().enabled());
            uart.tasks_starttx.write(|w| w.bits(1));
            for byte in text.bytes() {
                uart.events_txdrdy.reset();
                uart.txd.write(|w| w.bits(byte.into()));
                while uart.events_txdrdy.read().bits() == 0 {}
            }
        }
        Ok(())
    }
}

struct Clock {
    timer: &'static nrf51_pac::timer0::RegisterBlock,
    /// The instructions of a count itself.
    overhead: u32,
}

impl Clock {
    fn start() -> Self {
        // SAFETY: nothing else uses this timer.
        let timer = unsafe { &*TIMER0::ptr() };
        timer.bitmode.write(|w| w.bitmode()._32bit());
        // SAFETY: 0 leaves the 16 MHz undivided, and 1 triggers a task.
        timer.prescaler.write(|w| unsafe { w.bits(0) });
        timer.tasks_start.write(|w| unsafe { w.bits(1) });
        Self { timer, overhead: Self { timer, overhead: 0 }.count(|| ()) }
    }

    fn count(&self, mut work: impl FnMut()) -> u32 {
        self.count_call(&mut work)
    }

    #[inline(never)]
    fn count_call(&self, work: &mut dyn FnMut()) -> u32 {
        // SAFETY: 1 triggers a task.
        let capture = |i: usize| self.timer.tasks_capture[i].write(|w| unsafe { w.bits(1) });
        capture(0);
        black_box(work)();
        capture(1);
        let ticks = self.timer.cc[1].read().bits().wrapping_sub(self.timer.cc[0].read().bits());
        let for_rounding = TICKS_PER_1000_INSTRUCTIONS / 2;
        let instructions = (u64::from(ticks) * 1000 + for_rounding) / TICKS_PER_1000_INSTRUCTIONS;
        instructions as u32 - self.overhead
    }
}

/// A port that gives as much as it is asked for, and counts the bytes that it is sent.
struct Memory {
    input: &'static [u8],
    sent: usize,
}

impl ErrorType for Memory {
    type Error = Infallible;
}

impl Read for Memory {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        self.input.read(buffer)
    }
}

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.sent += black_box(bytes).len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
