# A small scenario to start from. Play it, and see each edit as you save it:
#   dedale play first-scenario.yaml
# docs/yaml.md describes every key.
title: The Last Ferry

vars:
  coins: 1

# The status line.
hud: "Coins: v_coins_v"

# Play starts in the first room.
rooms:
  - id: quay
    text: >
      The last ferry of the night waits at the quay. The fare is 3 coins and a ticket.
      Behind you are a fountain and the waiting room.
    events:
      # An event with a button waits to be pressed. This one serves twice.
      - button: Fish in the fountain
        max: 2
        do: "coins.+.%1:3"
        text:
          - if: _max_atteint_
            text: That is all there is. You have v_coins_v coins.
          - text: Your sleeve is soaked, but you now have v_coins_v coins.
    choices:
      - to: waiting_room
        button: Go indoors
      - to: gangway
        button: Board the ferry
        if: ticket v_coins_v >= 3
        effect: coins.-.3
        text_ko: '"A ticket and 3 coins," says the deckhand.'

  - id: waiting_room
    text: The room is empty, but for a bench and a ticket machine that hums.
    objects:
      # Type EXAMINE BENCH, then TAKE TOKEN.
      - name: token
        location: bench
        description: A brass token, good for one ticket.
        furniture_description: Someone has lost a token between the slats.
        furniture_reaction: Search the bench
    actions:
      - verb: insert
        target: token
        button: Use the machine
        visible-if: -ticket
        if: token
        do:
          - "-token&&inventory&&null"
          - "ticket&&inventory&&One way, standing."
        text_ok: The machine thinks it over, and puts out a ticket.
        text_ko: It wants a token.
    choices:
      - to: quay
        button: Go back out

  - id: gangway
    text: The horn sounds, and the gangway starts to rise.
    events:
      # A timer counts real seconds, while the player thinks or types.
      - timer: departure
        duration: 20
        text: You have v_departure_v seconds.
        to: harbour
      - button: Jump!
        end: victory
        text: You land on a coil of rope, and the lights of the town slide away.

  - id: harbour
    text: The gangway tips you into the harbour.
    events:
      - end: defeat
