import json
import os
import subprocess

import pytest


@pytest.fixture
def gridloom():
    def run(*arguments):
        command = [os.environ["GRIDLOOM_BIN"], *map(str, arguments), "--json"]
        output = subprocess.run(command, check=True, capture_output=True)
        return json.loads(output.stdout)

    return run
