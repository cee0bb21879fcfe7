name: ncnn
title: ncnn
probe: probe.py
evidence: executed
module: ncnn
variants: {fp16: {precision: fp16, simulated: true}}
quirks:
  pads_ranks: true
  changes_types: true
  takes_plain_inputs_only: true
  runs_one_size: true
releases:
  # Without their dependencies, among which is PyTorch. The pnnx program needs none.
  - {version: "20260526", install: [ncnn==1.0.20260526, pnnx==20260526, numpy], without_dependencies: true}
  - {version: "20261020", install: [ncnn==1.0.20261020, pnnx==20261020, numpy], without_dependencies: true}
