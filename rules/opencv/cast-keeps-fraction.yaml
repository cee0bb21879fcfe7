id: opencv/cast-keeps-fraction
title: Cast does not round, or make booleans
versions: <5
ops: [Cast]
when: |
  not const(0) and (
    out_dtype == "bool" and dtype(0) != "bool" and not (integer(0) and graph_input(0)) and floating(0)
    or "int" in out_dtype and floating(0) and producer(0) not in ["Floor", "Ceil", "Round", "Sign"]
    or out_dtype in ["string", "float8e4m3fn"]
  )
effect: wrong
why: Every tensor is float32, and Cast is imported as Identity.
remedy: Round towards zero with Floor first.
fix: truncate-before-cast
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) {
      m = Exp(x)
      y = Cast<to=7>(m)
    }
  good: |
    (float[4,6] x) => (y) {
      m = Floor(x)
      y = Cast<to=7>(m)
    }
