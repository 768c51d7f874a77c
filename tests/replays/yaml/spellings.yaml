Titre: Mixed
x-toll: &toll {button: Pay, faire: or.-.1, max: 1}
vars: {or: 5}
salles:
  - id: Église
    Événements:
      - *toll
      - {<<: *toll, button: Tip, visible_si: v_OR_v < 5}
