id: opencv/reduce-keepdims
title: A reduction leaves out keepdims, or keeps every axis that it reduces
versions: <4.5.5
ops: [ReduceMean, ReduceSum, ReduceMax]
effect: load
why: The importer has no default for keepdims, and without axes it takes only keepdims=0.
remedy: Write keepdims and axes out.
fix: [explicit-attributes, reduce-to-matmul]
source: https://github.com/opencv/opencv/blob/4.5.4/modules/dnn/src/onnx/onnx_importer.cpp#L889 (ONNXImporter::parseReduce)
cases:
  - title: keepdims is left out
    when: not has("keepdims")
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[2,3]>(x) }
      good: |
        (float[1,4,7,8] x) => (y) { y = ReduceMean<axes=[2,3], keepdims=1>(x) }
  - title: No axes are named
    when: not has("axes") and attr("keepdims") == 1
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) { y = ReduceMean<keepdims=1>(x) }
      good: |
        (float[1,4,7,8] x) => (y) { y = ReduceMean<keepdims=0>(x) }
