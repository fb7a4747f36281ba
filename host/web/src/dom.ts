// The page's elements. Text from users only ever goes in as `textContent` or `value`.

import type { Fault } from "./types";

export function element<Kind extends Element = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Element as Kind;
}

export const input = element<HTMLInputElement>;
export const button = element<HTMLButtonElement>;

/** The value of a group of radio buttons. */
export function chosen(group: string): string {
  return element(group).querySelector<HTMLInputElement>(":checked")?.value ?? "";
}

export function choose(group: string, value: unknown): void {
  const wanted = [...element(group).querySelectorAll("input")].find((it) => it.value === `${value}`);
  if (wanted) wanted.checked = true;
}

export function say(id: string, text: string, tone: "" | "good" | "bad" = ""): void {
  const target = element(id);
  // A screen reader would repeat a text that is set again.
  if (target.textContent !== text) target.textContent = text;
  for (const it of ["good", "bad"]) target.classList.toggle(it, it === tone);
}

export const sentence = (words: string): string =>
  words.charAt(0).toUpperCase() + words.slice(1) + (/[.\n]/.test(words.slice(-1)) ? "" : ".");

export function sayFault(id: string, fault: unknown): void {
  say(id, sentence((fault as Fault).message), "bad");
}

export function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The way that each arrow key points. */
export const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
};
