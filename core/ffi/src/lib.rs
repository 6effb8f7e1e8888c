//! `bessie-core` for C. The manual is `include/bessie.h`, which cbindgen makes
//! from these modules. The rules for pointers at its top, from `cbindgen.toml`,
//! are the safety conditions of every exported function.

#![cfg_attr(target_os = "none", no_std)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod handle;
mod message;
mod numbers;
mod status;
mod stored;
mod text;

/// Required of a `no_std` library. `.ci/check-c` shows that nothing reaches it.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
