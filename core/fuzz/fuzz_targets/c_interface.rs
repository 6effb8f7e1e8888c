#![no_main]

// As source, since the package builds only a static library.
#[path = "../../ffi/src/handle.rs"]
mod handle;
#[path = "../../ffi/src/message.rs"]
mod message;
#[path = "../../ffi/src/numbers.rs"]
mod numbers;
#[path = "../../ffi/src/status.rs"]
mod status;
#[path = "../../ffi/src/stored.rs"]
mod stored;
#[path = "../../ffi/src/text.rs"]
mod text;

use std::ffi::{c_int, c_void};
use std::{ptr, slice};

use arbitrary::Arbitrary;
use bessie_core::{MAX_N, Shuffle};
use bessie_fuzz::reference::{Cause, read_file};
use bessie_fuzz::{Case, model};
use handle::{Handle, bessie_buffer_size};
use message::bessie_error_message;
use numbers::*;
use status::*;
use stored::*;
use text::*;

#[derive(Arbitrary, Debug)]
enum Call {
    BeginShuffle { m: u8 },
    Push { destination: u8 },
    PushTheRest { seed: u8 },
    Ask { n: u64, query: u64 },
    SolveText,
    Save { room: Option<u16> },
    Open { cut: Option<u16>, flip: Option<u16> },
}

/// Where an index is saved, with the shuffle that a whole one holds.
#[derive(Default)]
struct Flash {
    bytes: Vec<u8>,
    room: usize,
    destinations: Vec<u32>,
}

/// What the solver should hold.
struct Expected {
    m: usize,
    destinations: Vec<u32>,
}

libfuzzer_sys::fuzz_target!(|input: (u8, [Option<Call>; 8], Case)| {
    let (offset, calls, case) = input;
    let mut memory = case.buffer();
    let Some(buffer) = memory.get_mut(usize::from(offset % 16)..) else { return };
    let (size, buffer) = (buffer.len(), buffer.as_mut_ptr().cast());
    let (mut solver, mut expected) = (ptr::null_mut(), Expected { m: 0, destinations: Vec::new() });
    let (mut flash, mut opened) = (Flash::default(), Vec::new());
    for call in calls.into_iter().flatten() {
        // SAFETY: every pointer is null or valid, and only the solver touches `memory`.
        unsafe {
            match call {
                Call::BeginShuffle { m } => {
                    let status = bessie_shuffle_begin(&mut solver, buffer, size, m.into());
                    assert_eq!(status == BESSIE_OK, m > 0 && size >= bessie_buffer_size(m.into()));
                    assert_eq!(status == BESSIE_OK, !solver.is_null());
                    expected = Expected { m: m.into(), destinations: Vec::new() };
                }
                Call::Push { destination } => push(solver, &mut expected, destination.into()),
                Call::PushTheRest { seed } => {
                    for destination in model::scrambled(expected.m as u32, seed.into()) {
                        push(solver, &mut expected, destination);
                    }
                }
                Call::Ask { n, query } => ask(solver, &expected, n, query),
                Call::SolveText => expected = solve_text(&mut solver, buffer, size, &case),
                Call::Save { room } => flash = save(solver, &expected, room),
                Call::Open { cut, flip } => {
                    opened.clone_from(&flash.bytes);
                    let is_open = open(&mut solver, buffer, size, &mut opened, cut, flip);
                    let destinations = if is_open { flash.destinations.clone() } else { vec![] };
                    assert_eq!(solver.is_null(), destinations.is_empty());
                    expected = Expected { m: destinations.len(), destinations };
                }
            }
        }
    }
});

unsafe fn push(solver: *mut Handle, expected: &mut Expected, destination: u32) {
    let status = match destination {
        _ if solver.is_null() => BESSIE_NULL_POINTER,
        _ if expected.destinations.len() == expected.m => BESSIE_WRONG_ORDER,
        _ if destination == 0 || destination as usize > expected.m => BESSIE_OUT_OF_RANGE,
        _ if expected.destinations.contains(&destination) => BESSIE_REPEATED,
        _ => BESSIE_OK,
    };
    assert_eq!(unsafe { bessie_shuffle_push(solver, destination) }, status);
    expected.destinations.extend((status == BESSIE_OK).then_some(destination));
}

/// What a call that needs a complete shuffle should give, if its other arguments are good.
fn completeness(solver: *mut Handle, expected: &Expected) -> Status {
    match expected.m {
        _ if solver.is_null() => BESSIE_NULL_POINTER,
        m if m == 0 || expected.destinations.len() < m => BESSIE_WRONG_ORDER,
        _ => BESSIE_OK,
    }
}

unsafe fn save(solver: *mut Handle, expected: &Expected, room: Option<u16>) -> Flash {
    unsafe extern "C" fn write(flash: *mut c_void, bytes: *const c_void, length: usize) -> c_int {
        let flash = unsafe { &mut *flash.cast::<Flash>() };
        if flash.bytes.len() + length > flash.room {
            return -1;
        }
        flash.bytes.extend(unsafe { slice::from_raw_parts(bytes.cast::<u8>(), length) });
        0
    }
    let mut flash = Flash { room: room.map_or(usize::MAX, usize::from), ..Flash::default() };
    let (status, mut size, mut m) = (completeness(solver, expected), 0, 0);
    assert_eq!(unsafe { bessie_index_size(solver, &mut size) }, status);
    assert_eq!(unsafe { bessie_shuffle_m(solver, &mut m) }, status);
    let status = if size > flash.room { BESSIE_WRITE_FAILED } else { status };
    assert_eq!(unsafe { bessie_index_write(solver, Some(write), (&raw mut flash).cast()) }, status);
    if status == BESSIE_OK {
        flash.destinations = Shuffle::from_bytes(&flash.bytes).unwrap().positions().collect();
        assert_eq!((m as usize, size), (expected.m, flash.bytes.len()));
        assert_eq!(flash.destinations, expected.destinations);
    }
    flash
}

/// Damages `bytes` as asked, checks the status, and gives whether they opened.
unsafe fn open(
    solver: &mut *mut Handle,
    buffer: *mut c_void,
    size: usize,
    bytes: &mut Vec<u8>,
    cut: Option<u16>,
    flip: Option<u16>,
) -> bool {
    bytes.truncate(cut.map_or(usize::MAX, usize::from));
    let length = bytes.len();
    let flip = flip.map(usize::from).filter(|bit| bit / 8 < length);
    flip.inspect(|bit| bytes[bit / 8] ^= 1 << (bit % 8));
    let is_whole = bytes.get(8..12) == Some(&(length as u32).to_le_bytes());
    let allowed: &[Status] = match flip {
        _ if size < BESSIE_INDEX_STATE_SIZE => &[BESSIE_BUFFER_TOO_SMALL],
        Some(..32) => &[BESSIE_NOT_AN_INDEX],
        Some(_) => &[BESSIE_INDEX_DAMAGED, BESSIE_INDEX_CUT_SHORT],
        None if is_whole => &[BESSIE_OK],
        None => &[BESSIE_INDEX_CUT_SHORT],
    };
    let status = unsafe { bessie_index_open(solver, buffer, size, bytes.as_ptr().cast(), length) };
    assert!(allowed.contains(&status), "{status}");
    status == BESSIE_OK
}

unsafe fn ask(solver: *mut Handle, expected: &Expected, n: u64, query: u64) {
    let deck = match completeness(solver, expected) {
        BESSIE_OK if n == 0 || n > MAX_N => BESSIE_OUT_OF_RANGE,
        BESSIE_OK if n < expected.m as u64 => BESSIE_DECK_TOO_SMALL,
        status => status,
    };
    assert_eq!(unsafe { bessie_check_deck(solver, n) }, deck);
    let is_bad_query = deck == BESSIE_OK && (query == 0 || query > n);
    let status = if is_bad_query { BESSIE_OUT_OF_RANGE } else { deck };
    let (mut card, mut position) = (0, 0);
    assert_eq!(unsafe { bessie_card_at(solver, n, query, &mut card) }, status);
    assert_eq!(unsafe { bessie_position_of(solver, n, query, &mut position) }, status);
    if status == BESSIE_OK {
        assert_eq!(
            model::by_squaring(n, &expected.destinations, &[query, position]),
            [card, query]
        );
    }
}

unsafe fn solve_text(
    solver: &mut *mut Handle,
    buffer: *mut c_void,
    size: usize,
    case: &Case,
) -> Expected {
    let nothing = Expected { m: 0, destinations: Vec::new() };
    let reserved = bessie_buffer_size(1) - bessie_core::min_buffer_size(1);
    let mut status = unsafe { bessie_text_begin(solver, buffer, size) };
    assert_eq!(status, if size < reserved { BESSIE_BUFFER_TOO_SMALL } else { BESSIE_OK });
    if status != BESSIE_OK {
        return nothing;
    }

    let (text, mut answers, mut answer) = (case.text(), Vec::new(), 0);
    for chunk in case.chunks(&text).chain([&[][..]]) {
        let (mut rest, mut taken) = (chunk, 0);
        loop {
            status = match chunk {
                [] => unsafe { bessie_text_end(*solver, &mut answer) },
                _ => unsafe {
                    bessie_text_feed(
                        *solver,
                        rest.as_ptr().cast(),
                        rest.len(),
                        &mut taken,
                        &mut answer,
                    )
                },
            };
            rest = &rest[taken..];
            answers.extend((status == BESSIE_ANSWER).then_some(answer));
            if status <= 0 {
                break;
            }
        }
    }

    let (problem, outcome) = read_file(&text, size - reserved);
    let outcome = outcome.map_or_else(|(cause, line)| (code(cause), line), |()| (BESSIE_OK, 0));
    assert_eq!((status, unsafe { bessie_text_error_line(*solver) }), outcome);
    let mut message = vec![1; size % 200];
    let length =
        unsafe { bessie_error_message(*solver, status, message.as_mut_ptr(), message.len()) };
    assert_eq!(
        message.iter().position(|&byte| byte == 0),
        message.len().checked_sub(1).map(|last| last.min(length))
    );
    assert_eq!(answers, problem.cards_at(&problem.queries));
    let destinations = problem.destinations;
    if status == BESSIE_OK { Expected { m: destinations.len(), destinations } } else { nothing }
}

fn code(cause: Cause) -> Status {
    match cause {
        Cause::BufferTooSmall => BESSIE_BUFFER_TOO_SMALL,
        Cause::OutOfRange => BESSIE_OUT_OF_RANGE,
        Cause::DeckTooSmall => BESSIE_DECK_TOO_SMALL,
        Cause::Repeated => BESSIE_REPEATED,
        Cause::BadText => BESSIE_BAD_TEXT,
        Cause::Missing => BESSIE_MISSING_NUMBERS,
        Cause::Extra => BESSIE_EXTRA_NUMBERS,
    }
}
