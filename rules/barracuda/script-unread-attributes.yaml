id: barracuda/script-unread-attributes
title: The converter script does not read an attribute
versions: <0.3
ops: [Conv, ConvTranspose, Pad, Transpose, Squeeze, Unsqueeze, Clip, Upsample, ReduceMax, ReduceMean, ReduceMin,
  ReduceProd, ReduceSum]
when: >-
  not has("width_scale") and zoom[2:] != [2, 2] if op == "Upsample" else dilated or any(has(a) for a in ["axes",
  "perm", "min", "max", "output_padding"]) or attr("mode", "constant") != "constant"
effect: wrong
severity: warning
message: The script ignores the settings of {op}
why: >-
  Dilations, axes, permutations, bounds, output padding and padding modes are never read, and Upsample always doubles.
remedy: Use the importer of 0.3 or later.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.2.7/Tools/onnx_to_barracuda.py
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<dilations=[2,2]>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv(x, w) }
