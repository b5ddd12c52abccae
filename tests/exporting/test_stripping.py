"""Ways in which a teacher's modules may share code with a hidden check. `secret` is that check."""

from textwrap import dedent

import pytest

from grader.exporting.stripping.data_files import data_files
from grader.exporting.stripping.modules import Symbol
from grader.exporting.stripping.reaching import Reach

START = "def secret(): return LEAK\nLEAK = 1\ndef other(): pass\n"


def stripped(tmp_path, code, **modules):
    folder = tmp_path / "exercise"
    folder.mkdir()
    for name, text in {"checks": START + dedent(code), **modules}.items():
        (folder / f"{name}.py").write_text(dedent(text), encoding="utf-8")
    reach = Reach(tmp_path, [Symbol(folder / "checks", "secret")], {"secret-id"})
    return reach.sources([Symbol(folder / "checks", "kept")])


@pytest.mark.parametrize(
    "code",
    [
        "def kept(c): return LEAK if c is secret else 5",
        "def kept(c):\n  if c == secret: return LEAK\n  elif c: return 5",
        "def kept(c):\n  if c is not secret: return 5\n  return LEAK",
        "def kept(c):\n  if c and c in (secret,): return LEAK\n  return 5",
        "def kept(c):\n  if c is secret and LEAK: return LEAK\n  return 5",
        "def kept(c):\n  if c.id == 'secret-id' or c.id == secret.id: return LEAK\n  return 5",
        "GROUP = [secret]\ndef kept(c): return LEAK if c in GROUP else 5",
        "ALIAS = secret\ndef kept(c): return LEAK if c is ALIAS else 5",
        "def kept(c): return {secret: LEAK, 'secret-id': LEAK, other: 4}.get(c, 5)",
        "def kept(c):\n  match c.id:\n    case 'secret-id': return LEAK\n    case 'secret-id' | 'a': return 5",
        "def made(**_): return 0\nALL = [made(), made(hidden=True, of=LEAK)]\ndef kept(c): return 4 + len(ALL)",
        "T = {}\nT['a'] = 2\nfor i in range(3): T['a'] += 1\ndef kept(c): return T[c.id]",
        "N = 0\ndef kept(c):\n  global N\n  N += 5\n  return N",
        "N = [5]\ndef kept(c): return [N for N in N][0]",
        "N = 5\ndef kept(c, N=N):\n  # LEAK\n  return N  # LEAK",
        "A = 2; B = LEAK; C = 3\ndef kept(c): return A + C",
        "import math\nassert LEAK\nmath.sqrt(LEAK)\ndef kept(c): return math.isqrt(25)",
        "from math import *\ndef kept(c): return isqrt(25)",
        "try:\n  import no_such_module\nexcept ImportError:\n  N = 5\ndef kept(c): return N",
        "def kept(c): return 5\nif __name__ == '__main__':\n  kept = LEAK",
        "class A:\n  def a(self): return self.b()\n  def b(self): return 5\n  def c(self): return LEAK\n"
        "def kept(c): return A().a()",
        'def kept(c): return len("""\n# 井\n""")',
    ],
)
def test_what_is_kept_works_as_before_and_holds_nothing_of_the_hidden_check(tmp_path, code):
    [text] = stripped(tmp_path, code).values()
    assert "LEAK" not in text
    assert "secret" not in text
    namespace = {}
    exec(text, namespace)
    assert namespace["kept"](type("Check", (), {"id": "a"})) == 5


def test_a_local_name_keeps_nothing_of_a_global_that_is_spelt_the_same(tmp_path):
    [text] = stripped(tmp_path, "def kept(secret):\n  LEAK = secret\n  return LEAK").values()
    assert text.count("def ") == 1
    assert "LEAK = 1" not in text


@pytest.mark.parametrize(
    "code",
    [
        "from . import data\ndef kept(): return data.used",
        "from .data import used as u, unused\ndef kept(): return u",
        "from .data import *\ndef kept(): return used",
        "def kept():\n  from .data import used\n  return used",
    ],
)
def test_of_another_module_only_what_is_used_is_kept(tmp_path, code):
    data = "from .deeper import base\nused = base\nunused = 2"
    sources = stripped(tmp_path, code, data=data, deeper="base = 1\nunused = 2", stray="unused = 2")
    assert {path.stem: text.split() for path, text in sources.items() if path.stem != "checks"} == {
        "data": ["from", ".deeper", "import", "base", "used", "=", "base"],
        "deeper": ["base", "=", "1"],
    }


def test_data_files_come_along_only_if_kept_code_reads_them(tmp_path):
    code = """
        def kept(i): return "data/a.csv", f"case{i}.npy", "*.txt"
        def unused(): return "case9.npy", "late", "b.csv", "held-back"
        """
    sources = stripped(tmp_path, code)
    for name in ("data/a.csv", "data/b.csv", "case1.npy", "case9.npy", "early.txt", "late.txt", "held-back/x.txt"):
        (tmp_path / "exercise" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "exercise" / name).write_text("")
    assert sorted(path.name for path in data_files(sources)) == ["a.csv", "case1.npy", "early.txt"]
