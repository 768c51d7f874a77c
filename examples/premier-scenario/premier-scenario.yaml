# Un petit scénario pour commencer. Jouez-y, et voyez chaque modification dès qu'elle est enregistrée :
#   dedale play premier-scenario.yaml
# docs/yaml.md décrit toutes les clés.
titre: La Dernière Fournée

vars:
  braise: 0

# La ligne d'état.
hud: "Braise : v_braise_v"

# La partie commence dans la première salle.
salles:
  - id: fournil
    texte: >
      Il est cinq heures, le boulanger dort, et le four est presque froid.
      Une porte mène à la réserve.
    evenements:
      # Un événement doté d'un bouton attend qu'on le presse. Celui-ci sert trois fois.
      - bouton: Actionner le soufflet
        max: 3
        faire: "braise.+.%1:3"
        texte:
          - si: _max_atteint_
            texte: Le soufflet rend l'âme, mais le four ronfle.
          - texte: Le feu reprend. La braise monte à v_braise_v.
    choix:
      - vers: reserve
        bouton: Aller à la réserve
      - vers: cuisson
        commande: enfourner
        bouton: Enfourner
        si: miche v_braise_v >= 3
        effet: "-miche&&inventaire&&null"
        texte_ko: Il faut une miche, et 3 de braise.

  - id: reserve
    texte: Des sacs vides, un pétrin, et un chat qui dort sur la huche.
    objets:
      # Tapez EXAMINER LA HUCHE, puis PRENDRE LA FARINE.
      - nom: farine
        emplacement: huche
        description: De la farine de seigle, juste assez pour un pain.
        description_meuble: Sous le chat, il reste de la farine.
        reaction_meuble: Fouiller la huche
    actions:
      - verbe: pétrir
        cible: farine
        bouton: Pétrir
        visible-si: -miche
        si: farine
        faire:
          - "-farine&&inventaire&&null"
          - "miche&&inventaire&&Elle est ronde, à peu près."
        texte_ok: Vous façonnez une miche sous l'œil du chat.
        texte_ko: Sans farine ?
    choix:
      - vers: fournil
        bouton: Revenir au fournil

  - id: cuisson
    texte: La miche gonfle. Sortez-la quand elle sera dorée.
    evenements:
      # Un timer compte de vraies secondes, pendant que le joueur réfléchit ou tape.
      - timer: four
        duree: 20
        vers: charbon
        tick:
          - si: v_four_v = 12
            texte: Cela commence à sentir bon.
      - bouton: Défourner
        grise-si: v_four_v > 12
        fin: victoire
        texte: La croûte chante. Le boulanger, réveillé par l'odeur, vous embauche.

  - id: charbon
    texte: Une fumée noire réveille tout le village.
    evenements:
      - fin: defaite
