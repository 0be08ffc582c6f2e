from collections.abc import Sequence

__version__: str

def command_line(launcher: Sequence[str], arguments: Sequence[str]) -> int: ...
