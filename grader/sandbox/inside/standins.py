"""Stand-ins for what is not real here: plotting, a library that is not allowed, a module that was not handed in.

A stand-in may be called, stored, printed and computed with. Asked for a number, it raises a Refusal.
"""

import builtins
import pkgutil
import typing
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any, NoReturn

import numpy as np
from msgspec.structs import replace

from grader.model.libraries import INERT_LIBRARIES, is_within
from grader.sandbox.inside.frames import current_site
from grader.sandbox.protocol import Lack

# The exercise's libraries; whether top-level statements are being run; the last value made; what was skipped unseen.
state = SimpleNamespace(allowed=(), loading=False, last=None, doubt=None)
_BARS = ("tqdm", "rich", "alive_progress", "progressbar")


class Refusal(ImportError):
    """An ImportError, so that code with a fallback for a missing library takes it."""

    def __init__(self, value: "StandIn") -> None:
        super().__init__(f"{value!r} has no value during grading")
        self.value = value

    @staticmethod
    def behind(error: BaseException) -> "Refusal | None":
        """NumPy words some as errors of its own, and text functions refuse a stand-in without asking it."""
        if isinstance(error, TypeError) and "StandIn" in str(error) and state.last is not None:
            return Refusal(state.last)
        if isinstance(error, ModuleNotFoundError) and (name := (error.name or "")[:200]):  # A real library wants more.
            return Refusal(StandIn(Lack("missing", name, current_site(), name)))
        return next((each for each in (error, error.__cause__) if isinstance(each, Refusal)), None)

    def doubt(self, callee: object = None) -> None:
        """The skipped statement calls this, or jumps. Unless that is output, the answer may have needed it."""
        module = getattr(callee, "__module__", None) or getattr(callee, "__name__", None)
        is_output = isinstance(callee, StandIn) or module in (
            "grader.sandbox.inside.output",
            "logging",
            "sys",
            "io",
            "_io",
        )
        if not is_output and self.value.__lack__.kind != "inert":
            state.doubt = self.value.__lack__


class StandIn:
    """`lack` says what it stands for. `is_result` once it has been called, when it is a value and no longer a name."""

    def __init__(self, lack: Lack, is_result: bool = False, items: object = None) -> None:
        vars(self).update(__lack__=lack, _is_result=is_result, _items=items)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__") and attribute != "__version__":
            raise AttributeError(attribute)
        return self if self._is_result else stand_in(replace(self.__lack__, name=f"{self.__lack__.name}.{attribute}"))

    def __call__(self, *args: Any, iterable: object = None, **_: Any) -> Any:
        lack = self.__lack__
        if lack.kind == "inert" and len(args) == 1 and callable(args[0]) and not isinstance(args[0], StandIn):
            return args[0]  # It is a decorator.
        is_given_data = any(isinstance(each, np.ndarray) or callable(each) for each in args)
        if lack.kind == "library" and not self._is_result:
            lack = Lack("demo" if state.loading and not is_given_data else "library", lack.name, current_site())
        elif lack.kind == "demo" and is_given_data and (not state.loading or any(map(callable, args))):
            lack = Lack("library", lack.name, current_site())
        elif lack.name.startswith(_BARS):  # A progress bar hands on the items that it is given.
            iterable = (
                range(*args) if lack.name.endswith("range") and not self._is_result else next(iter(args), iterable)
            )
        state.last = StandIn(lack, True, iterable if lack.kind == "inert" else None)
        return state.last

    def __iter__(self) -> Iterator[Any]:
        items: Iterable[Any] = self._refuse() if self._items is None else self._items
        return iter(items)

    def _same(self, *_: object, **__: object) -> Any:
        return self

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Refusal(self)

    __getitem__ = __setitem__ = __enter__ = __neg__ = __abs__ = __round__ = __invert__ = __deepcopy__ = _same
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = __matmul__ = _same
    __rmatmul__ = __truediv__ = __rtruediv__ = __or__ = __ror__ = __and__ = __lt__ = __le__ = __gt__ = __ge__ = _same
    __mod__ = __rmod__ = __floordiv__ = __rfloordiv__ = __eq__ = __ne__ = __rand__ = __delitem__ = _same
    __array__ = __int__ = __index__ = __float__ = __len__ = __fspath__ = _refuse

    def __bool__(self) -> bool:
        return self._refuse() if self._is_result or self.__lack__.kind == "missing" else True

    def __hash__(self) -> int:
        return self._refuse() if self._is_result else id(self)

    def __exit__(self, *_: object) -> None:
        pass

    def __instancecheck__(self, _: object) -> bool:
        return False

    def __format__(self, _: str = "") -> str:
        return f"<{self.__lack__.name}>"

    __repr__ = __format__

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        """A class that inherits a library's model borrows every method that it does not write itself."""
        members = dict.fromkeys(("fit", "predict", "fit_predict", "__getattr__"), lambda *_, **__: self(np.empty(0)))
        return (type("Inherited", (), {**members, "__init__": lambda *_, **__: None}),)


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


def _validated(X: Any, y: Any = None, *_: object, dtype: Any = None, copy: bool = False, **__: object) -> Any:
    dtype = dtype[0] if isinstance(dtype, list | tuple) else dtype
    array = (np.array if copy else np.asarray)(X, None if dtype == "numeric" else dtype)
    return array if y is None else (array, np.asarray(y))


# What hands back its argument, or checks it, computes no part of an answer.
_VALIDATORS = SimpleNamespace(
    BaseEstimator=_Estimator,
    check_array=lambda array, *_, **options: _validated(array, **options),
    check_X_y=_validated,
    validate_data=_Estimator._validate_data,
    as_float_array=lambda X, **_: np.array(X, float),
    column_or_1d=lambda y, **_: np.ravel(y),
    check_random_state=lambda seed: seed if isinstance(seed, np.random.RandomState) else np.random.RandomState(seed),
    unique_labels=np.unique,
)
_PYTHON_2 = (SimpleNamespace(xrange=range, basestring=str, long=int, iteritems=dict.items, PY2=False), builtins)
_BASES = {"Error": ValueError, "Exception": ValueError, "Warning": UserWarning, "Mixin": object}
_REAL_PARTS: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(("past", "future", "six"), _PYTHON_2),
    "sklearn": (_VALIDATORS,),
    "scipy": (SimpleNamespace(issparse=lambda _: False),),
    "pylab": (SimpleNamespace(np=np), np.random, np.linalg, np),
    "typing_extensions": (typing,),
}


def stand_in(lack: Lack) -> Any:
    """What a dotted name, such as `sklearn.cluster.KMeans`, gives a student."""
    library, last = lack.name.partition(".")[0], lack.name.rpartition(".")[2]
    if is_within(lack.name, state.allowed):
        return pkgutil.resolve_name(lack.name)
    for part in _REAL_PARTS.get(library, ()) if "." in lack.name else ():
        if hasattr(part, last):
            return getattr(part, last)
    for ending, base in _BASES.items():
        if last.endswith(ending):
            return type(last, (base,), {"score": StandIn(lack)})
    return StandIn(replace(lack, kind="inert") if library in INERT_LIBRARIES else lack)
