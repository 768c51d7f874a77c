title: The Van
language: en
vars: {score: 3}
rooms:
  - id: van
    button: To the guard's van
    text: The chief sleeps under a mail net.
    objects:
      - {name: hook, location: desk, description: Six feet of ash.}
    events:
      - {button: "Stop, and think!", text: You think.}
      - {button: Throw the dice, text: Double six.}
      - {button: Lie flat, text: You think thin thoughts.}
      - {button: Écouter son cœur, text: Boom.}
    actions:
      - {verb: talk, target: chief, text_ok: Second class.}
      - {verb: wake, target: chief, text_ok: He snores.}
      - {verb: examine, target: chief, text_ok: Forty years.}
      - {verb: examine, target: mail net, text_ok: It snatches the post.}
      - {verb: examine, target: pigeonholes, text_ok: One is empty.}
      - {verb: examine, target: stamp, text_ok: A penny red.}
      - {verb: use, target: hook, alias: haul net, text_ok: You haul.}
      - {verb: dial, target: all, text_ok: "You dial t_action_target_t."}
    choices:
      - {to: roof, command: up, button: Climb to the roof}
  - id: roof
    text: Wind.
    choices:
      - {to: van, command: rear}
