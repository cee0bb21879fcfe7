id: barracuda/convtranspose-attributes
title: ConvTranspose ignores groups and dilations
versions: ">=0.3"
ops: [ConvTranspose]
when: attr("group") != 1 or dilated
effect: wrong
why: The importer warns and carries on with 1 for both.
remedy: Use one layer for each group, and spread the kernel out with zeros.
fix: [split-groups, dilate-kernel]
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<group=2>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose(x, w) }
