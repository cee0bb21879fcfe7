"""The index arithmetic of sliding windows and of interpolation, which several rewrites share."""
