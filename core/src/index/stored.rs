//! An index as bytes that last. The repository's `docs/stored-index.md` gives the format.

use crc::{CRC_32_ISO_HDLC, Crc, Table};

use super::cells::Cells;
use super::layout::{Layout, MAX_M, MAX_STRIDE_LOG};
use super::{Index, Summary};
use crate::error::OpenError;
use crate::platform::IS_DESKTOP;
use crate::shuffle::Shuffle;

const MAGIC: [u8; 4] = *b"\x89BSI";
pub(crate) const VERSION: u32 = 1;

/// The magic number, the version, the length and its complement: alike in every version.
const ENVELOPE: usize = 16;
const HEADER: usize = ENVELOPE + 20;
const PIECE: usize = 32;

/// Each table takes 1 KiB. Sixteen make the checksum several times as fast, but only a desktop
/// has that room.
const CRC_TABLES: usize = if IS_DESKTOP { 16 } else { 1 };
static CRC: Crc<u32, Table<CRC_TABLES>> = Crc::<u32, Table<CRC_TABLES>>::new(&CRC_32_ISO_HDLC);

impl<'a> Shuffle<'a> {
    /// The shuffle whose index [`write_to`](Self::write_to) stored at the start of `bytes`.
    ///
    /// Nothing is copied. The bytes may have any alignment, and those after the index
    /// are not read. Every later release opens them too. It takes O(M), for the checksum.
    ///
    /// Bytes that were forged with a right checksum may give senseless cards, but
    /// never a panic or a longer walk.
    ///
    /// # Errors
    ///
    /// See [`OpenError`].
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, OpenError> {
        let whole = check_envelope(bytes)?;
        match word(whole, 4) {
            VERSION => read_index(whole).map(|index| Self { index }).ok_or(OpenError::Damaged),
            0 => Err(OpenError::Damaged),
            version => Err(OpenError::LaterVersion { version }),
        }
    }

    /// The bytes that [`write_to`](Self::write_to) gives: a multiple of 4. O(1).
    #[must_use]
    pub fn stored_size(&self) -> usize {
        let Summary { layout, records, spares_end, .. } = self.index.summary;
        stored_size(spares_end + 2 * records, layout.width)
    }

    /// Hands the index to `write`, in pieces of 32 bytes of which the last may be shorter.
    ///
    /// The bytes follow from the permutation and the buffer's size alone, and are fewest
    /// from a buffer of [`min_buffer_size`](crate::min_buffer_size). O(M).
    ///
    /// # Errors
    ///
    /// The first that `write` gives.
    pub fn write_to<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let Index { cells, summary: Summary { layout, records, spares_end, .. } } = self.index;
        let (length, cell_count) = (self.stored_size() as u32, spares_end + 2 * records);
        let magic = u32::from_le_bytes(MAGIC);
        let Layout { m, stride_log, width, .. } = layout;
        let header = [magic, VERSION, length, !length, m, stride_log, width, cell_count, records];
        // The cells in between were never written, and hold whatever the buffer did.
        let used = (0..spares_end).chain(layout.record_cell(records - 1)..layout.cell_count);
        let words = header.into_iter().chain(pack(used.map(|cell| cells.get(cell)), width));

        let (mut piece, mut digest) = (heapless::Vec::<u8, PIECE>::new(), CRC.digest());
        for word in words {
            digest.update(&word.to_le_bytes());
            let _ = piece.extend_from_slice(&word.to_le_bytes());
            if piece.is_full() {
                write(&piece)?;
                piece.clear();
            }
        }
        let _ = piece.extend_from_slice(&digest.finalize().to_le_bytes());
        write(&piece)
    }
}

/// The checksum is also the padding that the last cell's load needs.
fn stored_size(cell_count: u32, width: u32) -> usize {
    HEADER + 4 * (cell_count * width).div_ceil(32) as usize + 4
}

/// Cells of `width` bits as words, the last filled up with zeros.
fn pack(mut cells: impl Iterator<Item = u32>, width: u32) -> impl Iterator<Item = u32> {
    let (mut pending, mut bits) = (0_u64, 0);
    core::iter::from_fn(move || {
        while bits < 32
            && let Some(cell) = cells.next()
        {
            pending += u64::from(cell) << bits;
            bits += width;
        }
        let word = (bits > 0).then_some(pending as u32);
        (pending, bits) = (pending >> 32, bits.saturating_sub(32));
        word
    })
}

/// The word at `offset`, or 0 past the end.
fn word(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word))
}

/// The bytes of an undamaged index, of whichever version.
fn check_envelope(bytes: &[u8]) -> Result<&[u8], OpenError> {
    let start = bytes.get(..ENVELOPE).unwrap_or(bytes);
    if !start.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        let is_all = |blank| start.iter().all(|&byte| byte == blank);
        return Err(if is_all(0) || is_all(0xff) {
            OpenError::Blank
        } else {
            OpenError::NotAnIndex
        });
    }
    let cut_short = |needed| OpenError::CutShort { needed, given: bytes.len() };
    if start.len() < ENVELOPE {
        return Err(cut_short(HEADER));
    }
    let length = word(start, 8);
    if length != !word(start, 12) {
        return Err(OpenError::Damaged);
    }
    let whole = bytes.get(..length as usize).ok_or(cut_short(length as usize))?;
    match whole.split_last_chunk() {
        Some((rest, &checksum)) if CRC.checksum(rest) == u32::from_le_bytes(checksum) => Ok(whole),
        _ => Err(OpenError::Damaged),
    }
}

/// Checks what the queries' arithmetic counts on. They check the cells as they go.
fn read_index(whole: &[u8]) -> Option<Index<'_>> {
    let field = |number: usize, max| {
        Some(word(whole, ENVELOPE + 4 * number)).filter(|value| (1..=max).contains(value))
    };
    let layout = Layout {
        m: field(0, MAX_M)?,
        stride_log: field(1, MAX_STRIDE_LOG)?,
        width: field(2, 24)?,
        cell_count: field(3, 1 << 25)?,
    };
    let records = field(4, layout.cell_count / 2)?;
    let spares_end = layout.cell_count - 2 * records;
    let cells = Cells::new(whole.get(HEADER..)?, layout.width);
    let path_length = cells.get(layout.record_cell(0) + 1);
    let makes_sense = whole.len() == stored_size(layout.cell_count, layout.width)
        && spares_end > layout.m + 1
        && (2..=layout.m + 1).contains(&path_length);
    makes_sense
        .then_some(Index { cells, summary: Summary { layout, path_length, records, spares_end } })
}
