"""Shape inference, at concrete sizes and with a formula for each dynamic dimension."""
