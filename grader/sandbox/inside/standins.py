"""Stand-ins for every library but NumPy and the standard one, so that marks never depend on what is installed.

A harmless library does nothing. Any other gives a borrowed value, which may be stored or printed. Asked for an array,
a number, a length or a truth, it guesses. The grader then finds out whether a failure came of that, and so whether the
own-work rule is broken, by running the check again with other guesses.
"""

import itertools
import opcode
import sys
import typing
from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.sandbox.inside.frames import current_site
from grader.sandbox.protocol import Borrowed

HARMLESS_LIBRARIES = frozenset(
    {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "bokeh", "altair", "imageio", "turtle", "tkinter"}
    | {"tqdm", "alive_progress", "progressbar", "rich", "loguru", "colorama", "termcolor", "icecream", "tabulate"}
    | {"IPython", "ipywidgets", "google", "typing_extensions", "jaxtyping", "nptyping", "beartype", "typeguard"}
)
_HARMLESS_SUFFIXES = ("BaseEstimator", "Mixin", "check_is_fitted", "check_classification_targets", "issparse")
_ITEMS_OF_NOTHING = 32
_UNEVEN = itertools.cycle((3, 1, 4, 1, 5, 9, 2))


class Guesses:
    """`first` is the first borrowed value that had to guess; `others` asks for the second set of guesses."""

    first: Borrowed | None = None
    others = False


class StandIn:
    """Any attribute, item or result of arithmetic is another stand-in."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__") and attribute != "__version__":
            raise AttributeError(attribute)
        return stand_in(f"{self._name}.{attribute}")

    def _same(self, *_: object, **__: object) -> Any:
        return self

    __getitem__ = __setitem__ = __enter__ = __neg__ = __abs__ = __round__ = __invert__ = __deepcopy__ = _same
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = __matmul__ = _same
    __rmatmul__ = __truediv__ = __rtruediv__ = __or__ = __ror__ = __and__ = __lt__ = __le__ = __gt__ = __ge__ = _same
    __mod__ = __rmod__ = __floordiv__ = __rfloordiv__ = __array_ufunc__ = __array_function__ = _same

    def __exit__(self, *_: object) -> None:
        pass

    def __instancecheck__(self, _: object) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<{self._name}>"

    def __format__(self, _: str) -> str:
        return repr(self)

    def _unpacked(self, fallback: Callable[[], int]) -> Iterator[Any]:
        """As many items as the caller's `a, b = ...` asks for."""
        caller = sys._getframe(2)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if opcode.opname[operation] == "UNPACK_SEQUENCE" else fallback()))


class Inert(StandIn):
    def __getattr__(self, attribute: str) -> Any:
        return self if self._name.endswith("()") and not attribute.startswith("__") else super().__getattr__(attribute)

    def __call__(self, *args: Any, **_: Any) -> Any:
        decorates = len(args) == 1 and callable(args[0]) and not isinstance(args[0], StandIn)
        return args[0] if decorates else Inert(f"{self._name}()")

    def __iter__(self) -> Iterator[Any]:
        return self._unpacked(lambda: _ITEMS_OF_NOTHING)

    def __len__(self) -> int:
        return _ITEMS_OF_NOTHING

    def __index__(self) -> int:
        return 1

    def __array__(self, dtype: Any = None, **_: object) -> Any:
        items = np.ones(_ITEMS_OF_NOTHING, dtype or object)
        if items.dtype == object:
            items.fill(self)
        return items

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        return next(((base,) for end, base in _BASES.items() if self._name.endswith(end)), ())


class Foreign(StandIn):
    def __init__(self, name: str, called: Borrowed | None = None) -> None:
        super().__init__(name)
        self._called = called

    def __getattr__(self, attribute: str) -> Any:
        return self if self._called and not attribute.startswith("__") else super().__getattr__(attribute)

    def __call__(self, *_: Any, **__: Any) -> "Foreign":
        return self if self._called else Foreign(self._name, Borrowed(self._name, current_site()))

    def __array__(self, dtype: Any = None, **_: object) -> Any:
        return np.array([[2, 1], [0, 1]] if self._guess() else 0, dtype)

    __eq__ = __ne__ = StandIn._same
    __hash__ = StandIn.__hash__

    def _guess(self) -> int:
        Guesses.first = Guesses.first or self._called or Borrowed(self._name, current_site())
        return 2 * Guesses.others

    __int__ = __index__ = __len__ = _guess

    def __float__(self) -> float:
        return 0.5 + self._guess() * next(_UNEVEN)

    def __bool__(self) -> bool:
        return not (self._called and self._guess())

    def __iter__(self) -> Iterator[Any]:
        return self._unpacked(self._guess)

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        """A class that inherits a library's model borrows every method that it does not write itself."""

        def inherited(_: object, *__: object, **___: object) -> "Foreign":
            return self()

        members = {"__init__": lambda *_, **__: None, "fit": inherited, "predict": inherited, "fit_predict": inherited}
        return (type("Inherited", (), {**members, "__getattr__": lambda _, name: getattr(self(), name)}),)


class _Progress(Inert):
    """A progress bar, which hands on the items that it is given."""

    def __init__(self, iterable: Any = (), *_: object, **__: object) -> None:
        super().__init__("progress()")
        self._iterable: Iterable[Any] = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._iterable)

    @staticmethod
    def write(*_: object, **__: object) -> None:
        pass


class _Estimator:
    def _validate_data(self, *arrays: Any, **options: Any) -> Any:
        if options.get("reset", True) and arrays:
            self.n_features_in_ = np.shape(arrays[0])[-1]
        return _validated(*arrays, **options)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.endswith("_")}

    def set_params(self, **params: Any) -> "_Estimator":
        vars(self).update(params)
        return self


class _Classifier:
    score = Foreign("sklearn.base.ClassifierMixin.score")


_BASES = {"BaseEstimator": _Estimator, "ClassifierMixin": _Classifier}


def _validated(X: Any, y: Any = None, *_: object, dtype: Any = None, copy: bool = False, **__: object) -> Any:
    dtype = dtype[0] if isinstance(dtype, list | tuple) else dtype
    array = np.asarray(X, None if dtype == "numeric" else dtype)
    array = array.copy() if copy else array
    return array if y is None else (array, np.asarray(y))


def _random_state(seed: Any) -> Any:
    return seed if isinstance(seed, np.random.RandomState) else np.random.RandomState(seed)


_PASSED_THROUGH: dict[str, Any] = {
    "tqdm": _Progress,
    "tqdm_notebook": _Progress,
    "track": _Progress,
    "trange": lambda *bounds, **_: _Progress(range(*bounds)),
    "check_array": lambda array, *_, **options: _validated(array, **options),
    "check_X_y": _validated,
    "validate_data": _Estimator._validate_data,
    "as_float_array": lambda X, **_: np.array(X, float),
    "column_or_1d": lambda y, **_: np.ravel(y),
    "check_consistent_length": Inert("check_consistent_length"),
    "assert_all_finite": Inert("assert_all_finite"),
    "check_random_state": _random_state,
    "unique_labels": np.unique,
}


_REEXPORTED = {"pylab": (SimpleNamespace(np=np), np.random, np.linalg, np), "typing_extensions": (typing,)}


def stand_in(name: str) -> Any:
    """What a dotted name, such as `sklearn.cluster.KMeans`, stands for."""
    library, last = name.partition(".")[0], name.rpartition(".")[2]
    if "." in name and library in ("sklearn", "tqdm", "rich") and last in _PASSED_THROUGH:
        return _PASSED_THROUGH[last]
    if last.endswith(("Error", "Warning", "Exception")):
        return type(last, (UserWarning if last.endswith("Warning") else ValueError,), {})
    for real in _REEXPORTED.get(library, ()):
        if hasattr(real, last):
            return getattr(real, last)
    return Inert(name) if library in HARMLESS_LIBRARIES or last.endswith(_HARMLESS_SUFFIXES) else Foreign(name)
