"""Swiss tournaments, played at ordinary tables. docs/tournaments.md describes them."""
