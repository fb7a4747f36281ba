//! What is particular to the Pico: its tables, its UF2 file, its second-stage loader and its USB port.

use std::process::Command;

use crc::{CRC_32_MPEG_2, Crc};
use object::LittleEndian;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};

use super::images::{image, in_folder, node};
use crate::support::boards;
use crate::support::command::run;

const FLASH: u32 = 0x1000_0000;
const RAM: std::ops::RangeInclusive<u32> = 0x2000_0000..=0x2004_2000;
const PAGE_BYTES: usize = 256;

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

/// What the boot ROM would write to flash, once it has accepted every block.
fn flashed(uf2: &[u8]) -> Vec<u8> {
    const MAGIC_NUMBERS: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
    const HAS_FAMILY: u32 = 0x2000;
    const RP2040_FAMILY: u32 = 0xe48b_ff56;
    let (blocks, []) = uf2.as_chunks::<512>() else { panic!("the last block is cut short") };
    let mut flash = Vec::new();
    for (number, block) in (0..).zip(blocks) {
        let [first, second, flags, address, bytes, index, count, family, last] =
            [0, 1, 2, 3, 4, 5, 6, 7, 127].map(|index| word(block, index));
        assert_eq!([first, second, last], MAGIC_NUMBERS);
        assert_eq!((flags, family, bytes as usize), (HAS_FAMILY, RP2040_FAMILY, PAGE_BYTES));
        assert_eq!((index, count as usize), (number, blocks.len()));
        assert_eq!(address, FLASH + flash.len() as u32, "the ROM erases wrongly after a gap");
        flash.extend(&block[32..][..PAGE_BYTES]);
    }
    flash
}

#[test]
#[ignore = "needs elf2uf2-rs, flip-link and the Arm targets"]
fn the_uf2_file_holds_the_image_and_a_loader_that_the_boot_rom_accepts() {
    let path = image("pico");
    in_folder("pico", Command::new(env!("CARGO")).arg("uf2"));
    let flash = flashed(&std::fs::read(format!("{path}.uf2")).unwrap());
    assert!(flash.len() <= 2 << 20);

    let (loader, vectors) = flash.split_at(PAGE_BYTES);
    let (code, checksum) = loader.split_at(PAGE_BYTES - 4);
    assert_eq!(Crc::<u32>::new(&CRC_32_MPEG_2).checksum(code), word(checksum, 0));

    let file = std::fs::read(path).unwrap();
    let elf = ElfFile32::<LittleEndian>::parse(&*file).unwrap();
    assert!(RAM.contains(&word(vectors, 0)), "the first stack pointer");
    assert_eq!(word(vectors, 1), elf.raw_header().e_entry.get(LittleEndian));
    let mut compared = 0;
    for segment in elf.raw_segments() {
        let bytes = segment.data(LittleEndian, &*file).unwrap();
        if segment.p_type(LittleEndian) == PT_LOAD && !bytes.is_empty() {
            assert!(flash[(segment.p_paddr(LittleEndian) - FLASH) as usize..].starts_with(bytes));
            compared += bytes.len();
        }
    }
    assert!(flash.len() - compared < 2 * PAGE_BYTES, "the rest is only padding");
}

#[test]
fn its_tables_give_shortest_plans_for_every_shape_and_beat_the_stm32f4s_on_narrow_ones() {
    let solve = |flags: &str, size: &str, tiles: &str| {
        run(&format!("solve --json --size {size} {flags}"), tiles).json().remove(0)
    };
    for [size, answer, tiles] in boards("shapes") {
        let result = solve("--board pico", &size, &tiles);
        assert_eq!(result["cost"].as_u64(), answer.parse().ok(), "{tiles}");
    }
    // Luck in the last iteration can outweigh the tables on one board.
    let mut nodes = [0; 2];
    for (size, tiles) in [
        ("3x5", "12 4 2 7 6 5 10 11 14 3 1 8 0 9 13"),
        ("2x6", "3 4 2 11 1 10 6 5 8 9 7 0"),
        ("7x2", "2 3 9 0 8 6 12 1 10 11 5 7 4 13"),
        ("2x8", "1 2 7 3 4 8 6 10 0 5 12 15 9 13 14 11"),
    ] {
        let [ours, theirs] = ["--board pico", "--board stm32f4"].map(|it| solve(it, size, tiles));
        assert!(ours["cost"].is_u64() && ours["cost"] == theirs["cost"], "{ours} {theirs}");
        nodes[0] += ours["generated"].as_u64().unwrap();
        nodes[1] += theirs["generated"].as_u64().unwrap();
    }
    assert!(2 * nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
#[ignore = "needs Node, flip-link and the Arm targets"]
fn it_survives_a_host_that_is_absent_stops_reading_or_reconnects() {
    in_folder(
        "pico",
        node().args(["--test", "emulator/host.test.mjs"]).env("IMAGE", image("pico")),
    );
}
