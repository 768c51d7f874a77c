title: The Forge
language: en
vars: {x: 0, pulls: 0}
text_vars: {name: Nobody}
rooms:
  - id: forge
    text: "I am t_name_t, with [[INVENTORY]]."
    objects:
      - {name: hammer, location: bench, description: "Heavy."}
      - {name: nail, location: bench, description: "Bent."}
    actions:
      - {verb: pull, target: iron lever, do: "pulls.+.1", text_ok: "Clank."}
      - {verb: examine, target: sky, text_ok: "Grey."}
      - {verb: wait, target: here, text_ok: "You stay."}
      - {verb: call, target: all, do: "name&&variable_t&&Noël t_action_cible_t&&null", text_ok: "So be it."}
    choices:
      - {command: old mill, to: mill}
      - {command: slate, to: slate}
  - id: mill
    text: "Flour."
  - id: slate
    text: "Sums."
    events:
      - {button: "5 / 2", do: ["x.=.5", "x./.2"]}
      - {button: "7 / 2", do: ["x.=.7", "x./.2"]}
      - {button: "-5 / 2", do: ["x.=.-5", "x./.2"]}
      - {button: "8 / -3", do: ["x.=.8", "x./.-3"]}
      - {button: "7 / 3", do: ["x.=.7", "x./.3"]}
      - {button: "-32767 / 32767", do: ["x.=.-32767", "x./.32767"]}
      - {button: "3 to the 9", do: ["x.=.3", "x.**.9"]}
      - {button: "-2 to the 15", do: ["x.=.-2", "x.**.15"]}
      - {button: "9 to the 0", do: ["x.=.9", "x.**.0"]}
