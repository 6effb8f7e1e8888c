//! QEMU's RISC-V `virt` machine, with a polled 16550 UART.

use core::ptr::NonNull;

use riscv as _;
pub use riscv_rt::entry;
use uart_16550::Uart16550;
use uart_16550::backend::MmioBackend;

/// For the judge's largest input.
pub const BUFFER_SIZE: usize = bessie_core::min_buffer_size(100_000);

/// QEMU holds the sender back, so any allowance is safe. A real UART needs a queue.
pub const ALLOWANCE: usize = 255;

const UART: NonNull<u8> = NonNull::new(0x1000_0000 as *mut u8).unwrap();
const TEST_DEVICE: *mut u32 = 0x10_0000 as *mut u32;
const RESET_COMMAND: u32 = 0x7777;

/// QEMU's UART needs no `init`, which would drop the input already piped in.
pub fn init() -> Uart16550<MmioBackend> {
    // SAFETY: the machine has a 16550 here, and nothing else uses it.
    defmt::unwrap!(unsafe { Uart16550::new_mmio(UART, 1) }.ok())
}

pub fn reset() -> ! {
    loop {
        // SAFETY: the machine has its test device here.
        unsafe { TEST_DEVICE.write_volatile(RESET_COMMAND) };
    }
}

/// riscv-rt comes here for any exception, and its own `abort` would spin for ever.
#[unsafe(no_mangle)]
extern "C" fn abort() -> ! {
    reset()
}
