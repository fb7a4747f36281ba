// Runs the WebAssembly, so that the page never waits for it.

import init, * as wasm from "../wasm/target/bindings/tinyida.js";
import type { Board, Fault, Outcome, Progress, Reading, Request, Task, Tick } from "./types";

/** The milliseconds of work between two looks at the page's messages. */
const TURN = 30;

const ready = init({ module_or_path: "tinyida_bg.wasm" });
const text = JSON.stringify;
let solving: wasm.Solving | undefined;
let live: wasm.Live | undefined;

/** Nested timers are slowed down, and far more so in a hidden tab. */
function yieldToMessages(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

let searches = 0;
let isStopped = false;

const calls = {
  decode: (name: string, bytes: Uint8Array): string => wasm.decode(name, bytes),
  shuffle: (task: Task, seed: number): Board => JSON.parse(wasm.shuffle(text(task), seed)),
  constants: (task: Task, isC: boolean): string => wasm.constants(text(task), isC),
  svg: (): string => solving?.svg() ?? "",

  read(task: Task): Reading {
    const reading = JSON.parse(wasm.read(text(task)));
    return { ...reading, problems: reading.problems.map((it: string) => JSON.parse(it)) };
  },

  /** It gives nothing if another search has taken its place. Its progress is posted with this label. */
  async solve(task: Task, label: number): Promise<Outcome | undefined> {
    const number = ++searches;
    solving?.free();
    [solving, isStopped] = [undefined, false];
    const search = (solving = new wasm.Solving(text(task)));
    for (let isOver = false; !isOver && !isStopped; ) {
      const [end, points] = [performance.now() + TURN, [] as Progress[]];
      while (!isOver && performance.now() < end) {
        isOver = !search.advance();
        points.push(JSON.parse(search.progress()));
      }
      postMessage({ label, points });
      await yieldToMessages();
      if (number !== searches) return undefined;
    }
    return JSON.parse(search.outcome());
  },

  stop(): void {
    isStopped = true;
  },

  startFloor(task: Task, lateness: number): void {
    live?.free();
    live = undefined;
    live = new wasm.Live(text(task), lateness);
  },

  tick: (request: Request): Tick | undefined => live && JSON.parse(live.tick(text(request))),
};

export type Calls = typeof calls;

onmessage = async ({ data: { id, name, values } }: MessageEvent) => {
  try {
    await ready;
    postMessage({ id, value: await Reflect.apply(calls[name as keyof Calls], calls, values) });
  } catch (thrown) {
    // The library throws JSON. Anything else has left the module in no state to go on.
    const fault: Fault = typeof thrown === "string" ? JSON.parse(thrown) : { message: `${thrown}` };
    postMessage({ id, fault, isFatal: typeof thrown !== "string" });
  }
};
