id: openvino/loop-returns-state
title: A Loop's body returns a state unchanged
versions: ">=2026.0"
ops: [Loop]
when: returns_its_state
effect: load
why: The importer loses a body input that is also a body output, and then counts too few.
remedy: Put an Identity in between, or read the value from the outer graph.
fix: unroll-loop
source: https://github.com/openvinotoolkit/openvino/blob/master/src/frontends/onnx/frontend/src/op/loop.cpp (the check of canonical_inputs)
examples:
  bad: |
    (float[2] x) => (float[2] y) <int64 n = {3}, bool c = {1}, float[2] k> { y, z = Loop(n, c, x, k) <body = b (int64 i,
      bool g, float[2] v, float[2] u) => (bool h, float[2] w, float[2] u) { h = Identity(g)  w = Add(v, u) }> }
  good: |
    (float[2] x) => (float[2] y) <int64 n = {3}, bool c = {1}, float[2] k> { y = Loop(n, c, x) <body = b (int64 i,
      bool g, float[2] v) => (bool h, float[2] w) { h = Identity(g)  w = Add(v, k) }> }
