titre: Boutons
vars: {pv: 0, score: 0, charges: 1, visites: 0}
salles:
  - id: a
    texte: Vous êtes dans la salle.
    choix: [a]
    evenements:
      - {faire: "visites.+.1", max: 2}
      - {si: ~, bouton: "🍎 Manger une pomme (+3 PV)", faire: "pv.+.3", texte: "PV : v_pv_v"}
      - bouton: "🪙 Ramasser une pièce"
        faire: "score.+.30"
        max: 3
        texte:
          - {si: _max_atteint_, texte: "Il n'y a plus de pièces."}
          - {si: "v_score_v > 50", texte: "🏆 Riche aventurier — score v_score_v !"}
          - texte: "Action effectuée."
      - {bouton: Tirer, max: v_charges_v, texte: Pan.}
      - {bouton: Recharger, faire: "charges.+.1"}
      - {bouton: Fanfaronner, si: "v_score_v > 999", texte: Bravo.}
