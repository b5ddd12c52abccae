"""What a run is to do: which assignment, with what adjustments, and for whom it has not been done already."""
