//! A test bench: the firmware's application on the host, behind a line that can be made faulty.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use embedded_hal::digital::{ErrorType, OutputPin};
use serialport::{SerialPort, TTYPort};
use tinyida_app::{Buffers, Platform};
use tinyida_wire::{BoardSpec, Drill, MICROBIT, TableChoice};

use crate::support::command::{Done, run};

pub static TABLES: LazyLock<Vec<u32>> = LazyLock::new(|| generated(MICROBIT.tables));

fn generated(choice: TableChoice) -> Vec<u32> {
    let set = choice.set();
    let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
    bytemuck::cast_slice(set.generate(&mut out, &mut scratch, |_, _| {}).unwrap()).to_vec()
}

/// Every level that the LED has been set to.
pub struct Led<'a>(pub &'a RefCell<Vec<bool>>);

impl ErrorType for Led<'_> {
    type Error = Infallible;
}

impl OutputPin for Led<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().push(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().push(true);
        Ok(())
    }
}

/// The other end of the board's serial port.
pub trait Line {
    /// Called once for each turn of the main loop. `None` cuts the power.
    fn poll(&mut self) -> Option<Vec<u8>>;
    fn send(&mut self, frame: &[u8]);
}

struct Mock<'a> {
    line: &'a mut dyn Line,
    inbox: VecDeque<Option<u8>>,
    powered: bool,
    ticks: u32,
}

/// Unwinds out of the application, as a reset would.
struct PowerCut;

impl Platform for Mock<'_> {
    fn receive(&mut self) -> Option<u8> {
        if self.inbox.is_empty() {
            let Some(bytes) = self.line.poll().filter(|_| self.powered) else {
                resume_unwind(Box::new(PowerCut));
            };
            self.inbox.extend(bytes.into_iter().map(Some).chain([None]));
        }
        self.inbox.pop_front()?
    }

    fn transmit(&mut self, bytes: &[u8]) {
        self.line.send(bytes);
    }

    fn idle(&mut self, _: bool) {
        std::thread::sleep(Duration::from_millis(1));
    }

    fn next_log_byte(&mut self) -> Option<u8> {
        None
    }

    fn ticks(&mut self) -> u32 {
        self.ticks = self.ticks.wrapping_add(10);
        self.ticks
    }

    fn ticks_per_second(&self) -> u32 {
        160
    }

    fn stack(&self) -> (u32, u32) {
        (100, 1000)
    }

    fn code(&self) -> &[u8] {
        b"code"
    }

    fn crash(&mut self, _: Drill) {
        self.powered = false;
    }
}

/// Boots a board, and runs it until the line cuts its power. Gives the LED's levels.
pub fn boot(line: &mut dyn Line, spec: &BoardSpec, tables: &[u32]) -> Vec<bool> {
    let (levels, mut memory) = (RefCell::new(Vec::new()), vec![0; spec.memory_words]);
    let buffers = Buffers { memory: &mut memory, requests: &mut vec![0; 2 * spec.request_bytes()] };
    let mut mock = Mock { line, inbox: VecDeque::new(), powered: true, ticks: u32::MAX - 100 };
    let application =
        || tinyida_app::run(&mut mock, Led(&levels), spec, bytemuck::cast_slice(tables), buffers);
    let ending: Result<(), _> = catch_unwind(AssertUnwindSafe(application));
    assert!(ending.unwrap_err().is::<PowerCut>());
    levels.into_inner()
}

/// What goes wrong between the command and the board.
pub trait Faults: Send {
    fn inbound(&mut self, _bytes: &mut Vec<u8>) {}
    fn outbound(&mut self, _frame: &mut Vec<u8>) {}
    fn resets(&mut self) -> bool {
        false
    }
    fn board(&self) -> BoardSpec {
        MICROBIT
    }
}

impl Faults for () {}

/// Another board, on a sound line.
impl Faults for BoardSpec {
    fn board(&self) -> BoardSpec {
        *self
    }
}

struct Cable<'a, F> {
    port: TTYPort,
    faults: F,
    over: &'a AtomicBool,
}

impl<F: Faults> Line for Cable<'_, F> {
    fn poll(&mut self) -> Option<Vec<u8>> {
        let mut bytes = vec![0; 1024];
        let count = self.port.read(&mut bytes).unwrap_or(0);
        bytes.truncate(count);
        if count > 0 {
            self.faults.inbound(&mut bytes);
        }
        (!self.over.load(Ordering::Relaxed) && !self.faults.resets()).then_some(bytes)
    }

    fn send(&mut self, frame: &[u8]) {
        let mut frame = frame.to_vec();
        self.faults.outbound(&mut frame);
        // Like a UART, it sends whether or not anyone listens.
        let _ = self.port.write_all(&frame);
    }
}

/// The board's end and the host's. Unlike the originals, copies do not stay open in every child.
pub fn pseudo_terminal() -> (TTYPort, TTYPort) {
    let (near_end, far_end) = TTYPort::pair().unwrap();
    (near_end.try_clone_native().unwrap(), far_end.try_clone_native().unwrap())
}

/// Runs `tinyida device` against the application, through a pseudo-terminal.
pub fn device(flags: &str, input: &str, faults: impl Faults) -> Done {
    with_board(faults, |port| run(&format!("device --port {port} {flags}"), input))
}

/// Runs the application while `action` uses its port, which then goes away.
pub fn with_board<T>(faults: impl Faults, action: impl FnOnce(&str) -> T) -> T {
    let (mut port, far_end) = pseudo_terminal();
    port.set_timeout(Duration::ZERO).unwrap();
    let over = AtomicBool::new(false);
    let spec = faults.board();
    let tables = if spec == MICROBIT { TABLES.clone() } else { generated(spec.tables) };
    let mut cable = Cable { port, faults, over: &over };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !over.load(Ordering::Relaxed) {
                boot(&mut cable, &spec, &tables);
            }
        });
        let done = catch_unwind(AssertUnwindSafe(|| action(&far_end.name().unwrap())));
        over.store(true, Ordering::Relaxed);
        done.unwrap_or_else(|failure| resume_unwind(failure))
    })
}
