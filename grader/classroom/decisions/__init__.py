"""What the teacher and the platform have said: the homework, times, overrides and replacements."""
