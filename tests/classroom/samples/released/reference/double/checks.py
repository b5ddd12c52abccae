from grader.authoring import check, expect


@check(1)
def small(student):
    expect.equal(student.double(2), 4, 'double(2)')


@check(1)
def large(student):
    expect.equal(student.double(21), 42, 'double(21)')
