title: Entry
vars: {set: 1, up: 10, down: 10, drawn: 0, more: 10, less: 10}
global_events_order: before
global_events: [{id: first, state: ON, text: Global.}]
tags:
  - {name: opening, events: [text: Before.], objects: [{name: torch, location: wall}]}
  - {name: closing, events: [text: After.], choices: [{to: a, button: Again}]}
  - {name: last, events: [text: Last.]}
rooms:
  - id: a
    text: "It is v_set_v."
    tag_before: opening
    tag_after: [closing, last]
    init:
      - {var: set, value: 7, description: A number that is set.}
      - {var: up, value: +2}
      - {var: down, value: "-2"}
      - {var: drawn, value: "%=3:3"}
      - {var: more, value: "%+v_set_v:7"}
      - {var: less, value: "%-4:4"}
      - {text_var: mood, value: calm}
    events: [text: "Now v_set_v v_up_v v_down_v v_drawn_v v_more_v v_less_v t_mood_t."]
