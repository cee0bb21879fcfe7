id: tensorrt/int8-operand
title: An operator that takes int32 has int8
ops: [Clip, Mod]
when: dtype(0) == "int8" and (clips_by_elements if op == "Clip" else attr("fmod") == 0)
effect: load
message: "{op} does not take int8"
why: Mod refuses int8, and so does Clip unless both of its bounds are stored.
remedy: Cast to int32 around the node.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (Clip, Mod)
examples:
  bad: |
    (int8[4] x, int8 low) => (y) { y = Clip(x, low) }
  good: |
    (int32[4] x, int32 low) => (y) { y = Clip(x, low) }
