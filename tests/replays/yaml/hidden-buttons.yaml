titre: Combat
vars: {pv: 1}
salles:
  - id: arene
    texte: Vous êtes dans l'arène.
    evenements:
      - {bouton: "⚔️ Attaquer", visible-si: "v_pv_v > 0", faire: "pv.-.1"}
      - {bouton: "🏃 Fuir", grise-si: "v_pv_v <= 0", vers: accueil}
      - {bouton: Boire, faire: "pv.=.1"}
  - id: accueil
