from tests.manita.conftest import empty_database, postgres, sqlite  # noqa: F401
