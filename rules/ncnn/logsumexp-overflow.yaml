id: ncnn/logsumexp-overflow
extends: opencv/logsumexp-overflow
source: survey
