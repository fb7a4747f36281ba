// Runs the Pico's image in rp2040js, with its USB serial port on standard input and output.

import { readFileSync } from 'node:fs';
import { setImmediate as handleInput } from 'node:timers/promises';

import { Pico } from './emulator/pico.mjs';

/** About a hundredth of a second of work between two looks at the input. */
const INSTRUCTIONS_A_TURN = 100_000;

if (process.argv.length !== 3) {
  console.error('usage: node emulate.mjs ELF');
  process.exit(2);
}

const pico = new Pico(readFileSync(process.argv[2]), (bytes) => process.stdout.write(bytes));
pico.plugIn();

/** Ends the wait of a sleeping board. @type {() => void} */
let wake = () => {};
process.stdin.on('data', (bytes) => {
  pico.send(bytes);
  wake();
});
// With the input closed and the board asleep, nothing more can happen.
process.on('beforeExit', () => process.exit(0));

for (;;) {
  pico.run(INSTRUCTIONS_A_TURN);
  await (pico.isAsleep ? new Promise((resolve) => (wake = resolve)) : handleInput());
}
