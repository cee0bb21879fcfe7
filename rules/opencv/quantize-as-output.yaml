id: opencv/quantize-as-output
title: Quantised values leave the model, or have 16 bits
versions: ">=4.7,<5.1"
ops: [QuantizeLinear]
when: (graph_output and out_dtype != "int8" and before("5") and not attr("block_size", 0)) or "16" in out_dtype
effect: wrong
why: 4.x holds every quantised tensor as int8, shifted where the model says uint8.
remedy: Dequantise before the output.
source: survey
