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
#[path = "../../ffi/src/text.rs"]
mod text;

use std::ffi::c_void;
use std::ptr;

use arbitrary::Arbitrary;
use bessie_core::MAX_N;
use bessie_fuzz::reference::{Cause, read_file};
use bessie_fuzz::{Case, model};
use handle::{Handle, bessie_buffer_size};
use message::bessie_error_message;
use numbers::*;
use status::*;
use text::*;

#[derive(Arbitrary, Debug)]
enum Call {
    BeginShuffle { m: u8 },
    Push { destination: u8 },
    PushTheRest { seed: u8 },
    Ask { n: u64, query: u64 },
    SolveText,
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

unsafe fn ask(solver: *mut Handle, expected: &Expected, n: u64, query: u64) {
    let status = match n {
        _ if solver.is_null() => BESSIE_NULL_POINTER,
        _ if expected.m == 0 || expected.destinations.len() < expected.m => BESSIE_WRONG_ORDER,
        _ if n == 0 || n > MAX_N => BESSIE_OUT_OF_RANGE,
        _ if n < expected.m as u64 => BESSIE_DECK_TOO_SMALL,
        _ if query == 0 || query > n => BESSIE_OUT_OF_RANGE,
        _ => BESSIE_OK,
    };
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
