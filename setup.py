"""What pyproject.toml cannot say: the compiled kernel, and `configs/` inside the package."""

import sys

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

DIRECTIVES = {
    # The .pxd files give the C types; the annotations are for readers and mypy.
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
# Without fused multiply-adds, training gives the same bytes on processors with and without them.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"]
KERNEL = Extension("*", ["pnames/*/kernel/[a-z]*.py"], extra_compile_args=FLAGS)

setup(
    packages=[*find_packages(include=["pnames*"]), "pnames.configs"],
    package_dir={"pnames": "pnames", "pnames.configs": "configs"},
    ext_modules=cythonize([KERNEL], build_dir="build", compiler_directives=DIRECTIVES),
)
