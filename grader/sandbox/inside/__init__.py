"""The student's side of the process boundary. Nothing here may import checks, references or courses."""
