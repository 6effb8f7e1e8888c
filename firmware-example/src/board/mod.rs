//! The board that `build.rs` chose, with the logger and the panic handler.

#[cfg_attr(board = "microbit", path = "microbit.rs")]
#[cfg_attr(board = "nrf52840-dk", path = "nrf52840_dk.rs")]
#[cfg_attr(board = "virt", path = "virt.rs")]
mod chosen;
#[cfg(any(board = "microbit", board = "nrf52840-dk"))]
mod nrf;
#[cfg(any(board = "microbit", board = "nrf52840-dk"))]
mod nrf_uart;

pub use chosen::*;
use defmt_rtt as _;

/// A reset says `# ready` again, which tells the sender that its problem is lost.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panicked");
    reset()
}
