id: opencv/quantized-gemm
title: A quantised Gemm has a quantised bias
versions: ">=5"
ops: [Gemm]
when: all(producer(i) == "DequantizeLinear" for i in [0, 1, 2]) and consumers == ["QuantizeLinear"]
effect: load
why: Fusing the pattern into an integer layer loses an input.
remedy: Keep the bias in floats.
fix: [fold-constants, quantize-in-float]
source: survey
