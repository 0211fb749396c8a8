"""Django looks for an app's models here. Each lies in the folder of its feature."""

from games import links

from .handovers import models as handovers
from .invitations import models as invitations
from .notices import models as notices
from .strangers import models as strangers
from .tournaments import models as tournaments

new_key = links.new_key  # released migrations name this default

__all__ = ["handovers", "invitations", "notices", "strangers", "tournaments"]
