//! What the core may assume about the machine. It changes no answer and no stored byte.

/// Whether a register holds eight bytes.
pub(crate) const IS_WIDE: bool = usize::BITS >= 64;

/// Whether there are caches to make use of, and room for larger code. Neither test alone would
/// do: an ESP32 has an operating system, and some bare-metal chips are wide.
pub(crate) const IS_DESKTOP: bool = IS_WIDE && !cfg!(target_os = "none");
