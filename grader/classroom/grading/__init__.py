"""One student's work, graded and filed by a worker."""
