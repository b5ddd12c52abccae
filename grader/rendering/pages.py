"""The template engine of every page. Values are escaped, so a student's text stays text."""

from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.model.text import Language, Text


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )


def fill(template: str, language: Language, **values: object) -> str:
    """In the template, `say(text)` words a Text, and `prose(text)` also sets its `quoted` parts as code."""

    def say(text: Text) -> str:
        return text.say(language)

    def prose(text: Text) -> Markup:
        parts = text.say(language).split("`")
        if len(parts) % 2 == 0:
            return Markup.escape(text.say(language))
        return Markup().join(Markup("<code>%s</code>") % part if i % 2 else part for i, part in enumerate(parts))

    return _environment().get_template(template).render(language=language, say=say, prose=prose, **values)
