import ast
from pathlib import Path

import pytest
import yaml

from grader.loading.python_source import PythonSource
from grader.verifying.equivalents import entry_for
from grader.verifying.mutating import mutants
from tests.support import ROOT


def mutants_of(code):
    return mutants(PythonSource(Path("solution.py"), code))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("y = X.argmin(axis=-1)", {"y = X.argmax(axis=-1)", "y = X.argmin(axis=0)", "y = X.argmin(axis=None)"}),
        ("y = X[:, np.newaxis]", {"y = X"}),
        ("y = X[:, None, :]", {"y = X[:, :]"}),
        ("y = X[None, :]", set()),
        ("y = (a) < (b)", {"y = (a) > (b)"}),
        ("y = n > 1", {"y = n < 1", "y = n >= 1", "y = n > 2"}),
        ("y = np.where(c, a, b)", {"y = a", "y = b"}),
        ("y = abs(a - b).T", {"y = (a - b).T", "y = abs(a + b).T"}),
        ("y = X.copy()", {"y = X"}),
        ("y = a if not c else b", {"y = a if True else b", "y = a if False else b", "y = a if c else b"}),
        ("y = f('簇', keepdims=True)", {"y = f('簇', keepdims=False)"}),
        ("y += 1e-9", {"y -= 1e-9", "y += 1.0"}),
        ("y: Literal[3] = a", set()),
        ("raise ValueError(n + 1)", set()),
    ],
)
def test_each_kind_of_fault_is_made(line, expected):
    found = mutants_of(f"def f():\n    {line}\n")
    assert {mutant.becomes for mutant in found} == expected
    assert all((mutant.number, mutant.line) == (2, line) for mutant in found)


def test_an_operator_is_found_across_lines_and_comments():
    [mutant] = mutants_of("y = (\n    a  # a - b\n    + b\n)\n")
    assert (mutant.number, mutant.line, mutant.becomes) == (3, "+ b", "- b")


def test_the_demo_is_left_alone():
    assert mutants_of("print(1 + 2)\nif __name__ == '__main__':\n    x = 3\n") == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("reference/*/solution.py")), ids=lambda path: path.parent.name)
def test_a_mutant_parses_differs_on_one_line_and_prints_as_yaml(path):
    source = PythonSource(path)
    found = mutants(source)
    assert len(found) > 5
    for mutant in found:
        assert ast.dump(ast.parse(mutant.code)) != ast.dump(source.tree)
        pairs = enumerate(zip(source.text.split("\n"), mutant.code.split("\n"), strict=True), 1)
        assert [number for number, (old, new) in pairs if old != new] == [mutant.number]
        assert yaml.safe_load(entry_for(mutant)) == [{"line": mutant.line, "becomes": mutant.becomes, "reason": None}]
