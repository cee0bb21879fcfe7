runtime: barracuda
terms:
  leading_pad:
    doc: The padding at the start of spatial axis `k`, whether it is written out or comes from `auto_pad`.
    args: [k]
    is: pad_before(k) + (same_padding(k) + (1 if attr("auto_pad") == "SAME_LOWER" else 0)) // 2
  depthwise:
    doc: The node is a Conv with groups, all of which the importer takes for depthwise.
    is: op == "Conv" and attr("group") > 1
  plain_conv:
    doc: The node is a 1-D or 2-D Conv without groups, which the optimiser merges with an Add or a Mul beside it.
    is: op == "Conv" and attr("group") == 1 and rank(1) < 5
