//! The kinds of machine that the core is tuned for. Both give the same answers and bytes.

/// Whether a register holds eight bytes.
pub(crate) const IS_WIDE: bool = usize::BITS >= 64;

/// Whether there are caches to please, and room for larger code. A microcontroller that has an
/// operating system, such as an ESP32, is still not wide.
pub(crate) const IS_DESKTOP: bool = IS_WIDE && !cfg!(target_os = "none");
