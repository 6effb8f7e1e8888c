//! Nordic's nRF52840-DK, whose UART reaches the debugger's USB port.

pub use cortex_m_rt::entry;
pub use nrf52840_pac as pac;
use pac::interrupt;

pub use crate::nrf_uart::WINDOW;
use crate::nrf_uart::{self, Uart};

/// All of RAM but 4 KiB, for the stack, the queue and the log.
pub const BUFFER_SIZE: usize = 252 * 1024;

const TX_PIN: usize = 6;
const RX_PIN: usize = 8;

pub fn init() -> Uart {
    // SAFETY: this runs once, and nothing else takes the peripherals.
    let chip = unsafe { pac::Peripherals::steal() };
    // The internal oscillator is too inexact for a baud rate.
    // SAFETY: 1 triggers a task.
    chip.CLOCK.tasks_hfclkstart.write(|w| unsafe { w.bits(1) });
    while chip.CLOCK.events_hfclkstarted.read().bits() == 0 {}

    // SAFETY: the pins are the UART's alone, and its handler guards what it shares.
    unsafe {
        chip.P0.outset.write(|w| w.bits(1 << TX_PIN));
        chip.P0.pin_cnf[TX_PIN].write(|w| w.dir().output());
        chip.P0.pin_cnf[RX_PIN].write(|w| w.input().connect().pull().pullup());
        chip.UART0.psel.txd.write(|w| w.bits(TX_PIN as u32));
        chip.UART0.psel.rxd.write(|w| w.bits(RX_PIN as u32));
        pac::NVIC::unmask(interrupt::UARTE0_UART0);
    }
    Uart::new(chip.UART0)
}

pub fn reset() -> ! {
    pac::SCB::sys_reset()
}

#[interrupt]
fn UARTE0_UART0() {
    nrf_uart::on_interrupt();
}
