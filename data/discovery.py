"""Finding the modules that declare things, so that adding one takes no other edit."""

import importlib
import pkgutil
from functools import cache


@cache
def import_all(package: str) -> None:
    path = importlib.import_module(package).__path__
    for module in pkgutil.walk_packages(path, prefix=f"{package}."):
        importlib.import_module(module.name)
