//! Joins a board to the serve loop, and logs through defmt.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![warn(clippy::undocumented_unsafe_blocks)]

// `build.rs` chooses the board, and its memory map with it.
#[cfg(target_os = "none")]
#[cfg_attr(board = "microbit", path = "board/microbit.rs")]
#[cfg_attr(board = "nrf52840-dk", path = "board/nrf52840_dk.rs")]
#[cfg_attr(board = "virt", path = "board/virt.rs")]
mod board;
#[cfg(any(board = "microbit", board = "nrf52840-dk"))]
mod nrf_uart;

#[cfg(target_os = "none")]
#[board::entry]
fn main() -> ! {
    use bessie_firmware::{Report, Server};
    use defmt_rtt as _;
    use static_cell::ConstStaticCell;

    // Made at compile time, so it never passes through the stack.
    static BUFFER: ConstStaticCell<[u8; board::BUFFER_SIZE]> =
        ConstStaticCell::new([0; board::BUFFER_SIZE]);

    let mut uart = board::init();
    let mut server = Server::new(BUFFER.take(), board::WINDOW);
    loop {
        let stepped = server.step(&mut uart, |report| match report {
            Report::Begun(header) => defmt::info!("begun: {}", header),
            Report::Solved => defmt::info!("solved"),
            Report::Abandoned => defmt::info!("abandoned"),
            Report::Refused(error) => defmt::warn!("refused: {}", error),
            Report::Damaged(error) => defmt::warn!("damaged: {}", error),
            _ => {}
        });
        if stepped.is_err() {
            defmt::error!("cannot write to the UART");
        }
    }
}

/// A reset says `# ready` again, which tells the sender that its problem is lost.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panicked");
    board::reset()
}

/// So that the workspace builds for the host.
#[cfg(not(target_os = "none"))]
fn main() -> std::process::ExitCode {
    eprintln!("bessie-firmware runs on a board: add `--target thumbv6m-none-eabi`, for example");
    std::process::ExitCode::from(2)
}
