//! Building an index: the [`Intake`] takes in the destinations, and then the indexer
//! places the waypoints.

mod indexer;
mod intake;
mod legs;
mod scout;
mod slot_set;
#[cfg(test)]
mod tests;

pub(crate) use self::intake::Intake;

/// How many walks a desktop runs at once: about as many cache misses as it can wait for.
const WALKS: usize = 16;
