title: Panels
vars: {hp: 9}
options: [inventory, {hp: "❤️ Health"}, {button: Home, to: a}, refresh]
rooms:
  - id: a
    text: You are at home.
    hud: {position: bottom, text: "❤️ HP v_hp_v[[split]]Day"}
    events:
      - {button: Hurt, do: hp.-.1, hud: {position: top-left, text: [{if: v_hp_v < 8, text: Dying}, text: Sore]}}
    choices: [b, {to: c, clear-hud: [bottom]}]
  - {id: b, choices: [{to: c, clear-hud: all}]}
  - {id: c}
