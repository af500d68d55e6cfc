import os
import shutil
import subprocess
import sys

import pytest

from openapi.tools.generate import contents
from openapi.tools.spec import ROOT


class Checkout:
    """A copy of the project to run codegen in."""

    def __init__(self, root):
        self.root = root
        self.environment = os.environ | {"CODEGEN_VENV": str(ROOT / "build" / "codegen-venv")}

    def copy(self, *names):
        for name in names:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, self.root / name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(ROOT / name, self.root / name)

    def run(self, *command, **environment):
        return subprocess.run(
            command, cwd=self.root, env=self.environment | environment, capture_output=True, encoding="utf-8"
        )

    def python(self, *arguments, **environment):
        return self.run(sys.executable, "-m", *arguments, **environment)

    def codegen(self, *arguments):
        return self.run("bash", "codegen.sh", *arguments)

    def tracked(self):
        return {name: data for name, data in contents(self.root).items() if not name.startswith("build/")}


@pytest.fixture
def checkout(tmp_path):
    copy = Checkout(tmp_path / "a checkout")
    copy.copy("codegen.sh", "openapi")
    return copy
