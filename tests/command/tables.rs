//! `tinyida tables`. The C library's example `fifteen` links what it writes.

use tinyida::tiles::Tables;

use crate::support::command::{command, finish, run};

#[test]
fn the_c_file_and_the_bare_file_hold_the_same_whole_tables() {
    let folder = tempfile::tempdir().unwrap();
    let [source, bare] = ["tables.c", "tables.bin"].map(|name| {
        let mut command = command(&format!("tables small {name}"));
        command.current_dir(&folder);
        finish(command, "").printed("");
        std::fs::read(folder.path().join(name)).unwrap()
    });
    let source = String::from_utf8(source).unwrap();
    let numbers = source.split("0x").skip(1);
    let words: Vec<u32> = numbers.map(|it| u32::from_str_radix(&it[..8], 16).unwrap()).collect();
    assert!(bytemuck::cast_slice::<u32, u8>(&words) == bare);
    assert!(Tables::new(bytemuck::cast_slice(&words)).is_ok());
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    run("tables small no-such-folder/tables.c", "").said(2, "cannot write no-such-folder");
}
