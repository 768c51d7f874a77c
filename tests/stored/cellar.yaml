title: The Cellar
language: en
vars: {coins: 0}
text_vars: {name: Nobody}
rooms:
  - id: yard
    text: A yard.
    objects:
      - {name: key, location: pot}
      - {name: muddy}
    choices:
      - {command: down, to: cellar}
  - id: cellar
    text:
      - {if: muddy, text: "A cellar, t_name_t: v_coins_v coins, v_lamp_v seconds, and [[INVENTORY]]."}
    events:
      - {timer: lamp, duration: 60, end: defeat}
      - {button: Pick up a coin, do: ["coins.-.7", "name&&variable_t&&Zoë&&null"], max: 2}
    choices:
      - {command: up, to: previous}
