id: tensorrt/uint8-inside
title: uint8 is used inside the graph
versions: ">=8.5"
effect: load
message: "{op} works on uint8"
why: >-
  uint8 exists only at the edges: an input must go straight into a Cast, and a node may make it only as an output of
  the model.
remedy: Cast the image to float first.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/ModelImporter.cpp
cases:
  - title: An operator reads it
    when: reads_uint8
    fix: cast-first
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
  - title: A Cast makes it for another node
    ops: [Cast]
    when: out_dtype == "uint8" and consumers != []
    examples:
      bad: |
        (float[4,6] x) => (y) {
          t = Cast<to=2>(x)
          y = Cast<to=1>(t)
        }
      good: |
        (float[4,6] x) => (y) { y = Cast<to=2>(x) }
