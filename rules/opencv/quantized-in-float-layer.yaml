id: opencv/quantized-in-float-layer
title: A layer without an 8-bit form reads quantised values
versions: ">=4.7,<5"
ops: [Slice, Tile, DepthToSpace]
when: >-
  dtype(0) in ["int8", "uint8"] and descends_from(0, ["QuantizeLinear"]) and (op != "DepthToSpace" or before("4.11"))
effect: wrong
why: The importer gives the layer a float32 result, into which it copies the bytes.
remedy: Dequantise before the node, and quantise again after it.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp (ifInt8Output)
examples:
  bad: |
    (float[1,4,6,6] x) => (float[1,2,6,6] y) <float s = {0.05}, uint8 z = {120}, int64[1] a = {1}, int64[1] b = {3}> {
      q = QuantizeLinear(x, s, z)
      r = Slice(q, a, b, a)
      y = DequantizeLinear(r, s, z)
    }
  good: |
    (float[1,4,6,6] x) => (float[1,4,6,6] y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      r = Transpose<perm=[0,1,3,2]>(q)
      y = DequantizeLinear(r, s, z)
    }
