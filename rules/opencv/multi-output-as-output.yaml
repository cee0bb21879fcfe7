id: opencv/multi-output-as-output
title: An output of the model comes from a node with several
versions: <4.6
when: n_out > 1 and any(graph_output(k) for k in range(n_out))
effect: run
why: Such outputs cannot be asked for by name.
remedy: Put an Identity after each.
fix: split-to-slices
source: survey
examples:
  bad: |
    (float[4,6] x) => (y, z) { y, z = Split<axis=1>(x) }
  good: |
    (float[4,6] x) => (y) {
      a, b = Split<axis=1>(x)
      y = Add(a, b)
    }
