"""Keeps the Python names of earlier releases working, from the table in `old_names.toml`."""

import sys
import tomllib
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
MODULES: dict[str, str] = _TABLE["modules"]
NAMES: dict[str, dict[str, str]] = _TABLE["names"]
KEYWORDS: dict[str, dict[str, str]] = _TABLE["keywords"]


def install() -> None:
    """Each package calls this as it is imported, before any module inside it can be asked for."""
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _MovedModule())
        if name in NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _ModuleWithOldNames(name, spec.origin)
            return spec
        return None


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # The same object under both names, so that a patch to one is a patch to the other.
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _ModuleWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        names = NAMES[module.__name__]

        def find(name: str) -> Any:
            if name not in names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return _resolve(names[name])

        vars(module)["__getattr__"] = find
        for old, new in names.items():
            class_name, _, member = old.rpartition(".")
            if class_name:
                setattr(getattr(module, class_name), member, _old_member(new))


def _resolve(target: str) -> Any:
    found = resolve_name(target)
    return _with_old_keywords(found, KEYWORDS[target]) if target in KEYWORDS else found


def _with_old_keywords(function: Callable[..., Any], renamed: dict[str, str]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{renamed.get(name, name): it for name, it in kwargs.items()})

    # `inspect.signature` would otherwise report the new keywords as the only ones.
    del call.__wrapped__
    return call


def _old_member(new: str) -> property:
    """`new` is another attribute of the class, or a `module:function` that serves as the method."""
    if ":" in new:
        return property(lambda self: _resolve(new).__get__(self))
    return property(lambda self: getattr(self, new), lambda self, value: setattr(self, new, value))
