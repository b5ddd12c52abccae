"""What the class's results say when taken together. Nothing here changes a mark."""
