"""What is handed out or uploaded: the student kit, a template repository, and a Gradescope autograder."""
