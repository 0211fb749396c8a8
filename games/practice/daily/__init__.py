"""The deals of the day: three hands against hard, the same for everyone, once each."""
