//! Nordic's nRF52840-DK, whose UART reaches the debugger's USB port.

use super::nrf::pac::{self, interrupt};
pub use super::nrf::{entry, reset};
pub use super::nrf_uart::ALLOWANCE;
use super::nrf_uart::{self, Uart};

/// All of RAM but 4 KiB, for the stack, the queue and the log.
pub const BUFFER_SIZE: usize = 252 * 1024;

const RTS_PIN: usize = 5;
const TX_PIN: usize = 6;
const RX_PIN: usize = 8;

pub fn init() -> Uart {
    let chip = super::nrf::start();
    // SAFETY: the pins are the UART's alone, and its handler guards what it shares.
    unsafe {
        // Low, for "send on": left floating, the debugger could take it for flow control.
        chip.P0.outclr.write(|w| w.bits(1 << RTS_PIN));
        chip.P0.pin_cnf[RTS_PIN].write(|w| w.dir().output());
        chip.P0.outset.write(|w| w.bits(1 << TX_PIN));
        chip.P0.pin_cnf[TX_PIN].write(|w| w.dir().output());
        chip.P0.pin_cnf[RX_PIN].write(|w| w.input().connect().pull().pullup());
        chip.UART0.psel.txd.write(|w| w.bits(TX_PIN as u32));
        chip.UART0.psel.rxd.write(|w| w.bits(RX_PIN as u32));
        pac::NVIC::unmask(interrupt::UARTE0_UART0);
    }
    Uart::new(chip.UART0)
}

#[interrupt]
fn UARTE0_UART0() {
    nrf_uart::on_interrupt();
}
