id: opencv/global-pool-of-dynamic-image
title: A dense layer follows a global pooling of an image of dynamic size
versions: ">=4.9,<5"
ops: [GlobalAveragePool, GlobalMaxPool]
when: |
  open_image and any(k > 1 for k in dynamic(0))
  and any(c == "Flatten" and any(d in ["Gemm", "MatMul"] for d in c.consumers) for c in consumers)
effect: load
says: invalid dimension|K_[aA]
why: >-
  While the model loads, a dynamic size is 0 and a pooling passes it on, so the flattened features have no length. From
  4.9 Gemm and MatMul check that against their weights. Most classifiers with a dynamic height and width are hit.
remedy: Export at a fixed size, or pool with ReduceMean.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/matmul_layer.cpp#L72 (MatMulLayerImpl::getMemoryShapes)
examples:
  bad: |
    (float[1,4,H,W] x) => (y) <float[5,4] w> {
      p = GlobalAveragePool(x)
      f = Flatten(p)
      y = Gemm<transB=1>(f, w)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[5,4] w> {
      p = GlobalAveragePool(x)
      f = Flatten(p)
      y = Gemm<transB=1>(f, w)
    }
