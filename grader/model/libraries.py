"""The libraries that students import, by name. What is installed is never consulted, so marks do not depend on it."""

from collections.abc import Iterable

# These only show, log or annotate, so during grading they do nothing.
INERT_LIBRARIES = frozenset(
    {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "bokeh", "altair", "imageio", "turtle", "tkinter"}
    | {"tqdm", "alive_progress", "progressbar", "rich", "loguru", "colorama", "termcolor", "icecream", "tabulate"}
    | {"IPython", "ipywidgets", "google", "typing_extensions", "jaxtyping", "nptyping", "beartype", "typeguard"}
    | {"past", "future", "six", "import_ipynb", "grader", "otter", "nose", "pytest", "memory_profiler"}
)
# Any other name is taken for a module that was not handed in.
KNOWN_LIBRARIES = INERT_LIBRARIES | frozenset(
    {"scipy", "sklearn", "pandas", "polars", "statsmodels", "sympy", "numba", "numexpr", "bottleneck", "xarray", "dask"}
    | {"torch", "torchvision", "tensorflow", "keras", "jax", "autograd", "mxnet", "paddle", "mindspore", "cupy", "cuml"}
    | {"cv2", "skimage", "PIL", "faiss", "pyclustering", "kmodes", "kneed", "yellowbrick", "hdbscan", "tslearn"}
    | {"xgboost", "lightgbm", "mlxtend", "nltk", "networkx", "cvxpy", "cvxopt", "einops", "pyspark", "h5py", "joblib"}
)
# Each name that NumPy 1 had, with what to write now.
REMOVED_FROM_NUMPY = {
    **dict.fromkeys(("np.Inf", "np.Infinity", "np.infty", "np.PINF"), "np.inf"),
    **dict.fromkeys(("np.NaN", "np.NAN"), "np.nan"),
    **{f"np.{name}": name for name in ("int", "float", "bool", "complex", "object", "str", "math")},
    **{"np.NINF": "-np.inf", "np.long": "int", "np.unicode": "str", "np.mat": "np.asmatrix"},
    **{"np.float_": "np.float64", "np.complex_": "np.complex128", "np.cfloat": "np.complex128", "np.int0": "np.intp"},
    **{"np.longfloat": "np.longdouble", "np.bool8": "np.bool_", "np.string_": "np.bytes_", "np.unicode_": "np.str_"},
    **{"np.product": "np.prod", "np.cumproduct": "np.cumprod", "np.alltrue": "np.all", "np.sometrue": "np.any"},
    **{"np.round_": "np.round", "np.row_stack": "np.vstack", "np.trapz": "np.trapezoid", "np.in1d": "np.isin"},
    **{"np.asfarray": "np.asarray(a, float)", "np.asscalar": "a.item()", "np.msort": "np.sort(a, axis=0)"},
    **{f"np.{name}": f"np.exceptions.{name}" for name in ("VisibleDeprecationWarning", "AxisError", "ComplexWarning")},
    **{"np.RankWarning": "np.exceptions.RankWarning", "np.warnings": "warnings"},
    **{"ndarray.ptp": "np.ptp(a)", "ndarray.itemset": "a[index] = value", "ndarray.tostring": "a.tobytes()"},
}


def is_within(name: str, parents: Iterable[str]) -> bool:
    """Whether a dotted name is one of `parents`, or a part of one."""
    return any(name == parent or name.startswith(f"{parent}.") for parent in parents)
