id: tensorrt/plugin-not-checked
title: A custom operator is left to your plugins
when: not standard and not calls_function and not supported(op_type) and has_plugins
effect: load
severity: warning
message: "{op} must come from one of the plugins"
why: Rules cannot look inside a plugin library. Only a probe shows whether it provides the operator.
remedy: Check with --probe always on a machine that has TensorRT.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
