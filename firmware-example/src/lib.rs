//! The serve loop: problems in and answers out, over any embedded-io port.
//!
//! It knows nothing of boards or of logging, so it runs on the host too. The
//! protocol is in the repository's `docs/protocol.md`. Depend on this crate with
//! `default-features = false`, which leaves out the boards.
//!
//! ```
//! use bessie_firmware::Server;
//! use core::convert::Infallible;
//!
//! /// A mock, with what it will receive and what it has sent.
//! struct Uart(&'static [u8], Vec<u8>);
//!
//! impl embedded_io::ErrorType for Uart {
//!     type Error = Infallible;
//! }
//! impl embedded_io::Read for Uart {
//!     fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
//!         self.0.read(buffer)
//!     }
//! }
//! impl embedded_io::Write for Uart {
//!     fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
//!         self.1.extend(bytes);
//!         Ok(bytes.len())
//!     }
//!     fn flush(&mut self) -> Result<(), Infallible> {
//!         Ok(())
//!     }
//! }
//!
//! let mut uart = Uart(b"5 3 2  3 1 2  1 2\r", Vec::new());
//! let mut buffer = [0; bessie_core::min_buffer_size(1000)];
//! let mut server = Server::new(&mut buffer, 255);
//! while server.step_block(&mut uart, &mut [0; 32], |report| println!("{report:?}"))? {}
//! assert!(uart.1.starts_with(b"# ready max-m=1000 window=255\r\n4\r\n5\r\n# done crc32="));
//! # Ok::<(), bessie_core::StreamError<Infallible>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, clippy::missing_errors_doc)]

mod checksum;
mod line;
mod server;

pub use server::{Report, Server};
