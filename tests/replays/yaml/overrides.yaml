title: The Forge
global_actions:
  - {verb: drop, target: tongs, text_ok: You still need them.}
  - {verb: examine, target: anvil, text_ok: It rings.}
rooms:
  - id: forge
    text: An anvil, a hearth and a shelf.
    objects:
      - {name: horseshoe, location: hearth}
      - {name: nail, location: anvil, description: It is bent., pickup_reaction: Pocket the nail}
      - {name: tongs, location: shelf}
    actions:
      - {verb: take, target: horseshoe, text_ok: It is too hot.}
      - {verb: take, target: nail, text_ok: The smith is looking.}
