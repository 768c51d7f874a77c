titre: Herbier
salles:
  - id: pre
    texte: Vous êtes dans le pré, où pousse une herbe.
    evenements:
      - {faire: "“herbe&&inventaire&&Elle sent le foin.”", texte: "Vous la cueillez."}
      - {bouton: Manger, faire: "-herbe&&inventaire&&null", texte: "Miam."}
    choix: [pre]
