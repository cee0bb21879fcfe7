format: 1
id: opencv/wide-convolution
title: A convolution is wider than our budget
versions: ">=4.6,<5"
ops: [Conv]
when: const(1) and filters > 4
effect: usage
severity: warning
message: "Conv has {filters} filters"
why: It is too slow on our boards.
remedy: Use fewer filters.
