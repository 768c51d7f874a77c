title: Things
rooms:
  - id: shed
    text: You are in the shed.
    choices: [customs]
    objects:
      - name: oil_lamp
        location: shelf
        description: It is dented.
        furniture_description: A lamp stands on it.
        pickup_text: It sloshes.
        furniture_reaction: "🔍"
        pickup_reaction: Grab it
        object_reaction: Look at it
        synonyms: [lantern]
      - {name: knife, location: drawer, description: It is sharp.}
      - {name: nails, location: box}
      - name: muddy
    events: [{if: oil_lamp -lit, do: "lit&&invisible&&null", text: Now you can see.}]
  - id: customs
    objects:
      - {name: knife, remove: true, remove_text: No knives.}
      - {name: muddy, remove: true}
    events:
      - {button: Get, do: {object: stamp, to: inventory, description: It is blue.}}
      - {button: Swap, do: "stamp&&inventory&&It is red."}
      - {button: Lose, do: [{object: stamp, to: inventory, remove: true}, "-lit&&invisible&&null"]}
    choices: [shed]
