"""Django looks for an app's models here. Each lies in the folder of its feature."""

from . import links
from .guests import models as guests
from .practice import models as practice
from .rooms import models as rooms
from .tables import models as tables

# Released migrations name these two defaults.
new_address, new_salt = links.new_slug, tables.new_salt

__all__ = ["guests", "practice", "rooms", "tables"]
