title: Night Mail
language: en
ifid: 70906A4A-2B5B-4461-B090-501B7824FF81

intro:
  picture: pictures/title.png
  tune: music/express.mus
  text: |
    November 1932. It is your first night as a sorter on the Northern Mail, and you were the only one not to be offered tea.

    Now everybody in uniform is snoring, and the train has just gone through Crewe at seventy miles an hour.

    It was meant to stop at Crewe.

    Pick a button with the arrows or by its number, or type: EXAMINE DESK, TAKE HOOK, INVENTORY, UNDO, HINT.

ending:
  picture: pictures/dawn.png
  tune: music/dawn.mus
  text: |
    The Northern Mail stands hissing, one yard short of the estuary.

    The inquiry finds that the steward made the tea from a parcel of sleeping draught, which someone had put in the wrong pigeonhole.

    You get a medal, and keep very quiet about the pigeonhole.

vars:
  speed: {value: 70, description: The train is doing v_speed_v miles an hour.}
  wins: 0
  crawled: 0

hud: {position: top-left, text: "v_speed_v mph"}

synonyms:
  wake: [rouse, shake, wake up]
  hit: [strike, whack, bash]
  pull: [haul, haul in, hook]
  dial: [enter, type]

tags:
  # What the carriages have in common.
  - name: indoors
    actions:
      - verb: pull
        target: [cord, alarm]
        text_ok: A bell rings in the guard's van. The guard snores in time with it.
      - {verb: examine, target: [tea, cup], text_ok: It smells faintly of the chemist's.}
      - verb: drink
        target: tea
        end: defeat
        text_ok: It is very good tea. You sleep through the splash.

global_actions:
  - verb: read
    target: telegram
    if: telegram
    do: {command: examine telegram}
    text_ko: You have nothing to read.
  - verb: wear
    target: goggles
    if: goggles
    text_ok: You already look like a racing driver.
    text_ko: You have none.
  - verb: sniff
    target: smelling salts
    if: smelling_salts
    text_ok: For a moment you can see through walls.
    text_ko: You have none.
  # An action takes the place of a standard command.
  - verb: drop
    target: all
    text_ok: "Rule 1: the Post Office drops nothing."
  - verb: hint
    text_ok:
      - {if: -informed, text: Something hit the net as you passed Crewe. Look around the sorting van.}
      - {if: -goggles, text: The guard's locker opens with the number of the train.}
      - {if: -smelling_salts -woken, text: The colonel will stake anything at dice.}
      - {if: -solved, text: You have been licking the answer to her clue all night.}
      - {if: -shovel, text: Lie flat for the tunnel. Then search the coal.}
      - text: Wake the driver, and do as he says.

global_timers:
  - id: bridge
    duration: 90
    to: estuary
    tick:
      - if: v_bridge_v = 30
        text: A red lamp flashes past.
        sound: music/whistle.mus
      - if: v_bridge_v = 10
        text: You can smell the sea.

rooms:
  - id: sorting_van
    button: To the sorting van
    picture: pictures/sorting-van.png
    tune: music/rails.mus
    hud: {position: top-right, text: Sorting van}
    tag_after: indoors
    text:
      - if: -informed
        text: Your chief sleeps on the desk. Outside, something flaps in the mail net.
      - text: Your chief sleeps on, under the pigeonholes.
    objects:
      - name: hook
        location: desk
        synonyms: [pole]
        description: Six feet of ash, for hauling in mailbags.
        furniture_description:
          - {if: hook, text: "Stamps by the hundred, each of which you have licked."}
          - text: Stamps, a cold cup of tea, and a long hook.
    actions:
      - verb: pull
        target: [mail net, net, net with hook]
        button: Haul in the net
        visible-if: -informed
        if: hook
        do:
          - "informed&&invisible&&null"
          - "telegram&&inventory&&TO TRAIN 1147: SALTMARSH SWING BRIDGE STUCK OPEN. STOP. REPEAT STOP."
          - command: examine telegram
        sound: music/found.mus
        text_ko: It is out of reach. Examine the desk.
      - {verb: examine, target: mail net, text_ok: It snatches up the post without stopping.}
      - {verb: examine, target: pigeonholes, text_ok: One is empty. You are almost sure that it held a parcel.}
      - {verb: examine, target: chief, text_ok: Forty years without a misdirected letter. He has one stuck to his cheek.}
      - {verb: take, target: stamps, text_ok: They are the King's.}
      - {verb: wake, target: chief, text_ok: '"Second class," he murmurs.'}
      - {verb: talk, target: chief, do: {command: wake chief}}
      - {verb: use, target: hook, do: {command: pull net}}
    choices:
      - {to: dining_car, command: forward, if: informed, text_ko: "Rule 12: never leave post in the net."}
      - {to: guards_van, command: rear}

  - id: guards_van
    button: To the guard's van
    picture: pictures/guards-van.png
    hud: {position: top-right, text: "Guard's van"}
    tag_after: indoors
    text: The guard snores between the brake wheel and his locker.
    events:
      - button: Turn the brake wheel
        max: 2
        do: speed.+.1
        text:
          - {if: _max_atteint_, text: It comes off in your hands.}
          - text: Wrong way.
    actions:
      - verb: dial
        target: all
        if: "1147 -goggles"
        do: "goggles&&inventory&&Proof against cinders, says the strap."
        text_ok: Click. You take the guard's motoring goggles.
        sound: music/found.mus
        text_ko:
          - {if: goggles, text: Only his sandwiches are left.}
          - text: The lock is not impressed.
      - verb: open
        target: locker
        button: Try the locker
        visible-if: -goggles
        text_ok: 'Four dials, and in chalk: "same as train". Type DIAL and a number.'
      - {verb: examine, target: locker, do: {command: open locker}}
      - {verb: examine, target: brake wheel, text_ok: '"Next inspection due 1911."'}
      - {verb: examine, target: guard, text_ok: His whistle plays a little on each breath.}
      - {verb: wake, target: guard, text_ok: He had three cups.}
      - {verb: talk, target: guard, do: {command: wake guard}}
    choices:
      - {to: sorting_van, command: forward}

  - id: dining_car
    button: To the dining car
    picture: pictures/dining-car.png
    tune: music/rails.mus
    hud: {position: top-right, text: Dining car}
    tag_after: indoors
    text:
      - if: v_wins_v < 2
        text: A colonel rattles a dice cup. "Win two throws, and my smelling salts are yours."
      - text: The colonel is dicing with himself, and losing.
    events:
      - button: Throw the dice
        visible-if: v_wins_v < 2
        do: ["wins.+.%1:60,0:40", "trigger_event:verdict", result.=.0]
        sound: music/dice.mus
    actions:
      - {verb: talk, target: colonel, text_ok: '"Never touch tea. Rots the boots."'}
      - {verb: examine, target: colonel, text_ok: Mostly moustache.}
      - {verb: take, target: smelling salts, text_ok: '"Win them, sir!"', if: v_wins_v < 2, text_ko: You have them.}
    choices:
      - {to: sleeping_car, command: forward}
      - {to: sorting_van, command: rear}

  - id: sleeping_car
    button: To the sleeping car
    picture: pictures/sleeping-car.png
    tune: music/rails.mus
    hud: {position: top-right, text: Sleeping car}
    tag_after: indoors
    init:
      - {text_var: guess, value: ""}
    text:
      - if: -solved
        text: A duchess sits on her trunk, under the roof hatch, and scowls at a crossword.
      - text: The duchess has moved on to 9 down.
    events:
      - if: stamp in t_guess_t -solved
        do: "solved&&invisible&&null"
        text: '"Of course!" She gives you a leg up.'
        sound: music/found.mus
      - if: "t_guess_t != '' -solved"
        text: '"t_guess_t? Don''t be absurd."'
    actions:
      - verb: talk
        target: duchess
        button: Ask her to move
        visible-if: -solved
        text_ok: '"Not before 7 across: licked, cornered and sent away, five letters." Type ANSWER and a word.'
      - {verb: examine, target: duchess, text_ok: 'She is labelled "Not wanted on voyage". No, that is the trunk.'}
      - {verb: examine, target: crossword, do: {command: talk duchess}}
    choices:
      - to: roof
        command: up
        button: Climb to the roof
        visible-if: solved
        if: goggles smelling_salts
        text_ko:
          - {if: -goggles, text: Cinders blind you. You need goggles.}
          - text: '"Going to wake a driver, and no smelling salts?"'
      - {to: dining_car, command: rear}

  - id: roof
    picture: pictures/roof.png
    tune: music/runaway.mus
    hud: {position: top-right, text: "Tunnel in v_tunnel_v s"}
    text: Wind, smoke, and a hill with a very small hole in it.
    events:
      - do: "-flat&&invisible&&null"
      - timer: tunnel
        duration: 12
        to: tunnel
      - button: Crawl forward
        disabled-if: v_crawled_v >= 3
        do: [crawled.+.1, "-flat&&invisible&&null"]
        text:
          - {if: v_crawled_v = 3, text: "The tender is one jump away, but not before the tunnel."}
          - text: You gain a few yards.
      - button: Lie flat
        disabled-if: flat
        do: "flat&&invisible&&null"
        text: You think thin thoughts.

  - id: tunnel
    picture: pictures/tunnel.png
    sound: music/whistle.mus
    hud: {position: top-right, text: Tunnel}
    events:
      - if: -flat
        end: defeat
        text: The tunnel is fourteen feet high. With you on top, the train is fifteen.
      - text: Brickwork takes the button off your cap.
    choices:
      - {to: tender, command: jump, button: Jump for the tender, visible-if: v_crawled_v >= 3}
      - {to: roof, command: forward, button: Look up again, visible-if: v_crawled_v < 3}

  - id: tender
    button: To the tender
    picture: pictures/tender.png
    hud: {position: top-right, text: "Bridge in v_bridge_v s"}
    text: You are knee-deep in coal. Far ahead, the moon shines where a bridge should be.
    events:
      - do: "timer_global:bridge:ON"
    objects:
      - name: shovel
        location: coal
        description: Heavy, and good for more than coal.
        furniture_description:
          - {if: shovel, text: Six tons of best Welsh.}
          - text: The fireman's shovel sticks out of it.
        furniture_reaction: Search the coal
    choices:
      - {to: footplate, command: forward, button: Down to the footplate}

  - id: footplate
    picture: pictures/footplate.png
    hud: {position: top-right, text: "Bridge in v_bridge_v s"}
    text: The driver sleeps on his feet. Somewhere are a regulator, a sander and a brake.
    events:
      - button: Pull the brake
        visible-if: woken
        do: "trigger_event:braking"
        sound: music/brake.mus
    actions:
      - verb: wake
        target: driver
        alias: use salts
        button: Wake the driver
        visible-if: -woken
        if: smelling_salts
        do: ["woken&&invisible&&null", "-smelling_salts&&inventory&&null"]
        text_ok: '"Regulator sticks: HIT it. OPEN the sander. Then brake!" He faints.'
        text_ko: You would need smelling salts.
      - verb: hit
        target: [regulator, regulator with shovel]
        if: shovel -shut
        do: "shut&&invisible&&null"
        text_ok: Clang! The engine stops pulling.
        sound: music/found.mus
        text_ko:
          - {if: shut, text: It is shut.}
          - text: Ow. You need something heavier.
      - {verb: examine, target: regulator, text_ok: The red lever that makes it go.}
      - {verb: examine, target: sander, text_ok: A tap that sands the rails.}
      - {verb: pull, target: brake, if: woken, do: "trigger_event:braking", text_ko: Which of all these is the brake? The driver would know.}
      - {verb: close, target: regulator, text_ok: It does not answer to gentleness.}
      - {verb: open, target: sander, do: "sanded&&invisible&&null", text_ok: Sand pours on the rails.}
      - {verb: examine, target: driver, text_ok: 'He mutters: "Hit regulator, open sander, brake."'}
    choices:
      - {to: tender, command: rear}

  - id: standstill
    picture: pictures/standstill.png
    tune: stop
    hud: {position: top-right, text: Saltmarsh}
    events:
      - end: victory
        text: The wheels scream, groan, and stop. A lump of coal rolls on, and you hear it splash.

  - id: estuary
    picture: pictures/estuary.png
    tune: stop
    sound: music/splash.mus
    hud: {position: top-right, text: Saltmarsh}
    events:
      - end: defeat
        text: The Northern Mail leaves Saltmarsh at v_speed_v miles an hour, by water.

# These are off: they happen only when something triggers them.
global_events:
  - id: verdict
    do: "trigger_event:prize"
    text:
      - {if: v_wins_v = 2, text: He hands over the salts.}
      - {if: v_result_v = 1, text: '"Beginner''s luck. One more!"'}
      - text: '"Ha! Mine. Again?"'
  - id: prize
    if: v_wins_v = 2
    do: "smelling_salts&&inventory&&They once woke a whole regiment."
    text: Double six! "Blast."

  - id: braking
    do: ["trigger_event:grip", "trigger_event:halt"]
    text:
      - {if: -shut, text: "The engine is still pulling, and it is stronger."}
      - {if: -sanded, text: The wheels lock and skate on the wet rails.}
      - {if: v_speed_v > 0, text: Sparks! You are down to v_speed_v.}
  - id: grip
    if: shut sanded
    do: "speed.-.%20:3,30:1"
  - id: halt
    if: v_speed_v <= 0
    do: [speed.=.0, "timer_global:bridge:OFF"]
    to: standstill
