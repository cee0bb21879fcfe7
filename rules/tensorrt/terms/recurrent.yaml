runtime: tensorrt
terms:
  halves_differ:
    doc: The first half of the list is not the same as the second.
    args: [items]
    is: items[:len(items) // 2] != items[len(items) // 2:]
  directions_differ:
    doc: A recurrent layer runs both ways, with other activations in each.
    is: >-
      attr("direction") == "bidirectional"
      and any(has(a) and halves_differ(attr(a)) for a in ["activations", "activation_alpha", "activation_beta"])
