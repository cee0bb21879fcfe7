id: barracuda/constant-type
title: A constant has a type or an encoding that the importer cannot read
versions: ">=0.3"
scope: model
effect: load
why: >-
  The importer reads the common number types from raw_data, float_data, int32_data and int64_data, and fails on
  anything else even if it is unused. 0.3 reads float32, int32 and int64 only.
remedy: Export in float32.
fix: widen-floats
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXTensor.cs
cases:
  - title: The type or the field is not one that is read
    when: |
      any(split(s, ":")[1] in ["double_data", "uint64_data", "string_data"]
          or "float8" in s or s[:4] in ["int4", "comp"] or s in ["uint4:raw_data", "bfloat16:raw_data"]
          for s in storage)
    examples:
      bad: |
        (float[4,6] x) => (y) <bfloat16[6] c> {
          f = Cast<to=1>(c)
          y = Add(x, f)
        }
      good: |
        (float[4,6] x) => (y) <float[6] c> {
          f = Cast<to=1>(c)
          y = Add(x, f)
        }
  - title: 0.3 reads three types only
    versions: <1
    when: any(split(s, ":")[0] not in ["float32", "int32", "int64"] for s in storage)
    examples:
      bad: |
        (float[4,6] x) => (y) <double[6] c> {
          f = Cast<to=1>(c)
          y = Add(x, f)
        }
      good: |
        (float[4,6] x) => (y) <int32[6] c> {
          f = Cast<to=1>(c)
          y = Add(x, f)
        }
