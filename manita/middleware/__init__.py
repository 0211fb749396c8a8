"""Django middleware, which every page passes through."""
