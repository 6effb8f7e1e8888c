//! Joins a board to the serve loop, and logs through defmt.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![warn(clippy::undocumented_unsafe_blocks)]

#[cfg(target_os = "none")]
mod board;

#[cfg(target_os = "none")]
#[board::entry]
fn main() -> ! {
    use bessie_firmware::{Report, Server};
    use static_cell::ConstStaticCell;

    // Made at compile time, so it never passes through the stack.
    static BUFFER: ConstStaticCell<[u8; board::BUFFER_SIZE]> =
        ConstStaticCell::new([0; board::BUFFER_SIZE]);

    let mut uart = board::init();
    let mut server = Server::new(BUFFER.take(), board::ALLOWANCE);
    let mut block = [0; 32];
    loop {
        let stepped = server.step_block(&mut uart, &mut block, |report| match report {
            Report::Begun(header) => defmt::info!("begun: {}", header),
            Report::Solved => defmt::info!("solved"),
            Report::Abandoned => defmt::info!("abandoned"),
            Report::Refused(error) => defmt::warn!("refused: {}", error),
            Report::Damaged(error) => defmt::warn!("damaged: {}", error),
            _ => {}
        });
        if stepped.is_err() {
            defmt::error!("the UART has failed");
        }
    }
}

/// So that the workspace builds for the host.
#[cfg(not(target_os = "none"))]
fn main() -> std::process::ExitCode {
    eprintln!("bessie-firmware runs on a board: add `--target thumbv6m-none-eabi`, for example");
    std::process::ExitCode::from(2)
}
