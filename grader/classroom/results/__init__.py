"""The results folder, and all that is written in it."""
