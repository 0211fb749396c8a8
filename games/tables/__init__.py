"""Reading a table, and the only code that writes one."""
