id: barracuda/conv-rank
title: A convolution has too many spatial axes
versions: ">=1"
ops: [Conv, ConvTranspose]
when: rank(1) > (5 if op == "Conv" and since("2") else 4)
effect: load
why: Conv goes up to 3-D from 2.0. ConvTranspose, and Conv before 2.0, stop at 2-D.
remedy: Fold an axis into the batch.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXLayout.cs
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) <float[2,2,1,1,1] w> { y = ConvTranspose(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,1,1] w> { y = ConvTranspose(x, w) }
