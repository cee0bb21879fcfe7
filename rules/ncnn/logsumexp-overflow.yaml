id: ncnn/logsumexp-overflow
extends: opencv/logsumexp-overflow
source: https://github.com/Tencent/ncnn/blob/20260526/src/layer/reduction.cpp (reduction_op_sumexp)
