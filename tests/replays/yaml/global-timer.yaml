title: Storm
vars: {drops: 0, length: 4}
global_timers:
  - id: storm
    duration: v_length_v
    state: OFF
    tick:
      - do: drops.+.1
      - {if: "v_storm_v = 2", text: Thunder.}
    do: soaked.=.1
    text: The storm breaks.
    to: barn
  - {id: clock, duration: 1, state: ON, do: struck.=.1}
rooms:
  - id: field
    text: You are in the field.
    choices: [lane]
    events:
      - {button: Start, do: "timer_global:storm:ON"}
      - {button: Stop, do: "timer_global:storm:OFF"}
  - {id: lane}
  - {id: barn}
