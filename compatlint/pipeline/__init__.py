"""Orders the stages, for one model and for many. Nothing below this package knows what comes before or after it."""
