titre: Sablier
salles:
  - {id: accueil, texte: Vous êtes à l'accueil., choix: [salle]}
  - id: salle
    choix: [accueil]
    objets: [{nom: sable, emplacement: table}]
    evenements:
      - {si: ~, timer: sablier, duree: "30", vers: salle_expiration, texte: "Le sablier est lancé !"}
      - {bouton: Regarder, texte: "Il reste v_sablier_v secondes."}
  - {id: salle_expiration, texte: Trop tard.}
