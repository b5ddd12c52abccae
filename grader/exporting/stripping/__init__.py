"""Takes out of a marking scheme the hidden checks, and all else that the visible ones do not use."""
