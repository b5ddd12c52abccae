# The plain-pytest baseline's ten tests as a course, so that graders can be compared on the same work.
exercises:
  ten-tests: {}
