title: Loops
vars: {on: 1}
global_events:
  - {id: echo, if: "v_on_v = 1", do: "trigger_event:echo"}
rooms:
  - id: hall
    text: You are in the hall.
    events: [{button: Shout, do: "trigger_event:echo"}]
    choices: [ping]
  - {id: ping, events: [{if: "v_on_v = 1", to: pong}]}
  - {id: pong, events: [{to: ping}]}
