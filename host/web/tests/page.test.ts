// Drives the built page in Chromium. TINYIDA is the command whose results it must equal, and
// CHROMIUM the browser, if that is not `chromium` on the PATH. SCREENSHOTS names a folder for some.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { context } from "esbuild";
import { type BrowserContextOptions, type Page, chromium } from "playwright-core";

const SAMPLES = "../../tests/samples";
const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
const PASSING_BAY = "2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n";

const folder = mkdtempSync(`${tmpdir()}/tinyida-`);
const server = await context({});
const address = `http://127.0.0.1:${(await server.serve({ host: "127.0.0.1", port: 0, servedir: "dist" })).port}/`;
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => Promise.all([browser.close(), server.dispose()]));
after(() => rmSync(folder, { recursive: true }));

/** A test with a page of its own, which may neither throw nor fetch from elsewhere. */
function visit(name: string, options: BrowserContextOptions, use: (page: Page) => Promise<void>) {
  test(name, async () => {
    const session = await browser.newContext({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
    const [page, faults] = [await session.newPage(), [] as string[]];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    session.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
    try {
      await page.goto(address);
      await says(page, /Proven/);
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      const path = `${process.env.SCREENSHOTS}/${name.replace(/\W+/g, "-")}.png`;
      if (process.env.SCREENSHOTS) await page.screenshot({ path, fullPage: true });
      await session.close();
    }
  });
}

const says = (page: Page, words: RegExp, id = "status") => page.locator(`#${id}`, { hasText: words }).waitFor();
const pick = (page: Page, group: string, value: string) => page.check(`#${group} [value="${value}"]`);

async function saved(page: Page, id: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  return readFileSync(await download.path(), "utf8");
}

async function paste(page: Page, text: string) {
  await page.fill("#text", text);
  await page.click("#open");
}

/** Runs the command that the page shows, on these files. */
async function assertEqualsTheCommand(page: Page, ...files: string[]) {
  const words = (await page.innerText("#command")).split(" ").slice(1).flatMap((it) => (it === "FILE" ? files : it));
  const { stdout } = spawnSync(process.env.TINYIDA ?? "tinyida", [...words, "--json"], { encoding: "utf8" });
  assert.equal(await saved(page, "save-json"), stdout);
}

async function middleOf(page: Page, [x, y]: number[], [width, height] = [3, 2]): Promise<[number, number]> {
  await page.locator("#floor").scrollIntoViewIfNeeded();
  const box = await page.locator("#floor").boundingBox();
  assert.ok(box);
  const unit = Math.min(box.width / width, box.height / height);
  return [box.x + box.width / 2 + (x + 0.5 - width / 2) * unit, box.y + box.height / 2 + (y + 0.5 - height / 2) * unit];
}

async function openBay(page: Page) {
  await paste(page, PASSING_BAY);
  await says(page, /less than 4\./);
}

visit("it opens on a problem whose cost and bound meet, in under 2 MB", {}, async (page) => {
  assert.equal(await page.innerText("#cost"), await page.innerText("#bound"));
  const sizes = () => performance.getEntriesByType("resource").map((it) => (it as PerformanceResourceTiming).decodedBodySize);
  const bytes = [...(await page.evaluate(sizes)), ...(await page.workers()[0].evaluate(sizes))].reduce((a, b) => a + b);
  assert.ok(bytes > 500_000 && bytes < 1_900_000, `${bytes}`);
  await page.click("#forward");
  await says(page, /^1 of/, "counter");
  await page.click("#play");
  await says(page, /^([5-9]|\d\d) of/, "counter");
  await page.press("#time", "Home");
  await says(page, /^0 of/, "counter");
  await says(page, /Play/, "play");
});

visit("robots equal the command in every memory, for each objective", { colorScheme: "dark" }, async (page) => {
  const files = [`${SAMPLES}/fleet.map`, "--scen", `${SAMPLES}/fleet.scen`, "--robots", "12"];
  await page.fill("#first", "12");
  await page.setInputFiles("#chooser", [files[0], files[2]]);
  await page.waitForFunction(() => (document.getElementById("width") as HTMLInputElement).value === "32");
  for (const ram of ["10240", "118784", "67108864"]) {
    await pick(page, "ram", ram);
    await says(page, /Proven/);
    await assertEqualsTheCommand(page, ...files);
  }
  await page.selectOption("#minimize", "sum-of-costs");
  await page.uncheck("#following");
  await says(page, /Proven/);
  await assertEqualsTheCommand(page, ...files);
  assert.match(await saved(page, "save-svg"), /^<svg.*<animateTransform/s);
});

visit("tiles equal the command, and hints lead home", {}, async (page) => {
  await pick(page, "mode", "tiles");
  await page.evaluate(() => ["solve", "stop"].forEach((id) => document.getElementById(id)?.click()));
  await says(page, /Stopped before/);
  await page.fill("#goal", "spiral");
  await paste(page, "1 2 3 / 8 4 0 / 7 6 5");
  await says(page, /less than 1\./);
  await says(page, /--goal '1 2 3 \/ 8 0 4/, "command");
  await page.fill("#goal", "");
  await page.setInputFiles("#chooser", `${SAMPLES}/15-puzzle.in`);
  await says(page, /less than 8\./);
  for (const ram of ["10240", "67108864"]) {
    await page.fill("#typed", "6 1 4 12 7 8 3 11 5 9 13 14 0 2 10 15");
    await page.press("#typed", "Enter");
    await page.locator("#cost", { hasText: "–" }).waitFor();
    await pick(page, "ram", ram);
    await says(page, /less than 33\./);
    writeFileSync(`${folder}/board.txt`, await page.inputValue("#typed"));
    await assertEqualsTheCommand(page, `${folder}/board.txt`);
  }
  await page.fill("#typed", "1 3 0 / 4 2 5 / 7 8 8");
  await page.press("#typed", "Enter");
  await page.locator("#advice.bad").waitFor();
  await page.fill("#typed", "1 3 0 / 4 2 5 / 7 8 6");
  await page.press("#typed", "Enter");
  await says(page, /Pick a tile/, "advice");
  for (const moves of [4, 3, 2, 1]) {
    await page.click("#hint");
    await says(page, new RegExp(`shortest plan, of ${moves}`), "advice");
    await page.click(".hinted");
  }
  await says(page, /Solved/, "advice");
  await page.press("#board", "ArrowRight");
  assert.equal(await page.inputValue("#typed"), "1 2 3 / 4 5 6 / 7 0 8");
  await page.selectOption("#side", "6");
  await page.locator("#board button").nth(34).waitFor();
  await page.click("#solve");
  await says(page, /\d/, "cost");
  await page.click("#stop");
  await says(page, /not proven/);
  assert.equal(JSON.parse(await saved(page, "save-json")).plan.length, Number(await page.innerText("#cost")));
});

visit("a floor is drawn by mouse and keyboard, and a link restores it", {}, async (page) => {
  await openBay(page);
  await pick(page, "robot-tool", "wall");
  await page.mouse.click(...(await middleOf(page, [1, 1])));
  await says(page, /there is no plan.*cannot get past/);
  await page.locator("#floor").press("Enter");
  await says(page, /less than 4\./);
  await pick(page, "robot-tool", "move");
  await page.mouse.move(...(await middleOf(page, [0, 0])));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, [1, 1])));
  await page.mouse.up();
  await says(page, /less than 3\./);
  assert.match(await saved(page, "save-rust"), /"#\.#",.*start: Cell \{ x: 1, y: 1 \}/s);
  assert.match(await saved(page, "save-c"), /0x17,.*1, 1, 2, 0,/s);
  await pick(page, "ram", "10240");
  await says(page, /Proven/);
  await page.click("#copy");
  await says(page, /link/);
  await page.reload();
  await says(page, /less than 3\./);
  assert.ok(await page.isChecked('#ram [value="10240"]'));
  await page.goto(`${address}#damaged`);
  await says(page, /link is damaged/, "advice");
  await page.fill("#width", "");
  await page.click("#clear");
  await says(page, /Add a robot/);
});

visit("an error shows its line, and keeps the text and the drawing", {}, async (page) => {
  await openBay(page);
  const text = PASSING_BAY.replace("@ . @", "@ <b>x</b> @");
  await paste(page, text);
  await page.locator("#file-status.bad").waitFor();
  await page.selectOption("#format", "usc");
  await page.click("#open");
  await says(page, /^Line 3: .*<b>x/s, "file-status");
  assert.deepEqual([await page.inputValue("#text"), await page.innerText("#cost")], [text, "4"]);
  await page.selectOption("#format", "");
  await paste(page, "0 0 0");
  await says(page, /holds no problem/, "file-status");
  const ghosts = [...Buffer.from(`\ufeff${readFileSync(`${SAMPLES}/ghosts.in`, "utf8")}`, "utf16le")];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "ghosts.in"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, ghosts);
  await says(page, /less than 7\./);
  await page.selectOption("#problem", { index: 2 });
  await says(page, /less than 77\./);
});

visit("the live floor obeys its user", { colorScheme: "dark" }, async (page) => {
  await paste(page, "2 3\n. . .\n. . .\n1\n0 0 0 0\n");
  await says(page, /less than 0\./);
  await page.evaluate(() => Object.assign(document.getElementById("jobs") ?? {}, { checked: false }));
  await pick(page, "mode", "dispatch");
  const click = async (cell: number[]) => page.mouse.click(...(await middleOf(page, cell)));
  await click([0, 0]);
  await click([2, 1]);
  await says(page, /Robot 0 has arrived/);
  await pick(page, "dispatch-tool", "block");
  await click([0, 0]);
  await pick(page, "dispatch-tool", "send");
  await click([2, 1]);
  await click([0, 0]);
  await says(page, /No way leads robot 0/);
  await page.goto(address);
  await pick(page, "mode", "dispatch");
  await says(page, /^\d\d/, "reached");
});

visit("a phone's width and touch will do", PHONE, async (page) => {
  await openBay(page);
  await pick(page, "robot-tool", "robot");
  for (const cell of [[0, 0], [1, 1], [1, 0]]) await page.touchscreen.tap(...(await middleOf(page, cell)));
  await says(page, /less than 2\./);
  for (const mode of ["dispatch", "tiles", "robots"]) {
    await pick(page, "mode", mode);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }
  await pick(page, "mode", "tiles");
  await page.getByRole("button", { name: /^2, in row 4/ }).tap();
  assert.match(await page.inputValue("#typed"), /2 0 10 15$/);
});
