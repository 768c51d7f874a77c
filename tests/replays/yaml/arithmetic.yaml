title: Sums
vars: {a: 7, b: 3, c: 5, d: 7, e: -7, f: 17, g: {value: 32767}}
rooms:
  - id: a
    events:
      - do: [a.*.-6, b.**.4, c./.2, d./.2, e.//.2, f.%%.5, g.+.1, "h&&variable&&+4&&null"]
        text: v_a_v v_b_v v_c_v v_d_v v_e_v v_f_v v_g_v v_h_v.
