id: opencv/sparse-initializer
title: A weight is stored as a sparse tensor
when: any(sparse(i) for i in inputs)
even_if_folded: true
effect: load
why: The importer reads dense initializers only, and takes the name for a missing input.
remedy: Store the weight as a dense tensor.
source: survey
