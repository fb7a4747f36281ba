// Problems from pasted text and from files.

import { button, element, input, say } from "./dom";
import { call } from "./engine";
import type { Fault, Problem } from "./types";

/** The library refuses any more, so no more need be read. */
const MOST_BYTES = (64 << 20) + 1;
let problems: Problem[] = [];
let onOpen: (problem: Problem) => void = () => {};

function showFault({ message, help, place }: Fault): void {
  const lines = place ? [`Line ${place.line}: ${message}`, `  ${place.excerpt}`] : [message];
  say("file-status", [...lines, help].filter(Boolean).join("\n"), "bad");
  if (place?.file !== "text" && place?.file !== "scen") return;
  const box = element<HTMLTextAreaElement>(place.file);
  const texts = box.value.split("\n", place.line);
  const end = texts.join("\n").length;
  box.focus();
  box.setSelectionRange(end - (texts.at(-1)?.length ?? 0), end);
}

function pick(): void {
  const problem = problems[element<HTMLSelectElement>("problem").selectedIndex];
  if (problem) onOpen(structuredClone(problem));
}

async function open(): Promise<void> {
  const given = (id: string) => input(id).value.trim() || undefined;
  const [robots, size] = [given("first"), given("size")];
  const reading = await call("read", {
    text: input("text").value,
    scen: given("scen") && input("scen").value,
    goal: given("goal"),
    pairs: input("pairs").checked,
    format: given("format"),
    robots: robots && Number(robots),
    size: size?.split(/[x×]/i).map(Number),
  });
  if (reading.count === 0) throw { message: "This text holds no problem." };
  problems = reading.problems;
  element("problem").replaceChildren(...problems.map((_, index) => new Option(`${index + 1} of ${reading.count}`)));
  element("problem-label").hidden = reading.count < 2;
  const cut = reading.count > problems.length ? [`Only the first ${problems.length} problems are listed.`] : [];
  say("file-status", [...reading.notes, ...cut].join("\n"));
  pick();
}

/** A map and its scenario may come together, or one after the other. */
async function openFiles(files: File[]): Promise<void> {
  const isScenario = (file: File) => /\.scen$/i.test(file.name);
  if (new Set(files.map(isScenario)).size < files.length) throw { message: "Give one problem file, and at most one scenario." };
  for (const file of files) {
    const text = await call("decode", file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    input(isScenario(file) ? "scen" : "text").value = text;
  }
  if (files.length === 1 && !files.some((file) => /\.(scen|map)$/i.test(file.name))) input("scen").value = "";
  await open();
}

export function openWith(opener: typeof onOpen): void {
  onOpen = opener;
}

button("open").onclick = () => open().catch(showFault);
button("choose").onclick = () => input("chooser").click();
input("chooser").onchange = () => {
  openFiles([...(input("chooser").files ?? [])]).catch(showFault);
  input("chooser").value = "";
};
input("problem").onchange = pick;
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files]).catch((fault) => {
    showFault(fault);
    element("file-status").scrollIntoView({ block: "nearest" });
  });
};
