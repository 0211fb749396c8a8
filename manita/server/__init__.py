"""The processes that serve the site: the only code that touches daphne's or Twisted's internals."""
