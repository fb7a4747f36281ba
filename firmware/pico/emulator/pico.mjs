// A Pico made of rp2040js, with the start, the faults and the reset that it does not model.

import { RP2040 } from 'rp2040js';

import { Cable } from './cable.mjs';
import { storedSegments } from './elf.mjs';

const FLASH = { start: 0x1000_0000, bytes: 2 * 1024 * 1024 };
/** The boot ROM copies the second-stage loader to the end of RAM, and runs it there. */
const LOADER = { address: 0x2004_1f00, bytes: 256 };
const RAM_START = 0x2000_0000;
const WATCHDOG = 0x4005_8000;
const LED_PIN = 25;
const HARD_FAULT = 3;
const NANOS_A_CYCLE = 8;
/** How rp2040js words the accesses that fault on a real chip. */
const BUS_ERROR = /invalid memory address|undefined address|not 32 bit aligned/;

export class Pico {
  /** How often the board has started. */
  boots = 0;
  /** The cable, once it has been plugged in. @type {Cable | null} */
  cable = null;
  /** @type {RP2040} */
  #chip;
  /** @type {ReturnType<typeof storedSegments>} */
  #segments;
  /** @type {(bytes: Uint8Array) => void} */
  #receive;
  /** What the instruction that is running has set off. @type {'fault' | 'reset' | null} */
  #event = null;

  /**
   * @param {Buffer} elf The image.
   * @param {(bytes: Uint8Array) => void} receive Gets what the board sends over USB.
   */
  constructor(elf, receive) {
    this.#segments = storedSegments(elf);
    this.#receive = receive;
    this.#boot();
  }

  /** Connects a host. One that was connected before is forgotten, as if it had been unplugged. */
  plugIn() {
    this.cable = new Cable(this.#chip.usbCtrl, this.#receive);
  }

  /** @param {Iterable<number>} bytes */
  send(bytes) {
    this.cable?.send(bytes);
  }

  get isLit() {
    const led = this.#chip.gpio[LED_PIN];
    return led.outputEnable && led.outputValue;
  }

  /** Whether only the host can make anything happen. */
  get isAsleep() {
    const { core, clock } = this.#chip;
    return core.waiting && !core.interruptsUpdated && clock.nextAlarm === null;
  }

  /**
   * Runs until the board is asleep or has reset, or for this many instructions.
   * @param {number} instructions
   */
  run(instructions) {
    const { core, clock } = this.#chip;
    this.cable?.deliver();
    for (let done = 0; done < instructions; done++) {
      if (core.waiting) {
        this.cable?.deliver();
        if (!core.checkForInterrupts()) {
          if (this.isAsleep) return;
          clock.tick(clock.nanosToNextAlarm);
          continue;
        }
        core.waiting = false;
      }
      // rp2040js leaves the Thumb bit in the PC on entering a handler, which breaks jump tables.
      core.PC &= ~1;
      clock.tick(NANOS_A_CYCLE * core.executeInstruction());
      if (this.#event === 'reset') return this.#boot();
      if (this.#event === 'fault') {
        core.exceptionEntry(HARD_FAULT);
        this.#event = null;
      }
    }
  }

  #boot() {
    const chip = new RP2040();
    for (const { address, bytes } of this.#segments) {
      if (address < FLASH.start || address + bytes.length > FLASH.start + FLASH.bytes) {
        throw new Error("the image does not lie in the Pico's flash");
      }
      chip.flash.set(bytes, address - FLASH.start);
    }
    chip.sram.set(chip.flash.subarray(0, LOADER.bytes), LOADER.address - RAM_START);
    chip.core.PC = chip.core.SP = LOADER.address;

    /** @type {(part: string, message: string) => void} */
    const watch = (_part, message) => {
      if (BUS_ERROR.test(message)) this.#event = 'fault';
    };
    chip.logger = { debug() {}, info() {}, warn: watch, error: watch };
    chip.onBreak = () => (this.#event = 'fault');
    chip.findPeripheral(WATCHDOG).onWatchdogTrigger = () => (this.#event = 'reset');

    this.#chip = chip;
    this.#event = null;
    this.boots++;
    if (this.cable) this.plugIn();
  }
}
