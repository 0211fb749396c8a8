"""Reading a table takes several queries, and the table may go between any two."""

from itertools import count

import pytest
from django.db import connection

from games.tables.models import TableRow
from games.tables.reading import load
from tests.tables import gather


@pytest.mark.parametrize("after", range(1, 6))
def test_a_table_that_is_deleted_after_some_of_the_queries_does_not_exist(ana, beto, after):
    table, queries = gather(ana, beto), count()

    def delete_in_time(execute, *query):
        if next(queries) == after:
            TableRow.objects.filter(pk=table.id).delete()
        return execute(*query)

    with connection.execute_wrapper(delete_in_time), pytest.raises(TableRow.DoesNotExist):
        load(pk=table.id)
