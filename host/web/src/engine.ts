// Calls into the worker.

import type { Fault, Progress } from "./types";
import type { Calls } from "./worker";

const waiting = new Map<number, { resolve(value: never): void; reject(fault: Fault): void }>();
let calls = 0;
let worker: Worker | undefined;
let onProgress: (label: number, points: Progress[]) => void = () => {};

/** Ends the worker at once. The next call starts a new one. */
export function abandon(fault: Fault): void {
  worker?.terminate();
  worker = undefined;
  waiting.forEach(({ reject }) => reject(fault));
  waiting.clear();
}

function start(): Worker {
  const started = new Worker("worker.js", { type: "module" });
  started.onerror = () => abandon({ message: "the solver could not be loaded" });
  started.onmessage = ({ data }) => {
    if (data.points) return onProgress(data.label, data.points);
    if (data.isFatal) return abandon(data.fault);
    const caller = waiting.get(data.id);
    waiting.delete(data.id);
    return data.fault ? caller?.reject(data.fault) : caller?.resolve(data.value as never);
  };
  return started;
}

/** It rejects with a `Fault`. */
export function call<Name extends keyof Calls>(
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const id = ++calls;
  (worker ??= start()).postMessage({ id, name, values });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

export function watchProgress(watcher: typeof onProgress): void {
  onProgress = watcher;
}
