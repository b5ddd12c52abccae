"""The files of a new course and a new exercise, in the teacher's language. `{id}` and `{name}` are filled in."""

from grader.model.text import Text

CONFIG = Text(
    """\
# A course. `grader` finds this file from this folder, or from any folder below it.
format: 1
language: en

# The seed of `grader check`. `grader grade` draws a secret one.
public_seed: 1

# `grader new ID` adds to this list. You may also list built-in exercises, such as `kmeans:`.
exercises:
  {id}:
""",
    """\
# 课程设置。在这个文件夹或它的子文件夹里运行 `grader`，都会找到本文件。
format: 1
language: zh

# `grader check` 使用的种子。`grader grade` 会另外生成一个保密的种子。
public_seed: 1

# `grader new ID` 会往这个列表里添加练习。也可以列出内置练习，比如 `kmeans:`。
exercises:
  {id}:
""",
)

_DESCRIPTION = Text(
    """\
title: {{en: Distances from the centre}}
defines:
  {name}:  # A function. For a class, list its methods: `Scaler: [fit, transform]`
# banned: [np.linalg.norm]
# limits: {{cpu_seconds: 5}}
""",
    """\
title: {{en: Distances from the centre, zh: 到中心的距离}}
defines:
  {name}:  # 一个函数。如果是类，请列出它的方法：`Scaler: [fit, transform]`
# banned: [np.linalg.norm]
# limits: {{cpu_seconds: 5}}
""",
)

_SOLUTION = Text(
    '''\
import numpy as np


def {name}(X):
    """X is (n, d). Return each row's Euclidean distance from the mean of the rows, shape (n,)."""
    return np.sqrt(((X - X.mean(axis=0)) ** 2).sum(axis=1))
''',
    '''\
import numpy as np


def {name}(X):
    """X 的形状是 (n, d)。返回每一行到所有行的均值的欧氏距离，形状是 (n,)。"""
    return np.sqrt(((X - X.mean(axis=0)) ** 2).sum(axis=1))
''',
)

_CHECKS = Text(
    '''\
from grader.authoring import datasets, rules


def random_tables(solution, rng, n):
    """Gives the right results."""
    X = datasets.uniform(rng, n, 3)  # Make n samples, from rng alone.
    return solution.{name}(X)  # This is compared with what solution.py gives.


results = rules.matches_reference(random_tables, points=75)
loop_ban = rules.loop_ban(random_tables, points=20, needs_any=[results])
unchanged = rules.inputs_unchanged(random_tables, points=5, needs_any=[results])
# plot = rules.side_by_side(random_tables)
''',
    '''\
from grader.authoring import datasets, rules


def random_tables(solution, rng, n):
    """Gives the right results."""
    X = datasets.uniform(rng, n, 3)  # 生成 n 个样本，随机数只能来自 rng。
    return solution.{name}(X)  # 这个结果会和 solution.py 的结果比较。


results = rules.matches_reference(random_tables, points=75, zh="结果正确")
loop_ban = rules.loop_ban(random_tables, points=20, needs_any=[results])
unchanged = rules.inputs_unchanged(random_tables, points=5, needs_any=[results])
# plot = rules.side_by_side(random_tables)
''',
)

EXERCISE = {
    "reference/{id}/solution.py": _SOLUTION,
    "reference/{id}/checks.py": _CHECKS,
    "exercises/{id}/exercise.yaml": _DESCRIPTION,
}
