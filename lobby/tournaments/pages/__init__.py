"""What people see of a tournament, and the forms and sockets by which they reach it."""
