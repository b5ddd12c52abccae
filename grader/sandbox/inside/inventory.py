"""What a loaded submission defines, and which of its demo's variables the solution leans on."""

import ast
from collections.abc import Iterator

import numpy as np

from grader.sandbox.inside.modules import StudentModule, Submission
from grader.sandbox.inside.standins import Foreign
from grader.sandbox.inside.statements import DEFINITIONS
from grader.sandbox.protocol import Borrowed, Loaded, Site


def take_inventory(submission: Submission) -> Loaded:
    main = submission.main
    members = {name: dir(main.get(name)) for name in submission.request.required if main.defines(name)}
    definitions: dict[str, Site] = {}
    for statement in main.slicer.statements:
        if isinstance(node := statement.node, DEFINITIONS):
            definitions[node.name] = (statement.unit, node.lineno)
            for method in node.body:
                if isinstance(method, ast.FunctionDef):
                    definitions[f"{node.name}.{method.name}"] = (statement.unit, method.lineno)
    public = {name: [m for m in found if not hasattr(object, m)] for name, found in members.items()}
    run = [s for module in submission.modules.values() for s in module.ran if s.is_definition]
    spans = [((s.unit, s.node.lineno), s.node.end_lineno or 0) for s in run]
    return Loaded(public, definitions, list(_data_globals(main))[:100], spans[:100])


def _data_globals(module: StudentModule) -> Iterator[str]:
    namespace = vars(module.namespace)
    for statement in module.ran:
        for name in sorted(statement.reads) if statement.is_definition else ():
            binders = module.slicer.binders.get(name)
            if not binders or any(s.is_definition or s.is_import for s in binders):
                continue
            value = namespace.get(name)
            in_demo = any(name in other.reads for other in module.slicer.statements if module.slicer.is_demo(other))
            is_data = isinstance(value, np.ndarray) and value.size > 3 and (value.ndim > 1 or in_demo)
            if is_data or name not in namespace or isinstance(value, Foreign):
                yield name


def banned_use(submission: Submission) -> Borrowed | None:
    """The first place where the solution names something that the exercise bans, however it was imported."""
    for module in submission.modules.values():
        nodes = [(statement.unit, node) for statement in module.ran for node in ast.walk(statement.node)]
        aliases = {node.asname: node.name for _, node in nodes if isinstance(node, ast.alias) and node.asname}
        own = {node.name for _, node in nodes if isinstance(node, DEFINITIONS)}
        own |= {node.id for _, node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        own |= {node.arg for _, node in nodes if isinstance(node, ast.arg)}
        for unit, node in nodes:
            if isinstance(node, ast.Name) and node.id not in own:
                used = aliases.get(node.id, node.id)
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
                used = node.attr
            else:
                continue
            for banned in submission.request.banned:
                if banned.rpartition(".")[2] == used:
                    return Borrowed(banned, (unit, node.lineno))
    return None
