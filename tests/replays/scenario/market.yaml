title: The Market
language: en
vars: {coins: 0, falls: 0}
hud: {position: top, text: "Coins v_coins_v"}
rooms:
  - id: market
    text: "Stalls."
    objects:
      - {name: lamp, description: "Brass.", location: stall}
    events:
      - {button: "Pick up a coin", do: "coins.+.1", max: 2, text: "Clink."}
      - {button: "Jump off the quay", do: "falls.+.1", text: "Splash."}
      - {button: "Buy a boat", disabled-if: "v_coins_v < 9", end: victory}
      - {button: "Haggle", if: "v_coins_v > 5", text: "A bargain."}
      - {button: "Ask the harbour master for the time of the next tide", text: "Soon."}
    choices:
      - {command: alley, to: alley}
  - id: alley
    text: "Nothing to choose from."
