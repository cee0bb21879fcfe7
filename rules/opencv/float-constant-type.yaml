id: opencv/float-constant-type
title: A constant is a float16 or a float64
versions: <4.8
even_if_folded: true
effect: load
why: The old importer reads no float16 at all, and a float64 only from `double_data`, where exporters write raw bytes.
remedy: Export the model in float32.
fix: widen-floats
source: https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L773 (getMatFromTensor)
cases:
  - title: It is a float16
    versions: <4.7
    when: any(literal(i) and dtype(i) == "float16" for i in inputs)
    examples:
      bad: |
        (float16[4,6] x) => (y) <float16[6] c> { y = Add(x, c) }
      good: |
        (float[4,6] x) => (y) <float[6] c> { y = Add(x, c) }
  - title: It is a float64
    when: any(literal(i) and dtype(i) == "float64" for i in inputs) and "float64:raw_data" in storage
    examples:
      bad: |
        (double[4,6] x) => (y) <double c = {2}> { y = Mul(x, c) }
      good: |
        (double[4,6] x) => (y) { y = Mul(x, x) }
