id: tensorrt-rtx/uint8-inside
extends: tensorrt/uint8-inside
source:
  - https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/ModelImporter.cpp (parseNode)
  - survey
cases:
  - title: An operator reads it
    when: reads_uint8 and not reduces_nothing and not requantised(0)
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
  - title: DequantizeLinear reads an input or a constant
    ops: [DequantizeLinear]
    when: dtype(0) == "uint8" and not requantised(0)
    fix: quantize-in-float
    examples:
      bad: |
        (float[2,2] x) => (y) <uint8[2,2] q, float s = {0.1}, uint8 z = {0}> {
          w = DequantizeLinear(q, s, z)
          y = MatMul(x, w)
        }
      good: |
        (float[2,2] x) => (y) <float[2,2] w> { y = MatMul(x, w) }
  - title: QuantizeLinear makes an output, on 1.4
    versions: <1.5
    ops: [QuantizeLinear]
    when: out_dtype == "uint8" and graph_output
    effect: run
    examples:
      bad: |
        (float[2,2] x) => (y) <float s = {0.1}, uint8 z = {0}> { y = QuantizeLinear(x, s, z) }
      good: |
        (float[2,2] x) => (y) { y = Cast<to=2>(x) }
