import pytest

from mototeach.store.database import Database


def test_a_failed_transaction_undoes_its_own_steps_from_the_last(tmp_path):
    database, undone = Database(tmp_path), []
    database.on_rollback(lambda: undone.append("outside"))
    with database.transaction():
        database.on_rollback(lambda: undone.append("committed"))
    with pytest.raises(KeyError), database.transaction():
        database.on_rollback(lambda: undone.append("first"))
        with database.transaction():
            database.on_rollback(lambda: undone.append("second"))
        raise KeyError
    assert undone == ["second", "first"]
