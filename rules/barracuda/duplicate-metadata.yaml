id: barracuda/duplicate-metadata
title: Two metadata entries share a key
versions: ">=3"
scope: model
when: len(distinct(metadata_keys)) != len(metadata_keys)
effect: load
severity: warning
why: >-
  The entries go into a dictionary, which throws on the second. This follows from the code and has not been observed.
remedy: Delete one of them.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
