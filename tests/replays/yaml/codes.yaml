title: Safe
rooms:
  - id: hall
    text: You are in the hall.
    choices:
      - {to: safe, if: "1234", text_ko: "Not v_value_v."}
      - {to: hall_2}
      - {to: hall, if: "v_valeur_v in 5-9"}
  - {id: safe, text: "Code v_valeur_v."}
  - {id: hall_2, choices: [hall]}
