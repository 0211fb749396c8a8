from . import released

released.install()
