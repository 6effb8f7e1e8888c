//! The BBC micro:bit v1, an nRF51822, whose UART reaches the USB port.

use super::nrf::pac::{self, interrupt};
pub use super::nrf::{entry, reset};
pub use super::nrf_uart::ALLOWANCE;
use super::nrf_uart::{self, Uart};

const RAM_SIZE: usize = if cfg!(feature = "ram-256k") { 256 * 1024 } else { 16 * 1024 };

/// All of RAM but 4 KiB, for the stack, the queue and the log.
pub const BUFFER_SIZE: usize = RAM_SIZE - 4 * 1024;

const TX_PIN: usize = 24;
const RX_PIN: usize = 25;

pub fn init() -> Uart {
    let chip = super::nrf::start();
    // SAFETY: the pins are the UART's alone, and its handler guards what it shares.
    unsafe {
        chip.GPIO.outset.write(|w| w.bits(1 << TX_PIN));
        chip.GPIO.pin_cnf[TX_PIN].write(|w| w.dir().output());
        chip.GPIO.pin_cnf[RX_PIN].write(|w| w.input().connect().pull().pullup());
        chip.UART0.pseltxd.write(|w| w.bits(TX_PIN as u32));
        chip.UART0.pselrxd.write(|w| w.bits(RX_PIN as u32));
        pac::NVIC::unmask(interrupt::UART0);
    }
    Uart::new(chip.UART0)
}

#[interrupt]
fn UART0() {
    nrf_uart::on_interrupt();
}
