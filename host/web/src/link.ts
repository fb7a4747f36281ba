// Keeps the problem in the page's address, as deflated JSON after the `#`.

import { button, chosen, input, say } from "./dom";
import { call } from "./engine";
import { state } from "./state";
import type { Problem } from "./types";

export interface Link {
  mode: unknown;
  ram: unknown;
  minimize: unknown;
  problem: Problem;
}

/** Browsers refuse to change the address very often. */
const PAUSE = 400;
let timer: ReturnType<typeof setTimeout> | undefined;

async function through(bytes: BlobPart, stream: CompressionStream | DecompressionStream): Promise<Uint8Array> {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

async function write(): Promise<void> {
  const mode = chosen("mode");
  const problem = mode === "tiles" ? state.board : state.floor;
  const link: Link = { mode, ram: chosen("ram"), minimize: input("minimize").value, problem };
  const bytes = await through(JSON.stringify(link), new CompressionStream("deflate"));
  history.replaceState(null, "", `#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`);
}

export function remember(): void {
  clearTimeout(timer);
  timer = setTimeout(write, PAUSE);
}

/** Anyone can make a link, so its problem goes through the library as a file would. */
export async function recall(): Promise<Link> {
  const deflated = Uint8Array.from(atob(decodeURIComponent(location.hash.slice(1))), (it) => it.charCodeAt(0));
  const link = JSON.parse(new TextDecoder().decode(await through(deflated, new DecompressionStream("deflate"))));
  // The library takes no floor without robots, but the editor does.
  const isEmpty = link.problem.starts?.length === 0;
  const robot = isEmpty && { starts: [[0, 0]], goals: [[0, 0]], map: [".".repeat(link.problem.map[0].length), ...link.problem.map] };
  const [problem] = (await call("read", { ...link.problem, ...robot })).problems;
  if (!problem) throw new Error("the link holds no problem");
  const empty = isEmpty && "map" in problem && { map: problem.map.slice(1), starts: [], goals: [] };
  return { ...link, problem: { ...problem, ...empty } };
}

button("copy").onclick = async () => {
  await write();
  try {
    await navigator.clipboard.writeText(location.href);
    say("status", "The link is copied. It holds the whole problem.");
  } catch {
    say("status", "The address bar now has the link.");
  }
};
