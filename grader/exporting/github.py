"""A template repository: the student kit, jobs for GitHub and GitLab, and a bundle for Classroom 50."""

from grader.exporting import kit
from grader.exporting.files import Files, inside, template, zipped
from grader.exporting.wheel import WHEEL_NAME
from grader.model.course import Course
from grader.model.text import Language

_MAX_BUNDLE_BYTES = 10 << 20


def template_repository(course: Course, language: Language) -> Files:
    self_check = kit.self_check(course, language)
    return {
        **kit.handout(course, language, more_about="repository"),
        **self_check,
        ".github/workflows/grade.yml": template("workflow.yml", wheel=WHEEL_NAME),
        ".gitlab-ci.yml": template("gitlab-ci.yml", wheel=WHEEL_NAME),
        ".gitattributes": template("gitattributes"),
        ".gitignore": template("gitignore"),
        # The teacher moves this out of the students' reach, so it has its own course and grader.
        **inside("classroom50", {"autograder.py": template("autograder.py", wheel=WHEEL_NAME), **self_check}),
    }


def fits_classroom_50(repository: Files) -> bool:
    bundle = {name: content for name, content in repository.items() if name.startswith("classroom50/")}
    return len(zipped(bundle)) <= _MAX_BUNDLE_BYTES
