id: ncnn/logsoftmax-underflow
extends: opencv/logsoftmax-underflow
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/F_log_softmax.cpp
message: LogSoftmax gives NaN for a logit that lies more than 88 below the largest
title: LogSoftmax gives NaN for unlikely classes
