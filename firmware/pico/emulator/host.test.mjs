// The image with a host that is absent, stops reading or reconnects. IMAGE names the ELF file.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Pico } from './pico.mjs';

// Requests with the sequence number 7, framed as in docs/wire.md.
const HELLO = Buffer.from('000301070101010516aebec800', 'hex');
const PANIC = Buffer.from('0003010701010205053710695b00', 'hex');

/** A board that has started with no host. `hear` runs it until it sleeps, and gives what it sent. */
function start() {
  const received = [];
  const packetSizes = [];
  const pico = new Pico(readFileSync(process.env.IMAGE), (packet) => {
    received.push(...packet);
    packetSizes.push(packet.length);
  });
  const hear = () => {
    for (let turn = 0; turn === 0 || !pico.isAsleep; turn++) {
      assert.ok(turn < 100, 'the board is stuck');
      pico.run(1_000_000);
    }
    return Buffer.from(received.splice(0)).toString('latin1');
  };
  const greetings = (times) => {
    for (let sent = 0; sent < times; sent++) pico.send(HELLO);
    return hear().split('pico').length - 1;
  };
  hear();
  return { pico, hear, greetings, packetSizes };
}

test('with no host the LED shows the self-test, and a late host is answered', () => {
  const { pico, hear, greetings } = start();
  assert.ok(pico.isLit);
  pico.plugIn();
  assert.notEqual(hear(), '', 'the log of the start was kept');
  assert.equal(greetings(1), 1);
});

test('a host that stops reading loses replies, but does not stop the board', () => {
  const { pico, hear, greetings } = start();
  pico.plugIn();
  hear();
  pico.cable.stopReading();
  assert.equal(greetings(100), 0);
  pico.cable.resumeReading();
  const kept = greetings(0);
  assert.ok(kept > 0 && kept < 100, `${kept} replies were kept`);
  assert.deepEqual([greetings(1), pico.boots], [1, 1]);
});

test('a host that reconnects in the middle of a request and a reply is answered', () => {
  const { pico, hear, greetings } = start();
  pico.plugIn();
  hear();
  pico.cable.stopReading();
  greetings(3);
  pico.send(HELLO.subarray(0, 5));
  hear();
  pico.plugIn();
  hear();
  assert.deepEqual([greetings(1), pico.boots], [1, 1]);
});

test('a crash resets the board even if nobody reads the report', () => {
  const { pico, hear, greetings } = start();
  pico.plugIn();
  hear();
  pico.cable.stopReading();
  pico.send(PANIC);
  hear();
  assert.deepEqual([pico.boots, pico.isLit, greetings(1)], [2, true, 1]);
});

test('no packet is long enough to meet erratum RP2040-E15', () => {
  const { pico, hear, greetings, packetSizes } = start();
  pico.plugIn();
  hear();
  // Replies that wait are sent in the longest packets that the image makes.
  pico.cable.stopReading();
  greetings(10);
  pico.cable.resumeReading();
  assert.equal(greetings(0), 10);
  assert.equal(Math.max(...packetSizes), 50);
});
