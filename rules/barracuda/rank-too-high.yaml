id: barracuda/rank-too-high
title: An input or a constant has too many axes
versions: ">=0.3"
scope: model
effect: load
why: >-
  The limit is 4 up to 1.0 and 6 from 2.0. The 8 in the manual is that of the internal tensor type. 3.0 cannot convert
  an input of rank 6 to its layout.
remedy: Merge axes that stay next to each other.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXLayout.cs
cases:
  - title: Above the limit
    when: largest_initializer_rank > max_rank or any(rank_of(name) > max_rank for name in model_inputs)
    examples:
      bad: |
        (float[1,1,1,1,2,2,2] x) => (y) { y = Relu(x) }
      good: |
        (float[1,2,2,2] x) => (y) { y = Relu(x) }
  - title: An input of rank 6
    versions: ">=3"
    when: any(rank_of(name) == 6 and shape_of(name)[1:3] != [1, 1] for name in model_inputs)
    examples:
      bad: |
        (float[1,2,2,2,2,3] x) => (y) { y = Relu(x) }
      good: |
        (float[1,2,2,2,3] x) => (y) { y = Relu(x) }
