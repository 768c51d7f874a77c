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
  wake: [rouse, shake, wake up, slap, nudge, poke]
  hit: [strike, whack, bash]
  pull: [haul, haul in, hook, snag, reel in]
  dial: [enter, type, set]
  roll: [play, bet, gamble, rattle, keep playing, keep rolling]
  crawl: [creep, wriggle, keep going, keep crawling]
  lie: [lie down, lay, duck, crouch, flatten, get down, stay down]
  stand: [stand up, get up]
  solve: [help her, help the, help with, do]
  stop: [halt, slow, slow down]

tags:
  # What the carriages have in common.
  - name: indoors
    actions:
      - verb: pull
        target: [cord, alarm, chain]
        text_ok: A bell rings in the guard's van. The guard snores in time with it.
      - {verb: examine, target: [tea, cup], text_ok: It smells faintly of the chemist's.}
      - {verb: sniff, target: [tea, cup], do: {command: examine tea}}
      - {verb: take, target: [tea, cup], text_ok: It has done enough for one night.}
      - {verb: examine, target: [window, outside], text_ok: "Cheshire, going by much too fast."}
      - {verb: open, target: [window, door], text_ok: Not at this speed.}
      - {verb: stop, target: [train, engine], text_ok: That is done from the engine.}
      - verb: drink
        target: [tea, cup]
        end: defeat
        text_ok: It is very good tea. You sleep through the splash.

global_actions:
  - verb: read
    target: telegram
    if: telegram
    do: {command: examine telegram}
    text_ko: You have nothing to read.
  - {verb: read, target: [message, note], do: {command: read telegram}}
  - {verb: examine, target: [message, note], do: {command: read telegram}}
  - {verb: use, target: goggles, do: {command: wear goggles}}
  - verb: wear
    target: goggles
    if: goggles
    text_ok: You already look like a racing driver.
    text_ko: You have none.
  - verb: sniff
    target: [smelling salts, salts]
    if: smelling_salts
    text_ok: For a moment you can see through walls.
    text_ko: You have none.
  - {verb: lie, text_ok: Enough people are lying down already.}
  - {verb: stand, text_ok: You are on your feet.}
  - {verb: crawl, text_ok: There is room to walk.}
  - {verb: jump, text_ok: Not at this speed.}
  - {verb: roll, text_ok: This is no time for games.}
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
      - {verb: take, target: [net, mailbag, bag, mail, message], do: {command: pull net}}
      - {verb: examine, target: [mail net, net, mailbag, bag], text_ok: It snatches up the post without stopping.}
      - {verb: examine, target: pigeonholes, text_ok: One is empty. You are almost sure that it held a parcel.}
      - {verb: examine, target: [chief, boss], text_ok: Forty years without a misdirected letter. He has one stuck to his cheek.}
      - {verb: examine, target: [letter, cheek], text_ok: "It is for Carlisle, and rather damp."}
      - {verb: read, target: letter, do: {command: examine letter}}
      - {verb: examine, target: stamps, text_ok: "The King, in profile, looking the other way."}
      - {verb: take, target: [stamps, letter], text_ok: They are the King's.}
      - {verb: wake, target: [chief, boss, him], text_ok: '"Second class," he murmurs.'}
      - {verb: talk, do: {command: wake chief}}
      - {verb: hit, target: chief, do: {command: wake chief}}
      - {verb: talk, target: chief, do: {command: wake chief}}
      - {verb: show, target: telegram, if: telegram, do: {command: wake chief}}
      - {verb: use, target: salts, if: smelling_salts, text_ok: There is one good sniff left. Keep it for the driver., text_ko: You have none.}
      - {verb: give, target: salts, do: {command: use salts}}
      - {verb: wave, target: salts, do: {command: use salts}}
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
      - {verb: open, target: locker, if: goggles, text_ok: Only his sandwiches are left.}
      - {verb: examine, target: [locker, lock, dials, chalk], do: {command: open locker}}
      - {verb: "1147", do: {command: dial 1147}}
      - {verb: hit, target: [locker, lock], text_ok: The lock is not impressed.}
      - {verb: open, target: [locker with hook, locker open with hook, lock with hook], do: {command: hit lock}}
      - {verb: use, target: hook, do: {command: hit lock}}
      - {verb: turn, target: [other way, anticlockwise, wheel back], text_ok: It only turns the wrong way.}
      - {verb: pull, target: [wheel, brake], text_ok: The wheel is made to turn.}
      - {verb: use, target: [wheel, brake], do: {command: pull wheel}}
      - {verb: examine, target: pockets, text_ok: A watch and a lump of sugar.}
      - {verb: go, target: pockets, do: {command: examine pockets}}
      - {verb: examine, target: [watch, time], text_ok: Ten past two. For once the train is early.}
      - {verb: take, target: [whistle, sandwiches, watch, sugar], text_ok: He will want that when he wakes.}
      - {verb: eat, target: [sandwiches, sugar], do: {command: take sandwiches}}
      - {verb: blow, target: whistle, text_ok: He is already playing it.}
      - {verb: give, target: salts, do: {command: use salts}}
      - {verb: wave, target: salts, do: {command: use salts}}
      - {verb: take, target: [salts under nose, salts under guard], do: {command: use salts}}
      - {verb: drop, target: [salts under nose, salts under guard], do: {command: use salts}}
      - {verb: use, target: salts, if: smelling_salts, text_ok: There is one good sniff left. Keep it for the driver., text_ko: You have none.}
      - {verb: examine, target: [brake wheel, wheel, brake], text_ok: '"Next inspection due 1911."'}
      - {verb: examine, target: guard, text_ok: His whistle plays a little on each breath.}
      - {verb: wake, target: [guard, him], text_ok: He had three cups.}
      - {verb: talk, do: {command: wake guard}}
      - {verb: hit, target: guard, do: {command: wake guard}}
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
    actions:
      - verb: throw
        target: dice
        button: Throw the dice
        visible-if: v_wins_v < 2
        do: ["wins.+.%1:60,0:40", "trigger_event:verdict", result.=.0]
        sound: music/dice.mus
      - {verb: throw, target: [dice, again], if: v_wins_v = 2, text_ok: He has nothing left to lose.}
      - {verb: throw, target: again, do: {command: throw dice}}
      - {verb: use, target: [dice, again], do: {command: throw dice}}
      - {verb: accuse, target: all, text_ok: '"If I cheated, sir, I should win more often."'}
      - {verb: roll, target: all, do: {command: throw dice}}
      - {verb: examine, target: dice, text_ok: "Ivory, and honest, to his regret."}
      - {verb: take, target: dice, text_ok: '"Throw them, sir!"'}
      - {verb: talk, target: [colonel about salts, colonel for salts, him for salts], do: {command: take salts}}
      - {verb: talk, target: [colonel about bridge, colonel about train, colonel about telegram], text_ok: '"Then we had better play fast."'}
      - {verb: show, target: telegram, if: telegram, do: {command: talk colonel about bridge}}
      - {verb: talk, target: [colonel, him], text_ok: '"Never touch tea. Rots the boots."'}
      - {verb: talk, do: {command: talk colonel}}
      - {verb: examine, target: salts, text_ok: They once woke a whole regiment.}
      - {verb: examine, target: colonel, text_ok: Mostly moustache.}
      - {verb: take, target: [smelling salts, salts], text_ok: '"Win them, sir!"', if: v_wins_v < 2, text_ko: You have them.}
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
      - if: "t_guess_t != '' solved"
        text: '"Hush. 9 down."'
      - if: stamp in t_guess_t -solved
        do: "solved&&invisible&&null"
        text: '"Of course!" She gives you a leg up.'
        sound: music/found.mus
      - if: "t_guess_t != '' -solved"
        text: '"t_guess_t? Don''t be absurd."'
    actions:
      - verb: talk
        target: [duchess, her, lady]
        button: Ask her to move
        visible-if: -solved
        text_ok: '"Not before 7 across: licked, cornered and sent away, five letters." Type ANSWER and a word.'
      - {verb: examine, target: duchess, text_ok: 'She is labelled "Not wanted on voyage". No, that is the trunk.'}
      - {verb: examine, target: [crossword, clue, puzzle], do: {command: talk duchess}}
      - {verb: read, target: [crossword, clue, puzzle], do: {command: talk duchess}}
      - {verb: stamp, do: {command: answer stamp}}
      - {verb: solve, target: [crossword, clue, puzzle], do: {command: talk duchess}}
      - {verb: talk, target: duchess, if: solved, text_ok: '"Hush. 9 down."'}
      - {verb: show, target: telegram, if: telegram, text_ok: '"I never read other people''s post."'}
      - {verb: examine, target: trunk, text_ok: Just the height for reaching the hatch.}
      - {verb: open, target: trunk, text_ok: '"Young man!"'}
      - {verb: examine, target: hatch, text_ok: It opens on the roof.}
      - {verb: climb, target: [trunk, hatch], if: solved, do: {command: go up}, text_ko: The duchess is in the way.}
      - {verb: talk, do: {command: talk duchess}}
      - {verb: go, target: hatch, do: {command: climb trunk}}
      - {verb: open, target: hatch, do: {command: climb trunk}}
      - {verb: push, target: [duchess, trunk], text_ok: '"Young man!"'}
      - {verb: lift, target: [duchess, trunk], do: {command: push duchess}}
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
    actions:
      - verb: crawl
        target: all
        button: Crawl forward
        disabled-if: v_crawled_v >= 3
        do: [crawled.+.1, "-flat&&invisible&&null"]
        text_ok:
          - {if: v_crawled_v = 3, text: "The tender is one jump away, but not before the tunnel."}
          - text: You gain a few yards.
      - verb: lie
        target: all
        button: Lie flat
        disabled-if: flat
        do: "flat&&invisible&&null"
        text_ok: You think thin thoughts.
      - {verb: lie, target: all, if: flat, text_ok: You are as flat as you get.}
      - {verb: crawl, target: all, if: v_crawled_v >= 3, text_ok: You have run out of roof.}
      - {verb: go, target: [forward, engine, tender], do: {command: crawl}}
      - {verb: stand, text_ok: Not in this wind.}
      - {verb: jump, target: all, text_ok: Not before the tunnel.}
      - {verb: open, target: hatch, text_ok: The duchess is sitting under it again.}
      - {verb: examine, target: hatch, do: {command: open hatch}}
      - {verb: descend, target: all, do: {command: open hatch}}
      - {verb: examine, target: [hill, hole, tunnel], text_ok: It has room for the train and about a foot more.}

  - id: tunnel
    picture: pictures/tunnel.png
    sound: music/whistle.mus
    hud: {position: top-right, text: Tunnel}
    events:
      - if: -flat
        end: defeat
        text: The tunnel is fourteen feet high. With you on top, the train is fifteen.
      - text: Brickwork takes the button off your cap.
    actions:
      - {verb: jump, target: [tender, coal, forward, across], if: v_crawled_v >= 3, to: tender, text_ko: The tender is too far.}
      - {verb: crawl, target: all, if: v_crawled_v < 3, to: roof, text_ko: You have run out of roof. Jump!}
      - {verb: stand, target: all, do: {command: crawl}}
      - {verb: examine, target: [up, ahead, around], do: {command: crawl}}
      - {verb: lie, target: all, text_ok: You are as flat as you get.}
      - {verb: examine, target: [tunnel, brickwork, bricks, cap, roof], text_ok: "Soot, going by an inch away."}
      - {verb: examine, target: [tender, coal, engine], text_ok: "Just ahead, and a little below."}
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
        synonyms: [spade]
    actions:
      - {verb: dig, target: coal, do: {command: examine coal}}
      - {verb: take, target: coal, text_ok: You have plenty in your boots.}
      - {verb: examine, target: [bridge, moon], text_ok: It has swung open for a ship.}
      - {verb: stop, target: [train, engine], text_ok: That is done from the footplate.}
      - {verb: go, target: [cab, engine], to: footplate}
      - {verb: climb, target: [cab, engine, footplate], to: footplate}
      - {verb: descend, target: all, to: footplate}
      - {verb: jump, target: [cab, engine, footplate, down], to: footplate}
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
        target: [driver, him]
        alias: use salts
        button: Wake the driver
        visible-if: -woken
        if: smelling_salts
        do: ["woken&&invisible&&null", "-smelling_salts&&inventory&&null"]
        text_ok: '"Regulator sticks: HIT it. OPEN the sander. Then brake!" He faints.'
        text_ko: You would need smelling salts.
      - verb: hit
        target: [regulator, regulator with shovel, lever]
        if: shovel -shut
        do: "shut&&invisible&&null"
        text_ok: Clang! The engine stops pulling.
        sound: music/found.mus
        text_ko:
          - {if: shut, text: It is shut.}
          - text: Ow. You need something heavier.
      - {verb: use, target: shovel, do: {command: hit regulator}}
      - {verb: wake, target: driver, if: woken, text_ok: 'He mutters: "Hit regulator, open sander, brake."'}
      - {verb: talk, target: driver, do: {command: examine driver}}
      - {verb: give, target: salts, do: {command: wake driver}}
      - {verb: take, target: [salts under nose, salts to driver], do: {command: wake driver}}
      - {verb: drop, target: [salts under nose], do: {command: wake driver}}
      - {verb: stop, target: [train, engine], do: {command: pull brake}}
      - {verb: brake, do: {command: pull brake}}
      - {verb: use, target: brake, do: {command: pull brake}}
      - {verb: slam, target: brake, do: {command: pull brake}}
      - {verb: push, target: brake, do: {command: pull brake}}
      - {verb: wave, target: salts, do: {command: wake driver}}
      - {verb: hit, target: brake, do: {command: pull brake}}
      - {verb: examine, target: brake, text_ok: A brass handle to pull.}
      - {verb: examine, target: [controls, levers, gauges, cab], text_ok: "A regulator, a sander, a brake, and forty taps of no interest."}
      - {verb: examine, target: [fire, firebox, fireman], text_ok: The fire roars. The fireman had tea as well.}
      - {verb: pull, target: [regulator, lever], do: {command: close regulator}}
      - {verb: push, target: [regulator, lever], do: {command: close regulator}}
      - {verb: turn, target: [regulator, lever], do: {command: close regulator}}
      - {verb: turn on, target: [sander, tap], do: {command: open sander}}
      - {verb: use, target: [sander, tap], do: {command: open sander}}
      - {verb: pull, target: [sander, tap], do: {command: open sander}}
      - {verb: turn, target: [sander, tap], do: {command: open sander}}
      - {verb: examine, target: [regulator, lever], text_ok: The red lever that makes it go.}
      - {verb: examine, target: sander, text_ok: A tap that sands the rails.}
      - {verb: pull, target: brake, if: woken, do: "trigger_event:braking", text_ko: Which of all these is the brake? The driver would know.}
      - {verb: close, target: [regulator, lever], text_ok: It does not answer to gentleness.}
      - {verb: open, target: [sander, tap], do: "sanded&&invisible&&null", text_ok: Sand pours on the rails.}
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
