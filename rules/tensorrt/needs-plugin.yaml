id: tensorrt/needs-plugin
title: A custom operator needs a plugin
when: not standard and not calls_function and not supported(op_type) and op_type[:4] != "TRT_" and not has_plugins
effect: load
message: "{op} is neither built in nor a standard plugin"
why: The parser matches a node by its type alone, in any domain, and takes an unknown type for the name of a plugin.
remedy: Pass the library with --plugin LIB, or export without the custom operator.
fix: decompose
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[4,6] x) => (float[4,6] y) { y = custom.Warp(x) }
  good: |
    (float[4,6] x) => (float[4,6] y) { y = Relu(x) }
