"""Lists the benchmarks, or runs one. `python -m bench NAME --help` gives its method.

A module of this package lists its benchmarks in `BENCHMARKS`. Each is a function that prints its
figures. Its docstring gives its summary and method, and its parameters are its options. The
module's `TINY` gives, by name, the `size` at which CI runs it.
"""

import argparse
import asyncio
import inspect
import io
import pkgutil
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from importlib import import_module

import bench

Benchmark = Callable[..., object]


def find_benchmarks() -> list[Benchmark]:
    names = [module.name for module in pkgutil.iter_modules(bench.__path__)]
    modules = [import_module(f"bench.{name}") for name in names if name != "__main__"]
    return [benchmark for module in modules for benchmark in getattr(module, "BENCHMARKS", ())]


def run(benchmark: Benchmark, **options: object) -> None:
    if inspect.iscoroutine(result := benchmark(**options)):
        asyncio.run(result)


def run_tiny(benchmark: Benchmark) -> str:
    """Returns what the benchmark printed."""
    with redirect_stdout(io.StringIO()) as printed:
        print(f"-- {benchmark.__name__}")
        run(benchmark, size=sys.modules[benchmark.__module__].TINY[benchmark.__name__])
    return printed.getvalue()


def main() -> None:
    benchmarks, layout = find_benchmarks(), argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser("python -m bench", description=__doc__, formatter_class=layout)
    parser.add_argument("--tiny", action="store_true", help="run them all, too small to measure")
    commands = parser.add_subparsers(title="benchmarks", metavar="NAME")
    for benchmark in benchmarks:
        method = inspect.getdoc(benchmark) or ""
        command = commands.add_parser(
            benchmark.__name__,
            help=method.partition("\n")[0].replace("%", "%%"),
            description=method,
            formatter_class=layout,
        )
        command.set_defaults(benchmark=benchmark)
        for name, parameter in inspect.signature(benchmark).parameters.items():
            flag, default = "--" + name.replace("_", "-"), parameter.default
            command.add_argument(flag, type=type(default), default=default, help="(%(default)r)")

    options = vars(parser.parse_args())
    if options.pop("tiny"):
        with ProcessPoolExecutor(4) as pool:  # many of them mostly wait for a bot to log in
            for printed in pool.map(run_tiny, benchmarks):
                print(printed, flush=True)
    elif "benchmark" in options:
        run(**options)
    else:
        parser.print_help()


if __name__ == "__main__":
    main()
