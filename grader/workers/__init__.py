"""Worker processes, each with a sandbox of its own. `grade` and `verify` both use them."""
