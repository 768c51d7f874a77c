// Runs the extension's grammars in the library that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const file = (name) => new URL(`../../${name}`, import.meta.url);
await oniguruma.loadWASM(readFileSync(file("node_modules/vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => JSON.parse(readFileSync(file(`editors/vscode/syntaxes/${scope.split(".")[2]}.json`))),
});

/** Each line's tokens, as their text and their innermost scope, and whether the line leaves a text open. */
async function tokenize(language, text) {
  const grammar = await registry.loadGrammar(`source.dedale.${language}`);
  let state = textmate.INITIAL;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const pairs = tokens.map((it) => [line.slice(it.startIndex, it.endIndex).trim(), it.scopes.at(-1)]);
    return { line, pairs: pairs.filter(([text]) => text), isOpen: ruleStack.depth > 1 };
  });
}

/** For each text, the start of the scope of some of its tokens. */
const CASES = {
  avg: {
    '#ROOM yard,"The yard; wet" ; note': {
      "#ROOM": "storage.type",
      yard: "entity.name",
      "The yard; wet": "string",
      "; note": "comment",
    },
    "  #si NON POSSEDE(clé) ET n >= &1F": {
      "#si": "keyword.control",
      NON: "keyword.operator",
      POSSEDE: "support.function",
      clé: "variable",
      "&1F": "constant.numeric",
    },
    '#SAY "One \\" {if n > 2}two\n  three{end}"\n#WIN': {
      '\\"': "constant.character",
      if: "keyword.control",
      2: "constant.numeric",
      three: "string",
      "#WIN": "keyword.control",
    },
    '#SAY "never closed\n#MOVE key,NOWHERE': {
      "#MOVE": "keyword.control",
      key: "variable",
      NOWHERE: "constant.language",
    },
    "#DIRE « Il dit « non » ; puis {n} »": { n: "variable", "Il dit": "string", "; puis": "string" },
    '#LIBELLÉ COUR,Une "cour ; {n}\n#FIN': {
      COUR: "entity.name",
      'Une "cour ;': "string",
      n: "variable",
      "#FIN": "keyword.control",
    },
    "#FIN_TEXTE > Fin ; ou pas": { "#FIN_TEXTE": "keyword.control", "> Fin ; ou pas": "string" },
    "#IMAGE 12,../a;b.png": { 12: "constant.numeric", "../a;b.png": "string" },
  },
  replay: {
    "# A note\n> take n#1 # why": { "# A note": "comment", "take n#1": "entity.name", "# why": "comment" },
    'expect not text "a # b\\n"': {
      "expect not": "keyword",
      text: "support",
      "a # b": "string",
      "\\n": "constant.character",
    },
    "wait mem lives+1 = #0C within 1.5 s": {
      lives: "variable",
      "#0C": "constant.numeric",
      within: "keyword",
      "1.5 s": "constant.numeric",
    },
    "game ../my game.avg": { game: "keyword", "../my game.avg": "string" },
  },
  z80: {
    "start: ex af,af' : ld a,';' ; note": {
      "start:": "entity.name",
      ex: "keyword.other",
      "af'": "support.type",
      ld: "keyword.other",
      "';'": "string",
      "; note": "comment",
    },
    "WIDTH equ %1010 * 0FFh": {
      WIDTH: "variable.other.constant",
      equ: "keyword.control",
      "%1010": "constant.numeric",
      "0FFh": "constant.numeric",
    },
    '.next jr nz,draw.a\nplain incbin "a.bin"': {
      ".next": "entity.name",
      nz: "constant.language",
      "draw.a": "variable",
      plain: "entity.name",
      incbin: "keyword.control",
    },
    "/* ld\n a */ ret": { ld: "comment", ret: "keyword.other" },
  },
};

for (const [language, cases] of Object.entries(CASES)) {
  test(`the ${language} grammar gives each token its scope`, async () => {
    for (const [text, scopes] of Object.entries(cases)) {
      const pairs = (await tokenize(language, text)).flatMap((line) => line.pairs);
      for (const [token, scope] of Object.entries(scopes)) {
        const found = pairs.find(([text]) => text === token);
        assert.ok(found?.[1].startsWith(scope), `${token} is not ${scope} in ${JSON.stringify(pairs)}`);
      }
    }
  });
}

test("every word of the examples has a colour, and no file ends inside a text", async () => {
  const languages = { avg: "avg", replay: "replay", asm: "z80" };
  const names = readdirSync(file("examples"), { recursive: true }).filter((it) => it.split(".").at(-1) in languages);
  assert.ok(names.length > 30);
  for (const name of names) {
    const lines = await tokenize(languages[name.split(".").at(-1)], readFileSync(file(`examples/${name}`), "utf8"));
    for (const { line, pairs } of lines) {
      const plain = pairs.filter(([text, scope]) => scope.startsWith("source") && /\p{L}/u.test(text));
      assert.deepEqual(plain, [], `${name}: ${line}`);
    }
    assert.ok(!lines.at(-1).isOpen, name);
  }
});
