"""How the speed benchmarks report: latencies, and figures against their targets."""

import math
import statistics
from collections.abc import Sequence

from bench.players import Press

SLOWEST_MS = 500
"""What 99% of presses must stay within, whatever else the bot is doing."""


def mean_ms(presses: Sequence[Press]) -> float:
    return 1000 * statistics.fmean(press.seconds for press in presses)


def median_ms(presses: Sequence[Press]) -> float:
    return 1000 * statistics.median(press.seconds for press in presses)


def p99_ms(presses: Sequence[Press]) -> float:
    return 1000 * sorted(press.seconds for press in presses)[math.ceil(0.99 * len(presses)) - 1]


def latencies(presses: Sequence[Press]) -> str:
    return (
        f"{len(presses):,} presses, median {median_ms(presses):.1f} ms, "
        f"99th percentile {p99_ms(presses):.0f} ms, "
        f"longest {1000 * max(press.seconds for press in presses):.0f} ms"
    )


class Targets:
    """Prints each figure with its verdict, and remembers whether any fell short."""

    def __init__(self) -> None:
        self.exit_code = 0

    def at_most(self, what: str, figure: float, target: float, form: str = "{:.2f}x") -> None:
        self._judge(what, form.format(figure), f"at most {form.format(target)}", figure <= target)

    def at_least(self, what: str, figure: float, target: float, form: str = "{:.2f}x") -> None:
        self._judge(what, form.format(figure), f"at least {form.format(target)}", figure >= target)

    def stay_fast(self, what: str, presses: Sequence[Press]) -> None:
        self.at_most(f"{what}, 99th percentile", p99_ms(presses), SLOWEST_MS, "{:.0f} ms")

    def _judge(self, what: str, figure: str, target: str, met: bool) -> None:
        print(f"{what}: {figure}. Target, {target}: {'met' if met else 'MISSED'}")
        if not met:
            self.exit_code = 1
