title: Fuses
global_timers:
  - {id: damp, duration: 5, end: defeat, tick: [{if: "v_damp_v = 4", do: "timer_global:damp:OFF"}]}
rooms:
  - id: cellar
    text: You are in the cellar.
    events:
      - {button: Damp, do: "timer_global:damp:ON"}
      - {button: Short, timer: fuse, duration: 1, to: cellar}
      - {button: Long, timer: fuse, duration: 60, end: victory}
      - {button: Cut, do: fuse.-.100}
