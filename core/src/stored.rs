//! An index as bytes that last. The repository's `docs/stored-index.md` gives the format.

use crc::{CRC_32_ISO_HDLC, Crc, Table};

use crate::error::{OpenError, VERSION};
use crate::index::{CELLS_PER_RECORD, Cells, Index, Layout, MAX_M, MAX_STRIDE_LOG, Summary};
use crate::platform::IS_DESKTOP;
use crate::shuffle::Shuffle;

const MAGIC: [u8; 4] = *b"\x89BSI";
const WORD_SIZE: usize = 4;

/// Where the header's words are, after the magic number.
mod offset {
    pub const VERSION: usize = 4;
    pub const LENGTH: usize = 8;
    pub const INVERTED_LENGTH: usize = 12;
    pub const M: usize = 16;
    pub const STRIDE_LOG: usize = 20;
    pub const WIDTH: usize = 24;
    pub const CELL_COUNT: usize = 28;
    pub const RECORDS: usize = 32;
}

/// The words before M are the *envelope*, which is alike in every version.
const ENVELOPE_SIZE: usize = offset::M;
const HEADER_SIZE: usize = offset::RECORDS + WORD_SIZE;
const PIECE_SIZE: usize = 32;

const MAX_WIDTH: u32 = 24;
/// So that the count of all the cells' bits fits a `u32`.
const MAX_CELL_COUNT: u32 = 1 << 25;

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
        match word(whole, offset::VERSION) {
            VERSION => read_index(whole).map(|index| Self { index }).ok_or(OpenError::Damaged),
            0 => Err(OpenError::Damaged),
            version => Err(OpenError::LaterVersion { version }),
        }
    }

    /// The shuffle that `from_bytes` has found in `bytes` before.
    pub(crate) fn reopened(bytes: &'a [u8], summary: Summary) -> Self {
        let Layout { cell_count, width, .. } = summary.layout;
        let cells = bytes.get(HEADER_SIZE..stored_size(cell_count, width)).unwrap_or_default();
        Self { index: Index { cells: Cells::new(cells, width), summary } }
    }

    /// The bytes that [`write_to`](Self::write_to) gives: a multiple of 4. O(1).
    #[must_use]
    pub fn stored_size(&self) -> usize {
        let Summary { layout, records, spares_end, .. } = self.index.summary;
        stored_size(spares_end + CELLS_PER_RECORD * records, layout.width)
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
        let length = self.stored_size() as u32;
        let cell_count = spares_end + CELLS_PER_RECORD * records;
        let magic = u32::from_le_bytes(MAGIC);
        let Layout { m, stride_log, width, .. } = layout;
        let header = [magic, VERSION, length, !length, m, stride_log, width, cell_count, records];

        // The cells between the spare cells and the records hold whatever the buffer did.
        let records_start = layout.record_cell(records - 1);
        let used = (0..spares_end).chain(records_start..layout.cell_count);
        let words = header.into_iter().chain(pack(used.map(|cell| cells.get(cell)), width));

        // A full piece is handed over at once, so there is always room for another word.
        let mut piece = heapless::Vec::<u8, PIECE_SIZE>::new();
        let mut digest = CRC.digest();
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
    let words_of_cells = (cell_count * width).div_ceil(u32::BITS) as usize;
    let checksum_size = WORD_SIZE;
    HEADER_SIZE + WORD_SIZE * words_of_cells + checksum_size
}

/// Cells of `width` bits as words, the last filled up with zeros.
fn pack(mut cells: impl Iterator<Item = u32>, width: u32) -> impl Iterator<Item = u32> {
    // The bits that have been taken from cells, and are not yet in a word.
    let mut pending = 0_u64;
    let mut pending_bits = 0;
    core::iter::from_fn(move || {
        while pending_bits < u32::BITS {
            let Some(cell) = cells.next() else { break };
            pending += u64::from(cell) << pending_bits;
            pending_bits += width;
        }
        if pending_bits == 0 {
            return None;
        }
        let word = pending as u32;
        pending >>= u32::BITS;
        pending_bits = pending_bits.saturating_sub(u32::BITS);
        Some(word)
    })
}

/// The word at `offset`, or 0 past the end.
fn word(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word))
}

/// The bytes of an undamaged index, of whichever version.
fn check_envelope(bytes: &[u8]) -> Result<&[u8], OpenError> {
    let start = bytes.get(..ENVELOPE_SIZE).unwrap_or(bytes);
    if !start.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        let is_all = |blank| start.iter().all(|&byte| byte == blank);
        let is_blank = is_all(0x00) || is_all(0xff);
        return Err(if is_blank { OpenError::Blank } else { OpenError::NotAnIndex });
    }
    let cut_short = |needed| OpenError::CutShort { needed, given: bytes.len() };
    if start.len() < ENVELOPE_SIZE {
        return Err(cut_short(HEADER_SIZE));
    }
    let length = word(start, offset::LENGTH);
    if length != !word(start, offset::INVERTED_LENGTH) {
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
    let field = |offset, max| {
        let value = word(whole, offset);
        (1..=max).contains(&value).then_some(value)
    };
    let layout = Layout {
        m: field(offset::M, MAX_M)?,
        stride_log: field(offset::STRIDE_LOG, MAX_STRIDE_LOG)?,
        width: field(offset::WIDTH, MAX_WIDTH)?,
        cell_count: field(offset::CELL_COUNT, MAX_CELL_COUNT)?,
    };
    let records = field(offset::RECORDS, layout.cell_count / CELLS_PER_RECORD)?;
    let spares_end = layout.cell_count - CELLS_PER_RECORD * records;
    let cells = Cells::new(whole.get(HEADER_SIZE..)?, layout.width);
    let path_length = cells.get(layout.path_length_cell());

    // The path has at least a spare cell and two slots, M and 0.
    let slots = layout.m + 1;
    let makes_sense = whole.len() == stored_size(layout.cell_count, layout.width)
        && spares_end > slots
        && (2..=slots).contains(&path_length);
    let summary = Summary { layout, path_length, records, spares_end };
    makes_sense.then_some(Index { cells, summary })
}
