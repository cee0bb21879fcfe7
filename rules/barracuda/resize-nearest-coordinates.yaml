id: barracuda/resize-nearest-coordinates
title: Nearest Resize picks other pixels
versions: ">=2"
ops: [Resize]
when: |
  opset >= 11 and attr("mode") == "nearest" and not samples_as("asymmetric", "floor")
  and not (whole_zoom and rounds_as_floor)
effect: wrong
why: >-
  Barracuda always samples asymmetrically and rounds down. Half-pixel modes agree with that only when enlarging by a
  whole factor.
remedy: Export with asymmetric coordinates and floor.
fix: resize-to-matmul
source:
  - https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/BarracudaReferenceCPU.cs
  - https://github.com/Unity-Technologies/barracuda-release/issues/159
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<coordinate_transformation_mode="align_corners", nearest_mode="floor">(x, , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
    }
