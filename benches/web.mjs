// The size and the speed of a published page, in Chromium: `node benches/web.mjs`. See docs/performance.md.

import { gzipSync } from "node:zlib";
import { browse, PHONE, scratch, toPrompt } from "../tests/browser/harness.mjs";

const SLOWDOWN = 4;
const SECONDS = 10;

const cleanups = [];
const run = { after: (cleanup) => cleanups.push(cleanup) };

/** Runs in the page. It counts and times the player's frames, notes the first picture, and counts the gaps in the sound. */
function instrument() {
  const counts = { frames: 0, working: 0, gaps: 0, title: 0 };
  window.counts = counts;
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...values) => {
    const { exports } = await instantiate(...values);
    const run_frame = (...numbers) => {
      counts.frames++;
      return exports.run_frame(...numbers);
    };
    return { exports: { ...exports, run_frame } };
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (tick) =>
    request((now) => {
      const start = performance.now();
      tick(now);
      counts.working += performance.now() - start;
    });
  const draw = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    draw.apply(this, values);
    if (!counts.title) request(() => (counts.title ||= performance.now()));
  };
  const start = AudioBufferSourceNode.prototype.start;
  let end = 0;
  AudioBufferSourceNode.prototype.start = function (time) {
    // The short buffers are the fades that would play in a gap.
    if (this.buffer.length > 500) {
      if (end && Math.abs(time - end) > 1e-6) counts.gaps++;
      end = time + this.buffer.duration;
    }
    start.call(this, time);
  };
}

async function measure(example, file, begin) {
  const folder = scratch(run, `examples/${example}`);
  folder.dedale("publish", file, "-o", "page.html");
  const whole = folder.read("page.html");
  const noDiscs = whole.replace(/<script[^>]*data-name="(side|start)">[^<]*<\/script>/g, "");
  const player = noDiscs.replace(/<script[^>]*data-name="game">[^<]*<\/script>|<img id="cover"[^>]*>/g, "");
  const [a, b, c] = [player, noDiscs, whole].map((text) => (gzipSync(text, { level: 9 }).length / 1000).toFixed(1));
  console.log(
    `${example}\n  gzipped: the player ${a} KB; with the game's names and cover ${b} KB; with its discs ${c} KB`,
  );

  const context = await browse(run, PHONE);
  await context.addInitScript(instrument);
  const page = await context.newPage();
  const tools = await context.newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(folder.url("page.html"));
  const title = await (await page.waitForFunction(() => window.counts.title)).jsonValue();
  const { metrics } = await tools.send("Performance.getMetrics");
  const work = 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  console.log(`  title after ${Math.round(title)} ms, with ${Math.round(work)} ms of the main thread's CPU time`);

  await begin(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const read = () => page.evaluate(() => ({ ...window.counts, now: performance.now() }));
  await page.waitForTimeout(1000);
  const before = await read();
  await page.waitForTimeout(1000 * SECONDS);
  const after = await read();
  const [elapsed, frames, working, gaps] = ["now", "frames", "working", "gaps"].map((key) => after[key] - before[key]);
  const [rate, share] = [((1000 * frames) / elapsed).toFixed(1), Math.round((100 * working) / elapsed)];
  console.log(
    `  slowed ${SLOWDOWN} times: ${rate} frames a second, in ${share}% of the time, with ${gaps} gaps in the sound`,
  );
  await page.close();
}

await measure("ys", "ys.avg", toPrompt);
await measure("meche-courte", "meche-courte.asm", async (page) => {
  await page.waitForTimeout(2000);
  await page.getByRole("button", { name: "Fire 1", exact: true }).tap();
});
for (const cleanup of cleanups) await cleanup();
