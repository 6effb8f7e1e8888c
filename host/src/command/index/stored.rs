//! The bytes of a stored index. `docs/stored-index.md` gives their format.

use bessie_core::{OpenError, Shuffle};

use crate::command::failure::Failure;
use crate::command::input::Input;
use crate::memory;

/// Every index is longer than its header, which gives its length.
const HEADER_SIZE: usize = 36;
/// The format allows 96 MiB.
const MAX_SIZE: usize = 128 << 20;

pub struct Stored {
    /// Just the index or, if that is bad, enough for [`Shuffle::from_bytes`] to say why.
    pub bytes: Vec<u8>,
}

impl Stored {
    /// Asks for no byte past the index, so that a pipe need not end.
    pub fn read(input: &Input) -> Result<Self, Failure> {
        let mut header = Vec::new();
        input.read_up_to(HEADER_SIZE, &mut header)?;
        let size = match Shuffle::from_bytes(&header) {
            Err(OpenError::CutShort { needed, given: HEADER_SIZE, .. }) => needed,
            _ => return Ok(Self { bytes: header }),
        };
        if size > MAX_SIZE {
            return Err(input.fault(format_args!("{}: it claims {size} bytes", OpenError::Damaged)));
        }
        let mut bytes = memory::zeroed(size).ok_or_else(|| {
            input.fault(format_args!("there is not enough memory for an index of {size} bytes"))
        })?;
        // `zeroed` was used because it can fail without aborting. The read fills the vector.
        bytes.clear();
        bytes.extend(header);
        input.read_up_to(size - HEADER_SIZE, &mut bytes)?;
        Ok(Self { bytes })
    }

    /// Only for an index that has opened.
    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(*self.bytes.last_chunk().expect("an index ends in its checksum"))
    }
}
