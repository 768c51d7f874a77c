title: Deeds
vars: {luck: 0}
synonyms: {rub: [polish]}
global_actions:
  - {verb: rub, target: brass lamp, if: v_luck_v = 2, text_ok: A genie., text_ko: No genie.}
  - {verb: wish, alias: w, do: luck.+.1, button: Make a wish, visible-if: v_luck_v < 3}
rooms:
  - id: cave
    text: You are in the cave.
    objects: [{name: rock, location: floor, description: It is grey.}]
    actions:
      - {verb: rub, target: brass lamp, if: v_luck_v = 1, text_ok: It shines., text_ko: It is dull., alias: shine}
      - {verb: examine, target: sky, text_ok: No stars.}
      - {verb: say, target: all, if: t_action_cible_t = sesame, text_ok: "Yes, t_action_cible_ok_t.", text_ko: "Not t_action_target_t."}
      - {verb: visit, target: all, do: t_action_cible_ok_t}
  - {id: far_shore, text: "You asked for t_action_target_ok_t."}
