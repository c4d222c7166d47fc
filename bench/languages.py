"""The memory that each further language takes: its catalogue, its CLDR data and its pictures.

    python -m bench.languages

Linux only. Each language draws and describes a whole game, and draws Help and the charts.
"""

import gc
import mmap
import sys
from dataclasses import replace
from pathlib import Path

from bench.targets import Targets
from bot.daily.zones import read_zone
from render import catalogues
from render.board import draw_table
from render.charts import prospects_chart, score_chart
from render.form_chart import form_chart
from render.language import language_for
from render.lessons import Lesson, draw_lesson
from render.words import alt_text
from tests.render.scenes import SCENES, WINNING

MOST_MIB = 5


def _resident_mib() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20


def _use(code: str) -> None:
    lang = language_for(code)
    for frame in (*SCENES.values(), *WINNING):
        draw_table(translated := replace(frame, language=lang))
        alt_text(translated)
    for lesson in Lesson:
        draw_lesson(lesson, lang=lang)
    score_chart({104: 4, 90: 3}, lang=lang)
    prospects_chart([(0, 0.9), (140, 0)], [50], lang)
    form_chart([104, 80] * 6, 0.6, 0.98, lang)
    read_zone("India", lang)


def main() -> int:
    _use("en")
    costs = []
    for code in catalogues.sources():
        before = _resident_mib()
        _use(code)
        costs.append(_resident_mib() - before)
        print(f"{code:6} {costs[-1]:4.1f} MiB")
    targets = Targets()
    targets.at_most("The costliest", max(costs), MOST_MIB, "{:.1f} MiB")
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
