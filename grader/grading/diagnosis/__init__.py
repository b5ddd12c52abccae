"""Names the mistake behind a failed check, and finds a small example of it. Nothing here moves a mark."""
