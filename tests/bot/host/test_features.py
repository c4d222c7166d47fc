import ast
from pathlib import Path

import bot
from bot.host.features import FEATURES

ROOT = Path(bot.__file__).parent
FLOORS = {"cli", "host", "chat", "games", "core"}


def test_every_feature_folder_is_on_the_list():
    folders = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert {feature.name for feature in FEATURES} == folders - FLOORS


def test_a_features_package_holds_only_its_requests():
    """Any feature may import another's package, so nothing else may hide there."""
    for feature in FEATURES:
        tree = ast.parse((ROOT / feature.name / "__init__.py").read_text(encoding="utf-8"))
        kinds = {type(node) for node in tree.body}
        assert kinds <= {ast.Expr, ast.ImportFrom, ast.ClassDef}, feature.name
