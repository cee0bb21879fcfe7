"""One rewrite for each module. A rule names `split_to_slices.py` as `fix: split-to-slices`."""
