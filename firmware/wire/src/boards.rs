//! The one list of boards. Each has a folder of the same name in `firmware/`.

use crate::{BoardSpec, Features, KnownBoard, Qemu, Scope, TableChoice};

/// The BBC micro:bit v1: 16 KiB of RAM and 256 KiB of flash.
pub const MICROBIT: BoardSpec =
    BoardSpec { name: "microbit", memory_words: 2560, tables: TableChoice::Small, map_cells: 256 };

/// The STM32F4DISCOVERY: 128 KiB of RAM and 1 MiB of flash.
pub const STM32F4: BoardSpec = BoardSpec {
    name: "stm32f4",
    memory_words: 29_696,
    tables: TableChoice::Medium,
    map_cells: 4096,
};

/// The Raspberry Pi Pico: 264 KiB of RAM and 2 MiB of flash.
pub const PICO: BoardSpec =
    BoardSpec { name: "pico", memory_words: 61_440, tables: TableChoice::Broad, map_cells: 16_384 };

/// The boards for `--board` and `--emulate`. This is for the command alone: the scopes are right
/// only where `tinyida` has its default features.
#[doc(hidden)]
pub const BOARDS: &[KnownBoard] = &[
    KnownBoard {
        spec: MICROBIT,
        scope: Scope::MINIMAL,
        features: Features::NONE,
        qemu: Some(Qemu {
            program: "qemu-system-arm",
            arguments: &["-machine", "microbit"],
            flash: 0..0x4_0000,
            ticks_per_second: 16_000_000,
        }),
    },
    KnownBoard {
        spec: STM32F4,
        scope: Scope::of(&STM32F4),
        features: Features::SEEDS.and(Features::SUMS),
        // This machine has an STM32F405. The image talks on its second USART.
        qemu: Some(Qemu {
            program: "qemu-system-arm",
            arguments: &["-machine", "netduinoplus2", "-serial", "null"],
            flash: 0x800_0000..0x810_0000,
            ticks_per_second: 1_000_000_000,
        }),
    },
    KnownBoard {
        spec: PICO,
        scope: Scope::of(&PICO),
        features: Features::SEEDS.and(Features::SUMS).and(Features::LEARNING),
        qemu: None,
    },
];
