"""What a report recommends: available fixes, commands, cuts and export settings."""
