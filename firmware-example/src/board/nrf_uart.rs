//! The UART that the nRF51 and nRF52 share, with an interrupt that queues its input.
//!
//! The hardware holds 6 bytes, or half a millisecond, and building takes seconds.

use core::cell::RefCell;
use core::fmt;

use cortex_m::interrupt::{self, Mutex};
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use heapless::spsc::{Consumer, Producer, Queue};
use static_cell::ConstStaticCell;

use super::nrf::pac::UART0;

/// The bytes that the queue holds.
pub const ALLOWANCE: usize = 255;

/// A fault takes its place among the bytes, so that the line it names is right.
type Received = Result<u8, Fault>;

static QUEUE: ConstStaticCell<Queue<Received, { ALLOWANCE + 1 }>> =
    ConstStaticCell::new(Queue::new());
static PRODUCER: Mutex<RefCell<Option<Producer<Received>>>> = Mutex::new(RefCell::new(None));

#[derive(Clone, Copy, Debug, defmt::Format)]
pub enum Fault {
    Overrun,
    Framing,
}

pub struct Uart {
    registers: UART0,
    received: Consumer<'static, Received>,
}

impl Uart {
    /// Starts at 115200 8N1. The board selects the pins and unmasks the interrupt.
    pub fn new(registers: UART0) -> Self {
        let (producer, received) = QUEUE.take().split();
        interrupt::free(|section| PRODUCER.borrow(section).replace(Some(producer)));
        registers.baudrate.write(|w| w.baudrate().baud115200());
        registers.enable.write(|w| w.enable().enabled());
        // SAFETY: 1 triggers a task.
        registers.tasks_starttx.write(|w| unsafe { w.bits(1) });
        // SAFETY: as above.
        registers.tasks_startrx.write(|w| unsafe { w.bits(1) });
        registers.intenset.write(|w| w.rxdrdy().set());
        Self { registers, received }
    }

    /// Gives the bytes at the front of the queue, or the fault that is there.
    fn take_received(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        let mut length = 0;
        for place in buffer {
            let Some(&received) = self.received.peek() else { break };
            // The bytes before a fault must not be lost, so it waits for the next call.
            if received.is_err() && length > 0 {
                break;
            }
            self.received.dequeue();
            *place = received?;
            length += 1;
        }
        Ok(length)
    }
}

/// The body of the board's UART interrupt handler.
pub fn on_interrupt() {
    // SAFETY: the main loop leaves the receiver's registers to this handler.
    let registers = unsafe { &*UART0::ptr() };
    interrupt::free(|section| {
        let mut producer = PRODUCER.borrow(section).borrow_mut();
        let Some(producer) = producer.as_mut() else { return };
        while registers.events_rxdrdy.read().bits() != 0 {
            if !producer.ready() {
                // Bytes now wait in the hardware, which notes an overrun. `read` unmasks.
                registers.intenclr.write(|w| w.rxdrdy().clear());
                return;
            }
            // Cleared first, since reading RXD raises it again if more bytes wait.
            registers.events_rxdrdy.reset();
            let byte = registers.rxd.read().rxd().bits();
            let errors = registers.errorsrc.read();
            // SAFETY: writing an error's bit back clears it.
            registers.errorsrc.write(|w| unsafe { w.bits(errors.bits()) });
            // A line held low, as at power-up, passes for the NUL that it reads as. Its
            // break bit comes late, with the next byte, which is not at fault.
            let received = if errors.overrun().is_present() {
                Err(Fault::Overrun)
            } else if errors.framing().is_present() && byte != b'\0' {
                Err(Fault::Framing)
            } else {
                Ok(byte)
            };
            // The queue was seen to have room.
            let _ = producer.enqueue(received);
        }
    });
}

impl ErrorType for Uart {
    type Error = Fault;
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        while !buffer.is_empty() && !self.received.ready() {
            // With interrupts off, no byte slips in between the check and the
            // sleep. A pending one still wakes the processor.
            interrupt::free(|_| {
                if !self.received.ready() {
                    cortex_m::asm::wfi();
                }
            });
        }
        let outcome = self.take_received(buffer);
        // The queue has room again, if the handler had stopped for lack of it.
        self.registers.intenset.write(|w| w.rxdrdy().set());
        outcome
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Fault> {
        let Some(&byte) = bytes.first() else { return Ok(0) };
        self.registers.events_txdrdy.reset();
        // SAFETY: any byte may be sent.
        self.registers.txd.write(|w| unsafe { w.txd().bits(byte) });
        while self.registers.events_txdrdy.read().bits() == 0 {}
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overrun => "bytes were lost (UART overrun)",
            Self::Framing => "a byte was damaged (UART framing error)",
        })
    }
}

impl core::error::Error for Fault {}

impl embedded_io::Error for Fault {
    fn kind(&self) -> ErrorKind {
        ErrorKind::InvalidData
    }
}
