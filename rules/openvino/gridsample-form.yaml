id: openvino/gridsample-form
title: GridSample has a form of opset 20
ops: [GridSample]
effect: load
why: Opset 20 renamed the modes and allowed volumes. The importer is that of opset 16.
remedy: Export at opset 16 to 19.
source: https://github.com/openvinotoolkit/openvino/blob/09cda810ae38/src/frontends/onnx/frontend/src/op/grid_sample.cpp (grid_sample)
cases:
  - title: The new names of the modes
    versions: "<2026.3"
    when: has("mode") and attr("mode") in ["linear", "cubic"]
    says: is not a member of enum
    message: OpenVINO does not know the mode {attr("mode")}
    fix: [lower-opset, decompose]
    examples:
      opset: 20
      bad: |
        (float[1,2,4,5] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="linear">(x, g) }
      good: |
        (float[1,2,4,5] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="nearest">(x, g) }
  - title: A volume
    when: rank(0) != 4
    message: GridSample has an input of rank {rank(0)}
    remedy: Sample each plane on its own.
    examples:
      opset: 20
      bad: |
        (float[1,2,4,5,3] x, float[1,3,3,2,3] g) => (y) { y = GridSample<mode="nearest">(x, g) }
      good: |
        (float[1,2,4,5] x, float[1,3,3,2] g) => (y) { y = GridSample<mode="nearest">(x, g) }
