id: onnxruntime/relu-clip-fusion
title: The fusion of Relu and Clip refuses a type
ops: [Clip]
when: producer(0) == "Relu" and producer(0).has_one_reader and literal(1) and dtype(0) not in ["float32", "float16"]
effect: load
says: Unexpected data type for Clip
message: A Clip of {dtype(0)} after a Relu stops the optimiser
why: The fusion reads the lower bound only as a float of 16 or 32 bits, and throws on any other type.
remedy: Drop the Relu and raise the lower bound to 0, or turn off FuseReluClip.
fix: clip-to-min-max
source: https://github.com/microsoft/onnxruntime/blob/0623beb0b660/onnxruntime/core/optimizer/relu_clip_fusion.cc (FuseReluClip::Apply)
examples:
  opset: 14
  bad: |
    (int32[2,6] x) => (y) <int32 a = {-1}, int32 b = {2}> { t = Relu(x) y = Clip(t, a, b) }
  good: |
    (float[2,6] x) => (y) <float a = {-1}, float b = {2}> { t = Relu(x) y = Clip(t, a, b) }
