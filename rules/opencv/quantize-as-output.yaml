id: opencv/quantize-as-output
title: Quantised values leave the model, or have 16 bits
versions: ">=4.7,<5.1"
ops: [QuantizeLinear]
when: (graph_output and out_dtype != "int8" and before("5") and not attr("block_size", 0)) or "16" in out_dtype
effect: {"<5": wrong, ">=5": run}
why: 4.x holds every quantised tensor as int8, shifted where the model says uint8.
remedy: Dequantise before the output.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L3315 (ONNXImporter::parseQuantDequant)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float s = {0.05}, uint8 z = {100}> { y = QuantizeLinear(x, s, z) }
  good: |
    (float[1,4,7,8] x) => (y) <float s = {0.05}, uint8 z = {100}> {
      q = QuantizeLinear(x, s, z)
      y = DequantizeLinear(q, s, z)
    }
