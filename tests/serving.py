"""A real `referee serve`, on loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = Path(sys.executable).with_name("referee")


@contextmanager
def serving(*arguments, command=COMMAND, **kwargs):
    """Yield the process, with the `url` and the `data` folder that it printed."""
    arguments = [command, "serve", "--port", "0", *arguments]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **kwargs) as process:
        try:
            process.url = re.search(r"http://\S+(?=/)", process.stdout.readline())[0]
            process.data = Path(process.stdout.readline().partition(" in ")[2].strip())
            yield process
        finally:
            process.kill()
