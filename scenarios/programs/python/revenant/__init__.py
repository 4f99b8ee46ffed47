"""Puts a Python program under Revenant, a deterministic simulator for commit protocols."""

from .driver import Driver, Message
from .testing import holds

__all__ = ["Driver", "Message", "holds"]
