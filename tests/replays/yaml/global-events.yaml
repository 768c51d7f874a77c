titre: Globaux
vars: {faim: 0, cloche: 0, permis: 0}
global_events:
  - {id: faim, faire: "faim.+.1", texte: "Faim v_faim_v."}
  - {id: cloche, si: "v_permis_v = 1", faire: "cloche.+.1", texte: "Dong."}
  - {id: crier, state: ON, bouton: Crier, texte: "Ohé !"}
salles:
  - id: a
    texte: Vous êtes ici.
    choix: [a]
    evenements:
      - texte: Local.
      - {bouton: Allumer, faire: "event_global:faim:ON"}
      - {bouton: Éteindre, faire: "event_global:faim:OFF"}
      - {bouton: Inverser, faire: ["event_global:faim:SWITCH", "event_global:crier:SWITCH"]}
      - {bouton: Sonner, faire: ["declencher_event:cloche", "permis.=.1"], texte: "Sonné."}
