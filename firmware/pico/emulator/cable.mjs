// The host's end of the USB cable: it enumerates the board, sends bytes, and may stop reading.

import { USBCDC } from 'rp2040js';

const PACKET_BYTES = 64;
/** The idle state of the data lines, as the controller's status register shows it. */
const LINE_STATE_J = 0b0100;
/** The controller's buffer control words: for each endpoint, one for IN and then one for OUT. */
const BUFFER_CONTROL = { first: 0x80, bytesAnEndpoint: 8 };

export class Cable {
  /** Bytes that wait for the board to take them. @type {number[]} */
  #unsent = [];
  #isConnected = false;
  #isReading = true;
  /** Completes the transfer that the board began while nobody read. @type {(() => void) | null} */
  #heldTransfer = null;
  /** @type {USBCDC} */
  #serial;

  /**
   * @param {import('rp2040js').RPUSBController} controller
   * @param {(bytes: Uint8Array) => void} receive
   */
  constructor(controller, receive) {
    const serial = new USBCDC(controller);
    this.#serial = serial;
    serial.onSerialData = receive;
    serial.onDeviceConnected = () => {
      // rp2040js misses an OUT endpoint that was made ready before it knew the endpoint's number.
      serial.pendingReadSize = PACKET_BYTES;
      this.#isConnected = true;
    };

    // The remedy for erratum E5 waits for the lines to go idle after a bus reset.
    controller.onUSBEnabled = () => {
      controller.sieStatus |= LINE_STATE_J;
      controller.resetDevice();
    };
    if (controller.mainCtrl !== 0) {
      controller.onUSBEnabled();
    }

    // rp2040js completes every transfer at once, but a real one waits until the host reads.
    const transfer = Object.getPrototypeOf(controller).DPRAMUpdated.bind(controller);
    controller.DPRAMUpdated = (offset, value) => {
      const toHost = BUFFER_CONTROL.first + BUFFER_CONTROL.bytesAnEndpoint * serial.inEndpoint;
      if (offset === toHost && !this.#isReading) {
        this.#heldTransfer = () => transfer(offset, value);
      } else {
        transfer(offset, value);
      }
    };
  }

  /** @param {Iterable<number>} bytes */
  send(bytes) {
    this.#unsent.push(...bytes);
  }

  /** Passes on as many waiting bytes as the port takes. */
  deliver() {
    while (this.#isConnected && this.#unsent.length > 0 && !this.#serial.txFIFO.full) {
      this.#serial.sendSerialByte(this.#unsent.shift());
    }
  }

  stopReading() {
    this.#isReading = false;
  }

  resumeReading() {
    this.#isReading = true;
    this.#heldTransfer?.();
    this.#heldTransfer = null;
  }
}
