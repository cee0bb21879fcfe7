id: tensorrt-rtx/scatternd-reduction
extends: tensorrt/scatternd-reduction
title: A scatter has a reduction
ops: [ScatterND, ScatterElements]
when: attr("reduction", "none") != "none"
why: The parser refuses any reduction, and for ScatterElements names no node.
fix: [scatter-without-reduction, scatter-to-matmul]
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/onnxOpImporters.cpp (ScatterND)
