"""Puts the compiled catalogues in the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        catalogues = runpy.run_path(str(Path(self.root, "render", "catalogues", "__init__.py")))
        for source in catalogues["sources"]().values():
            catalogues["compiled"](source)
            name = catalogues["compiled_path"](source).name
            build_data["artifacts"].append(f"/render/catalogues/{name}")
