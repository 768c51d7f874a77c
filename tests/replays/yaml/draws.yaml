title: Dice
vars: {low: 7, total: 100}
rooms:
  - id: a
    events:
      - {do: "total.-.%4:4", text: "Lost v_resultat_v."}
      - {do: "total.+.%v_low_v:v_low_v", text: "Won v_result_v."}
      - {do: "total.*.%2:1,3:0", text: "Total v_total_v."}
