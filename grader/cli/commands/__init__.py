"""Every Click command in these modules is a command of `grader`."""
