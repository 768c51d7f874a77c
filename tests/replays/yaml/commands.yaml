titre: Commandes
vars: {fois: 0, tours: 0}
salles:
  - id: bureau
    texte: Vous êtes dans le bureau.
    objets:
      - {nom: cle, emplacement: coffre, description: Une clé., furniture_description: Un coffre de fer.}
    choix: [laboratoire]
    evenements:
      - si: "v_fois_v = 0"
        faire:
          - fois.+.1
          - commande: "examiner coffre"
          - commande: "prendre cle"
          - commande: "aller laboratoire"
          - commande: "prendre fiole"
          - commande: "action agiter fiole"
  - id: laboratoire
    texte: Cela sent le soufre.
    objets: [{nom: fiole, emplacement: paillasse, pickup_text: Elle est tiède.}]
    actions: [{verbe: agiter, cible: fiole, si: fiole, faire: tours.+.1, texte_ok: Pschitt.}]
    evenements:
      - {bouton: Vider, faire: [commande: jeter fiole, commande: inventaire, commande: rafraichir]}
      - {bouton: Sortir, faire: [commande: reculer]}
      - {bouton: Rester, faire: [commande: avancer ici]}
    choix: [{vers: laboratoire, commande: ici, effet: tours.+.10}]
