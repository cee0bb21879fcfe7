id: onnx/stale-artifact
title: The file to ship does not match its source
category: artifact
scope: built-in
effect: wrong
why: >-
  The config declares this file as an artifact. It is missing, or its metadata shows that it was made from another
  source or with other settings. Shipping it would ship an older model than the one in the repository.
remedy: Run `compatlint --fix`, and commit the file that it writes.
