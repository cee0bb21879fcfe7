id: barracuda/script-raw-integers
title: The converter script reads raw integers as floats
versions: <0.3
scope: model
when: any(split(s, ":")[1] == "raw_data" and s != "float32:raw_data" for s in storage)
effect: load
severity: warning
why: >-
  raw_data is always decoded as float32, so the target of a Reshape crashes the script. This follows from the code and
  has not been observed.
remedy: Use the importer of 0.3 or later.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/0.2.7/Tools/onnx_to_barracuda.py
examples:
  bad: |
    (float[4,6] x) => (y) <int64[1] s = {-1}> { y = Reshape(x, s) }
  good: |
    (float[4,6] x) => (y) <float s> { y = Add(x, s) }
