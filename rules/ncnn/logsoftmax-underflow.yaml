id: ncnn/logsoftmax-underflow
extends: opencv/logsoftmax-underflow
source: survey
message: LogSoftmax gives NaN for a logit that lies more than 88 below the largest
title: LogSoftmax gives NaN for unlikely classes
