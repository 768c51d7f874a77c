title: The Tide
language: en
vars: {waves: 0}
hud: {position: top, text: "Tide v_tide_v"}
global_timers:
  - id: tide
    duration: 30
    state: ON
    text: "The tide is in."
    tick:
      - do: "waves.+.1"
  - {id: kettle, duration: 5, text: "The kettle sings."}
rooms:
  - id: beach
    text: "Sand."
    events:
      - {button: "Light the stove", do: "timer_global:kettle:ON", text: "It is lit."}
      - {button: "Tell a tale", text: "Once{{timer:3}} upon a time."}
