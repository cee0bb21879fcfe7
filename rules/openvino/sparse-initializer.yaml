id: openvino/sparse-initializer
extends: opencv/sparse-initializer
source: https://github.com/openvinotoolkit/openvino/blob/00b33a930a82/src/frontends/onnx/frontend/src/core/graph.cpp (Graph::Graph)
