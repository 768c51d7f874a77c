// Drives `dedale dap` with Microsoft's test client. Arguments: dedale, and the folder of phare.avg.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const [dedale, replays]: string[] = process.argv.slice(2);
const thread = { threadId: 1 };

async function connect(): Promise<DebugClient> {
  const client = new DebugClient(dedale, "dap", "dedale");
  client.defaultTimeout = 120_000;
  await client.start();
  return client;
}

function lineOf(path: string, text: string): number {
  return readFileSync(path, "utf8").split("\n").findIndex((line: string) => line.includes(text)) + 1;
}

async function variable(client: DebugClient, scope: string, name: string): Promise<string | undefined> {
  const { scopes } = (await client.scopesRequest({ frameId: 1 })).body;
  const { variablesReference } = scopes.find((it: DebugProtocol.Scope) => it.name === scope)!;
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  return variables.find((it: DebugProtocol.Variable) => it.name === name)?.value;
}

async function stopsAt(client: DebugClient, request: Promise<unknown>, reason: string, line?: number): Promise<DebugProtocol.StackFrame[]> {
  const [, stack] = await Promise.all([request, client.assertStoppedLocation(reason, { line })]);
  return stack.body.stackFrames;
}

async function z80Source(): Promise<void> {
  const client = await connect();
  const path = resolve("a.asm");
  const line = lineOf(path, "inc (hl)");
  const count = async (): Promise<string> => (await client.evaluateRequest({ expression: "[count]" })).body.result;
  await client.hitBreakpoint({ program: path }, { path, line });
  assert.equal(await variable(client, "Z80", "bc").then((bc) => bc?.slice(0, 3)), "&03");
  assert.equal(await variable(client, "CRTC", "R1"), "&28");

  await stopsAt(client, client.nextRequest(thread), "step", line + 1);
  assert.equal(await count(), "1 = &01");
  await stopsAt(client, client.stepInRequest(thread), "step", lineOf(path, "pause:"));
  await stopsAt(client, client.stepOutRequest(thread), "step", line + 2);
  await stopsAt(client, client.stepBackRequest(thread), "step", line + 1);
  await stopsAt(client, client.stepBackRequest(thread), "breakpoint", line);
  assert.equal(await count(), "0 = &00");

  await stopsAt(client, client.continueRequest(thread), "breakpoint", line);
  assert.equal(await count(), "1 = &01");
  const [top] = await stopsAt(client, client.reverseContinueRequest(thread), "breakpoint", line);
  assert.equal(await count(), "0 = &00");

  const around = { memoryReference: top.instructionPointerReference, instructionOffset: -1, instructionCount: 3 };
  const { instructions } = (await client.send("disassemble", around)).body;
  const texts: string[] = instructions.map((it: DebugProtocol.DisassembledInstruction) => it.instruction);
  assert.deepEqual(texts, ["ld hl,count", "inc (hl)", "call pause"]);
  await client.setVariableRequest({ variablesReference: 1, name: "de", value: "&1234" });
  assert.equal(await variable(client, "Z80", "de"), "&1234");

  await client.setBreakpointsRequest({ source: { path }, breakpoints: [] });
  await client.continueRequest(thread);
  await stopsAt(client, client.pauseRequest(thread), "pause");
  await client.stop();
}

async function script(): Promise<void> {
  const client = await connect();
  const path = resolve(replays, "phare.avg");
  const line = lineOf(path, "CMD_OUVRIR");
  await client.hitBreakpoint({ program: resolve(replays, "win.replay") }, { path, line });
  assert.equal(await variable(client, "Room", "room"), "2");
  assert.equal(await variable(client, "Here", "2"), "PORTE OBJ_FERME");

  const [, room, engine] = (await client.stackTraceRequest(thread)).body.stackFrames;
  assert.equal(room.name, "room 2");
  const { content } = (await client.sourceRequest({ sourceReference: engine.source!.sourceReference! })).body;
  assert.match(content.split("\n")[engine.line - 1], /^\.fires:/);
  await stopsAt(client, client.evaluateRequest({ expression: "continue", context: "repl" }), "pause");
  assert.equal(await variable(client, "Room", "outcome"), "won");
  await client.stop();
}

await z80Source();
await script();
console.log("passed");
