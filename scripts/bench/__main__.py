"""python -m scripts.bench [SECTION...]: exits 1 if a figure misses its budget."""

import importlib
import pkgutil
import sys

from scripts import bench

SECTIONS = [
    module.name
    for module in pkgutil.iter_modules(bench.__path__)
    if module.name != "figure" and not module.name.startswith("_")
]


def main(names: list[str]) -> int | str:
    if unknown := [name for name in names if name not in SECTIONS]:
        return f"no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}"
    missed = False
    for name in names or SECTIONS:
        print(name)
        for figure in importlib.import_module(f"scripts.bench.{name}").figures():
            budget = "" if figure.at_most is None else f"at most {figure.at_most:g}"
            verdict = "  MISSED" if figure.missed else ""
            value = f"{figure.value:10.2f} {figure.unit:<7}"
            print(f"  {figure.name:<58}{value}{budget}{verdict}", flush=True)
            missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
