"""How a table reaches its readers: its page, its form and its socket."""
