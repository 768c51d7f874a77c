titre: Fins
vars: {pv: 1, score: 0, tard: 0}
salles:
  - id: accueil
    texte: Vous voici à l'accueil.
    choix:
      - {vers: juge, commande: perdre, effet: "pv.=.0"}
      - {vers: juge, commande: gagner, effet: "score.=.100"}
  - id: juge
    evenements:
      - {si: "v_pv_v <= 0", vers: salle_mort, texte: "Vous perdez connaissance..."}
      - {si: "v_score_v >= 100", fin: victoire, texte: "Félicitations !"}
      - {faire: "tard.=.1"}
  - id: salle_mort
    evenements:
      - {fin: defaite, texte: "Vous êtes mort..."}
      - {faire: "tard.=.1"}
