"""From files on disk to a Course and a Submission. No student's code is parsed here."""
