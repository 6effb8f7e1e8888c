//! How an nRF51 or nRF52 starts, and starts again.

pub use cortex_m_rt::entry;
#[cfg(board = "microbit")]
pub use nrf51_pac as pac;
#[cfg(board = "nrf52840-dk")]
pub use nrf52840_pac as pac;

/// Takes the peripherals, and starts the crystal: the internal oscillator is too
/// inexact for a baud rate.
pub fn start() -> pac::Peripherals {
    let chip = defmt::unwrap!(pac::Peripherals::take());
    // SAFETY: 1 triggers a task.
    chip.CLOCK.tasks_hfclkstart.write(|w| unsafe { w.bits(1) });
    while chip.CLOCK.events_hfclkstarted.read().bits() == 0 {}
    chip
}

/// Start-up rewinds the log, so a probe is first given time to read it. probe-rs looks every
/// 100 ms. `defmt::flush` would wait for ever if the probe had gone.
pub fn reset() -> ! {
    const CYCLES_PER_SECOND: u32 = if cfg!(board = "microbit") { 16_000_000 } else { 64_000_000 };

    // It counts turns of a loop, which take three or four cycles each: 0.3 to 0.4 s in all.
    cortex_m::asm::delay(CYCLES_PER_SECOND / 10);
    pac::SCB::sys_reset()
}

/// It logs nothing, since the fault may have struck inside the logger. With no stack
/// left it cannot even start: the processor locks up, and the chip resets for that too.
#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    pac::SCB::sys_reset()
}
