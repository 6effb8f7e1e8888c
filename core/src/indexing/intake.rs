//! Takes in a permutation, checking it on the way.

use super::indexer::Indexer;
use super::legs::Legs;
use super::slot_set::SlotSet;
use crate::error::{Error, ErrorKind, Field};
use crate::index::{Cells, Layout, Summary};

/// A permutation partly given. It does not hold its buffer, so that a solver can hold both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intake {
    layout: Layout,
    pub count: u32,
}

impl Intake {
    pub fn start(buffer: &mut [u8], m: u64) -> Result<Self, Error> {
        let intake = Self { layout: Layout::fit(m, buffer.len())?, count: 0 };
        let mut writer = intake.writer(buffer);
        writer.taken.clear();
        // Slot 0 has a link to slot M, which closes the path into a ring.
        writer.cells.start_with(intake.layout.m);
        Ok(intake)
    }

    #[inline(always)]
    fn writer<'a>(&self, buffer: &'a mut [u8]) -> IntakeWriter<'a> {
        let Self { layout, count } = *self;
        let (bitmap, cells) = buffer.split_at_mut_checked(layout.bitmap_size()).unwrap_or_default();
        IntakeWriter {
            m: layout.m,
            count,
            taken: SlotSet(bitmap),
            cells: Cells::new(cells, layout.width),
        }
    }

    /// How many destinations are still to come.
    #[inline(always)]
    pub fn due(&self) -> u32 {
        self.layout.m - self.count
    }

    /// Gives `write` a writer, and how many destinations are due.
    #[inline(never)] // The hot loop of the main job, which has the registers to itself.
    pub fn write_with(&mut self, buffer: &mut [u8], write: impl FnOnce(&mut IntakeWriter, u32)) {
        let mut writer = self.writer(buffer);
        write(&mut writer, self.due());
        self.count = writer.count;
    }

    pub fn push(&mut self, buffer: &mut [u8], destination: u64) -> Result<(), Error> {
        let mut writer = self.writer(buffer);
        let accepted = match usize::try_from(destination) {
            Ok(destination) => writer.try_push(destination),
            Err(_) => false,
        };
        if !accepted {
            return Err(writer.why_refused(destination));
        }
        self.count = writer.count;
        Ok(())
    }

    #[inline(never)] // The walks have the registers to themselves.
    pub fn finish(self, buffer: &mut [u8]) -> Result<Summary, Error> {
        if self.due() > 0 {
            return Err(self.missing());
        }
        let mut indexer = self.into_indexer(buffer);
        if let Some(legs) = Legs::fit(self.layout)
            && legs.are_scattered(&indexer)
        {
            legs.build_cycles(&mut indexer);
        }
        Ok(indexer.finish())
    }

    /// Every slot below M is taken, which makes that set the build's to-do list.
    pub(super) fn into_indexer(self, buffer: &mut [u8]) -> Indexer<'_> {
        let IntakeWriter { taken, cells, .. } = self.writer(buffer);
        Indexer::new(self.layout, cells, taken)
    }

    pub fn missing(self) -> Error {
        Error::new(ErrorKind::MissingPositions { given: self.count, m: self.layout.m })
    }
}

/// An intake with its buffer, which is split up once for a run of pushes.
pub(crate) struct IntakeWriter<'a> {
    m: u32,
    count: u32,
    taken: SlotSet<'a>,
    cells: Cells<&'a mut [u8]>,
}

impl IntakeWriter<'_> {
    /// After M pushes every slot is taken, so a further one is refused too.
    #[inline(always)]
    pub fn try_push(&mut self, destination: usize) -> bool {
        // The top card is dealt right after the shuffle, so the rest move up one.
        // A destination of 0 wraps round, and is refused with those that are too large.
        let slot = destination.wrapping_sub(1);
        if slot >= self.m as usize {
            return false;
        }
        let was_free = self.taken.insert(slot as u32);
        if was_free {
            self.count += 1;
            self.cells.append(self.count, slot as u32);
        }
        was_free
    }

    #[cold]
    fn why_refused(&self, destination: u64) -> Error {
        if self.count == self.m {
            return Error::new(ErrorKind::ExtraPosition { m: self.m });
        }
        let second = self.count + 1;
        let position = match Field::P(second).check(destination, self.m.into()) {
            Ok(destination) => destination as u32,
            Err(error) => return error,
        };
        let first = (1..second).find(|&i| self.cells.get(i) + 1 == position).unwrap_or(0);
        Error::new(ErrorKind::Repeated { position, first, second })
    }
}
