title: Sphinx
vars: {bet_m: 1}
text_vars: {hero_m: {value: Nobody, description: Your name.}}
online_vars: {nb_parties_o: 0, best_o: 3}
rooms:
  - id: porch
    text: You are in game v_nb_parties_o_v, best v_best_o_v.
    choices: [riddle]
  - id: riddle
    init: [{text_var: word}]
    events:
      - {if: echo in t_word_t, do: "title&&variable_t&&Wise t_hero_m_t&&null", to: sum}
      - {if: "t_word_t != ''", text: "Not t_word_t."}
  - id: sum
    text: Six times seven, t_title_t?
    events: [{if: v_reponse_v = 42, text: Right.}]
