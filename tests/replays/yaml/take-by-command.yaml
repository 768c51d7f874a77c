titre: Une fois
salles:
  - id: a
    objets: [{nom: cle, emplacement: clou}]
    evenements:
      - faire: [fois.+.1, commande: prendre la clé]
      - {si: cle, faire: apres.+.1}
