import games  # noqa: F401 (importing it keeps this app's released module names working)
