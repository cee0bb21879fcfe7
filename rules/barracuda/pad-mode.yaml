id: barracuda/pad-mode
title: Pad uses a mode that is not implemented
versions: ">=2"
ops: [Pad]
when: attr("mode") == "wrap" or (since("3") and rank(0) == 5 and attr("mode") != "constant")
effect: wrong
why: Wrapping, and any mode on a 3-D volume, pad with a constant instead.
remedy: Gather the border from the input.
fix: pad-to-gather
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXNodeWrapper.cs
examples:
  opset: 19
  bad: |
    (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad<mode="wrap">(x, p) }
  good: |
    (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad<mode="edge">(x, p) }
