id: barracuda/duplicate-metadata
title: Two metadata entries share a key
versions: ">=3"
scope: model
when: len(distinct(metadata_keys)) != len(metadata_keys)
effect: load
why: The entries go into a dictionary, which throws on the second.
remedy: Delete one of them.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 13], metadata_props: ["k": "1", "k": "2"]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
  good: |
    <ir_version: 8, opset_import: ["": 13], metadata_props: ["k": "1", "l": "2"]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
