title: Doors
vars: {gold: 0}
global_aliases: {climb: "Up the wall"}
rooms:
  - id: gate
    text: You are at the gate.
    events: [{button: Beg, do: gold.+.5}]
    choices:
      - {command: climb, to: old_tower, if: rope, text_ko: No rope.}
      - {command: climb, to: old_tower, if: v_gold_v >= 5, effect: gold.-.5, text_ok: "Paid; v_gold_v left.", text_ko: No money.}
      - {to: north, visible-if: v_gold_v > 0}
      - {to: vault, disabled-if: v_gold_v = 0}
  - {id: old_tower, num: 7, text: The tower., choices: [previous]}
  - {id: north, choices: [{to: gate, button: Walk, effect: gold.=.1}, {to: gate, button: Run, effect: gold.=.2}]}
  - {id: vault, button: "🏦 The vault"}
  - {id: attic, objects: [{name: rope, location: beam}]}
