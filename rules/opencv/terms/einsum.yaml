runtime: opencv
terms:
  subscripts:
    doc: The letters of input `i` of an Einsum.
    args: [i]
    is: >-
      [c for c in split(split(attr("equation"), "->")[0], ",")[i] if c not in ". "]
  is_reordered:
    doc: >-
      Einsum has to transpose input `i`, or take its diagonal, to put its letters in the order in which they first
      appear.
    args: [i]
    is: subscripts(i) != [c for c in distinct(attr("equation")) if c in subscripts(i)]
