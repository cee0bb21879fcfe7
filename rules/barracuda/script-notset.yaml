id: barracuda/script-notset
title: The converter script crashes on auto_pad NOTSET
versions: <0.3
ops: [Conv, ConvTranspose, MaxPool, AveragePool]
when: has("auto_pad") and attr("auto_pad") == "NOTSET"
effect: load
why: The script knows the attribute left out but not spelled out. It loses the pads, and fails as it writes the file.
remedy: Delete the attribute.
fix: drop-default-attributes
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.2.7/Tools/onnx_to_barracuda.py
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv<auto_pad="NOTSET">(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,4,3,3] w> { y = Conv(x, w) }
