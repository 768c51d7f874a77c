titre: Ordre
vars: {score: 5, pv: 10, autre: 42, copie: 0}
salles:
  - id: salle
    texte: "Vous avez v_score_v points."
    evenements:
      - {si: ~, faire: "score.+.10", texte: "Puis v_score_v."}
      - {faire: "pv.-.3"}
      - {si: "v_score_v = 5", texte: "Trop tard."}
      - si: "v_score_v = 15 v_pv_v < 10"
        faire: ["copie.=.v_autre_v", "score.=.0", "neuve.+.2"]
        texte: "Enfin v_score_v, v_copie_v et v_pv_v."
