"""What the class's records say together, as a page and as sheets."""
