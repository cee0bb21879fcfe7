id: tensorrt-rtx/uint8-inside
title: uint8 is used inside the graph
when: >-
  op not in ["Cast", "Identity", "Constant", "Shape", "Size"] and given(0) and known(dtype(0)) and dtype(0) == "uint8"
  and (not const(0) or op == "DequantizeLinear") or (op in ["Cast", "QuantizeLinear"] and out_dtype == "uint8" and
  (consumers != [] or op != "Cast"))
effect: load
message: "{op} works on uint8"
why: >-
  uint8 exists only at the edges: an input must go straight into a Cast, and a node may make it only as an output of
  the model.
remedy: Cast the image to float first.
fix: [cast-first, quantize-in-float]
source: survey
examples:
  bad: |
    (uint8[1,4,4,3] x) => (y) {
      t = Transpose<perm=[0,3,1,2]>(x)
      y = Cast<to=1>(t)
    }
  good: |
    (uint8[1,4,4,3] x) => (y) {
      t = Cast<to=1>(x)
      y = Transpose<perm=[0,3,1,2]>(t)
    }
