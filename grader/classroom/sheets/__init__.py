"""The teacher's spreadsheets: the overrides, and the gradebook that is filled in."""
