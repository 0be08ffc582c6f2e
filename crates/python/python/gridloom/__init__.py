"""Study how jobs are scheduled on grids and clusters."""

from ._native import __version__

__all__ = ["__version__"]
