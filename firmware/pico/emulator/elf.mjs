// Reads the parts of a 32-bit little-endian ELF file that go into flash.

const MAGIC = '\x7fELF\x01\x01';
/** Where the fields are, in the file's header and in each program header. */
const FILE = { programHeaders: 28, headerBytes: 42, headerCount: 44 };
const SEGMENT = { type: 0, offset: 4, physicalAddress: 12, storedBytes: 16 };
const LOADABLE = 1;

/**
 * @param {Buffer} elf
 * @returns {{address: number, bytes: Buffer}[]}
 */
export function storedSegments(elf) {
  if (elf.toString('latin1', 0, MAGIC.length) !== MAGIC) {
    throw new Error('the image is not a 32-bit ELF file');
  }
  const segments = [];
  for (let index = 0; index < elf.readUInt16LE(FILE.headerCount); index++) {
    const start = elf.readUInt32LE(FILE.programHeaders) + index * elf.readUInt16LE(FILE.headerBytes);
    /** @type {(field: number) => number} */
    const read = (field) => elf.readUInt32LE(start + field);
    const bytes = elf.subarray(read(SEGMENT.offset), read(SEGMENT.offset) + read(SEGMENT.storedBytes));
    if (read(SEGMENT.type) === LOADABLE && bytes.length > 0) {
      segments.push({ address: read(SEGMENT.physicalAddress), bytes });
    }
  }
  return segments;
}
